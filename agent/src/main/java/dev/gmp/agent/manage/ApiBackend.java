package dev.gmp.agent.manage;

import static java.util.Map.entry;

import dev.gmp.agent.runtime.Installation;
import dev.gmp.agent.runtime.OsThreadLocks;
import dev.gmp.scheduler.Counter;
import dev.gmp.scheduler.Histogram;
import dev.gmp.scheduler.Scheduler;
import dev.gmp.scheduler.Snapshot;
import dev.gmp.scheduler.Snapshot.MachineState;
import java.util.HashMap;
import java.util.Map;
import java.util.function.IntConsumer;
import java.util.function.IntSupplier;
import java.util.function.LongSupplier;
import java.util.function.Supplier;

/** What {@code dev.gmp.Gmp} calls. The names and types are a contract with every released version of the library. */
record ApiBackend(Installation installation, Metrics metrics) implements Supplier<Map<String, Object>> {
    @Override
    public Map<String, Object> get() {
        Scheduler scheduler = installation.scheduler();
        return Map.of(
                "procs", (IntSupplier) scheduler::procs,
                "setProcs", (IntConsumer) scheduler::setProcs,
                "virtualThreadCount", (LongSupplier) () -> scheduler.snapshot().liveTasks(),
                "lockOsThread", (Runnable) OsThreadLocks::lock,
                "unlockOsThread", (Runnable) OsThreadLocks::unlock,
                "statistics", (Supplier<Map<String, Long>>) this::statistics);
    }

    private Map<String, Long> statistics() {
        Reading reading = metrics.read();
        Snapshot now = reading.snapshot();
        Map<String, Long> values = new HashMap<>(Map.ofEntries(
                entry("uptime", now.uptimeNanos()),
                entry("procs", (long) now.processors().size()),
                entry("idleProcs", (long) now.idleProcessors()),
                entry("carriers", (long) now.machines().size()),
                entry("blockedCarriers", (long) now.machinesIn(MachineState.BLOCKED)),
                entry("hogCarriers", (long) now.machinesIn(MachineState.HOG)),
                entry("virtualThreads", now.liveTasks()),
                entry("queuedThreads", now.queued()),
                entry("oldestWait", now.oldestWaitNanos()),
                entry("socketsWaitedOn", (long) now.socketsWaitedOn()),
                entry("runs", now.counters().get(Counter.RUNS)),
                entry("steals", now.counters().get(Counter.STEALS)),
                entry("retakes", now.counters().get(Counter.RETAKES)),
                entry("preemptions", now.counters().get(Counter.PREEMPTIONS))));
        putPercentiles(values, "queueWait", reading.recent().queueWait());
        putPercentiles(values, "timerLateness", reading.recent().timerLateness());
        return values;
    }

    private static void putPercentiles(Map<String, Long> values, String name, Histogram delays) {
        values.put(name + ".p50", delays.percentileNanos(50));
        values.put(name + ".p99", delays.percentileNanos(99));
        values.put(name + ".max", delays.percentileNanos(100));
    }
}
