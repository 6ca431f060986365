package dev.gmp.it.contract;

import static org.assertj.core.api.Assertions.assertThat;

import dev.gmp.it.Jvm;
import dev.gmp.it.Outcome;
import dev.gmp.it.Running;
import dev.gmp.it.scenario.Background;
import dev.gmp.it.scenario.Link;
import dev.gmp.it.scenario.Threads;
import dev.gmp.it.scenario.Transport;
import dev.gmp.it.scenario.Worker;
import java.time.Duration;
import java.util.concurrent.locks.LockSupport;
import org.junit.jupiter.params.ParameterizedTest;
import org.junit.jupiter.params.provider.CsvSource;

/** The JVM exits whatever its virtual threads are doing, and they keep running while its shutdown hooks do. */
class ExitIT {
    @ParameterizedTest
    @CsvSource({"return, 0", "exit, 7", "signal, 143"})
    void exitsAsStockDoes(String how, int code) throws Exception {
        for (Jvm jvm : new Jvm[] {Jvm.program(Exiting.class, how).stock(), Jvm.program(Exiting.class, how)}) {
            try (Running running =
                    jvm.flags("-Djdk.virtualThreadScheduler.parallelism=3").start()) {
                running.awaitLine("ready");
                Outcome outcome = how.equals("signal") ? running.terminate() : running.finish();
                assertThat(outcome.assertExit(code).out()).isEqualTo("ready\nhook ran\n");
                assertThat(outcome.err()).isEmpty();
            }
        }
    }

    static final class Exiting {
        public static void main(String[] arguments) throws Exception {
            Link link = Transport.SOCKET.link();
            Worker.blockedIn(link.far()::echo);
            Worker.blockedIn(LockSupport::park);
            Worker.blockedIn(() -> Thread.sleep(Duration.ofDays(1)));
            Background.hogs(1).awaitProgress();
            Runtime.getRuntime().addShutdownHook(Thread.ofVirtual().unstarted(() -> {
                try {
                    Thread.sleep(5);
                    Threads.runVirtual(() -> link.near().roundTrip("late"));
                    System.out.println("hook ran");
                } catch (Exception e) {
                    throw new AssertionError(e);
                }
            }));
            System.out.println("ready");
            switch (arguments[0]) {
                case "exit" -> Threads.runVirtual(() -> System.exit(7));
                case "signal" -> Thread.sleep(Duration.ofDays(1));
                default -> {}
            }
        }
    }
}
