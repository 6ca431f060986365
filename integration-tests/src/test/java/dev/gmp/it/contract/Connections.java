package dev.gmp.it.contract;

import static dev.gmp.it.scenario.Threads.assertLasts;
import static dev.gmp.it.scenario.Threads.inParallel;
import static dev.gmp.it.scenario.Threads.runVirtual;
import static org.junit.jupiter.api.Assertions.assertEquals;
import static org.junit.jupiter.api.Assertions.assertNull;
import static org.junit.jupiter.api.Assertions.assertThrows;

import dev.gmp.it.scenario.Endpoint;
import dev.gmp.it.scenario.Link;
import dev.gmp.it.scenario.Listener;
import dev.gmp.it.scenario.Scenario;
import dev.gmp.it.scenario.Stress;
import dev.gmp.it.scenario.Transport;
import dev.gmp.it.scenario.Worker;
import java.io.IOException;
import java.net.ConnectException;
import java.net.Socket;
import java.net.SocketTimeoutException;
import java.nio.channels.SocketChannel;
import java.time.Duration;
import java.util.ArrayList;
import java.util.List;

/** Accept, connect and close, with descriptors reused as fast as they are freed. */
final class Connections {
    private Connections() {}

    @Scenario
    static void severalAcceptorsServeABurstOfClients(Transport transport) throws Exception {
        try (Listener listener = transport.listen()) {
            List<Worker> acceptors = Worker.many(3, index -> {
                while (true) {
                    Endpoint accepted = listener.accept();
                    Worker.virtual(() -> {
                        try (accepted) {
                            accepted.echo();
                        }
                    });
                }
            });
            inParallel(100, index -> {
                try (Endpoint client = listener.connect()) {
                    client.roundTrip("client " + index);
                }
            });
            listener.closeEarly();
            for (Worker acceptor : acceptors) {
                acceptor.joinFailing(IOException.class);
            }
        }
    }

    @Scenario
    static void anInterruptEndsABlockedAccept(Transport transport) throws Exception {
        try (Listener listener = transport.listen()) {
            Worker.blockedIn(listener::accept).interrupt().joinFailing(Streams.interrupted(transport));
        }
    }

    @Scenario(with = {"SOCKET", "ADAPTOR"})
    static void acceptTimesOutAndTheListenerStaysUsable(Transport transport) throws Exception {
        try (Listener listener = transport.listen()) {
            listener.socket().setSoTimeout(20);
            runVirtual(() -> assertLasts(
                    Duration.ofMillis(20), () -> assertThrows(SocketTimeoutException.class, listener::accept)));
            listener.socket().setSoTimeout(0);
            Worker acceptor = Worker.blockedIn(() -> listener.accept().close());
            listener.connect().close();
            acceptor.join();
        }
    }

    @Scenario(with = {"SOCKET", "ADAPTOR"})
    static void aRefusedConnectFails(Transport transport) throws Exception {
        try (Socket notListening = new Socket();
                Socket client = unconnected(transport)) {
            notListening.bind(Listener.ANY_PORT);
            Worker.virtual(() -> client.connect(notListening.getLocalSocketAddress()))
                    .joinFailing(ConnectException.class);
        }
    }

    /** The kernel drops a SYN while the listener's queue is full, so the connect blocks. */
    @Scenario(with = {"SOCKET", "ADAPTOR"})
    static void aTimeoutAnInterruptOrACloseEndsABlockedConnect(Transport transport) throws Exception {
        List<Socket> queued = new ArrayList<>();
        try (Listener full = new Listener(transport, 1)) {
            Worker.virtual(() -> {
                        while (true) {
                            queued.add(unconnected(transport));
                            queued.getLast().connect(full.address(), 50);
                        }
                    })
                    .joinFailing(SocketTimeoutException.class);
            Socket interrupted = unconnected(transport);
            Worker.blockedIn(() -> interrupted.connect(full.address()))
                    .interrupt()
                    .joinFailing(IOException.class);
            Socket closed = unconnected(transport);
            Worker connecting = Worker.blockedIn(() -> closed.connect(full.address()));
            closed.close();
            connecting.joinFailing(IOException.class);
        } finally {
            for (Socket socket : queued) {
                socket.close();
            }
        }
    }

    /** A wake-up or a registration that outlives its socket would strike the next one with the same descriptor. */
    @Scenario
    static void closeInterruptAndTimeoutRaceWithABlockedRead(Transport transport) throws Exception {
        boolean timed = transport == Transport.SOCKET || transport == Transport.ADAPTOR;
        inParallel(4, index -> {
            try (Listener listener = transport.listen()) {
                Stress.repeat(() -> {
                    try (Link link = listener.link()) {
                        if (timed) {
                            link.near().socket().setSoTimeout(Stress.random(2));
                        }
                        breakARead(link);
                    }
                    try (Link link = listener.link()) {
                        link.whileEchoing(() -> link.near().roundTrip("owner " + index));
                    }
                });
            }
        });
    }

    @Scenario(with = {"SOCKET", "CHANNEL"})
    static void closeRacesWithABlockedAccept(Transport transport) throws Exception {
        Stress.repeat(4, () -> {
            Listener listener = transport.listen();
            Worker acceptor = Worker.virtual(listener::accept);
            Stress.jitter();
            listener.close();
            acceptor.joinFailing(IOException.class);
        });
    }

    /** The garbage collector's cleaner closes the descriptor, by another path than {@code close}. */
    @Scenario
    static void theDescriptorOfAnAbandonedSocketCanBeReused() throws Exception {
        try (Listener listener = Transport.SOCKET.listen()) {
            for (int round = 0; round < 2; round++) {
                List<Endpoint> peers = new ArrayList<>();
                for (int i = 0; i < 10; i++) {
                    peers.add(useAndAbandonNearEnd(listener));
                }
                for (Endpoint peer : peers) {
                    Worker reader = Worker.virtual(() -> assertNull(peer.receive()));
                    while (!reader.thread().join(Duration.ofMillis(20))) {
                        System.gc();
                    }
                    reader.join();
                    peer.close();
                }
            }
        }
    }

    private static Endpoint useAndAbandonNearEnd(Listener listener) throws Exception {
        Link link = listener.link();
        Worker reader = Worker.blockedIn(() -> assertEquals("x", link.near().receive()));
        link.far().send("x");
        reader.join();
        return link.far();
    }

    private static void breakARead(Link link) throws Exception {
        Worker reader = Worker.virtual(link.near()::receive);
        Stress.jitter();
        if (Stress.random(2) == 0) {
            link.near().close();
        } else {
            reader.interrupt();
        }
        reader.joinFailing(IOException.class);
    }

    private static Socket unconnected(Transport transport) throws IOException {
        return transport == Transport.SOCKET
                ? new Socket()
                : SocketChannel.open().socket();
    }
}
