package dev.gmp.linux;

import java.io.IOException;
import java.net.InetAddress;
import java.net.InetSocketAddress;
import java.net.StandardSocketOptions;
import java.nio.ByteBuffer;
import java.nio.channels.Channel;
import java.nio.channels.Pipe;
import java.nio.channels.ReadableByteChannel;
import java.nio.channels.SelectableChannel;
import java.nio.channels.ServerSocketChannel;
import java.nio.channels.SocketChannel;
import java.nio.channels.WritableByteChannel;

/** The two ends of a pipe or of a loopback connection. Neither blocks. */
record Link(SelectableChannel in, SelectableChannel out) implements AutoCloseable {
    enum Kind {
        PIPE,
        TCP
    }

    static Link open(Kind kind) throws IOException {
        if (kind == Kind.PIPE) {
            Pipe pipe = Pipe.open();
            return new Link(pipe.source().configureBlocking(false), pipe.sink().configureBlocking(false));
        }
        try (ServerSocketChannel server = ServerSocketChannel.open()) {
            server.bind(new InetSocketAddress(InetAddress.getLoopbackAddress(), 0));
            SocketChannel client = SocketChannel.open(server.getLocalAddress());
            client.setOption(StandardSocketOptions.TCP_NODELAY, true);
            return new Link(server.accept().configureBlocking(false), client.configureBlocking(false));
        }
    }

    int inFd() {
        return fd(in);
    }

    int outFd() {
        return fd(out);
    }

    int read(int most) throws IOException {
        return ((ReadableByteChannel) in).read(ByteBuffer.allocate(most));
    }

    int write(int bytes) throws IOException {
        return ((WritableByteChannel) out).write(ByteBuffer.allocate(bytes));
    }

    @Override
    public void close() throws IOException {
        in.close();
        out.close();
    }

    private static int fd(Channel channel) {
        try {
            return (int)
                    Class.forName("sun.nio.ch.SelChImpl").getMethod("getFDVal").invoke(channel);
        } catch (ReflectiveOperationException e) {
            throw new LinkageError("getFDVal", e);
        }
    }
}
