package dev.gmp.it.contract;

import static dev.gmp.it.scenario.Threads.runVirtual;
import static org.junit.jupiter.api.Assertions.assertArrayEquals;
import static org.junit.jupiter.api.Assertions.assertEquals;
import static org.junit.jupiter.api.Assertions.assertFalse;

import dev.gmp.it.scenario.Endpoint;
import dev.gmp.it.scenario.Link;
import dev.gmp.it.scenario.Scenario;
import dev.gmp.it.scenario.Stress;
import dev.gmp.it.scenario.Threads;
import dev.gmp.it.scenario.Transport;
import dev.gmp.it.scenario.Worker;
import java.io.IOException;
import java.nio.ByteBuffer;
import java.nio.channels.Channels;
import java.nio.channels.ClosedChannelException;
import java.nio.channels.ClosedSelectorException;
import java.nio.channels.Pipe;
import java.nio.channels.SelectionKey;
import java.nio.channels.Selector;
import java.nio.channels.SocketChannel;
import java.time.Duration;
import java.util.Random;

/** {@code Pipe}, and a {@code Selector} that a virtual thread waits in. */
final class PipesAndSelectors {
    private PipesAndSelectors() {}

    @Scenario
    static void aPipeCarriesMoreThanItHolds() throws Exception {
        byte[] sent = new byte[1 << 20];
        new Random(1).nextBytes(sent);
        Pipe pipe = Pipe.open();
        Worker writer = Worker.blockedIn(() -> {
            try (var out = Channels.newOutputStream(pipe.sink())) {
                out.write(sent);
            }
        });
        try (var in = Channels.newInputStream(pipe.source())) {
            assertArrayEquals(sent, Threads.callVirtual(in::readAllBytes));
        }
        writer.join();
    }

    @Scenario
    static void closingAPipesSourceEndsABlockedWrite() throws Exception {
        Pipe pipe = Pipe.open();
        try (var out = Channels.newOutputStream(pipe.sink())) {
            Worker writer = Worker.blockedIn(() -> out.write(new byte[1 << 20]));
            pipe.source().close();
            writer.joinFailing(IOException.class);
        }
    }

    @Scenario
    static void closeAndInterruptRaceWithAPipeRead() throws Exception {
        Stress.repeat(4, () -> {
            Pipe pipe = Pipe.open();
            Worker reader = Worker.virtual(() -> {
                if (pipe.source().read(ByteBuffer.allocate(8)) < 0) {
                    throw new ClosedChannelException();
                }
            });
            Stress.jitter();
            switch (Stress.random(3)) {
                case 0 -> pipe.source().close();
                case 1 -> pipe.sink().close();
                default -> reader.interrupt();
            }
            reader.joinFailing(ClosedChannelException.class);
            pipe.source().close();
            pipe.sink().close();
        });
    }

    /** The second select finds data that was there before it, with no new edge. */
    @Scenario
    static void selectReportsAChannelForAsLongAsItIsReady() throws Exception {
        try (Selector selector = Selector.open();
                Link link = Transport.CHANNEL.link()) {
            SocketChannel channel = ((Endpoint.OfChannel) link.near()).channel();
            channel.configureBlocking(false).register(selector, SelectionKey.OP_READ);
            Stress.repeat(() -> {
                Worker selecting = Worker.virtual(() -> {
                    for (int i = 0; i < 2; i++) {
                        assertEquals(1, selector.select(key -> {}));
                        assertEquals(1, channel.read(ByteBuffer.allocate(1)));
                    }
                });
                Stress.jitter();
                link.far().send("ab");
                selecting.join();
            });
        }
    }

    @Scenario
    static void aChannelMovesBetweenBlockingReadsAndASelector() throws Exception {
        try (Link link = Transport.CHANNEL.link()) {
            SocketChannel channel = ((Endpoint.OfChannel) link.near()).channel();
            link.whileEchoing(() -> Stress.repeat(1, () -> {
                link.near().roundTrip("blocking");
                try (Selector selector = Selector.open()) {
                    link.near().send("s");
                    channel.configureBlocking(false).register(selector, SelectionKey.OP_READ);
                    Worker.virtual(() -> assertEquals(1, selector.select())).join();
                    assertEquals("s", link.near().receive());
                }
                channel.configureBlocking(true);
            }));
        }
    }

    @Scenario
    static void selectTimesOut() throws Exception {
        try (Selector selector = Selector.open()) {
            runVirtual(() -> Threads.assertLasts(Duration.ofMillis(19), () -> assertEquals(0, selector.select(20))));
        }
    }

    @Scenario
    static void wakeupInterruptAndCloseRaceWithSelect() throws Exception {
        Stress.repeat(() -> {
            Selector selector = Selector.open();
            Worker selecting = Worker.virtual(() -> {
                try {
                    assertEquals(0, selector.select(Stress.random(2) * 86_400_000L));
                } catch (ClosedSelectorException e) {
                    assertFalse(selector.isOpen());
                }
            });
            Stress.jitter();
            switch (Stress.random(3)) {
                case 0 -> selector.wakeup();
                case 1 -> selector.close();
                default -> selecting.interrupt();
            }
            selecting.join();
            selector.close();
        });
    }
}
