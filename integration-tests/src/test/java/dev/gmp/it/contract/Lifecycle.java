package dev.gmp.it.contract;

import static dev.gmp.it.scenario.Threads.await;
import static dev.gmp.it.scenario.Threads.callOn;
import static dev.gmp.it.scenario.Threads.callVirtual;
import static dev.gmp.it.scenario.Threads.inParallel;
import static dev.gmp.it.scenario.Threads.runVirtual;
import static org.junit.jupiter.api.Assertions.assertEquals;
import static org.junit.jupiter.api.Assertions.assertFalse;
import static org.junit.jupiter.api.Assertions.assertNotEquals;
import static org.junit.jupiter.api.Assertions.assertSame;
import static org.junit.jupiter.api.Assertions.assertThrows;
import static org.junit.jupiter.api.Assertions.assertTrue;

import dev.gmp.it.scenario.Background;
import dev.gmp.it.scenario.Libc;
import dev.gmp.it.scenario.Scenario;
import dev.gmp.it.scenario.Stress;
import dev.gmp.it.scenario.Worker;
import java.lang.Thread.State;
import java.time.Duration;
import java.util.List;
import java.util.concurrent.CompletableFuture;
import java.util.concurrent.CountDownLatch;
import java.util.concurrent.ForkJoinTask;
import java.util.concurrent.atomic.AtomicBoolean;
import java.util.concurrent.atomic.AtomicIntegerArray;
import java.util.concurrent.locks.LockSupport;
import java.util.stream.IntStream;
import java.util.stream.Stream;

/** Starting, joining and looking at virtual threads. */
final class Lifecycle {
    private Lifecycle() {}

    @Scenario
    static void everyStartedThreadRunsOnce() throws Exception {
        int children = 1000;
        AtomicIntegerArray runs = new AtomicIntegerArray(8 * children);
        inParallel(8, parent -> inParallel(children, child -> runs.incrementAndGet(parent * children + child)));
        assertTrue(IntStream.range(0, runs.length()).allMatch(i -> runs.get(i) == 1));
    }

    @Scenario
    static void aThreadCannotStartTwice() throws Exception {
        Thread thread = Thread.startVirtualThread(() -> {});
        assertThrows(IllegalThreadStateException.class, thread::start);
        thread.join();
        assertThrows(IllegalThreadStateException.class, thread::start);
    }

    @Scenario
    static void aThreadMadeByOneThreadCanBeStartedByAnother() throws Exception {
        CountDownLatch ran = new CountDownLatch(2);
        callVirtual(() -> Thread.ofVirtual().unstarted(ran::countDown)).start();
        runVirtual(Thread.ofVirtual().unstarted(ran::countDown)::start);
        ran.await();
    }

    @Scenario
    static void joinWaitsForTheEndOrItsTimeout() throws Exception {
        CountDownLatch release = new CountDownLatch(1);
        Thread target = Worker.virtual(release::await).thread();
        assertFalse(target.join(Duration.ofMillis(5)));
        runVirtual(() -> assertFalse(target.join(Duration.ofMillis(5))));
        List<Worker> joiners = Worker.many(100, index -> {
            target.join();
            assertFalse(target.isAlive());
        });
        release.countDown();
        Worker.joinAll(joiners);
    }

    @Scenario
    static void getStateFollowsTheThread() throws Exception {
        assertEquals(State.NEW, Thread.ofVirtual().unstarted(() -> {}).getState());
        CountDownLatch release = new CountDownLatch(1);
        Object monitor = new Object();
        Worker worker;
        synchronized (monitor) {
            worker = Worker.virtual(() -> {
                assertEquals(State.RUNNABLE, Thread.currentThread().getState());
                release.await();
                assertThrows(InterruptedException.class, () -> Thread.sleep(Duration.ofDays(1)));
                synchronized (monitor) {
                    assertTrue(Thread.holdsLock(monitor));
                }
            });
            await(() -> worker.thread().getState() == State.WAITING);
            release.countDown();
            await(() -> worker.thread().getState() == State.TIMED_WAITING);
            worker.interrupt();
            await(() -> worker.thread().getState() == State.BLOCKED);
        }
        worker.join();
        assertEquals(State.TERMINATED, worker.thread().getState());
    }

    /** Its carriers go on to sleep, or to threads that wait while pinned. */
    @Scenario
    static void aThreadThatOnlyYieldsNeverShowsTheStateOfACarrierThatItHasLeft() throws Exception {
        Object monitor = new Object();
        AtomicBoolean done = new AtomicBoolean();
        Worker yielder = Worker.virtual(() -> {
            while (!done.get()) {
                Thread.yield();
            }
        });
        Background.virtual(1, index -> {
                    Libc.inCallback(() -> {
                        synchronized (monitor) {
                            monitor.wait(1);
                        }
                    });
                    Thread.yield();
                })
                .during(() -> {
                    try {
                        Stress.repeat(() -> assertNotEquals(
                                State.TIMED_WAITING, yielder.thread().getState()));
                    } finally {
                        done.set(true);
                    }
                });
        yielder.join();
    }

