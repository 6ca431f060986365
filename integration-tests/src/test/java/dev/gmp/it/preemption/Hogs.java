package dev.gmp.it.preemption;

import static java.util.concurrent.TimeUnit.MILLISECONDS;
import static org.junit.jupiter.api.Assertions.assertTrue;

import dev.gmp.it.scenario.Background;
import dev.gmp.it.scenario.Scenario;
import dev.gmp.it.scenario.Service;
import dev.gmp.it.scenario.Stress;
import dev.gmp.it.scenario.Threads;
import dev.gmp.it.scenario.Worker;
import java.lang.management.ManagementFactory;
import java.lang.management.ThreadMXBean;
import java.util.List;
import java.util.concurrent.CountDownLatch;
import java.util.concurrent.atomic.AtomicBoolean;
import java.util.concurrent.atomic.AtomicInteger;
import java.util.concurrent.locks.ReentrantLock;

/** Threads that compute without end hold up nobody. */
final class Hogs {
    private static volatile boolean stop;
    private static volatile long result;

    private Hogs() {}

    @Scenario
    static void loopsWithNoCallsLoseTheirProcessor() throws Exception {
        stop = false;
        CountDownLatch started = new CountDownLatch(8);
        List<Worker> hogs = Worker.many(8, index -> {
            started.countDown();
            long state = index;
            while (!stop) {
                state = state * 31 + 7;
            }
            result = state;
        });
        started.await();
        Service.assertResponsive();
        stop = true;
        Worker.joinAll(hogs);
    }

    @Scenario
    static void aRequestGetsPastABurstOfNewHogs() throws Exception {
        // A first request computes for long enough to be a hog itself.
        Service.assertResponsive();
        Background.hogs(64).during(Service::assertResponsive);
    }

    @Scenario
    static void hogsThatYieldOrSleepAndComeBackHoldUpNobody() throws Exception {
        Background hogs = Background.virtual(32, index -> {
            Threads.spin(MILLISECONDS.toNanos(30));
            if (index % 2 == 0) {
                Thread.yield();
            } else {
                Thread.sleep(1);
            }
        });
        hogs.awaitProgress().during(() -> {
            Service.assertResponsive();
            hogs.awaitProgress();
        });
    }

    @Scenario
    static void aThreadWokenByAHogRuns() throws Exception {
        Stress.repeat(() -> {
            CountDownLatch wake = new CountDownLatch(1);
            AtomicBoolean ran = new AtomicBoolean();
            Worker woken = Worker.blockedIn(() -> {
                wake.await();
                ran.set(true);
            });
            Threads.runVirtual(() -> {
                wake.countDown();
                spinUntil(ran);
            });
            woken.join();
        });
    }

    @Scenario
    static void aWaiterNotifiedByAHogRuns() throws Exception {
        Stress.repeat(() -> {
            Object monitor = new Object();
            AtomicBoolean ran = new AtomicBoolean();
            Worker waiter = Worker.blockedIn(() -> {
                synchronized (monitor) {
                    monitor.wait();
                }
                ran.set(true);
            });
            Threads.runVirtual(() -> {
                synchronized (monitor) {
                    monitor.notify();
                }
                spinUntil(ran);
            });
            waiter.join();
        });
    }

    @Scenario
    static void aTimerFiresOnAProcessorThatAHogHasTaken() throws Exception {
        AtomicBoolean fired = new AtomicBoolean();
        Threads.runVirtual(() -> {
            Thread.startVirtualThread(() -> spinUntil(fired));
            Thread.sleep(50);
            fired.set(true);
        });
    }

    @Scenario
    static void aHogThatHoldsALockGetsToReleaseIt() throws Exception {
        ReentrantLock lock = new ReentrantLock();
        Background.hogs(16)
                .awaitProgress()
                .during(() -> Threads.inParallel(3, index -> {
                    lock.lock();
                    try {
                        compute(20);
                    } finally {
                        lock.unlock();
                    }
                }));
    }

    /** The bound is 64 hogs for each P. These wait for a thread behind them, so keeping to it would be a deadlock. */
    @Scenario(seconds = 60)
    static void moreSpinnersThanTheBoundOnHogsStillLetOthersRun() throws Exception {
        AtomicBoolean released = new AtomicBoolean();
        List<Worker> spinners = Worker.many(80, index -> spinUntil(released));
        try {
            Threads.runVirtual(() -> {
                Thread.sleep(1);
                released.set(true);
            });
        } finally {
            released.set(true);
        }
        Worker.joinAll(spinners);
    }

    /** Hogs past the bound wait for a thread. The threads that were queued among them must not wait with them. */
    @Scenario(seconds = 60)
    static void busyThreadsGoOnBesideMoreHogsThanTheBound() throws Exception {
        Background busy = Background.virtual(16, index -> Stress.jitter()).awaitProgress();
        busy.during(() -> Background.hogs(300).during(() -> {
            for (int i = 0; i < 4; i++) {
                Thread.sleep(500);
                Threads.assertWithin(Service.LIMIT, busy::awaitProgress);
                Service.assertResponsive();
            }
        }));
    }

    @Scenario(seconds = 60)
    static void thousandsOfComputingTasksShareAFewHundredOsThreads() throws Exception {
        ThreadMXBean threads = ManagementFactory.getThreadMXBean();
        threads.resetPeakThreadCount();
        AtomicInteger done = new AtomicInteger();
        // The queue stays thousands long while the first 200 are computed; the rest then have nothing to do.
        Threads.inParallel(5000, index -> {
            if (done.get() < 200) {
                compute(20);
                done.incrementAndGet();
            }
        });
        assertTrue(threads.getPeakThreadCount() < 300, threads.getPeakThreadCount() + " OS threads");
    }

    static void spinUntil(AtomicBoolean flag) {
        while (!flag.get()) {
            Thread.onSpinWait();
        }
    }

    /** Uses about this much CPU time, however long the thread is kept off the CPU. */
    private static void compute(int millis) {
        for (int i = 0; i < 100 * millis; i++) {
            Threads.spin(10_000);
        }
    }
}
