package dev.gmp.jfr;

import dev.gmp.scheduler.Scheduler;
import dev.gmp.scheduler.Snapshot;
import jdk.jfr.FlightRecorder;
import org.jspecify.annotations.Nullable;

/**
 * Connects the scheduler to JFR for just as long as some recording wants its events. JFR calls it while holding the
 * recorder's lock, so nothing here may ask for that lock.
 */
final class SchedulerRecorder {
    private final Scheduler scheduler;
    private final Recordings.Tasks tasks;
    private final EventTypes types = EventTypes.register();

    // Guarded by this, which no M or sysmon takes.
    private @Nullable JfrTracer tracer;
    private @Nullable JfrIncidents incidents;
    private @Nullable Snapshot lastStatistics;
    private int sessions;

    SchedulerRecorder(Scheduler scheduler, Recordings.Tasks tasks) {
        this.scheduler = scheduler;
        this.tasks = tasks;
    }

    /** JFR runs these in order, so the tracer is set before the states that a trace starts from are read. */
    void addPeriodicEvents() {
        FlightRecorder.addPeriodicEvent(SummaryEvents.Configuration.class, this::atChunkEdge);
        FlightRecorder.addPeriodicEvent(StatisticsEvent.class, this::everyPeriod);
        FlightRecorder.addPeriodicEvent(
                ProcessorEvents.State.class, () -> States.commitProcessors(scheduler.snapshot()));
        FlightRecorder.addPeriodicEvent(MachineEvents.State.class, () -> States.commitMachines(scheduler.snapshot()));
        FlightRecorder.addPeriodicEvent(TaskEvents.StillBlocked.class, this::commitStillBlocked);
    }

    /** Sets or clears the tracer and the incident listener, to match the events that are enabled now. */
    synchronized void followSettings() {
        if (types.tracingEnabled() != (tracer != null)) {
            Rehearsal.run();
            tracer = tracer == null ? new JfrTracer(++sessions) : null;
            scheduler.setTracer(tracer);
        }
        if (incidents == null && types.summaryEnabled()) {
            Rehearsal.run();
            JfrIncidents started = new JfrIncidents();
            started.start();
            incidents = started;
            lastStatistics = scheduler.snapshot();
            scheduler.setIncidents(started);
        } else if (incidents != null && !types.summaryEnabled()) {
            scheduler.setIncidents(null);
            incidents.close();
            incidents = null;
            lastStatistics = null;
        }
    }

    /** Every dump ends a chunk, so this is where whatever is still open gets written. */
    private synchronized void atChunkEdge() {
        everyPeriod();
        SummaryEvents.Configuration event = new SummaryEvents.Configuration();
        event.procs = scheduler.procs();
        event.tracing = tracer != null;
        event.lost = tracer == null ? 0 : tracer.lost();
        event.commit();
        if (incidents != null) {
            incidents.write(true);
        }
    }

    /** JFR tells no listener when the settings of a running recording change, so they are looked at here too. */
    private synchronized void everyPeriod() {
        followSettings();
        if (lastStatistics != null) {
            Snapshot now = scheduler.snapshot();
            new Statistics(lastStatistics, now).commit();
            lastStatistics = now;
        }
    }

    private synchronized void commitStillBlocked() {
        if (tracer != null) {
            StillBlocked census = new StillBlocked(tracer);
            tasks.forEach(census::count);
            census.commit();
        }
    }
}
