package dev.gmp.it.contract;

import static java.util.concurrent.TimeUnit.DAYS;
import static org.junit.jupiter.api.Assertions.assertEquals;
import static org.junit.jupiter.api.Assertions.assertThrows;
import static org.junit.jupiter.api.Assertions.assertTrue;

import dev.gmp.it.scenario.Background;
import dev.gmp.it.scenario.Endpoint;
import dev.gmp.it.scenario.Job;
import dev.gmp.it.scenario.Libc;
import dev.gmp.it.scenario.Link;
import dev.gmp.it.scenario.Listener;
import dev.gmp.it.scenario.Scenario;
import dev.gmp.it.scenario.Service;
import dev.gmp.it.scenario.Stress;
import dev.gmp.it.scenario.Threads;
import dev.gmp.it.scenario.Transport;
import dev.gmp.it.scenario.Worker;
import java.io.IOException;
import java.util.List;
import java.util.concurrent.Semaphore;
import java.util.concurrent.locks.LockSupport;
import java.util.concurrent.locks.ReentrantLock;

/** The heap, OS threads or descriptors run out for a while. The scheduler stays alive and loses no thread. */
final class Shortages {
    private static Object[] ballast;
    private static volatile boolean finished;

    private Shortages() {}

    /** Needs a small heap. */
    @Scenario(seconds = 60)
    static void heap() throws Exception {
        Service.assertResponsive();
        List<Job> steps = List.of(
                Thread::yield,
                () -> Thread.sleep(1),
                () -> LockSupport.parkNanos(DAYS.toNanos(1)),
                () -> Thread.startVirtualThread(Thread::onSpinWait).join(1),
                () -> Threads.spin(15_000_000));
        List<Worker> workers = Worker.many(2 * steps.size(), index -> {
            Job step = steps.get(index % steps.size());
            while (!finished) {
                try {
                    step.run();
                    LockSupport.parkNanos(100_000);
                } catch (OutOfMemoryError expected) {
                    // The thread may see the shortage, but must live through it.
                }
            }
        });
        Thread[] threads = workers.stream().map(Worker::thread).toArray(Thread[]::new);
        // Linking a call for the first time allocates, so each is made once beforehand.
        keepWaking(threads);
        for (int round = 0; round < 3; round++) {
            try {
                fillHeap();
                keepWaking(threads);
            } finally {
                ballast = null;
            }
        }
        finished = true;
        wakeAll(threads);
        Worker.joinAll(workers);
        Service.assertResponsive();
    }

    /** Needs a small heap, and a JVM that has run hardly any thread: some code allocates only when it gets warm. */
    @Scenario
    static void aFullHeapAtTheFirstHundredsOfSwitches() throws Exception {
        List<Worker> workers = Worker.many(100, index -> {
            while (!finished) {
                LockSupport.park();
            }
        });
        for (Worker worker : workers) {
            worker.awaitBlocked();
        }
        Thread[] threads = workers.stream().map(Worker::thread).toArray(Thread[]::new);
        LockSupport.unpark(threads[0]);
        keepWaking(new Thread[0]);
        try {
            for (int round = 0; round < 6; round++) {
                fillHeap();
            }
            finished = true;
            keepWaking(threads);
        } finally {
            ballast = null;
        }
        Worker.joinAll(workers);
    }

    /** Needs a small heap. Filling it takes long enough for the thread to be asked to yield. */
    @Scenario
    @SuppressWarnings("LockNotBeforeTry")
    static void heapIsNotNeededToTakeAFreeLock() throws Exception {
        ReentrantLock lock = new ReentrantLock();
        lock.lock();
        lock.unlock();
        Threads.runVirtual(() -> {
            try {
                fillHeap();
                lock.lock();
                lock.unlock();
            } finally {
                ballast = null;
            }
        });
    }

