package dev.gmp.it.live;

import static dev.gmp.it.live.Programs.GMP_BEAN;
import static dev.gmp.it.live.Programs.JDK_BEAN;
import static dev.gmp.it.live.Programs.number;
import static dev.gmp.it.live.Programs.setAttribute;
import static dev.gmp.it.live.Programs.spawn;
import static org.assertj.core.api.Assertions.assertThat;
import static org.assertj.core.api.Assertions.assertThatIllegalArgumentException;
import static org.assertj.core.api.Assertions.assertThatThrownBy;

import dev.gmp.Gmp;
import dev.gmp.it.Needs;
import dev.gmp.it.Outcome;
import dev.gmp.it.Running;
import dev.gmp.it.scenario.OsThread;
import java.io.BufferedReader;
import java.io.InputStreamReader;
import java.nio.charset.StandardCharsets;
import java.time.Duration;
import java.util.ArrayList;
import java.util.List;
import java.util.Optional;
import java.util.Random;
import java.util.concurrent.Future;
import java.util.concurrent.atomic.AtomicIntegerArray;
import org.junit.jupiter.api.Test;

class ResizeIT {
    @Test
    void noThreadOrTimerIsLostOrRunTwice() throws Exception {
        Programs.withLibrary(UnderLoad.class).agent("maxCarriers=64").run().assertSuccess();
    }

    static final class UnderLoad {
        private static final int CHILDREN = 300;

        private static volatile boolean resizing = true;

        public static void main(String[] arguments) throws Exception {
            List<Future<Integer>> parents = new ArrayList<>();
            for (int i = 0; i < 8; i++) {
                parents.add(spawn(UnderLoad::raiseFamilies));
            }
            Random random = new Random(1);
            for (int round = 0; round < 600; round++) {
                int procs = 1 + random.nextInt(12);
                resize(round, procs);
                assertThat(Gmp.procs()).isEqualTo(procs);
                Thread.sleep(Duration.ofNanos(random.nextInt(2_000_000)));
            }
            // Whatever is left on a P that has gone must be found without another resize to shake it loose.
            Gmp.setProcs(1);
            resizing = false;
            for (Future<Integer> parent : parents) {
                assertThat(parent.get()).isPositive();
            }
            Programs.await(() -> Gmp.virtualThreadCount() == 0);
            refusalsChangeNothing();
        }

        private static void resize(int round, int procs) throws Exception {
            switch (round % (Runtime.version().feature() >= 25 ? 4 : 3)) {
                case 0 -> Gmp.setProcs(procs);
                case 1 -> spawn(() -> setProcs(procs)).get();
                case 2 -> setAttribute(GMP_BEAN, "Procs", procs);
                default -> setAttribute(JDK_BEAN, "Parallelism", procs);
            }
        }

        private static Void setProcs(int procs) {
            Gmp.setProcs(procs);
            return null;
        }

        /** More children at a time than a P's queue holds; a lost one hangs its parent. */
        private static int raiseFamilies() throws Exception {
            int families = 0;
            do {
                AtomicIntegerArray steps = new AtomicIntegerArray(CHILDREN);
                List<Future<?>> children = new ArrayList<>();
                for (int i = 0; i < CHILDREN; i++) {
                    int child = i;
                    children.add(spawn(() -> live(steps, child)));
                }
                for (int i = 0; i < CHILDREN; i++) {
                    children.get(i).get();
                    assertThat(steps.get(i)).isEqualTo(3);
                }
                families++;
            } while (resizing);
            return families;
        }

        private static Void live(AtomicIntegerArray steps, int child) throws InterruptedException {
            steps.incrementAndGet(child);
            Gmp.gosched();
            steps.incrementAndGet(child);
            Thread.sleep(Duration.ofNanos(child * 20_000L));
            steps.incrementAndGet(child);
            return null;
        }

        private static void refusalsChangeNothing() throws Exception {
            assertThatIllegalArgumentException().isThrownBy(() -> Gmp.setProcs(0));
            assertThatIllegalArgumentException()
                    .isThrownBy(() -> Gmp.setProcs(65))
                    .withMessageContainingAll("64", "65");
            assertThatThrownBy(() -> setAttribute(GMP_BEAN, "Procs", -1))
                    .hasRootCauseInstanceOf(IllegalArgumentException.class);
            assertThat(number(GMP_BEAN, "Procs")).isEqualTo(1);
        }
    }

    @Test
    void procsFollowTheCpuLimitUntilTheyAreSet() throws Exception {
        int cpus = Runtime.getRuntime().availableProcessors();
        Needs.present(Optional.of(cpus).filter(count -> count > 1), "two CPUs", "another");
        String allowed = OsThread.current().scheduling().cpus();
        String first = allowed.replaceFirst("\\D.*", "");

        try (Running service = Programs.withLibrary(Follower.class).start()) {
            service.awaitLine(("procs " + cpus)::equals);
            restrict(service, first);
            service.awaitLine("procs 1"::equals);
            restrict(service, allowed);
            service.awaitLine(("procs " + cpus)::equals);

            service.writeLine(Integer.toString(cpus + 1));
            service.awaitLine(("procs " + (cpus + 1))::equals);
            restrict(service, first);
            // Longer than a busy scheduler takes to look.
            Thread.sleep(2500);
            assertThat(service.finish().assertSuccess().out()).endsWith("procs " + (cpus + 1) + "\n");
        }
    }

    private static void restrict(Running service, String cpus) throws Exception {
        String taskset = Needs.program("taskset", "util-linux").toString();
        // It fails if a thread ends while it goes through them.
        for (int attempt = 1; ; attempt++) {
            Outcome outcome = Running.run(taskset, "-a", "-p", "-c", cpus, Long.toString(service.pid()));
            if (outcome.exitCode() == 0 || attempt == 3) {
                outcome.assertSuccess();
                return;
            }
        }
    }

    /** Lightly loaded; prints each change. A line of input sets the number of Ps and keeps one of them busy. */
    static final class Follower {
        public static void main(String[] arguments) throws Exception {
            var unused = spawn(() -> {
                for (int last = 0; ; Thread.sleep(2)) {
                    int procs = Gmp.procs();
                    if (procs != last) {
                        System.out.println("procs " + procs);
                        last = procs;
                    }
                }
            });
            BufferedReader input = new BufferedReader(new InputStreamReader(System.in, StandardCharsets.UTF_8));
            Gmp.setProcs(Integer.parseInt(input.readLine()));
            Thread.startVirtualThread(() -> {
                while (true) {
                    Gmp.gosched();
                }
            });
            input.readLine();
        }
    }
}
