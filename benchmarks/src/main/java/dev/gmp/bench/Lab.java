package dev.gmp.bench;

import dev.gmp.bench.workload.Worker;
import dev.gmp.services.driver.Checkout;
import dev.gmp.services.driver.Child;
import dev.gmp.services.driver.Framework;
import dev.gmp.services.driver.Postgres;
import dev.gmp.services.driver.Service;
import java.io.IOException;
import java.nio.file.Files;
import java.nio.file.Path;
import java.time.Duration;
import java.util.ArrayList;
import java.util.HashMap;
import java.util.List;
import java.util.Map;
import java.util.concurrent.ConcurrentHashMap;
import org.apache.commons.io.FileUtils;
import org.jspecify.annotations.Nullable;

/** Starts the measured processes and keeps those that are used again. Only the one whose turn it is runs. */
final class Lab implements AutoCloseable {
    static final Path GO_PROGRAMS = Checkout.ROOT.resolve("benchmarks/target/go");

    /** A heap that neither grows nor faults pages in while it is measured. */
    private static final List<String> WORKER_FLAGS = List.of(
            "-Xms2g",
            "-Xmx2g",
            "-XX:+AlwaysPreTouch",
            "-XX:+UseTransparentHugePages",
            "--add-exports=java.base/jdk.internal.vm=ALL-UNNAMED");

    /** Lets the timers that came due while a process was frozen go off before it is measured. */
    private static final Duration THAW = Duration.ofMillis(50);

    final Settings settings;

    /** The working directory of every process, so that recordings and crash reports do not litter the checkout. */
    private final Path scratch = Files.createTempDirectory("gmp-bench");

    private final Map<Child, Subject> children = new ConcurrentHashMap<>();
    private final Map<Side, Child> workers = new HashMap<>();
    private final Map<List<Object>, Service> services = new HashMap<>();
    private @Nullable Service backend;
    private @Nullable Postgres postgres;

    Lab(Settings settings) throws IOException {
        this.settings = settings;
        // A frozen process would not notice that its input has ended.
        Runtime.getRuntime().addShutdownHook(new Thread(this::close));
    }

    /** A JVM on the benchmarks' class path. */
    Child java(Side side, List<String> moreFlags, Class<?> main, String... arguments) throws IOException {
        var options = new ArrayList<>(moreFlags);
        options.addAll(flags(side));
        options.addAll(List.of("-cp", System.getProperty("java.class.path"), main.getName()));
        return start(Checkout.java(options, arguments));
    }

    /** The current benchmark's process for this side, warmed up and running. */
    Child worker(Side side, String workload, int size, Duration warmup) throws IOException, InterruptedException {
        Child worker = workers.get(side);
        if (worker != null) {
            new Subject(worker.pid()).thaw();
            worker.ask(Long.toString(THAW.toMillis()), THAW);
            return worker;
        }
        String[] arguments = {workload, Integer.toString(size)};
        if (side.kind() == Side.Kind.GO) {
            worker = go(side, "workloads", arguments);
            worker.reply();
        } else {
            worker = java(side, WORKER_FLAGS, Worker.class, arguments);
            worker.checkScheduler(worker.reply(), side.kind() == Side.Kind.GMP);
        }
        workers.put(side, worker);
        worker.ask(Long.toString(warmup.toMillis()), warmup);
        return worker;
    }

    /** This side's process of a service, warmed up and running. It serves all benchmarks of the run. */
    Service service(Side side, Framework framework) throws IOException, InterruptedException {
        List<Object> key = List.of(side, framework);
        Service service = services.get(key);
        if (service != null) {
            new Subject(service.child().pid()).thaw();
            Thread.sleep(THAW);
            return service;
        }
        if (side.kind() == Side.Kind.GO) {
            service = new Service(go(side, "service"));
        } else {
            service = new Service(start(serviceCommand(side, framework)));
            service.checkScheduler(side.kind() == Side.Kind.GMP);
            ServiceTurns.warmUp(service, framework, settings.serviceWarmup);
        }
        services.put(key, service);
        return service;
    }

    void endTurn() {
        children.values().forEach(Subject::freeze);
    }

    void discardWorkers() {
        workers.values().forEach(this::discard);
        workers.clear();
    }

    /** After a failure nothing is known about the services' state. */
    void discardAll() {
        children.keySet().forEach(this::discard);
        workers.clear();
        services.clear();
    }

    void discard(Child child) {
        if (children.remove(child) != null) {
            child.kill();
            // What the agent says, such as that it runs without its poller, bears on the figures.
            child.output().lines().filter(line -> line.startsWith("gmp")).forEach(System.err::println);
        }
    }

    /** The backend ends with this JVM, and so does PostgreSQL. */
    @Override
    public synchronized void close() {
        children.keySet().forEach(this::discard);
        FileUtils.deleteQuietly(scratch.toFile());
    }

    private ProcessBuilder serviceCommand(Side side, Framework framework) throws IOException, InterruptedException {
        if (backend == null) {
            backend = Service.backend();
        }
        var flags = new ArrayList<>(List.of("-Xms512m", "-Xmx512m", "-XX:+AlwaysPreTouch", backend.asBackend()));
        flags.add("-XX:-UseDynamicNumberOfCompilerThreads"); // their CPU time can be read only while they live
        flags.addAll(flags(side));
        ProcessBuilder command = framework.command(flags);
        if (framework == Framework.SPRING && Postgres.isInstalled()) {
            if (postgres == null) {
                postgres = new Postgres();
            }
            command.environment().putAll(postgres.springEnvironment());
        }
        return command;
    }

    private List<String> flags(Side side) {
        var flags = new ArrayList<>(List.of("-Djava.io.tmpdir=" + scratch));
        flags.addAll(side.flags(settings));
        return flags;
    }

    private Child go(Side side, String program, String... arguments) throws IOException {
        var command = new ProcessBuilder(GO_PROGRAMS.resolve(program).toString());
        command.command().addAll(List.of(arguments));
        if (side.procs() > 0) {
            command.environment().put("GOMAXPROCS", Integer.toString(side.procs()));
        }
        return start(command);
    }

    private Child start(ProcessBuilder command) throws IOException {
        var child = new Child(command.directory(scratch.toFile()));
        children.put(child, new Subject(child.pid()));
        return child;
    }
}
