package dev.gmp.agent.manage;

import dev.gmp.agent.runtime.Installation;
import java.io.IOException;
import java.net.StandardProtocolFamily;
import java.net.UnixDomainSocketAddress;
import java.nio.channels.SelectionKey;
import java.nio.channels.Selector;
import java.nio.channels.ServerSocketChannel;
import java.nio.channels.SocketChannel;
import java.nio.file.Files;
import java.nio.file.Path;
import jdk.internal.vm.VMSupport;
import org.jspecify.annotations.Nullable;

/** A Unix-domain socket for one connection, in a directory that only the JVM's user can enter. */
record CommandSocket(Path directory, ServerSocketChannel listener) {
    /** Other tools read the agent properties too, and never connect. */
    private static final long PATIENCE_MILLIS = 10_000;

    /** Returns the socket's path, or else what went wrong: failing would spoil the other properties. */
    static String open(Installation installation) {
        try {
            // The directory of the JVM's own attach socket is writable, and its name is short enough for a socket's.
            Path directory = Files.createTempDirectory(Path.of(VMSupport.getVMTemporaryDirectory()), ".gmp");
            return listen(directory, installation).toString();
        } catch (IOException | OutOfMemoryError e) {
            return e.toString();
        }
    }

    private static Path listen(Path directory, Installation installation) throws IOException {
        CommandSocket socket = new CommandSocket(directory, ServerSocketChannel.open(StandardProtocolFamily.UNIX));
        try {
            socket.listener.bind(UnixDomainSocketAddress.of(socket.path()));
            Management.startThread("gmp-command", () -> socket.serve(installation));
            return socket.path();
        } catch (IOException | OutOfMemoryError e) {
            socket.remove();
            throw e;
        }
    }

    private void serve(Installation installation) {
        try (SocketChannel caller = acceptOne()) {
            if (caller != null) {
                new CommandSession(installation, caller).answer();
            }
        } catch (IOException e) {
            // The caller has hung up, which is how top ends.
        }
    }

    private @Nullable SocketChannel acceptOne() throws IOException {
        try (Selector selector = Selector.open()) {
            listener.configureBlocking(false).register(selector, SelectionKey.OP_ACCEPT);
            selector.select(PATIENCE_MILLIS);
            return listener.accept();
        } finally {
            remove();
        }
    }

    private void remove() throws IOException {
        listener.close();
        Files.deleteIfExists(path());
        Files.deleteIfExists(directory);
    }

    private Path path() {
        return directory.resolve("socket");
    }
}
