package dev.gmp.it.scenario;

import java.io.IOException;
import java.net.SocketException;

/** Echoes on a loopback port, with a virtual thread for each connection. */
public final class EchoServer implements AutoCloseable {
    private final Listener listener = Transport.SOCKET.listen();

    public EchoServer() throws IOException {
        Worker.virtual(this::acceptUntilClosed);
    }

    public int port() {
        return listener.socket().getLocalPort();
    }

    public Endpoint connect() throws IOException {
        return listener.connect();
    }

    @Override
    public void close() throws IOException {
        listener.close();
    }

    private void acceptUntilClosed() throws IOException {
        try {
            while (true) {
                Endpoint accepted = listener.accept();
                Worker.virtual(() -> serve(accepted));
            }
        } catch (SocketException e) {
            if (!listener.socket().isClosed()) {
                throw e;
            }
        }
    }

    private static void serve(Endpoint accepted) throws IOException {
        try (accepted) {
            accepted.echo();
        } catch (SocketException reset) {
            // A client may hang up abruptly; one that is owed an answer notices its absence.
        }
    }
}
