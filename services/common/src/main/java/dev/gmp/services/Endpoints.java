package dev.gmp.services;

import java.io.IOException;
import java.net.InetAddress;
import java.net.InetSocketAddress;
import java.net.Socket;
import java.util.ArrayList;
import java.util.Arrays;
import java.util.Map;
import java.util.Queue;
import java.util.concurrent.Callable;
import java.util.concurrent.ConcurrentLinkedQueue;
import java.util.concurrent.ThreadLocalRandom;

/** The endpoints' bodies. */
public final class Endpoints {
    public static final InetAddress HOST = InetAddress.getLoopbackAddress();

    public static final Map<String, Callable<String>> BY_PATH = Map.of(
            "/plain",
            () -> "hello\n",
            "/sleep",
            Endpoints::sleep,
            "/fanout",
            Endpoints::fanOut,
            "/cpu",
            () -> Computation.run() + "\n",
            "/proxy",
            Endpoints::proxy,
            "/thread",
            () -> Thread.currentThread() + "\n");

    private static final int TIMEOUT_MILLIS = 30_000;
    private static final Queue<Socket> IDLE_SOCKETS = new ConcurrentLinkedQueue<>();

    private Endpoints() {}

    private static String sleep() throws InterruptedException {
        Thread.sleep(10);
        return "slept\n";
    }

    private static String fanOut() throws InterruptedException {
        var children = new ArrayList<Thread>();
        for (int i = 0; i < 10; i++) {
            children.add(Thread.startVirtualThread(Endpoints::nap));
        }
        for (Thread child : children) {
            child.join();
        }
        return "joined\n";
    }

    private static void nap() {
        try {
            Thread.sleep(1);
        } catch (InterruptedException e) {
            Thread.currentThread().interrupt();
        }
    }

    /** One blocking round trip to {@link Backend} over a pooled socket. */
    private static String proxy() throws IOException {
        Socket pooled = IDLE_SOCKETS.poll();
        Socket socket = pooled == null ? new Socket() : pooled;
        try {
            if (!socket.isConnected()) {
                socket.setTcpNoDelay(true);
                socket.setSoTimeout(TIMEOUT_MILLIS); // real clients use timed reads, which exercise timers too
                socket.connect(new InetSocketAddress(HOST, Integer.getInteger("backend.port", 0)), TIMEOUT_MILLIS);
            }
            byte[] message = new byte[Backend.MESSAGE_BYTES];
            ThreadLocalRandom.current().nextBytes(message);
            socket.getOutputStream().write(message);
            if (!Arrays.equals(socket.getInputStream().readNBytes(message.length), message)) {
                throw new IOException("the backend did not echo the message");
            }
        } catch (IOException e) {
            socket.close();
            throw e;
        }
        IDLE_SOCKETS.add(socket);
        return "proxied\n";
    }
}
