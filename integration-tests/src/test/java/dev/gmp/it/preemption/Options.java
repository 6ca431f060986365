package dev.gmp.it.preemption;

import static org.junit.jupiter.api.Assertions.assertEquals;
import static org.junit.jupiter.api.Assertions.assertFalse;
import static org.junit.jupiter.api.Assertions.assertTrue;

import dev.gmp.it.Carriers;
import dev.gmp.it.scenario.Background;
import dev.gmp.it.scenario.Libc;
import dev.gmp.it.scenario.OsThread;
import dev.gmp.it.scenario.Scenario;
import dev.gmp.it.scenario.Service;
import dev.gmp.it.scenario.Stress;
import dev.gmp.it.scenario.Threads;
import java.time.Duration;
import java.util.concurrent.atomic.AtomicBoolean;

/** Each scenario needs procs=1 and the option that it is named after. */
final class Options {
    private Options() {}

    @Scenario
    static void preemptOffLeavesARunningThreadItsProcessor() throws Exception {
        assertProcessorIsKeptFor(Duration.ofMillis(300));
        Threads.runVirtual(() -> {
            Threads.spin(100_000_000);
            assertEquals(0, OsThread.all().stream().filter(Leaks::isNiced).count());
        });
    }

    @Scenario
    static void confineOffStillNicesButLeavesTheCpus() throws Exception {
        assertFalse(Leaks.isConfined(OsThread.current()));
        Background.hogs(8).awaitProgress().during(() -> {
            Threads.await(() -> OsThread.carriers().stream().anyMatch(Leaks::isNiced));
            Service.assertResponsive();
            Stress.repeat(() -> assertFalse(OsThread.all().stream().anyMatch(Leaks::isConfined)));
        });
    }

    @Scenario
    static void sliceOf400msIsHowLongAThreadKeepsItsProcessor() throws Exception {
        assertProcessorIsKeptFor(Duration.ofMillis(350));
        AtomicBoolean ran = new AtomicBoolean();
        Threads.runVirtual(() -> {
            Thread.startVirtualThread(() -> ran.set(true));
            Hogs.spinUntil(ran);
        });
    }

    /** In a cold JVM a thread may wait for a class or a compiler, and then rightly loses its P. So it has three tries. */
    private static void assertProcessorIsKeptFor(Duration time) throws Exception {
        boolean kept = false;
        for (int tries = 0; tries < 3 && !kept; tries++) {
            kept = Threads.callVirtual(() -> {
                Thread child = Thread.startVirtualThread(() -> {});
                Threads.spin(time.toNanos());
                boolean waited = child.isAlive();
                child.join();
                return waited;
            });
        }
        assertTrue(kept);
    }

    @Scenario
    static void maxCarriersOf4HoldsAgainstBlockedThreadsAndHogs() throws Exception {
        int[] peak = new int[1];
        Background.platform(() -> {
                    long running = Thread.getAllStackTraces().keySet().stream()
                            .filter(thread -> thread.getName().startsWith(Carriers.GMP))
                            .count();
                    peak[0] = Math.max(peak[0], (int) running);
                    Thread.sleep(5);
                })
                .during(() -> {
                    Threads.inParallel(24, index -> Libc.C.usleep(50_000));
                    Threads.inParallel(24, index -> Libc.inCallback(() -> Thread.sleep(50)));
                    Threads.inParallel(12, index -> Threads.spin(60_000_000));
                    Service.assertResponsive();
                });
        assertEquals(4, peak[0]);
    }
}
