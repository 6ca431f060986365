package dev.gmp.it.live;

import static dev.gmp.it.live.Programs.JDK_BEAN;
import static dev.gmp.it.live.Programs.await;
import static dev.gmp.it.live.Programs.number;
import static dev.gmp.it.live.Programs.setAttribute;
import static dev.gmp.it.live.Programs.spawn;
import static org.assertj.core.api.Assertions.assertThat;
import static org.assertj.core.api.Assertions.assertThatThrownBy;

import dev.gmp.Gmp;
import dev.gmp.it.Jdk;
import dev.gmp.it.Running;
import java.net.InetAddress;
import java.net.ServerSocket;
import java.util.concurrent.atomic.AtomicBoolean;
import org.junit.jupiter.api.Test;

/** JDK 25's own view of the scheduler tells the truth about gmp. */
class JdkManagementIT {
    @Test
    void theJdksBeanAndJcmdDescribeGmp() throws Exception {
        Jdk jdk = Jdk.require(25);
        try (Running service = Programs.withLibrary(Crowded.class)
                .on(jdk)
                .agent("procs=1,maxCarriers=3")
                .start()) {
            service.awaitLine("ready");
            assertThat(jcmd(jdk, service, "Thread.vthread_scheduler"))
                    .contains("gmp")
                    .contains("parallelism = 3,")
                    .doesNotContain("ForkJoinPool");
            assertThat(jcmd(jdk, service, "Thread.vthread_pollers"))
                    .contains("gmp")
                    .containsPattern("\\b1\\b");
            assertThat(jcmd(jdk, service, "Thread.print")).doesNotContain("Poller\"", "ForkJoinPool");
            service.finish().assertSuccess();
        }
    }

    private static String jcmd(Jdk jdk, Running service, String command) throws Exception {
        return Running.run(jdk.tool("jcmd").toString(), Long.toString(service.pid()), command)
                .assertSuccess()
                .out();
    }

    static final class Crowded {
        public static void main(String[] arguments) throws Exception {
            try (ServerSocket listener = new ServerSocket(0, 1, InetAddress.getLoopbackAddress())) {
                var unused = spawn(listener::accept);
                await(() -> Gmp.statistics().socketsWaitedOn() == 1);

                AtomicBoolean spinning = new AtomicBoolean(true);
                for (int i = 0; i < 5; i++) {
                    Thread.startVirtualThread(() -> {
                        while (spinning.get()) {}
                    });
                }
                awaitMountedAndQueued(3, 2);
                assertThat(number(JDK_BEAN, "Parallelism")).isEqualTo(1);

                setAttribute(JDK_BEAN, "Parallelism", 3);
                assertThat(number(JDK_BEAN, "Parallelism")).isEqualTo(3);
                assertThat(number(JDK_BEAN, "PoolSize")).isEqualTo(3);
                assertThatThrownBy(() -> setAttribute(JDK_BEAN, "Parallelism", 0))
                        .hasRootCauseInstanceOf(IllegalArgumentException.class);
                assertThat(Gmp.procs()).isEqualTo(3);

                spinning.set(false);
                awaitMountedAndQueued(0, 0);
                System.out.println("ready");
                System.in.readAllBytes();
            }
        }

        private static void awaitMountedAndQueued(int mounted, int queued) throws Exception {
            await(() -> number(JDK_BEAN, "MountedVirtualThreadCount") == mounted
                    && number(JDK_BEAN, "QueuedVirtualThreadCount") == queued);
        }
    }
}
