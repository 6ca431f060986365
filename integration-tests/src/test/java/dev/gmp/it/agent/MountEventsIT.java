package dev.gmp.it.agent;

import static dev.gmp.it.agent.Workload.check;
import static org.assertj.core.api.Assertions.assertThat;

import com.sun.jna.Native;
import com.sun.management.HotSpotDiagnosticMXBean;
import com.sun.tools.attach.VirtualMachine;
import dev.gmp.it.Carriers;
import dev.gmp.it.Jvm;
import dev.gmp.it.Running;
import dev.gmp.it.scenario.Threads;
import dev.gmp.it.scenario.Worker;
import java.lang.management.ManagementFactory;
import java.lang.reflect.InvocationTargetException;
import java.nio.file.Path;
import java.time.Duration;
import java.util.List;
import java.util.concurrent.Callable;
import java.util.concurrent.CountDownLatch;
import java.util.concurrent.FutureTask;
import java.util.stream.Stream;
import org.junit.jupiter.api.Test;
import org.junit.jupiter.api.io.TempDir;
import org.junit.jupiter.params.ParameterizedTest;
import org.junit.jupiter.params.provider.CsvSource;
import org.junit.jupiter.params.provider.ValueSource;

/** Turning the JVMTI mount events off is safe beside other agents. {@code -Dgmp.stress.seconds=60} is the long form. */
class MountEventsIT {
    private static final int SECONDS = Integer.getInteger("gmp.stress.seconds", 2);

    @TempDir
    Path directory;

    private static Jvm program(Class<?> program, String... arguments) {
        return Jvm.program(program, arguments)
                .libraries(Native.class)
                .flags("--enable-native-access=ALL-UNNAMED", "--add-opens=java.base/java.lang=ALL-UNNAMED")
                .limit(Duration.ofSeconds(60L + SECONDS));
    }

    private Jvm stress(String neighbour) {
        return program(Stress.class, neighbour, "" + SECONDS).directory(directory);
    }

    @ParameterizedTest
    @CsvSource(delimiter = '|', textBlock = """
            auto | -Dno.other.agent                                                               | false
            on   | -Dno.other.agent                                                               | true
            auto | -agentlib:jdwp=transport=dt_socket,server=y,suspend=n,quiet=y,address=127.0.0.1:0 | true
            """)
    void theEventsAreOffUnlessSomebodyMayWantThem(String option, String flag, boolean on) throws Exception {
        Jvm jvm = program(State.class).agent("mountEvents=" + option).flags(flag);
        assertThat(jvm.run().assertSuccess().out()).isEqualTo("" + on);
    }

    static final class State {
        public static void main(String[] arguments) throws Exception {
            System.out.print(Jvmti.mountEventsAreOn());
        }
    }

    @Test
    void theWayInIsClosedAgain() throws Exception {
        program(Leftovers.class).flags("-XX:+UnlockDiagnosticVMOptions").run().assertSuccess();
    }

    static final class Leftovers {
        public static void main(String[] arguments) throws Exception {
            var flags = ManagementFactory.getPlatformMXBean(HotSpotDiagnosticMXBean.class);
            check(flags.getVMOption("WhiteBoxAPI").getValue(), "false");
            check(flags.getVMOption("DisplayVMOutput").getValue(), "true");
            Class<?> whiteBox = Class.forName("jdk.test.whitebox.WhiteBox");
            whiteBox.getMethod("registerNatives").invoke(null);
            try {
                whiteBox.getMethod("setVirtualThreadsNotifyJvmtiMode", boolean.class)
                        .invoke(null, true);
            } catch (InvocationTargetException e) {
                check(e.getCause().getClass(), UnsatisfiedLinkError.class);
            }
            check(Jvmti.mountEventsAreOn(), false);
        }
    }

    @ParameterizedTest
    @ValueSource(booleans = {true, false})
    void survivesAnAgentThatRetransforms(boolean gmpFirst) throws Exception {
        Jvm jvm = stress("java");
        if (gmpFirst) {
            // The copy that the harness adds at the end then does nothing.
            jvm.flags("-javaagent:" + Jvm.agentJar());
        }
        jvm.flags("-javaagent:" + Retransformer.jar(directory));
        assertThat(jvm.run().assertSuccess().out()).contains("events were false", "events are false");
    }

    @Test
    void aJavaAgentThatIsAttachedUnderLoadGetsTheEventsBack() throws Exception {
        try (Running running = stress("java").start()) {
            running.awaitLine("events were false");
            VirtualMachine vm = VirtualMachine.attach("" + running.pid());
            vm.loadAgent(Retransformer.jar(directory).toString());
            vm.detach();
            assertThat(running.finish().assertSuccess().out()).contains("events are true");
        }
    }

    @Test
    void aNativeAgentThatArrivesUnderLoadSeesVirtualThreads() throws Exception {
        assertThat(stress("native").run().assertSuccess().out()).contains("events were false", "events are true");
    }

    @Test
    void aThreadDumpUnderLoadDoesNotCrashTheJvm() throws Exception {
        assertThat(stress("dump").run().assertSuccess().out()).contains("events were false", "events are false");
    }

    /** Keeps threads switching while a neighbour retransforms classes, walks a stack or dumps them. */
    static final class Stress {
        private static volatile boolean stop;

        public static void main(String[] arguments) throws Exception {
            List<FutureTask<Void>> load = Stream.<Callable<Void>>of(Stress::rounds, Stress::yields, Stress::yields)
                    .map(FutureTask::new)
                    .toList();
            Thread parked = Worker.blockedIn(new CountDownLatch(1)::await).thread();
            load.forEach(Thread::startVirtualThread);
            Workload.round();
            System.out.println("events were " + Jvmti.mountEventsAreOn());
            Jvmti jvmti = arguments[0].equals("native") ? new Jvmti() : null;
            long end = System.nanoTime()
                    + Duration.ofSeconds(Long.parseLong(arguments[1])).toNanos();
            do {
                if (jvmti != null) {
                    // JVMTI can miss the switch of a running thread and crash, also on the stock scheduler.
                    check(jvmti.frameCount(parked) > 0, true);
                } else if (arguments[0].equals("dump")) {
                    Threads.dump(HotSpotDiagnosticMXBean.ThreadDumpFormat.JSON);
                } else {
                    Retransformer.retransform();
                    retransformOnVirtualThread();
                }
            } while (System.nanoTime() < end);
            stop = true;
            for (FutureTask<Void> task : load) {
                task.get();
            }
            check(Carriers.ofNewThread().startsWith(Carriers.GMP), true);
            System.out.println("events are " + Jvmti.mountEventsAreOn());
        }

        private static void retransformOnVirtualThread() throws Exception {
            FutureTask<Void> task = new FutureTask<>(() -> {
                Retransformer.retransform();
                return null;
            });
            Thread.startVirtualThread(task);
            task.get();
        }

        private static Void rounds() throws Exception {
            while (!stop) {
                Workload.round();
            }
            return null;
        }

        private static Void yields() {
            while (!stop) {
                Thread.yield();
            }
            return null;
        }
    }
}
