package dev.gmp.it.contract;

import static dev.gmp.it.scenario.Threads.inParallel;
import static dev.gmp.it.scenario.Threads.runVirtual;
import static org.junit.jupiter.api.Assertions.assertEquals;
import static org.junit.jupiter.api.Assertions.assertFalse;
import static org.junit.jupiter.api.Assertions.assertNull;
import static org.junit.jupiter.api.Assertions.assertSame;
import static org.junit.jupiter.api.Assertions.assertThrows;

import dev.gmp.it.scenario.Background;
import dev.gmp.it.scenario.Job;
import dev.gmp.it.scenario.Libc;
import dev.gmp.it.scenario.Scenario;
import dev.gmp.it.scenario.Stress;
import dev.gmp.it.scenario.Threads;
import dev.gmp.it.scenario.Worker;
import java.time.Duration;
import java.util.List;
import java.util.concurrent.CountDownLatch;
import java.util.concurrent.CyclicBarrier;
import java.util.concurrent.Semaphore;
import java.util.concurrent.SynchronousQueue;
import java.util.concurrent.TimeUnit;
import java.util.concurrent.atomic.AtomicBoolean;
import java.util.concurrent.atomic.AtomicInteger;
import java.util.concurrent.locks.LockSupport;
import java.util.concurrent.locks.ReentrantLock;

/** Park, unpark, yield and interrupt, and the locks that are built on them. */
final class Parking {
    private Parking() {}

    /** Waits that only an interrupt ends. */
    enum Wait {
        SLEEP(() -> Thread.sleep(Duration.ofDays(1))),
        LATCH(() -> new CountDownLatch(1).await()),
        TIMED_POLL(() -> assertNull(new SynchronousQueue<>().poll(1, TimeUnit.DAYS))),
        JOIN(() -> Thread.currentThread().join()),
        MONITOR(() -> waitOnMonitor(0)),
        TIMED_MONITOR(() -> waitOnMonitor(86_400_000)),
        PINNED_SLEEP(() -> Libc.inCallback(() -> Thread.sleep(Duration.ofDays(1))));

        static {
            // JNA waits for a process as it loads, and swallows an interrupt that comes meanwhile.
            Libc.C.usleep(0);
        }

        @SuppressWarnings("ImmutableEnumChecker") // The lambdas hold no state.
        private final Job job;

        Wait(Job job) {
            this.job = job;
        }

        void untilInterrupted() {
            assertThrows(InterruptedException.class, job::run);
            assertFalse(Thread.currentThread().isInterrupted());
        }
    }

    enum Waker {
        VIRTUAL,
        PLATFORM
    }

    @Scenario
    static void anInterruptEndsTheWait(Wait wait) throws Exception {
        Worker.blockedIn(wait::untilInterrupted).interrupt().join();
        runVirtual(() -> {
            Thread.currentThread().interrupt();
            wait.untilInterrupted();
        });
    }

    @Scenario(with = {"SLEEP", "LATCH", "TIMED_MONITOR", "PINNED_SLEEP"})
    static void anInterruptRacingWithTheWaitIsNotLost(Wait wait) throws Exception {
        Stress.repeat(() -> {
            Worker worker = Worker.virtual(wait::untilInterrupted);
            Stress.jitter();
            worker.interrupt().join();
        });
    }

    /** The JDK copies a virtual thread's interrupt status to its carrier. */
    @Scenario
    static void anInterruptStaysWithItsThread() throws Exception {
        inParallel(200, index -> {
            boolean interrupted = index % 2 == 0;
            if (interrupted) {
                Thread.currentThread().interrupt();
            }
            for (int i = 0; i < 20; i++) {
                Thread.yield();
                LockSupport.parkNanos(10_000);
                assertEquals(interrupted, Thread.currentThread().isInterrupted());
            }
        });
    }

