package dev.gmp.it.preemption;

import static org.junit.jupiter.api.Assertions.assertTrue;

import dev.gmp.it.scenario.Background;
import dev.gmp.it.scenario.Endpoint;
import dev.gmp.it.scenario.Job;
import dev.gmp.it.scenario.Link;
import dev.gmp.it.scenario.Scenario;
import dev.gmp.it.scenario.Service;
import dev.gmp.it.scenario.Threads;
import dev.gmp.it.scenario.Transport;
import dev.gmp.it.scenario.Worker;
import java.io.IOException;
import java.util.concurrent.CountDownLatch;
import java.util.concurrent.Semaphore;
import java.util.concurrent.atomic.AtomicBoolean;
import java.util.concurrent.atomic.AtomicInteger;
import java.util.concurrent.atomic.AtomicIntegerArray;
import java.util.concurrent.locks.LockSupport;
import java.util.stream.IntStream;

/** Whatever the other threads do, each runnable thread, due timer and ready socket is served. */
final class Fairness {
    private Fairness() {}

    @Scenario
    static void besideYieldLoops() throws Exception {
        assertFair(Background.virtual(600, index -> Thread.yield()));
    }

    @Scenario
    static void besideSpinLoops() throws Exception {
        assertFair(Background.virtual(8, index -> Thread.onSpinWait()));
    }

    @Scenario
    static void besideThreadsThatNeverReallyPark() throws Exception {
        assertFair(Background.virtual(4, index -> {
            LockSupport.unpark(Thread.currentThread());
            LockSupport.park();
        }));
    }

    @Scenario
    static void besideTimersThatAreAlwaysDue() throws Exception {
        assertFair(Background.virtual(600, index -> LockSupport.parkNanos(1)));
    }

    @Scenario
    static void besideThreadsThatStartAndJoinChildren() throws Exception {
        assertFair(Background.virtual(8, index -> Threads.runVirtual(() -> {})));
    }

    @Scenario
    static void besideMonitorWaitersThatWakeEachOther() throws Exception {
        Object[] monitors = {new Object(), new Object(), new Object(), new Object()};
        assertFair(Background.virtual(2 * monitors.length, index -> {
            synchronized (monitors[index / 2]) {
                monitors[index / 2].notify();
                monitors[index / 2].wait(100);
            }
        }));
    }

    @Scenario
    static void besideConnectionsThatAlwaysHaveData() throws Exception {
        try (Link first = Transport.SOCKET.link();
                Link second = Transport.CHANNEL.link()) {
            Link[] links = {first, second};
            Worker[] writers = {fill(first.far()), fill(second.far())};
            assertFair(Background.virtual(
                    links.length, index -> links[index].near().read(new byte[1])));
            for (int i = 0; i < links.length; i++) {
                links[i].near().close();
                writers[i].joinFailing(IOException.class);
            }
        }
    }

    /** Each thread starts its successor, which always takes the runnext slot. */
    @Scenario
    static void besideChainsOfNewThreads() throws Exception {
        AtomicBoolean stop = new AtomicBoolean();
        CountDownLatch ended = new CountDownLatch(8);
        for (int i = 0; i < 8; i++) {
            chain(stop, ended);
        }
        try {
            Service.assertResponsive();
        } finally {
            stop.set(true);
        }
        ended.await();
    }

    @Scenario
    static void besideAFloodOfNewThreads() throws Exception {
        Semaphore room = new Semaphore(20_000);
        Job start = () -> {
            room.acquire();
            Thread.startVirtualThread(() -> {
                Threads.spin(2_000);
                room.release();
            });
        };
        Background.platform(start).during(() -> assertFair(Background.virtual(2, index -> start.run())));
        room.acquire(20_000);
    }

    /** A yield lets the threads that were started before it run first, so they cannot pile up. */
    @Scenario
    static void besideThreadsThatStartBurstsAndYield() throws Exception {
        AtomicInteger alive = new AtomicInteger();
        assertFair(Background.virtual(2, index -> {
            assertTrue(alive.addAndGet(500) < 50_000, "the started threads pile up");
            for (int i = 0; i < 500; i++) {
                Thread.startVirtualThread(alive::decrementAndGet);
            }
            Thread.yield();
        }));
    }

    /** Runs just short of a slice make the ring spill at every turn. */
    @Scenario
    static void equalThreadsWithLongRunsGetLikeShares() throws Exception {
        AtomicIntegerArray turns = new AtomicIntegerArray(11);
        Background load = Background.virtual(turns.length(), index -> {
            Thread.sleep(1);
            Threads.spin(8_000_000);
            turns.incrementAndGet(index);
        });
        load.during(() -> Threads.await(() -> load.steps() >= 20L * turns.length()));
        assertTrue(IntStream.range(0, turns.length()).allMatch(index -> turns.get(index) >= 5), turns.toString());
    }

    private static void assertFair(Background load) throws Exception {
        load.during(() -> {
            load.awaitProgress();
            Thread.sleep(100);
            Service.assertResponsive();
            load.awaitProgress();
        });
    }

    private static Worker fill(Endpoint endpoint) {
        return Worker.platform(() -> {
            byte[] bytes = new byte[65_536];
            while (true) {
                endpoint.write(bytes, bytes.length);
            }
        });
    }

    private static void chain(AtomicBoolean stop, CountDownLatch ended) {
        Thread.startVirtualThread(stop.get() ? ended::countDown : () -> chain(stop, ended));
    }
}