    /** Needs an unprivileged user: root is exempt from the limit. */
    @Scenario
    static void osThreads() throws Exception {
        Service.assertResponsive();
        Libc.inCallback(() -> {});
        Libc.withLimit(Libc.RLIMIT_NPROC, 1, () -> {
            assertThrows(OutOfMemoryError.class, () -> Worker.platform(() -> {}));
            Threads.inParallel(20, index -> Libc.C.usleep(20_000));
            Threads.inParallel(20, index -> Libc.inCallback(() -> Thread.sleep(20)));
            // More hogs than carriers: were each demoted carrier to retire, none would be left.
            Threads.inParallel(20, index -> Threads.spin(40_000_000));
            Service.assertResponsive();
        });
        Threads.inParallel(30, index -> Service.assertResponsive());
    }

    /** Growth and preemption resume once threads can be had again. Needs an unprivileged user. */
    @Scenario
    static void osThreadsComeBack() throws Exception {
        Background[] hogs = new Background[1];
        Libc.withLimit(Libc.RLIMIT_NPROC, 1, () -> {
            hogs[0] = Background.hogs(40);
            Thread.sleep(500);
        });
        hogs[0].during(() -> {
            hogs[0].awaitProgress();
            Service.assertResponsive();
        });
    }

    @Scenario
    static void descriptors() throws Exception {
        try (Listener listener = Transport.SOCKET.listen();
                Link link = listener.link();
                Endpoint queued = listener.connect()) {
            Job work = () -> Threads.runVirtual(() -> {
                Threads.inParallel(8, index -> Libc.C.usleep(20_000));
                Threads.inParallel(8, index -> Threads.spin(30_000_000));
                Worker reader = Worker.blockedIn(
                        () -> assertEquals("still here", link.far().receive()));
                link.near().send("still here");
                reader.join();
            });
            // Loading a class from a directory takes a descriptor.
            work.run();
            Background.hogs(1).awaitProgress().stop();
            Libc.withLimit(Libc.RLIMIT_NOFILE, 0, () -> {
                assertThrows(IOException.class, () -> Threads.runVirtual(listener::accept));
                work.run();
                Background hogs = Background.hogs(8);
                hogs.during(hogs::awaitProgress);
            });
            try (Endpoint accepted = Threads.callVirtual(listener::accept)) {
                new Link(queued, accepted).whileEchoing(() -> queued.roundTrip("accepted at last"));
            }
        }
    }

    /** Needs a small heap. Timers that stayed until their deadline would fill it many times over. */
    @Scenario(seconds = 90)
    static void millionsOfCancelledTimeoutsFitASmallHeap() throws Exception {
        Semaphore[] turns = {new Semaphore(0), new Semaphore(0), new Semaphore(0), new Semaphore(0)};
        Threads.inParallel(turns.length, index -> {
            for (int i = 0; i < 1_000_000; i++) {
                turns[index ^ 1].release();
                assertTrue(turns[index].tryAcquire(1 + Stress.random(100), DAYS));
            }
        });
        Threads.inParallel(2, index -> {
            for (int i = 0; i < 500_000; i++) {
                Threads.runVirtual(() -> Timers.cancelTimeout(DAYS.toNanos(1)));
            }
        });
    }

    private static void keepWaking(Thread[] threads) {
        long began = System.nanoTime();
        while (System.nanoTime() - began < 300_000_000) {
            try {
                wakeAll(threads);
            } catch (OutOfMemoryError expected) {
                // A later wake-up must then succeed.
            }
            LockSupport.parkNanos(1_000_000);
        }
    }

    private static void wakeAll(Thread[] threads) {
        for (Thread thread : threads) {
            LockSupport.unpark(thread);
        }
    }

    private static void fillHeap() {
        for (int size = 1 << 16; size > 0; size /= 16) {
            try {
                while (true) {
                    Object[] more = new Object[size];
                    more[0] = ballast;
                    ballast = more;
                }
            } catch (OutOfMemoryError full) {
                // Smaller pieces fill the gaps.
            }
        }
    }
}