    /** On a carrier with a stray status, a pinned wait would throw. */
    @Scenario
    static void anInterruptRacingWithAnUnmountReachesNoOtherThread() throws Exception {
        Thread[] targets = new Thread[4];
        Background interrupted = Background.virtual(targets.length, index -> {
                    targets[index] = Thread.currentThread();
                    Thread.interrupted();
                    Thread.yield();
                    // Stock starves the others beside threads that only yield.
                    Thread.interrupted();
                    LockSupport.parkNanos(10_000);
                })
                .awaitProgress();
        Object monitor = new Object();
        Job check = () -> {
            Thread.yield();
            Libc.inCallback(() -> {
                synchronized (monitor) {
                    monitor.wait(1);
                }
            });
            assertFalse(Thread.currentThread().isInterrupted());
        };
        interrupted.during(() -> Background.platform(() -> targets[Stress.random(targets.length)].interrupt())
                .during(() -> Stress.repeat(2, check)));
    }

    @Scenario
    static void aPermitIsKeptButNotCounted() throws Exception {
        AtomicInteger returns = new AtomicInteger();
        Object blocker = new Object();
        Worker worker = Worker.blockedIn(() -> {
            LockSupport.unpark(Thread.currentThread());
            LockSupport.unpark(Thread.currentThread());
            LockSupport.park();
            returns.incrementAndGet();
            LockSupport.park(blocker);
            returns.incrementAndGet();
        });
        Thread.sleep(20);
        assertEquals(1, returns.get());
        assertSame(blocker, LockSupport.getBlocker(worker.thread()));
        LockSupport.unpark(worker.thread());
        worker.join();
    }

    @Scenario
    static void noWakeUpIsLost(Waker waker) throws Exception {
        Thread.Builder builder = waker == Waker.VIRTUAL ? Thread.ofVirtual() : Thread.ofPlatform();
        Semaphore ping = new Semaphore(0);
        Semaphore pong = new Semaphore(0);
        Worker partner = Worker.virtual(() -> {
            while (true) {
                ping.acquire();
                pong.release();
            }
        });
        // The pauses straddle the moments at which a carrier stops spinning and goes to sleep.
        Worker.on(
                        builder,
                        () -> Stress.repeat(() -> {
                            Threads.spin(Stress.random(80_000));
                            ping.release();
                            pong.acquire();
                        }))
                .join();
        partner.interrupt().joinFailing(InterruptedException.class);
    }

    @Scenario
    static void yieldLetsOthersRun() throws Exception {
        AtomicBoolean ran = new AtomicBoolean();
        runVirtual(() -> {
            Thread.startVirtualThread(() -> ran.set(true));
            while (!ran.get()) {
                Thread.yield();
            }
        });
    }

    @Scenario
    static void aLockExcludesVirtualAndPlatformThreads() throws Exception {
        ReentrantLock lock = new ReentrantLock(true);
        AtomicInteger inside = new AtomicInteger();
        Job turn = () -> {
            lock.lock();
            try {
                assertEquals(1, inside.incrementAndGet());
                Stress.jitter();
                inside.decrementAndGet();
            } finally {
                lock.unlock();
            }
        };
        Background.platform(turn).during(() -> Stress.repeat(16, turn));
    }

    /** More are woken at once than a run queue holds. */
    @Scenario
    static void aBarrierReleasesEveryParty() throws Exception {
        AtomicInteger rounds = new AtomicInteger();
        CyclicBarrier barrier = new CyclicBarrier(1000, rounds::incrementAndGet);
        List<Worker> parties = Worker.many(barrier.getParties(), index -> {
            for (int round = 1; round <= 10; round++) {
                barrier.await();
                assertEquals(round, rounds.get());
            }
        });
        Worker.joinAll(parties);
    }

    private static void waitOnMonitor(long millis) throws InterruptedException {
        Object monitor = new Object();
        synchronized (monitor) {
            while (true) {
                monitor.wait(millis);
            }
        }
    }
}
