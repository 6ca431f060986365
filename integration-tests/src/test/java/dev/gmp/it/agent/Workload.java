package dev.gmp.it.agent;

import dev.gmp.it.Carriers;
import dev.gmp.it.scenario.Job;
import java.io.IOException;
import java.net.InetAddress;
import java.net.ServerSocket;
import java.net.Socket;
import java.util.ArrayList;
import java.util.List;
import java.util.concurrent.Callable;
import java.util.concurrent.ExecutorService;
import java.util.concurrent.Executors;
import java.util.concurrent.Future;
import java.util.concurrent.SynchronousQueue;

/** A small application that switches threads in each of the usual ways, and checks its results. */
final class Workload {
    static final int STEPS = 200;

    private final SynchronousQueue<Integer> handOff = new SynchronousQueue<>();
    private int turn;

    /** Prints {@code done on CARRIER}. */
    public static void main(String[] arguments) throws Exception {
        round();
        System.out.println("done on " + Carriers.ofNewThread());
    }

    static void round() throws Exception {
        Workload workload = new Workload();
        try (ServerSocket server = new ServerSocket(0, 1, InetAddress.getLoopbackAddress());
                Socket client = new Socket(server.getInetAddress(), server.getLocalPort());
                Socket accepted = server.accept();
                ExecutorService threads = Executors.newVirtualThreadPerTaskExecutor()) {
            List<Job.Numbered> kinds = List.of(
                    i -> exchange(client, i),
                    i -> exchange(accepted, i),
                    workload.handOff::put,
                    i -> check(workload.handOff.take(), i),
                    i -> workload.takeTurn(2 * i),
                    i -> workload.takeTurn(2 * i + 1),
                    i -> Thread.sleep(0, 50_000),
                    i -> Thread.yield(),
                    i -> Thread.startVirtualThread(Thread::yield).join(),
                    Workload::collectOnce);
            List<Future<Void>> results = new ArrayList<>();
            for (Job.Numbered kind : kinds) {
                results.add(threads.submit(repeated(kind)));
            }
            for (Future<Void> result : results) {
                result.get();
            }
        }
    }

    private static Callable<Void> repeated(Job.Numbered step) {
        return () -> {
            Thread self = Thread.currentThread();
            for (int i = 0; i < STEPS; i++) {
                step.run(i);
                check(Thread.currentThread(), self);
            }
            return null;
        };
    }

    private static void exchange(Socket socket, int value) throws IOException {
        socket.setTcpNoDelay(true);
        socket.getOutputStream().write(value);
        check(socket.getInputStream().read(), value);
    }

    private synchronized void takeTurn(int mine) throws InterruptedException {
        while (turn != mine) {
            wait();
        }
        turn++;
        notifyAll();
    }

    private static void collectOnce(int i) {
        Thread.yield();
        if (i == STEPS / 2) {
            System.gc();
        }
    }

    static void check(Object actual, Object expected) {
        if (!actual.equals(expected)) {
            throw new AssertionError("expected " + expected + ", but got " + actual);
        }
    }
}
