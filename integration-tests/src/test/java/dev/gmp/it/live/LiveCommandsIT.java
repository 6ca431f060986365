package dev.gmp.it.live;

import static org.assertj.core.api.Assertions.assertThat;

import com.fasterxml.jackson.databind.JsonNode;
import com.fasterxml.jackson.databind.ObjectMapper;
import com.sun.tools.attach.VirtualMachine;
import dev.gmp.it.Jvm;
import dev.gmp.it.Running;
import java.io.IOException;
import java.net.UnixDomainSocketAddress;
import java.nio.channels.Channels;
import java.nio.channels.SocketChannel;
import java.nio.file.Files;
import java.nio.file.NoSuchFileException;
import java.nio.file.Path;
import java.nio.file.attribute.PosixFilePermissions;
import java.time.Duration;
import java.util.ArrayList;
import java.util.List;
import java.util.stream.Stream;
import org.junit.jupiter.api.AfterAll;
import org.junit.jupiter.api.BeforeAll;
import org.junit.jupiter.api.Test;

/** {@code threads} and {@code top} against one {@link Troubled} service, whose only P is busy. */
class LiveCommandsIT {
    private static final String HOSTILE_AS_TEXT = "<script>\"\\u001b[2J\\u000a\\u009b";

    private static Running service;

    @BeforeAll
    static void startService() throws Exception {
        // With nothing but the modules that every agent needs.
        service = Jvm.program(Troubled.class)
                .agent("procs=1")
                .flags("--limit-modules=java.base,java.instrument")
                .limit(Duration.ofMinutes(2))
                .start();
        service.awaitLine("ready");
    }

    @AfterAll
    static void theServiceLostNoWakeUpAndPrintedNothing() throws Exception {
        try (Running ending = service) {
            ending.writeLine("stop");
            ending.awaitLine("done");
            assertThat(ending.finish().assertSuccess().err()).isEmpty();
        }
    }

    @Test
    void threadsNamesEachFaultByItsMethod() throws Exception {
        String text = command("threads");
        assertThat(text.lines().filter(line -> line.startsWith("LEAK SUSPECT")))
                .containsExactlyInAnyOrder(
                        "LEAK SUSPECT: 150 threads waiting in Troubled.awaitReply",
                        "LEAK SUSPECT: 150 threads waiting in Troubled.awaitReplyInExecutor");
        assertThat(text.lines().filter(line -> line.startsWith("DEADLOCK"))).hasSize(4);
        assertThat(text)
                .containsPattern("HOG: [12] threads? computing in Troubled.burn")
                .contains("\n150 threads waiting with a timeout in Troubled.doze")
                .contains("\n1 thread waiting in Troubled.awaitInput")
                .contains("in Troubled.underLock\n  waits for a java.util.concurrent.locks.ReentrantLock held by #")
                .contains(HOSTILE_AS_TEXT)
                .doesNotContain("\033", "\233");
    }

    @Test
    void jsonHasEveryDeadlockAndTheNamesAsTheyAre() throws Exception {
        JsonNode census = new ObjectMapper().readTree(command("threads", "--json", "--leak-age", " 1 H "));
        assertThat(census.get("deadlocks"))
                .extracting(LiveCommandsIT::shape)
                .containsExactlyInAnyOrder(
                        List.of("virtual Troubled.underLock", "virtual Troubled.underLock"),
                        List.of("virtual Troubled.underMonitor", "virtual Troubled.underMonitor"),
                        List.of("platform Troubled.underMonitor", "virtual Troubled.underLock"),
                        List.of("platform Troubled.underMonitor", "virtual Troubled.underMonitor"));
        assertThat(census.get("virtualThreads").asInt())
                .isEqualTo(Troubled.LEAKED * 3 / 2 + 6 + Troubled.CONTENDERS + 3);
        assertThat(census.get("groups"))
                .filteredOn(group -> group.get("method").asText().equals("Troubled.awaitReply"))
                .singleElement()
                .satisfies(leak -> {
                    assertThat(leak.get("count").asInt()).isEqualTo(150);
                    assertThat(leak.get("oldestWaitNanos").asLong()).isBetween(500_000_000L, 120_000_000_000L);
                    assertThat(leak.get("leakSuspect").asBoolean()).isFalse();
                    assertThat(leak.at("/oldest/name").asText()).isEqualTo(Troubled.HOSTILE_NAME);
                });
    }

    @Test
    void topShowsTheQueuesAndNamesTheHog() throws Exception {
        String text = command("top", "-n", "2", "-d", "300ms");
        assertThat(text.lines().filter(line -> line.startsWith("JVM " + service.pid())))
                .hasSize(2);
        assertThat(text)
                .contains("1 P (", "467 live", "run-queue wait", "timer lateness", "runs/s")
                .contains("Troubled.burn, computing", HOSTILE_AS_TEXT)
                .doesNotContain("\033", "\233");
    }

    @Test
    void theWayInIsPrivateAndGoneAfterUse() throws Exception {
        VirtualMachine jvm = VirtualMachine.attach(Long.toString(service.pid()));
        Path socket = Path.of(jvm.getAgentProperties().getProperty("dev.gmp.socket"));
        jvm.detach();
        assertThat(PosixFilePermissions.toString(Files.getPosixFilePermissions(socket.getParent())))
                .isEqualTo("rwx------");
        assertThat(networkSockets()).isEmpty();
        try (SocketChannel caller = SocketChannel.open(UnixDomainSocketAddress.of(socket))) {
            caller.shutdownOutput();
            Channels.newInputStream(caller).readAllBytes();
        }
        assertThat(socket.getParent()).doesNotExist();
    }

    /** The service's own lines of the kernel's TCP tables. */
    private static List<String> networkSockets() throws IOException {
        List<String> inodes = new ArrayList<>();
        try (Stream<Path> descriptors = Files.list(Path.of("/proc/" + service.pid() + "/fd"))) {
            for (Path descriptor : descriptors.toList()) {
                try {
                    inodes.add(Files.readSymbolicLink(descriptor).toString());
                } catch (NoSuchFileException closed) {
                    // Not a listener, then.
                }
            }
        }
        List<String> own = new ArrayList<>();
        for (Path table : List.of(Path.of("/proc/net/tcp"), Path.of("/proc/net/tcp6"))) {
            if (Files.exists(table)) {
                Files.readAllLines(table).stream()
                        .filter(line ->
                                inodes.contains("socket:[" + line.strip().split("\\s+", -1)[9] + "]"))
                        .forEach(own::add);
            }
        }
        return own;
    }

    private static List<String> shape(JsonNode cycle) {
        return cycle.valueStream()
                .map(waiter -> (waiter.at("/thread/virtual").asBoolean() ? "virtual " : "platform ")
                        + waiter.get("method").asText())
                .sorted()
                .toList();
    }

    private static String command(String name, String... options) throws Exception {
        return Jvm.cli(Stream.concat(Stream.of(name, Long.toString(service.pid())), Stream.of(options))
                        .toArray(String[]::new))
                .run()
                .assertSuccess()
                .out();
    }
}
