package dev.gmp.agent.manage;

import static java.util.stream.Collectors.toMap;

import dev.gmp.scheduler.Counter;
import dev.gmp.scheduler.Scheduler;
import dev.gmp.scheduler.Snapshot;
import dev.gmp.scheduler.Snapshot.MachineState;
import dev.gmp.scheduler.Snapshot.ProcessorView;
import java.util.LinkedHashMap;
import java.util.Locale;
import java.util.Map;

/** The metrics of one snapshot. It needs no class of JMX. */
record Reading(Scheduler scheduler, Snapshot snapshot, Delays recent) implements SchedulerMXBean {
    static Map<String, Integer> byState(Snapshot snapshot) {
        Map<String, Integer> counts = new LinkedHashMap<>();
        for (MachineState state : MachineState.values()) {
            counts.put(state.name().toLowerCase(Locale.ROOT), snapshot.machinesIn(state));
        }
        return counts;
    }

    @Override
    public void setProcs(int procs) {
        scheduler.setProcs(procs);
    }

    @Override
    public int getProcs() {
        return snapshot.processors().size();
    }

    @Override
    public int getIdleProcs() {
        return snapshot.idleProcessors();
    }

    @Override
    public long getUptimeMillis() {
        return snapshot.uptimeNanos() / 1_000_000;
    }

    @Override
    public long getVirtualThreads() {
        return snapshot.liveTasks();
    }

    @Override
    public long getQueuedThreads() {
        return snapshot.queued();
    }

    @Override
    public long getGlobalQueueDepth() {
        return snapshot.globalQueue();
    }

    @Override
    public Map<Integer, Integer> getQueueDepths() {
        return snapshot.processors().stream().collect(toMap(ProcessorView::id, ProcessorView::queued));
    }

    @Override
    public long getOldestWaitNanos() {
        return snapshot.oldestWaitNanos();
    }

    @Override
    public int getSocketsWaitedOn() {
        return snapshot.socketsWaitedOn();
    }

    @Override
    public long getTimers() {
        return snapshot.timers();
    }

    @Override
    public int getCarriers() {
        return snapshot.machines().size();
    }

    @Override
    public Map<String, Integer> getCarriersByState() {
        return byState(snapshot);
    }

    @Override
    public Percentiles getQueueWait() {
        return Percentiles.of(snapshot.queueWait());
    }

    @Override
    public Percentiles getRecentQueueWait() {
        return Percentiles.of(recent.queueWait());
    }

    @Override
    public Percentiles getTimerLateness() {
        return Percentiles.of(snapshot.timerLateness());
    }

    @Override
    public Percentiles getRecentTimerLateness() {
        return Percentiles.of(recent.timerLateness());
    }

    @Override
    public long getRecentWindowMillis() {
        return recent.spanNanos() / 1_000_000;
    }

    @Override
    public long getThreadsStartedTotal() {
        return snapshot.counters().get(Counter.TASKS_CREATED);
    }

    @Override
    public long getThreadsEndedTotal() {
        return snapshot.counters().get(Counter.TASKS_ENDED);
    }

    @Override
    public long getRunsTotal() {
        return snapshot.counters().get(Counter.RUNS);
    }

    @Override
    public long getGlobalQueueOperationsTotal() {
        return snapshot.counters().get(Counter.GLOBAL_QUEUE_OPERATIONS);
    }

    @Override
    public long getStealAttemptsTotal() {
        return snapshot.counters().get(Counter.STEAL_ATTEMPTS);
    }

    @Override
    public long getStealsTotal() {
        return snapshot.counters().get(Counter.STEALS);
    }

    @Override
    public long getWakeUpsTotal() {
        return snapshot.counters().get(Counter.WAKE_UPS);
    }

    @Override
    public long getCarriersStartedTotal() {
        return snapshot.counters().get(Counter.MACHINES_STARTED);
    }

    @Override
    public long getHandOffsTotal() {
        return snapshot.counters().get(Counter.HAND_OFFS);
    }

    @Override
    public long getRetakesTotal() {
        return snapshot.counters().get(Counter.RETAKES);
    }

    @Override
    public long getPreemptionsTotal() {
        return snapshot.counters().get(Counter.PREEMPTIONS);
    }

    @Override
    public long getTimersFiredTotal() {
        return snapshot.counters().get(Counter.TIMERS_FIRED);
    }

    @Override
    public long getNetworkPollsTotal() {
        return snapshot.counters().get(Counter.NETWORK_POLLS);
    }
}
