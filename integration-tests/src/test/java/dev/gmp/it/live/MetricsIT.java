package dev.gmp.it.live;

import static dev.gmp.it.live.Programs.GMP_BEAN;
import static dev.gmp.it.live.Programs.attribute;
import static dev.gmp.it.live.Programs.await;
import static dev.gmp.it.live.Programs.number;
import static dev.gmp.it.live.Programs.spawn;
import static org.assertj.core.api.Assertions.assertThat;
import static org.junit.jupiter.api.Assertions.assertTimeoutPreemptively;

import dev.gmp.Gmp;
import dev.gmp.Statistics;
import dev.gmp.it.Jvm;
import dev.gmp.it.Running;
import java.lang.management.ManagementFactory;
import java.net.InetAddress;
import java.net.ServerSocket;
import java.net.URI;
import java.nio.charset.StandardCharsets;
import java.nio.file.Files;
import java.nio.file.Path;
import java.time.Duration;
import java.util.Formattable;
import java.util.List;
import java.util.concurrent.CountDownLatch;
import java.util.concurrent.Executors;
import java.util.concurrent.atomic.AtomicBoolean;
import java.util.logging.LogManager;
import javax.management.MBeanAttributeInfo;
import javax.management.MBeanInfo;
import javax.management.MBeanServerBuilder;
import javax.management.ObjectName;
import javax.management.openmbean.CompositeData;
import javax.management.openmbean.TabularData;
import org.junit.jupiter.api.Test;
import org.junit.jupiter.api.io.TempDir;

class MetricsIT {
    @Test
    void theBeanAndTheLibraryTellWhatTheThreadsDo() throws Exception {
        String attributes = Programs.withLibrary(Observed.class)
                .agent("procs=2")
                .run()
                .assertSuccess()
                .out();
        assertThat(attributes.lines()).hasSizeGreaterThan(20);
        assertThat(Docs.page("metrics.md"))
                .contains(attributes.lines().map(name -> "`" + name + "`").toList());
    }

    static final class Observed {
        public static void main(String[] arguments) throws Exception {
            CountDownLatch release = new CountDownLatch(1);
            CountDownLatch slept = new CountDownLatch(100);
            for (int i = 0; i < 100; i++) {
                var unused = spawn(() -> {
                    for (int round = 0; round < 50; round++) {
                        Thread.sleep(5);
                    }
                    slept.countDown();
                    release.await();
                    return null;
                });
            }
            try (ServerSocket listener = new ServerSocket(0, 1, InetAddress.getLoopbackAddress())) {
                var unusedAccept = spawn(listener::accept);
                var unusedRead = spawn(Observed::blockCarrier);
                var unusedHog = spawn(() -> {
                    while (release.getCount() > 0) {}
                    return null;
                });
                slept.await();
                await(() -> number(GMP_BEAN, "SocketsWaitedOn") == 1);
                await(() -> number(GMP_BEAN, "VirtualThreads") == 103 && carriers("blocked") == 1);
                checkBean();
                checkLibrary();
                release.countDown();
            }
            await(() -> Gmp.virtualThreadCount() == 1 && number(GMP_BEAN, "SocketsWaitedOn") == 0);
        }

        @SuppressWarnings("try")
        private static Void blockCarrier() throws InterruptedException {
            try (var lock = Gmp.lockOsThread()) {
                new CountDownLatch(1).await();
                return null;
            }
        }

        private static int carriers(String state) throws Exception {
            TabularData byState = (TabularData) attribute(GMP_BEAN, "CarriersByState");
            return (int) byState.get(new Object[] {state}).get("value");
        }

        private static void checkBean() throws Exception {
            assertThat(number(GMP_BEAN, "Procs")).isEqualTo(2);
            assertThat(number(GMP_BEAN, "RunsTotal")).isGreaterThan(4000);
            // A sleep whose time is up before its thread parks needs no timer.
            assertThat(number(GMP_BEAN, "TimersFiredTotal")).isBetween(4000L, 5000L);
            assertThat(((TabularData) attribute(GMP_BEAN, "QueueDepths")).size())
                    .isEqualTo(2);
            for (String name : List.of("QueueWait", "RecentQueueWait", "TimerLateness", "RecentTimerLateness")) {
                CompositeData delay = (CompositeData) attribute(GMP_BEAN, name);
                assertThat((long) delay.get("samples")).as(name).isPositive();
                assertThat((long) delay.get("maxNanos")).as(name).isPositive();
            }
            MBeanInfo info = ManagementFactory.getPlatformMBeanServer().getMBeanInfo(new ObjectName(GMP_BEAN));
            assertThat(info.getDescriptor().getFieldValue("mxbean")).isEqualTo("true");
            for (MBeanAttributeInfo attribute : info.getAttributes()) {
                assertThat(attribute(GMP_BEAN, attribute.getName())).isNotNull();
                assertThat(attribute.getDescription()).contains(" ");
                System.out.println(attribute.getName());
            }
        }

