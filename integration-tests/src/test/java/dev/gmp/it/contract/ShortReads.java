package dev.gmp.it.contract;

import static dev.gmp.it.scenario.Threads.runVirtual;
import static org.junit.jupiter.api.Assertions.assertEquals;
import static org.junit.jupiter.api.Assertions.assertFalse;
import static org.junit.jupiter.api.Assertions.assertNull;
import static org.junit.jupiter.api.Assertions.assertThrows;
import static org.junit.jupiter.api.Assertions.assertTrue;

import dev.gmp.it.scenario.Background;
import dev.gmp.it.scenario.Endpoint;
import dev.gmp.it.scenario.Job;
import dev.gmp.it.scenario.Link;
import dev.gmp.it.scenario.Listener;
import dev.gmp.it.scenario.Scenario;
import dev.gmp.it.scenario.Stress;
import dev.gmp.it.scenario.Threads;
import dev.gmp.it.scenario.Transport;
import dev.gmp.it.scenario.Worker;
import java.io.IOException;
import java.net.SocketTimeoutException;
import java.nio.ByteBuffer;
import java.nio.channels.SocketChannel;

/**
 * After a read that did not fill its buffer, gmp takes the socket to be empty and waits for readiness before it reads
 * again. These are the cases in which that guess is wrong, or no new readiness will come.
 */
final class ShortReads {
    private ShortReads() {}

    private interface Step {
        void run(Endpoint reader, Endpoint peer) throws Exception;
    }

    @Scenario
    static void dataAndTheEndArriveTogether(Transport transport) throws Exception {
        afterShortRead(transport, (reader, peer) -> {
            peer.send("last");
            peer.shutdownOutput();
            letThePollerLook();
            assertEquals("last", reader.receive());
            assertNull(reader.receive());
            assertNull(reader.receive());
        });
    }

    @Scenario(with = {"SOCKET", "CHANNEL"})
    static void dataAndTheEndRaceWithTheReader(Transport transport) throws Exception {
        try (Listener listener = transport.listen()) {
            Stress.repeat(() -> {
                try (Link link = listener.link()) {
                    Worker reader =
                            Worker.virtual(() -> assertEquals("ab", link.near().receive(100)));
                    Stress.jitter();
                    link.far().send("a");
                    Stress.jitter();
                    link.far().send("b");
                    link.far().close();
                    reader.join();
                }
            });
        }
    }

    @Scenario(with = {"SOCKET", "CHANNEL", "ADAPTOR"})
    static void dataAndAResetArriveTogether(Transport transport) throws Exception {
        afterShortRead(transport, (reader, peer) -> {
            peer.send("last");
            peer.socket().setSoLinger(true, 0);
            peer.close();
            letThePollerLook();
            assertEquals("last", reader.receive());
            assertThrows(IOException.class, reader::receive);
        });
    }

    /** The kernel ends a read at the urgent mark although more data is queued behind it. */
    @Scenario(with = {"SOCKET", "CHANNEL", "ADAPTOR"})
    static void dataBehindAnUrgentByteIsRead(Transport transport) throws Exception {
        for (boolean inline : new boolean[] {false, true}) {
            afterShortRead(transport, (reader, peer) -> {
                reader.socket().setOOBInline(inline);
                sendAroundUrgentByte(peer);
                letThePollerLook();
                String expected = inline ? "before!after" : "beforeafter";
                assertEquals(expected, reader.receive(expected.length()));
            });
        }
    }

    @Scenario(with = {"SOCKET", "CHANNEL"})
    static void anUrgentByteRacesWithTheReader(Transport transport) throws Exception {
        Stress.repeat(() -> afterShortRead(transport, (reader, peer) -> {
            Worker sender = Worker.virtual(() -> sendAroundUrgentByte(peer));
            Stress.jitter();
            assertEquals("beforeafter", reader.receive(11));
            sender.join();
        }));
    }

    /** A Socket reads at most 128 KB at a time, however large the caller's buffer. */
    @Scenario(with = {"SOCKET", "CHANNEL", "ADAPTOR"})
    static void aReadCutShortByTheJdkLeavesTheRestReadable(Transport transport) throws Exception {
        afterShortRead(transport, (reader, peer) -> {
            int total = 200_000;
            reader.socket().setReceiveBufferSize(4 * total);
            Worker sender = Worker.platform(() -> peer.write(new byte[total], total));
            letThePollerLook();
            byte[] buffer = new byte[1 << 20];
            int received = 0;
            while (received < total) {
                received += reader.read(buffer);
            }
            assertEquals(total, received);
            sender.join();
        });
    }

