package dev.gmp.services;

import java.io.IOException;
import java.net.InetSocketAddress;
import java.net.StandardSocketOptions;
import java.nio.ByteBuffer;
import java.nio.channels.SelectionKey;
import java.nio.channels.Selector;
import java.nio.channels.ServerSocketChannel;
import java.nio.channels.SocketChannel;

/** The echo server behind /proxy: its own process, one platform thread, no virtual threads. */
public final class Backend {
    static final int MESSAGE_BYTES = 32;

    private Backend() {}

    public static void main(String[] args) throws IOException {
        Selector selector = Selector.open();
        ServerSocketChannel server = ServerSocketChannel.open();
        server.bind(new InetSocketAddress(Endpoints.HOST, 0), 4096);
        server.configureBlocking(false).register(selector, SelectionKey.OP_ACCEPT);
        Control.serve(server.socket().getLocalPort());
        ByteBuffer buffer = ByteBuffer.allocateDirect(MESSAGE_BYTES);
        while (true) {
            selector.select();
            for (SelectionKey key : selector.selectedKeys()) {
                if (key.channel() instanceof SocketChannel client) {
                    echo(client, buffer);
                } else {
                    accept(server, selector);
                }
            }
            selector.selectedKeys().clear();
        }
    }

    private static void accept(ServerSocketChannel server, Selector selector) throws IOException {
        SocketChannel client = server.accept();
        if (client != null) {
            client.setOption(StandardSocketOptions.TCP_NODELAY, true);
            client.configureBlocking(false).register(selector, SelectionKey.OP_READ);
        }
    }

    private static void echo(SocketChannel client, ByteBuffer buffer) throws IOException {
        try {
            if (client.read(buffer.clear()) < 0) {
                client.close();
                return;
            }
            buffer.flip();
            while (buffer.hasRemaining()) {
                client.write(buffer);
            }
        } catch (IOException e) {
            client.close();
        }
    }
}