        private static void checkLibrary() {
            Statistics statistics = Gmp.statistics();
            assertThat(statistics.uptime()).isGreaterThan(Duration.ofMillis(50));
            assertThat(statistics.procs()).isEqualTo(2);
            assertThat(statistics.virtualThreads()).isEqualTo(103);
            assertThat(statistics.socketsWaitedOn()).isEqualTo(1);
            assertThat(statistics.blockedCarriers()).isPositive();
            assertThat(statistics.carriers()).isGreaterThan(statistics.blockedCarriers());
            assertThat(statistics.runs()).isGreaterThan(4000);
            assertThat(statistics.queueWait().max()).isPositive();
            assertThat(statistics.timerLateness().max()).isPositive();
        }
    }

    @Test
    void theApplicationStillChoosesItsLogManagerAndMBeanServer() throws Exception {
        Jvm.program(LateSettings.class).agent("schedtrace=1s").run().assertSuccess();
    }

    /** Each property counts only if it is set before the first use. */
    public static final class LateSettings {
        public static final class Manager extends LogManager {}

        public static final class Builder extends MBeanServerBuilder {
            private static final AtomicBoolean USED = new AtomicBoolean();

            public Builder() {
                USED.set(true);
            }
        }

        public static void main(String[] arguments) throws Exception {
            System.setProperty("java.util.logging.manager", Manager.class.getName());
            System.setProperty("javax.management.builder.initial", Builder.class.getName());
            boolean registered = ManagementFactory.getPlatformMBeanServer().isRegistered(new ObjectName(GMP_BEAN));
            if (!registered || !Builder.USED.get() || !(LogManager.getLogManager() instanceof Manager)) {
                throw new AssertionError(registered + " " + Builder.USED.get() + " " + LogManager.getLogManager());
            }
        }
    }

    @Test
    void prometheusExporterServesTheDocumentedMetrics(@TempDir Path directory) throws Exception {
        Path config = Files.writeString(
                directory.resolve("gmp.yaml"), Docs.blocks("metrics.md", "yaml").getFirst());
        int port;
        try (ServerSocket free = new ServerSocket(0, 1, InetAddress.getLoopbackAddress())) {
            port = free.getLocalPort();
        }
        Path exporter = Jvm.locationOf(
                Class.forName("io.prometheus.jmx.JavaAgent", false, getClass().getClassLoader()));
        // The exporter comes first, so the MBean server exists before gmp starts.
        try (Running service = Jvm.program(WrongTargetIT.Idle.class)
                .agent("procs=3")
                .flags("-javaagent:" + exporter + "=127.0.0.1:" + port + ":" + config)
                .start()) {
            service.awaitLine("ready");
            try (var page =
                    URI.create("http://127.0.0.1:" + port + "/metrics").toURL().openStream()) {
                String metrics = new String(page.readAllBytes(), StandardCharsets.UTF_8);
                List<String> documented = Docs.blocks("metrics.md", "prometheus")
                        .getFirst()
                        .lines()
                        .map(sample -> "\n" + sample.substring(0, sample.lastIndexOf(' ') + 1))
                        .toList();
                assertThat(metrics).contains("\ngmp_procs 3.0\n").contains(documented);
            }
        }
    }

    @Test
    void schedtracePrintsGosLine() throws Exception {
        assertThat(trace("procs=2,schedtrace=20ms"))
                .allMatch(line -> line.matches("SCHED \\d+ms: gomaxprocs=2 idleprocs=[012] threads=\\d+"
                        + " spinningthreads=\\d+ idlethreads=\\d+ runqueue=\\d+ \\[\\d+ \\d+]"));
    }

    @Test
    void scheddetailAddsEachPAndMAndG() throws Exception {
        assertThat(trace("procs=2,schedtrace=20ms,scheddetail=on"))
                .anyMatch(line -> line.matches("  P1: status=[01] schedtick=\\d+ m=\\w+ runqsize=\\d+ timerslen=\\d+"))
                .anyMatch(line -> line.matches("  M\\d+: p=\\w+ curg=\\d+ spinning=false blocked=false lockedg=nil .*"))
                .anyMatch(line -> line.matches("  G\\d+: status=2\\(\\) m=\\d+ lockedm=nil"))
                .anyMatch(line -> line.matches("  G\\d+: status=4\\(wait\\) m=nil lockedm=nil"));
    }

    /** Five reports from after the program has settled. */
    private static List<String> trace(String options) throws Exception {
        Jvm jvm = Jvm.program(HoldsStderr.class).agent(options);
        try (Running service = jvm.start()) {
            service.awaitLine("ready");
            int before = service.err().length();
            assertTimeoutPreemptively(
                    Duration.ofSeconds(30),
                    () -> await(() -> service.err().substring(before).split("SCHED", -1).length > 5));
            return service.kill().err().lines().toList();
        }
    }

    /** Computes for ever with the lock of System.err held. */
    static final class HoldsStderr {
        public static void main(String[] arguments) throws Exception {
            CountDownLatch never = new CountDownLatch(1);
            var executor = Executors.newVirtualThreadPerTaskExecutor();
            var unused = executor.submit(() -> {
                never.await();
                return null;
            });
            executor.execute(() -> System.err.format(
                    "%s",
                    (Formattable) (out, flags, width, precision) -> {
                        System.out.println("ready");
                        while (never.getCount() > 0) {}
                    }));
            never.await();
        }
    }
}
