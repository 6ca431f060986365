package dev.gmp.it.contract;

import static dev.gmp.it.scenario.Threads.inParallel;
import static dev.gmp.it.scenario.Threads.runVirtual;
import static org.junit.jupiter.api.Assertions.assertEquals;
import static org.junit.jupiter.api.Assertions.assertFalse;
import static org.junit.jupiter.api.Assertions.assertTrue;

import dev.gmp.it.scenario.Background;
import dev.gmp.it.scenario.Job;
import dev.gmp.it.scenario.Scenario;
import dev.gmp.it.scenario.Stress;
import dev.gmp.it.scenario.Threads;
import dev.gmp.it.scenario.Worker;
import java.util.ArrayList;
import java.util.List;
import java.util.concurrent.Semaphore;
import java.util.concurrent.atomic.AtomicBoolean;
import java.util.concurrent.atomic.LongAdder;
import java.util.concurrent.locks.LockSupport;

/** {@code synchronized}, wait and notify. On JDK 25 a P resumes monitor waiters itself, ahead of the JDK's thread. */
final class Monitors {
    private Monitors() {}

    /** What another thread does to the waiters meanwhile. */
    enum Disturbance {
        NONE,
        STACK_TRACE,
        INTERRUPT,
        UNPARK;

        void during(List<Worker> workers, Job job) throws Exception {
            Background.platform(() -> {
                        Thread victim =
                                workers.get(Stress.random(workers.size())).thread();
                        switch (this) {
                            case NONE -> Thread.sleep(5);
                            case STACK_TRACE -> victim.getStackTrace();
                            case INTERRUPT -> victim.interrupt();
                            case UNPARK -> LockSupport.unpark(victim);
                        }
                        Stress.jitter();
                    })
                    .during(job);
        }
    }

    /** Players take turns in a fixed order, so one lost notification stops them all. */
    private static final class Turns {
        private final int players;
        private long turn;
        private boolean over;

        Turns(int players) {
            this.players = players;
        }

        synchronized boolean take(int player, long timeoutMillis) {
            while (turn % players != player && !over) {
                try {
                    wait(timeoutMillis);
                } catch (InterruptedException e) {
                    assertTrue(Thread.holdsLock(this));
                }
            }
            turn++;
            if (players == 2) {
                notify();
            } else {
                notifyAll();
            }
            return !over;
        }

        synchronized long turn() {
            return turn;
        }

        synchronized void end() {
            over = true;
            notifyAll();
        }
    }

    @Scenario
    static void notifyPassesTheTurn(Disturbance disturbance) throws Exception {
        play(3, 2, 0, disturbance);
    }

    @Scenario(with = {"NONE", "STACK_TRACE", "INTERRUPT"})
    static void notifyAllPassesTheTurn(Disturbance disturbance) throws Exception {
        play(1, 12, 0, disturbance);
    }

    @Scenario(with = {"STACK_TRACE", "INTERRUPT"})
    static void notifyEndsALongTimedWait(Disturbance disturbance) throws Exception {
        play(2, 2, 86_400_000, disturbance);
    }

    @Scenario(with = {"NONE", "STACK_TRACE"})
    static void notifyRacesWithTheTimeout(Disturbance disturbance) throws Exception {
        play(1, 12, 1, disturbance);
    }

    @Scenario(with = {"NONE", "STACK_TRACE"})
    static void aContendedMonitorAdmitsOneAtATime(Disturbance disturbance) throws Exception {
        Object monitor = new Object();
        long[] guarded = new long[1];
        LongAdder entries = new LongAdder();
        Job enter = () -> {
            synchronized (monitor) {
                long before = guarded[0];
                Stress.jitter();
                guarded[0] = before + 1;
            }
            entries.increment();
        };
        List<Worker> workers = Worker.many(12, index -> Stress.repeat(enter));
        Background.platform(enter).during(() -> disturbance.during(workers, () -> Worker.joinAll(workers)));
        assertEquals(entries.sum(), guarded[0]);
    }

    /** No waiter may return without a notification of its own, and each notification must wake one. */
    @Scenario
    static void notifyWakesExactlyOne() throws Exception {
        Object monitor = new Object();
        Semaphore woken = new Semaphore(0);
        List<Worker> waiters = new ArrayList<>();
        // One at a time: contention for the monitor can cause a spurious wake-up later.
        while (waiters.size() < 20) {
            Semaphore waiting = new Semaphore(0);
            Worker waiter = Worker.virtual(() -> {
                synchronized (monitor) {
                    waiting.release();
                    monitor.wait();
                }
                woken.release();
            });
            waiting.acquire();
            waiters.add(waiter.awaitBlocked());
        }
        for (int i = 0; i < waiters.size(); i++) {
            runVirtual(() -> {
                synchronized (monitor) {
                    monitor.notify();
                }
            });
            woken.acquire();
            Thread.sleep(1);
            assertEquals(0, woken.availablePermits());
        }
        Worker.joinAll(waiters);
    }

    @Scenario
    static void aWaiterIsWokenByAThreadThatThenEndsOrByAPlatformThread() throws Exception {
        Stress.repeat(() -> {
            Turns turns = new Turns(2);
            Worker waiter = Worker.virtual(() -> turns.take(1, 0));
            Stress.jitter();
            Worker.on(Stress.random(4) == 0 ? Thread.ofPlatform() : Thread.ofVirtual(), () -> turns.take(0, 0))
                    .join();
            waiter.join();
        });
    }

    @Scenario
    static void waitRestoresNestedAndReenteredMonitors() throws Exception {
        Object shared = new Object();
        AtomicBoolean inside = new AtomicBoolean();
        inParallel(8, index -> {
            Object own = new Object();
            synchronized (own) {
                synchronized (shared) {
                    synchronized (shared) {
                        shared.wait(1);
                    }
                    assertFalse(inside.getAndSet(true));
                    Thread.yield();
                    inside.set(false);
                }
                assertTrue(Thread.holdsLock(own) && !Thread.holdsLock(shared));
            }
        });
    }

    private static void play(int games, int players, long timeoutMillis, Disturbance disturbance) throws Exception {
        List<Turns> tables = new ArrayList<>();
        List<Worker> workers = new ArrayList<>();
        for (int game = 0; game < games; game++) {
            Turns turns = new Turns(players);
            tables.add(turns);
            workers.addAll(Worker.many(players, player -> {
                while (turns.take(player, timeoutMillis)) {
                    Threads.spin(Stress.random(8) == 0 ? Stress.random(20_000) : 0);
                }
            }));
        }
        disturbance.during(workers, () -> Thread.sleep(Stress.DURATION));
        for (Turns turns : tables) {
            long goal = turns.turn() + 2L * players;
            Threads.await(() -> turns.turn() > goal);
            turns.end();
        }
        Worker.joinAll(workers);
    }
}
