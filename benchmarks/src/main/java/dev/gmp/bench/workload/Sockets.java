package dev.gmp.bench.workload;

import static dev.gmp.bench.workload.Load.OPERATIONS;
import static dev.gmp.bench.workload.Load.forever;
import static dev.gmp.bench.workload.Load.go;
import static dev.gmp.bench.workload.Load.times;
import static dev.gmp.bench.workload.Load.uncounted;
import static dev.gmp.bench.workload.Load.work;

import java.io.EOFException;
import java.io.IOException;
import java.net.InetAddress;
import java.net.ServerSocket;
import java.net.Socket;

/** Workloads with clients and their server in one process, on loopback. */
final class Sockets {
    private static final int MESSAGE_BYTES = 64;
    private static final int CHUNK_BYTES = 64 * 1024;

    interface Handler {
        void serve(Socket socket) throws IOException;
    }

    private Sockets() {}

    static void echo(int connections, int microsecondsPerRequest) throws IOException {
        ServerSocket server = listen(socket -> {
            byte[] buffer = new byte[MESSAGE_BYTES];
            for (int n; (n = socket.getInputStream().read(buffer)) > 0; ) {
                work(microsecondsPerRequest);
                socket.getOutputStream().write(buffer, 0, n);
            }
        });
        for (int i = 0; i < connections; i++) {
            Socket socket = connect(server);
            byte[] buffer = new byte[MESSAGE_BYTES];
            forever(1, () -> {
                socket.getOutputStream().write(buffer);
                readFully(socket, buffer);
            });
        }
    }

    static void shortConnections(int clients) throws IOException {
        ServerSocket server = listen(socket -> {
            byte[] buffer = new byte[MESSAGE_BYTES];
            readFully(socket, buffer);
            socket.getOutputStream().write(buffer);
        });
        times(
                clients,
                () -> forever(1, () -> {
                    try (Socket socket = connect(server)) {
                        socket.setSoLinger(true, 0); // no TIME_WAIT, which would use up the ports
                        socket.getOutputStream().write(new byte[MESSAGE_BYTES]);
                        if (socket.getInputStream().readNBytes(MESSAGE_BYTES + 1).length != MESSAGE_BYTES) {
                            throw new IOException("wrong reply");
                        }
                    }
                }));
    }

    static void stream(int connections) throws IOException {
        ServerSocket server = listen(socket -> {
            byte[] chunk = new byte[CHUNK_BYTES];
            while (true) {
                readFully(socket, chunk);
                OPERATIONS.increment();
            }
        });
        for (int i = 0; i < connections; i++) {
            Socket socket = connect(server);
            byte[] chunk = new byte[CHUNK_BYTES];
            uncounted(() -> socket.getOutputStream().write(chunk));
        }
    }

    static ServerSocket listen(Handler handler) throws IOException {
        var server = new ServerSocket(0, 4096, InetAddress.getLoopbackAddress());
        uncounted(() -> {
            Socket socket = server.accept();
            socket.setTcpNoDelay(true);
            go(() -> {
                try (socket) {
                    handler.serve(socket);
                }
            });
        });
        return server;
    }

    private static Socket connect(ServerSocket server) throws IOException {
        var socket = new Socket(server.getInetAddress(), server.getLocalPort());
        socket.setTcpNoDelay(true);
        return socket;
    }

    private static void readFully(Socket socket, byte[] buffer) throws IOException {
        if (socket.getInputStream().readNBytes(buffer, 0, buffer.length) < buffer.length) {
            throw new EOFException();
        }
    }
}
