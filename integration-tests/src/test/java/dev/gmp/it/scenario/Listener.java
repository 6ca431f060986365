package dev.gmp.it.scenario;

import java.io.Closeable;
import java.io.IOException;
import java.net.InetAddress;
import java.net.InetSocketAddress;
import java.net.ServerSocket;
import java.net.Socket;
import java.net.SocketAddress;
import java.net.StandardProtocolFamily;
import java.net.UnixDomainSocketAddress;
import java.nio.channels.ServerSocketChannel;
import java.nio.channels.SocketChannel;
import java.nio.file.Files;

/** A listening socket on this machine, and the way to connect to it. */
public final class Listener implements Closeable {
    public static final InetSocketAddress ANY_PORT = new InetSocketAddress(InetAddress.getLoopbackAddress(), 0);

    private final Transport transport;
    private final SocketAddress address;

    /** Null for UNIX. */
    private final ServerSocket socket;

    /** Null for SOCKET. */
    private final ServerSocketChannel channel;

    public Listener(Transport transport, int backlog) throws IOException {
        this.transport = transport;
        if (transport == Transport.UNIX) {
            channel = ServerSocketChannel.open(StandardProtocolFamily.UNIX).bind(null, backlog);
            socket = null;
            address = channel.getLocalAddress();
        } else {
            channel = transport == Transport.SOCKET ? null : ServerSocketChannel.open();
            socket = channel == null ? new ServerSocket() : channel.socket();
            socket.bind(ANY_PORT, backlog);
            address = socket.getLocalSocketAddress();
        }
    }

    public ServerSocket socket() {
        return socket;
    }

    public SocketAddress address() {
        return address;
    }

    public Endpoint accept() throws IOException {
        return withoutDelay(
                switch (transport) {
                    case SOCKET, ADAPTOR -> new Endpoint.OfSocket(socket.accept());
                    case CHANNEL, UNIX -> new Endpoint.OfChannel(channel.accept());
                });
    }

    public Endpoint connect() throws IOException {
        return withoutDelay(
                switch (transport) {
                    case SOCKET -> new Endpoint.OfSocket(new Socket(socket.getInetAddress(), socket.getLocalPort()));
                    case ADAPTOR ->
                        new Endpoint.OfSocket(SocketChannel.open(address).socket());
                    case CHANNEL, UNIX -> new Endpoint.OfChannel(SocketChannel.open(address));
                });
    }

    /** For one caller at a time, or the ends may not belong together. */
    public Link link() throws IOException {
        return new Link(connect(), accept());
    }

    private Endpoint withoutDelay(Endpoint endpoint) throws IOException {
        if (transport != Transport.UNIX) {
            endpoint.socket().setTcpNoDelay(true);
        }
        return endpoint;
    }

    @Override
    public void close() throws IOException {
        if (address instanceof UnixDomainSocketAddress unix) {
            channel.close();
            Files.deleteIfExists(unix.getPath());
        } else {
            socket.close();
        }
    }

    /** Closes it ahead of the try-with-resources that owns it. */
    public void closeEarly() throws IOException {
        close();
    }
}
