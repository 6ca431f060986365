package dev.gmp.it.contract;

import static dev.gmp.it.scenario.Threads.assertLasts;
import static dev.gmp.it.scenario.Threads.inParallel;
import static dev.gmp.it.scenario.Threads.runVirtual;
import static java.util.concurrent.TimeUnit.DAYS;
import static java.util.concurrent.TimeUnit.MILLISECONDS;
import static java.util.concurrent.TimeUnit.NANOSECONDS;
import static org.junit.jupiter.api.Assertions.assertEquals;
import static org.junit.jupiter.api.Assertions.assertThrows;
import static org.junit.jupiter.api.Assertions.assertTrue;

import dev.gmp.it.scenario.Scenario;
import dev.gmp.it.scenario.Stress;
import dev.gmp.it.scenario.Threads;
import dev.gmp.it.scenario.Worker;
import java.lang.ref.WeakReference;
import java.time.Duration;
import java.util.List;
import java.util.concurrent.Semaphore;
import java.util.concurrent.atomic.AtomicBoolean;
import java.util.concurrent.atomic.AtomicInteger;
import java.util.concurrent.locks.LockSupport;

/** Sleeps and timeouts. gmp re-arms a thread's timer in place and cancels it lazily; neither may show. */
final class Timers {
    private Timers() {}

    @Scenario
    static void noSleepEndsEarly() throws Exception {
        Stress.repeat(100, () -> {
            Duration time = Duration.ofNanos(Stress.random(1 << Stress.random(25)));
            assertLasts(time, () -> Thread.sleep(time));
        });
    }

    /** Sleep hides an early timer by parking again; a bare timed park does not. */
    @Scenario
    static void noTimedParkEndsEarly() throws Exception {
        Stress.repeat(
                50,
                () -> runVirtual(() -> {
                    long nanos = 1L + Stress.random(1 << Stress.random(25));
                    assertLasts(Duration.ofNanos(nanos), () -> LockSupport.parkNanos(nanos));
                }));
    }

    @Scenario
    static void noTimedWaitEndsEarly() throws Exception {
        Stress.repeat(
                8,
                () -> runVirtual(() -> {
                    Object monitor = new Object();
                    int millis = 1 + Stress.random(10);
                    synchronized (monitor) {
                        assertLasts(Duration.ofMillis(millis), () -> monitor.wait(millis));
                    }
                }));
    }

    @Scenario
    static void aShortTimeoutFiresAfterALongOneWasCancelled() throws Exception {
        Stress.repeat(8, () -> {
            cancelTimeout(DAYS.toNanos(1));
            Thread.sleep(Duration.ofNanos(Stress.random(2_000_000)));
        });
    }

    @Scenario
    static void aCancelledTimeoutDoesNotEndALaterPark() throws Exception {
        AtomicInteger phase = new AtomicInteger();
        AtomicInteger returns = new AtomicInteger();
        long timeout = MILLISECONDS.toNanos(300);
        long began = System.nanoTime();
        List<Worker> workers = Worker.many(2, index -> {
            LockSupport.parkNanos(timeout);
            phase.incrementAndGet();
            if (index == 0) {
                LockSupport.park();
            } else {
                LockSupport.parkNanos(DAYS.toNanos(1));
            }
            returns.incrementAndGet();
        });
        for (Worker worker : workers) {
            LockSupport.unpark(worker.awaitBlocked().thread());
        }
        Threads.await(() -> phase.get() == 2);
        boolean cancelledInTime = System.nanoTime() - began < timeout;
        Thread.sleep(Duration.ofNanos(timeout).plusMillis(50));
        assertTrue(!cancelledInTime || returns.get() == 0, "a cancelled timer woke its thread");
        workers.forEach(Worker::interrupt);
        Worker.joinAll(workers);
    }

    @Scenario
    static void aLongerTimeoutHoldsAfterAShortOneWasCancelled() throws Exception {
        Stress.repeat(8, () -> {
            cancelTimeout(MILLISECONDS.toNanos(2));
            assertLasts(Duration.ofMillis(5), () -> Thread.sleep(5));
        });
    }

    @Scenario
    static void expiryRacingWithAWakeUpLosesNeither() throws Exception {
        Stress.repeat(8, () -> {
            Semaphore permit = new Semaphore(0);
            AtomicBoolean taken = new AtomicBoolean();
            int nanos = Stress.random(200_000);
            Worker waiter = Worker.virtual(() -> taken.set(permit.tryAcquire(nanos, NANOSECONDS)));
            LockSupport.parkNanos(nanos);
            permit.release();
            waiter.join();
            assertEquals(taken.get() ? 0 : 1, permit.availablePermits());
        });
    }

    @Scenario
    static void endlessTimeoutsNeitherFireNorHoldUpOthers() throws Exception {
        long[] endless = {Long.MAX_VALUE, Long.MAX_VALUE - 1, Long.MAX_VALUE / 2, Long.MAX_VALUE - System.nanoTime()};
        List<Worker> parked = Worker.many(endless.length, index -> {
            LockSupport.parkNanos(endless[index]);
            assertTrue(Thread.interrupted());
            assertThrows(InterruptedException.class, () -> Thread.sleep(Long.MAX_VALUE));
        });
        for (int round = 0; round < 2; round++) {
            inParallel(20, index -> Thread.sleep(index));
            for (Worker worker : parked) {
                worker.awaitBlocked().interrupt();
                Threads.await(() -> !worker.thread().isInterrupted());
            }
        }
        Worker.joinAll(parked);
    }

    @Scenario
    static void anEarlierTimerWakesAnIdleScheduler() throws Exception {
        Worker late = Worker.blockedIn(() -> Thread.sleep(Duration.ofDays(1)));
        Stress.repeat(() -> {
            Stress.jitter();
            runVirtual(() -> Thread.sleep(Duration.ofNanos(Stress.random(500_000))));
        });
        late.interrupt().joinFailing(InterruptedException.class);
    }

    @Scenario
    static void aCancelledTimerDoesNotKeepAnEndedThread() throws Exception {
        Worker worker = Worker.blockedIn(() -> LockSupport.parkNanos(DAYS.toNanos(1)));
        worker.interrupt().join();
        WeakReference<Thread> ended = new WeakReference<>(worker.thread());
        worker = null;
        while (!ended.refersTo(null)) {
            System.gc();
            Thread.sleep(10);
        }
    }

    /** Parks with a timeout, and is woken by another thread. */
    static void cancelTimeout(long nanos) throws Exception {
        Semaphore woken = new Semaphore(0);
        Thread.startVirtualThread(woken::release);
        if (!woken.tryAcquire(nanos, NANOSECONDS)) {
            woken.acquire();
        }
    }
}