    /** The data is in the socket before the read starts, so the read must not time out, however busy the carriers. */
    @Scenario(with = {"SOCKET", "ADAPTOR"})
    static void dataThatHasArrivedBeatsATimeoutOfOneMillisecond(Transport transport) throws Exception {
        Background.virtual(2, index -> {
                    Threads.spin(700_000);
                    Thread.sleep(1);
                })
                .during(() -> afterShortRead(transport, (reader, peer) -> {
                    reader.socket().setSoTimeout(1);
                    Stress.repeat(() -> {
                        peer.send("x");
                        while (reader.socket().getInputStream().available() == 0) {
                            Thread.onSpinWait();
                        }
                        assertEquals("x", receiveOnceTried(reader));
                    });
                    assertThrows(SocketTimeoutException.class, reader::receive);
                }));
    }

    @Scenario(with = "SOCKET")
    static void anInterruptedThreadStillGetsDataThatHasArrived(Transport transport) throws Exception {
        afterShortRead(transport, (reader, peer) -> {
            peer.send("x");
            Threads.spin(1_000_000);
            Thread.currentThread().interrupt();
            assertEquals("x", reader.receive());
            assertTrue(Thread.interrupted());
            assertFalse(reader.socket().isClosed());
        });
    }

    @Scenario
    static void anInterruptEndsTheNextRead(Transport transport) throws Exception {
        afterShortRead(transport, (reader, peer) -> {
            onceBlocked(Thread.currentThread()::interrupt);
            assertThrows(Streams.interrupted(transport), reader::receive);
            assertTrue(Thread.interrupted());
        });
    }

    @Scenario
    static void closeEndsTheNextRead(Transport transport) throws Exception {
        afterShortRead(transport, (reader, peer) -> {
            onceBlocked(reader::close);
            assertThrows(Streams.closed(transport), reader::receive);
        });
    }

    @Scenario
    static void shutdownInputEndsTheNextRead(Transport transport) throws Exception {
        afterShortRead(transport, (reader, peer) -> {
            onceBlocked(reader::shutdownInput);
            assertNull(reader.receive());
        });
    }

    @Scenario(with = {"CHANNEL", "UNIX"})
    static void emptyScatteringAndNonBlockingReadsBehaveAsEver(Transport transport) throws Exception {
        afterShortRead(transport, (reader, peer) -> {
            SocketChannel channel = ((Endpoint.OfChannel) reader).channel();
            assertEquals(0, channel.read(ByteBuffer.allocate(0)));
            peer.send("abc");
            assertEquals(3, channel.read(new ByteBuffer[] {ByteBuffer.allocate(1), ByteBuffer.allocate(9)}));
            channel.configureBlocking(false);
            assertEquals("", reader.receive());
            peer.send("d");
            assertEquals("d", reader.receive(1));
        });
    }

    /** Runs a step on a virtual thread that has just waited for the socket and then made a short read. */
    private static void afterShortRead(Transport transport, Step step) throws Exception {
        try (Link link = transport.link()) {
            runVirtual(() -> {
                Worker sender = onceBlocked(() -> link.far().send("1"));
                assertEquals("1", link.near().receive());
                sender.join();
                step.run(link.near(), link.far());
            });
        }
    }

    /** Runs a job on another thread as soon as the calling thread waits. */
    private static Worker onceBlocked(Job job) {
        Thread caller = Thread.currentThread();
        return Worker.virtual(() -> {
            Threads.await(() -> caller.getState() != Thread.State.RUNNABLE);
            job.run();
        });
    }

    /** The JDK itself times out, before it looks at the socket, if the OS stalls the thread as it takes the read lock. */
    private static String receiveOnceTried(Endpoint reader) throws IOException {
        while (true) {
            try {
                return reader.receive();
            } catch (SocketTimeoutException e) {
                if (e.getStackTrace()[0].getMethodName().equals("timedRead")) {
                    throw e;
                }
            }
        }
    }

    private static void sendAroundUrgentByte(Endpoint peer) throws IOException {
        peer.send("before");
        peer.socket().sendUrgentData('!');
        peer.send("after");
    }

    /** Lets the poller take the only edge that will come, before the first of the reads that depend on it. */
    private static void letThePollerLook() throws InterruptedException {
        Thread.sleep(10);
    }
}
