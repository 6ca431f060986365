package dev.gmp.it.scenario;

import java.io.IOException;

/** The JDK's blocking stream APIs. Each has its own code for waiting. */
public enum Transport {
    SOCKET,
    CHANNEL,
    /** {@code SocketChannel.socket()}. */
    ADAPTOR,
    /** A {@code SocketChannel} in the Unix domain. */
    UNIX;

    public Listener listen() throws IOException {
        return new Listener(this, 4096);
    }

    public Link link() throws IOException {
        try (Listener listener = listen()) {
            return listener.link();
        }
    }
}
