package dev.gmp.services.tests;

import static java.util.concurrent.TimeUnit.MINUTES;
import static org.assertj.core.api.Assertions.assertThat;
import static org.junit.jupiter.api.Assumptions.abort;

import dev.gmp.services.driver.Checkout;
import dev.gmp.services.driver.Child;
import dev.gmp.services.driver.Framework;
import dev.gmp.services.driver.Postgres;
import dev.gmp.services.driver.Service;
import dev.gmp.services.driver.Traffic;
import java.io.IOException;
import java.nio.file.Path;
import java.time.Duration;
import java.util.LinkedHashMap;
import java.util.List;
import java.util.Map;
import java.util.function.Predicate;
import org.junit.jupiter.api.Test;
import org.junit.jupiter.api.Timeout;
import org.junit.jupiter.api.io.TempDir;

/** Real frameworks serve 64 connections on gmp's carriers. {@code -Dgmp.load.seconds=60} is the long form. */
@Timeout(value = 4, unit = MINUTES)
class ServicesIT {
    private static final int CONNECTIONS = 64;
    private static final Duration LOAD = Duration.ofSeconds(Integer.getInteger("gmp.load.seconds", 4));
    private static final Map<String, Predicate<String>> REPLIES = Map.of(
            "/plain", "hello\n"::equals,
            "/sleep", "slept\n"::equals,
            "/fanout", "joined\n"::equals,
            "/proxy", "proxied\n"::equals,
            "/db", "queried\n"::equals,
            "/thread", thread -> thread.startsWith("VirtualThread") && thread.contains("@gmp-m-"));

    @TempDir
    Path scratch;

    @Test
    void helidonServesEveryEndpoint() throws Exception {
        serve(Framework.HELIDON, Map.of(), "/plain", "/sleep", "/fanout", "/proxy", "/thread");
    }

    @Test
    void jettyServesEveryEndpoint() throws Exception {
        serve(Framework.JETTY, Map.of(), "/plain", "/sleep", "/fanout", "/proxy", "/thread");
    }

    @Test
    void springBootServesEveryEndpointFromAFatJar() throws Exception {
        serve(Framework.SPRING, Map.of(), "/plain", "/sleep", "/fanout", "/proxy", "/thread");
    }

    @Test
    void springBootQueriesPostgresThroughAPoolSmallerThanItsLoad() throws Exception {
        if (!Postgres.isInstalled() && !Boolean.parseBoolean(System.getenv("CI"))) {
            System.out.println("Skipped: " + Postgres.MISSING);
            abort(Postgres.MISSING);
        }
        try (var postgres = new Postgres()) {
            serve(Framework.SPRING, postgres.springEnvironment(), "/db", "/thread");
        }
    }

    private void serve(Framework framework, Map<String, String> environment, String... paths) throws Exception {
        try (var backend = Service.backend()) {
            ProcessBuilder command = framework.command(
                    List.of("-javaagent:" + Checkout.AGENT, "-Djava.io.tmpdir=" + scratch, backend.asBackend()));
            command.environment().putAll(environment);
            var child = new Child(command);
            try (var service = new Service(child)) {
                service.checkScheduler(true);
                Map<String, Long> replies = load(service, paths);
                System.out.printf(
                        "%s on JDK %d in %d s: %s%n",
                        framework, Runtime.version().feature(), LOAD.toSeconds(), replies);
                assertThat(replies.values()).allMatch(count -> count > 0);
            }
            assertThat(child.output()).doesNotContain("gmp:", "Exception", "ERROR");
        }
    }

    /** Replies by path. Throws if a request failed, got a wrong reply, or got none. */
    private static Map<String, Long> load(Service service, String... paths) throws IOException, InterruptedException {
        for (String path : paths) {
            assertThat(service.get(path)).matches(REPLIES.get(path)); // the first request loads half of a framework
        }
        var traffic = new LinkedHashMap<String, Traffic>();
        for (String path : paths) {
            traffic.put(
                    path,
                    Traffic.closedLoop(service, path, Math.ceilDiv(CONNECTIONS, paths.length), REPLIES.get(path)));
        }
        Thread.sleep(LOAD);
        var replies = new LinkedHashMap<String, Long>();
        for (var entry : traffic.entrySet()) {
            entry.getValue().close();
            replies.put(entry.getKey(), entry.getValue().sinceMark().replies());
        }
        return replies;
    }
}
