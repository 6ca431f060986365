package dev.gmp.it.preemption;

import static dev.gmp.it.scenario.Threads.callOn;
import static dev.gmp.it.scenario.Threads.callVirtual;
import static org.junit.jupiter.api.Assertions.assertEquals;
import static org.junit.jupiter.api.Assertions.assertThrows;
import static org.junit.jupiter.api.Assertions.assertTrue;

import dev.gmp.it.scenario.Background;
import dev.gmp.it.scenario.Job;
import dev.gmp.it.scenario.Libc;
import dev.gmp.it.scenario.OsThread;
import dev.gmp.it.scenario.OsThread.Scheduling;
import dev.gmp.it.scenario.Scenario;
import dev.gmp.it.scenario.Stress;
import dev.gmp.it.scenario.Threads;
import dev.gmp.it.scenario.Worker;
import java.io.IOException;
import java.lang.management.ManagementFactory;
import java.util.List;
import java.util.concurrent.Callable;
import java.util.concurrent.ExecutorService;
import java.util.concurrent.ForkJoinPool;
import java.util.concurrent.atomic.AtomicBoolean;
import java.util.concurrent.atomic.AtomicReference;

/** Hogs are niced and confined, and carriers have a short kernel slice. The application must see none of it. Needs procs=1. */
final class Leaks {
    private static final Scheduling USUAL = OsThread.current().scheduling();
    private static final int PROCESSORS = Runtime.getRuntime().availableProcessors();

    private Leaks() {}

    /** The virtual thread that does the deed. */
    enum Actor {
        HOG,
        BESIDE_HOGS,
        ALONE;

        <T> T call(Callable<T> deed) throws Exception {
            if (this == ALONE) {
                return callVirtual(deed);
            }
            AtomicReference<T> result = new AtomicReference<>();
            Background.hogs(8).awaitProgress().during(() -> {
                Threads.await(Leaks::carriersAreDemoted);
                Threads.runVirtual(() -> {
                    if (this == HOG) {
                        hogUntilNiced();
                    }
                    result.set(deed.call());
                });
            });
            return result.get();
        }
    }

    @Scenario
    static void aNewThreadIsScheduledAsUsual(Actor actor) throws Exception {
        assertEquals(USUAL, actor.call(() -> callOn(Thread.ofPlatform(), Leaks::scheduling)));
    }

    @Scenario(with = "HOG")
    static void aPoolsNewWorkerIsScheduledAsUsual(Actor actor) throws Exception {
        try (ExecutorService pool = new ForkJoinPool(1)) {
            assertEquals(USUAL, actor.call(() -> pool.submit(Leaks::scheduling).get()));
        }
    }

    @Scenario
    static void aNewProcessIsScheduledAsUsual(Actor actor) throws Exception {
        Process process = actor.call(new ProcessBuilder("cat")::start);
        try {
            assertEquals(USUAL, OsThread.of(process).scheduling());
        } finally {
            process.destroy();
        }
    }

    @Scenario(with = "HOG")
    static void aPipelineIsScheduledAsUsual(Actor actor) throws Exception {
        List<Process> processes = actor.call(
                () -> ProcessBuilder.startPipeline(List.of(new ProcessBuilder("cat"), new ProcessBuilder("cat"))));
        try {
            processes.forEach(
                    process -> assertEquals(USUAL, OsThread.of(process).scheduling()));
        } finally {
            processes.forEach(Process::destroy);
        }
    }

    @Scenario(with = "HOG")
    static void aFailureToStartReachesTheCaller(Actor actor) {
        assertThrows(IOException.class, () -> actor.call(new ProcessBuilder("/no/such/program")::start));
        Thread started = Worker.platform(() -> {}).thread();
        assertThrows(
                IllegalThreadStateException.class,
                () -> actor.call(() -> {
                    started.start();
                    return null;
                }));
    }

    /** Its carrier waits for another thread to make the call. */
    @Scenario(with = "HOG")
    static void aThreadThatStartsAnotherIsNotSeenWaiting(Actor actor) throws Exception {
        actor.call(() -> {
            Thread hog = Thread.currentThread();
            AtomicBoolean done = new AtomicBoolean();
            Background.platform(() -> assertTrue(hog.getState() != Thread.State.WAITING || done.get()))
                    .during(() -> {
                        Stress.repeat(() -> Worker.platform(() -> {}));
                        done.set(true);
                    });
            return null;
        });
    }

    /** In a container the JVM caches the count for 20 ms, for all threads; so each side asks for longer than that. */
    @Scenario(with = {"HOG", "BESIDE_HOGS"})
    static void availableProcessorsDoesNotChange(Actor actor) throws Exception {
        Job ask = () -> assertEquals(PROCESSORS, Runtime.getRuntime().availableProcessors());
        actor.call(() -> {
            Stress.repeat(ask);
            Background.platform(ask).during(() -> Stress.repeat(ask));
            return null;
        });
    }

    @Scenario(with = "HOG")
    static void availableProcessorsDoesNotChangeThroughJmx(Actor actor) throws Exception {
        assertEquals(PROCESSORS, actor.call(ManagementFactory.getOperatingSystemMXBean()::getAvailableProcessors));
    }

    @Scenario(with = "HOG")
    static void aVirtualThreadStartedByAHogHasFullPriority(Actor actor) throws Exception {
        assertEquals(
                USUAL.nice(), actor.call(() -> callVirtual(Leaks::scheduling)).nice());
    }

    @Scenario(with = "HOG")
    static void aThreadThatStopsHoggingGetsItsPriorityBack(Actor actor) throws Exception {
        actor.call(() -> {
            for (int inARow = 0; inARow < 5; inARow = scheduling().nice() == USUAL.nice() ? inARow + 1 : 0) {
                Thread.sleep(5);
            }
            return null;
        });
    }

    @Scenario(with = "HOG")
    static void nothingStaysDemotedAfterTheHogs(Actor actor) throws Exception {
        actor.call(() -> null);
        Threads.await(() -> OsThread.all().stream().noneMatch(thread -> isNiced(thread) || isConfined(thread)));
    }

    static boolean isNiced(OsThread thread) {
        return thread.scheduling().nice() > USUAL.nice();
    }

    static boolean isConfined(OsThread thread) {
        return !thread.scheduling().cpus().equals(USUAL.cpus());
    }

    /** Without this the scenarios would prove nothing. */
    private static boolean carriersAreDemoted() {
        List<OsThread> carriers = OsThread.carriers();
        return carriers.stream().anyMatch(Leaks::isNiced)
                && (PROCESSORS == 1 || carriers.stream().anyMatch(Leaks::isConfined));
    }

    private static void hogUntilNiced() {
        do {
            Threads.spin(30_000_000);
        } while (Libc.C.getpriority(0, 0) <= USUAL.nice());
    }

    private static Scheduling scheduling() {
        return OsThread.current().scheduling();
    }
}
