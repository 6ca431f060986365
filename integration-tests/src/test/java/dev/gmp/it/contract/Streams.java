package dev.gmp.it.contract;

import static dev.gmp.it.scenario.Threads.assertLasts;
import static dev.gmp.it.scenario.Threads.runVirtual;
import static org.junit.jupiter.api.Assertions.assertEquals;
import static org.junit.jupiter.api.Assertions.assertNull;
import static org.junit.jupiter.api.Assertions.assertThrows;
import static org.junit.jupiter.api.Assertions.assertTrue;

import dev.gmp.it.scenario.Endpoint;
import dev.gmp.it.scenario.Job;
import dev.gmp.it.scenario.Libc;
import dev.gmp.it.scenario.Link;
import dev.gmp.it.scenario.Scenario;
import dev.gmp.it.scenario.Stress;
import dev.gmp.it.scenario.Threads;
import dev.gmp.it.scenario.Transport;
import dev.gmp.it.scenario.Worker;
import java.io.IOException;
import java.net.SocketException;
import java.net.SocketTimeoutException;
import java.nio.channels.AsynchronousCloseException;
import java.nio.channels.ClosedByInterruptException;
import java.time.Duration;
import java.util.Arrays;
import java.util.List;
import java.util.Random;
import java.util.concurrent.atomic.AtomicInteger;

/** Reading and writing on connected stream sockets. */
final class Streams {
    private Streams() {}

    @Scenario
    static void aReaderAndAWriterShareASocketWhoseBuffersFill(Transport transport) throws Exception {
        byte[] sent = new byte[1 << 20];
        new Random(1).nextBytes(sent);
        try (Link link = transport.link()) {
            if (transport != Transport.UNIX) {
                link.near().socket().setSendBufferSize(32_768);
                link.far().socket().setSendBufferSize(32_768);
            }
            Worker writer = Worker.blockedIn(() -> link.near().write(sent, sent.length));
            Worker reader = Worker.blockedIn(() -> {
                byte[] buffer = new byte[300_000];
                for (int at = 0, count; at < sent.length; at += count) {
                    count = link.near().read(buffer);
                    assertTrue(Arrays.equals(sent, at, at + count, buffer, 0, count));
                }
            });
            link.whileEchoing(() -> Worker.joinAll(List.of(writer, reader)));
        }
    }

    @Scenario
    static void aHalfClosedSocketStillCarriesTheAnswer(Transport transport) throws Exception {
        try (Link link = transport.link()) {
            Worker server = Worker.blockedIn(() -> {
                assertEquals("request", link.far().receive(100));
                Thread.sleep(2);
                link.far().send("answer");
                link.far().shutdownOutput();
            });
            runVirtual(() -> {
                link.near().send("request");
                link.near().shutdownOutput();
                assertEquals("answer", link.near().receive(100));
            });
            server.join();
        }
    }

    @Scenario
    static void closeEndsABlockedReadAndWrite(Transport transport) throws Exception {
        try (Link link = transport.link()) {
            Worker reader = Worker.blockedIn(link.near()::receive);
            Worker writer = blockedWriter(link.near());
            link.near().close();
            reader.joinFailing(closed(transport));
            writer.joinFailing(IOException.class);
        }
    }

    @Scenario
    static void anInterruptEndsABlockedReadAndClosesTheSocket(Transport transport) throws Exception {
        try (Link link = transport.link()) {
            Worker.blockedIn(link.near()::receive).interrupt().joinFailing(interrupted(transport));
            assertNull(link.far().receive());
        }
    }

    @Scenario
    static void anInterruptEndsABlockedWrite(Transport transport) throws Exception {
        try (Link link = transport.link()) {
            blockedWriter(link.near()).interrupt().joinFailing(IOException.class);
        }
    }

    @Scenario
    static void thePeersCloseEndsABlockedWrite(Transport transport) throws Exception {
        try (Link link = transport.link()) {
            Worker writer = blockedWriter(link.near());
            link.far().close();
            writer.joinFailing(IOException.class);
        }
    }

    @Scenario
    static void shutdownEndsABlockedReadAndWrite(Transport transport) throws Exception {
        try (Link link = transport.link()) {
            Worker reader = Worker.blockedIn(() -> assertNull(link.near().receive()));
            Worker writer = blockedWriter(link.near());
            link.near().shutdownInput();
            reader.join();
            link.near().shutdownOutput();
            writer.joinFailing(IOException.class);
        }
    }

    @Scenario(with = {"SOCKET", "ADAPTOR"})
    static void aReadTimesOutAndTheSocketStaysUsable(Transport transport) throws Exception {
        try (Link link = transport.link()) {
            link.near().socket().setSoTimeout(20);
            runVirtual(() -> assertLasts(
                    Duration.ofMillis(20), () -> assertThrows(SocketTimeoutException.class, link.near()::receive)));
            link.near().socket().setSoTimeout(Integer.MAX_VALUE);
            Worker reader =
                    Worker.blockedIn(() -> assertEquals("late", link.near().receive()));
            link.far().send("late");
            reader.join();
        }
    }

    @Scenario
    static void severalReadersOfOneSocketGetEachByteOnce(Transport transport) throws Exception {
        try (Link link = transport.link()) {
            AtomicInteger received = new AtomicInteger();
            List<Worker> readers = Worker.many(
                    4,
                    index -> received.addAndGet(
                            link.near().receive(Integer.MAX_VALUE).length()));
            for (int i = 0; i < 200; i++) {
                link.far().send("x");
                Stress.jitter();
            }
            link.far().close();
            Worker.joinAll(readers);
            assertEquals(200, received.get());
        }
    }

    @Scenario(with = {"SOCKET", "CHANNEL"})
    static void aSocketMovesBetweenPlatformVirtualAndPinnedThreads(Transport transport) throws Exception {
        try (Link link = transport.link()) {
            Worker echo = Worker.platform(link.far()::echo);
            Job trip = () -> link.near().roundTrip("moved");
            Stress.repeat(() -> {
                switch (Stress.random(3)) {
                    case 0 -> trip.run();
                    case 1 -> runVirtual(trip);
                    default -> runVirtual(() -> Libc.inCallback(trip));
                }
            });
            link.near().close();
            echo.join();
        }
    }

    @Scenario(with = {"SOCKET", "CHANNEL", "UNIX"})
    static void readinessRacingWithTheWaitIsNotLost(Transport transport) throws Exception {
        Threads.inParallel(4, index -> {
            try (Link link = transport.link()) {
                link.whileEchoing(() -> Stress.repeat(() -> {
                    // Lengths on both sides of the buffers' sizes give short reads and full ones.
                    String text = "x".repeat(128 * (1 + Stress.random(9)));
                    link.near().send(text);
                    Stress.jitter();
                    assertEquals(text, link.near().receive(text.length()));
                }));
            }
        });
    }

    static Class<? extends IOException> closed(Transport transport) {
        return transport == Transport.SOCKET ? SocketException.class : AsynchronousCloseException.class;
    }

    static Class<? extends IOException> interrupted(Transport transport) {
        return transport == Transport.SOCKET ? SocketException.class : ClosedByInterruptException.class;
    }

    private static Worker blockedWriter(Endpoint endpoint) throws InterruptedException {
        return Worker.blockedIn(() -> {
            byte[] bytes = new byte[65_536];
            while (true) {
                endpoint.write(bytes, bytes.length);
            }
        });
    }
}