    @Scenario
    static void getStackTraceShowsAParkedThreadsOwnFrames() throws Exception {
        Worker worker = Worker.blockedIn(Lifecycle::parkHere);
        StackTraceElement[] frames = worker.thread().getStackTrace();
        assertTrue(shows(frames, "parkHere"));
        assertEquals(
                List.of(),
                Stream.of(frames)
                        .filter(frame -> frame.getClassName().matches("dev\\.gmp\\.(?!it\\.).*|.*Gmp.*"))
                        .toList());
        worker.interrupt().join();
        assertEquals(0, worker.thread().getStackTrace().length);
    }

    @Scenario
    static void getStackTraceShowsARunningThread() throws Exception {
        AtomicBoolean seen = new AtomicBoolean();
        Worker worker = Worker.virtual(() -> spinHere(seen));
        await(() -> shows(worker.thread().getStackTrace(), "spinHere"));
        seen.set(true);
        worker.join();
    }

    /** Taking the stack of an unmounted thread submits it a second time. */
    @Scenario
    static void getStackTraceRacingWithSwitchesLosesNoThread() throws Exception {
        List<Worker> workers = Worker.many(8, index -> Stress.repeat(Stress::jitter));
        Background.platform(() -> workers.forEach(worker -> worker.thread().getStackTrace()))
                .during(() -> Worker.joinAll(workers));
    }

    @Scenario
    static void anUncaughtExceptionReachesTheHandlerOnItsOwnThread() throws Exception {
        CompletableFuture<List<Object>> reported = new CompletableFuture<>();
        Error failure = new Error("planted");
        Thread thread = Thread.ofVirtual()
                .uncaughtExceptionHandler((source, thrown) -> {
                    LockSupport.parkNanos(100_000);
                    reported.complete(List.of(source, Thread.currentThread(), thrown));
                })
                .start(() -> {
                    throw failure;
                });
        assertEquals(List.of(thread, thread, failure), reported.get());
    }

    @Scenario
    static void theDefaultHandlerHearsOfEachFailureOnce() throws Exception {
        AtomicIntegerArray reports = new AtomicIntegerArray(100);
        Thread.setDefaultUncaughtExceptionHandler(
                (thread, thrown) -> reports.incrementAndGet(Integer.parseInt(thrown.getMessage())));
        try {
            inParallel(
                    reports.length(),
                    index -> Thread.startVirtualThread(() -> {
                                throw new IllegalStateException("" + index);
                            })
                            .join());
        } finally {
            Thread.setDefaultUncaughtExceptionHandler(null);
        }
        assertTrue(IntStream.range(0, reports.length()).allMatch(i -> reports.get(i) == 1), reports::toString);
    }

    @Scenario
    static void theCarrierDoesNotShowThrough() throws Exception {
        ClassLoader loader = Thread.currentThread().getContextClassLoader();
        runVirtual(() -> {
            Thread self = Thread.currentThread();
            assertTrue(self.isVirtual() && self.isDaemon());
            assertEquals("", self.getName());
            assertEquals("VirtualThreads", self.getThreadGroup().getName());
            assertSame(loader, self.getContextClassLoader());
            assertFalse(ForkJoinTask.inForkJoinPool());
            assertFalse(Thread.getAllStackTraces().containsKey(self));
            assertEquals(
                    "run", new Throwable().getStackTrace()[new Throwable().getStackTrace().length - 1].getMethodName());
        });
    }

    @Scenario
    static void aPlatformThreadInheritsFromTheVirtualThreadThatStartsIt() throws Exception {
        InheritableThreadLocal<String> inherited = new InheritableThreadLocal<>();
        List<Object> seen = callVirtual(() -> {
            inherited.set("parent");
            return callOn(Thread.ofPlatform(), () -> {
                Thread self = Thread.currentThread();
                return List.of(
                        inherited.get(), self.isDaemon(), self.getThreadGroup().getName(), self.getPriority());
            });
        });
        assertEquals(List.of("parent", true, "VirtualThreads", Thread.NORM_PRIORITY), seen);
    }

    @Scenario
    static void parallelStreamsAndFuturesWorkFromAVirtualThread() throws Exception {
        inParallel(8, index -> {
            assertEquals(4950, IntStream.range(0, 100).parallel().sum());
            assertEquals(index, CompletableFuture.supplyAsync(() -> index).get());
        });
    }

    private static boolean shows(StackTraceElement[] frames, String method) {
        return Stream.of(frames).anyMatch(frame -> frame.getMethodName().equals(method));
    }

    private static void parkHere() {
        while (!Thread.interrupted()) {
            LockSupport.park();
        }
    }

    private static void spinHere(AtomicBoolean until) {
        while (!until.get()) {
            Thread.onSpinWait();
        }
    }
}
