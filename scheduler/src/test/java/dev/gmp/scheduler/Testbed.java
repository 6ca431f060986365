package dev.gmp.scheduler;

import dev.gmp.scheduler.Snapshot.MachineState;
import java.time.Duration;
import java.util.List;
import java.util.OptionalLong;
import java.util.Queue;
import java.util.concurrent.Callable;
import java.util.concurrent.ConcurrentLinkedQueue;
import java.util.concurrent.atomic.AtomicInteger;
import java.util.function.Consumer;
import org.awaitility.Awaitility;
import org.awaitility.core.ConditionTimeoutException;

/** A running scheduler with 4-slot queues and no agent. Unless a test asks for it, no G loses its P for computing. */
final class Testbed implements Host, Alarm {
    private static final long HOUR = 3600 * Clock.SECOND;

    final AtomicInteger sysmonTicks = new AtomicInteger();
    final AtomicInteger shortAlarms = new AtomicInteger();
    final Queue<Machine> machines = new ConcurrentLinkedQueue<>();

    // To be set before the start.
    int maxMachines = 1000;
    int queueCapacity = 4;
    long sliceNanos = HOUR;
    long retireNanos = Clock.SECOND;
    boolean preempt = true;
    boolean followCpuLimit;
    OptionalLong chaosSeed = OptionalLong.empty();
    Kernel kernel = new BlindKernel();

    volatile int cpuLimit = 1;
    volatile boolean outOfThreads;
    Scheduler scheduler;

    private final Alarm alarm = new ParkingAlarm();

    static void until(String what, Callable<Boolean> condition) {
        Awaitility.await(what)
                .pollInSameThread()
                .dontCatchUncaughtExceptions()
                .pollInterval(Duration.ofMillis(1))
                .atMost(Duration.ofSeconds(30))
                .until(condition);
    }

    void start(int procs) {
        Settings settings = new Settings(
                procs, followCpuLimit, maxMachines, sliceNanos, preempt, false, chaosSeed, queueCapacity, retireNanos);
        scheduler = new Scheduler(settings, this, new ParkingPoller(), kernel, this);
        scheduler.start(getClass().getClassLoader());
    }

    Job submit(Job job) {
        scheduler.submit(job, null, null);
        return job;
    }

    List<Job> submit(List<Job> jobs) {
        jobs.forEach(this::submit);
        return jobs;
    }

    /** Submits a G, and waits for it to begin. */
    Job begin(Consumer<Job> step) {
        Job job = submit(new Job(step));
        until("the G begins", () -> job.runs() > 0);
        return job;
    }

    void awaitEnd(Job job) {
        awaitEnd(List.of(job));
    }

    void awaitEnd(List<Job> jobs) {
        awaitOrDescribe("the Gs end", () -> jobs.stream().allMatch(Job::hasEnded));
    }

    void awaitIdle() {
        awaitOrDescribe("the scheduler is idle", () -> {
            Snapshot now = scheduler.snapshot();
            return now.queued() == 0
                    && now.idleProcessors() == scheduler.procs()
                    && now.machinesIn(MachineState.IDLE) == now.machines().size();
        });
    }

    private void awaitOrDescribe(String what, Callable<Boolean> condition) {
        try {
            until(what, condition);
        } catch (ConditionTimeoutException e) {
            throw new AssertionError("Still waiting until " + what + ": " + scheduler.snapshot(), e);
        }
    }

    long count(Counter counter) {
        return scheduler.snapshot().counters().get(counter);
    }

    long liveMachines() {
        return machines.stream().filter(Thread::isAlive).count();
    }

    @Override
    public Machine newMachine(Scheduler owner, int id) {
        if (outOfThreads) {
            throw new OutOfMemoryError("unable to create native thread");
        }
        Machine machine = new Machine(owner, id);
        machines.add(machine);
        return machine;
    }

    @Override
    public int cpuLimit() {
        return cpuLimit;
    }

    @Override
    public void stalled(List<Machine> holders, long runnable, boolean noThreads) {}

    @Override
    public void set(long delayNanos) {
        if (delayNanos <= Clock.MILLISECOND) {
            shortAlarms.incrementAndGet();
        }
        alarm.set(delayNanos);
    }

    @Override
    public void await() {
        alarm.await();
        sysmonTicks.incrementAndGet();
    }
}
