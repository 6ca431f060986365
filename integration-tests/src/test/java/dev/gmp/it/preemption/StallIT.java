package dev.gmp.it.preemption;

import static org.assertj.core.api.Assertions.assertThat;

import dev.gmp.it.Jvm;
import dev.gmp.it.Outcome;
import dev.gmp.it.Running;
import dev.gmp.it.scenario.Background;
import dev.gmp.it.scenario.Threads;
import dev.gmp.it.scenario.Worker;
import java.io.IOException;
import java.util.concurrent.CountDownLatch;
import org.junit.jupiter.api.Test;

/** A stall is never silent, and nothing else is called one. The JVMs run side by side, since each mostly waits. */
class StallIT {
    private static final String STALLED = "gmp: stalled";

    @Test
    void aStallIsReportedOnceWithTheStacksThatHoldTheCarriers() throws Exception {
        try (Running stalled = start("queued");
                Running sleeper = start("sleeping");
                Running merelyBlocked = start("none")) {
            stalled.awaitLine("held");
            Thread.sleep(2000);
            assertThat(stalled.err()).isEmpty();
            stalled.awaitError(STALLED);
            sleeper.awaitError(STALLED);
            Thread.sleep(6000);

            for (Running running : new Running[] {stalled, sleeper}) {
                Outcome outcome = running.finish().assertSuccess();
                assertThat(outcome.err()).startsWith(STALLED).containsOnlyOnce(STALLED);
                assertThat(outcome.err()).contains("holdInARead", "holdInAnInitialiser", "maxCarriers");
                assertThat(outcome.out()).contains("recovered");
            }
            assertThat(merelyBlocked.finish().assertSuccess().err()).isEmpty();
        }
    }

    @Test
    void aProcessThatWasStoppedForSecondsHasNotStalled() throws Exception {
        try (Running running = Jvm.program(Busy.class).agent("procs=1").start()) {
            running.awaitLine("busy");
            Running.run("kill", "-STOP", "" + running.pid()).assertSuccess();
            Thread.sleep(5500);
            Running.run("kill", "-CONT", "" + running.pid()).assertSuccess();
            Thread.sleep(300);
            assertThat(running.finish().assertSuccess().err()).isEmpty();
        }
    }

    /** Always has runnable threads in the shared queues, and runs of a few milliseconds. */
    static final class Busy {
        public static void main(String[] arguments) throws Exception {
            Background.virtual(600, index -> {
                Threads.spin(5_000_000);
                Thread.yield();
            });
            Thread.sleep(200);
            System.out.println("busy");
            System.in.readAllBytes();
        }
    }

    private static Running start(String victim) throws IOException {
        return Jvm.program(Stalling.class, victim)
                .agent("procs=1,maxCarriers=2")
                .start();
    }

    /** Holds both carriers until its input ends. The victim is a new thread, one whose sleep ends meanwhile, or none. */
    static final class Stalling {
        private static final CountDownLatch HELD = new CountDownLatch(2);
        private static final CountDownLatch RELEASED = new CountDownLatch(1);

        static final class Slow {
            static {
                holdInAnInitialiser();
            }

            static void use() {}
        }

        public static void main(String[] arguments) throws Exception {
            Worker victim = arguments[0].equals("sleeping") ? Worker.blockedIn(() -> Thread.sleep(1500)) : null;
            Thread.startVirtualThread(() -> Slow.use());
            Worker reader = Worker.virtual(Stalling::holdInARead);
            HELD.await();
            if (arguments[0].equals("queued")) {
                victim = Worker.virtual(() -> {});
            }
            System.out.println("held");
            reader.join();
            if (victim != null) {
                victim.join();
            }
            System.out.println("recovered");
        }

        private static void holdInARead() throws IOException {
            HELD.countDown();
            System.in.readAllBytes();
            RELEASED.countDown();
        }

        private static void holdInAnInitialiser() {
            HELD.countDown();
            try {
                RELEASED.await();
            } catch (InterruptedException e) {
                throw new AssertionError(e);
            }
        }
    }
}
