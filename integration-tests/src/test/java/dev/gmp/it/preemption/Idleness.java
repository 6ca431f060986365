package dev.gmp.it.preemption;

import static java.util.stream.Collectors.toMap;
import static org.junit.jupiter.api.Assertions.assertNull;
import static org.junit.jupiter.api.Assertions.assertTrue;

import dev.gmp.it.scenario.Background;
import dev.gmp.it.scenario.EchoServer;
import dev.gmp.it.scenario.Endpoint;
import dev.gmp.it.scenario.OsThread;
import dev.gmp.it.scenario.Scenario;
import dev.gmp.it.scenario.Threads;
import dev.gmp.it.scenario.Worker;
import java.time.Duration;
import java.util.List;
import java.util.Map;
import java.util.concurrent.CountDownLatch;

/** A server with nothing to do must let sysmon, the timers and the poller go quiet. Needs a JVM to itself. */
final class Idleness {
    private static final int SECONDS = 3;
    private static final int CPU_PERCENT = 3;
    private static final int WAKE_UPS_A_SECOND = 300;

    private Idleness() {}

    @Scenario
    static void anIdleServerBurnsNoCpu() throws Exception {
        CountDownLatch end = new CountDownLatch(1);
        List<Worker> parked = Worker.many(100, index -> end.await());
        // A hog and a half-closed socket leave state behind that could keep sysmon or the poller awake.
        Background.hogs(4).awaitProgress().stop();
        try (EchoServer server = new EchoServer();
                Endpoint client = server.connect()) {
            client.shutdownOutput();
            assertNull(Threads.callVirtual(client::receive));
            Background.virtual(1, index -> Thread.sleep(100)).during(Idleness::assertQuiet);
        }
        end.countDown();
        Worker.joinAll(parked);
    }

    private static void assertQuiet() throws InterruptedException {
        long began = System.nanoTime();
        Map<String, Long> before = OsThread.all().stream().collect(toMap(OsThread::id, OsThread::wakeUps));
        cpuTime();
        Thread.sleep(1500); // lets compilation die down
        Duration cpuBefore = cpuTime();
        Thread.sleep(Duration.ofSeconds(SECONDS));
        long cpuMillis = cpuTime().minus(cpuBefore).toMillis();
        long wakeUps = OsThread.all().stream()
                .mapToLong(thread -> thread.wakeUps() - before.getOrDefault(thread.id(), 0L))
                .sum();
        double seconds = (System.nanoTime() - began) / 1e9;
        assertTrue(cpuMillis <= SECONDS * 10 * CPU_PERCENT, cpuMillis + " ms of CPU in " + SECONDS + " s");
        assertTrue(wakeUps / seconds <= WAKE_UPS_A_SECOND, wakeUps + " wake-ups in " + seconds + " s");
    }

    private static Duration cpuTime() {
        return ProcessHandle.current().info().totalCpuDuration().orElseThrow();
    }
}
