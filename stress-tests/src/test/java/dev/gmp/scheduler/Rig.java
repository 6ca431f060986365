package dev.gmp.scheduler;

import java.lang.reflect.Proxy;
import java.util.List;
import java.util.OptionalLong;

/**
 * A real scheduler with 4-slot queues, none of whose threads is started: the actors run their code. Where a thread would
 * sleep, its actor leaves by an exception, and all that it has written stays as it is. So the arbiter can see whether
 * anything would have woken it, and there is no sysmon to make up for a wake-up that was lost.
 */
final class Rig implements Host, Poller, Alarm {
    /** Stops an M that is about to park or spin. One that takes the watch stops in the poller. */
    private static final Tracer STOPPER = (Tracer) Proxy.newProxyInstance(
            Rig.class.getClassLoader(), new Class<?>[] {Tracer.class}, (proxy, method, arguments) -> {
                String name = method.getName();
                if (name.equals("machineSpins") || (name.equals("machineParks") && !(boolean) arguments[1])) {
                    throw new Asleep();
                }
                return null;
            });

    final Scheduler scheduler;

    /** How long the watcher meant to sleep, or -1 if no M watches. */
    volatile long watchNanos = -1;

    volatile boolean interrupted;
    volatile long alarmNanos = Clock.NEVER;

    /** Ms retire as soon as they park, once the tracer is taken away. */
    Rig(int procs) {
        Settings settings = new Settings(procs, false, 8, Clock.SECOND, true, false, OptionalLong.empty(), 4, 0);
        scheduler = new Scheduler(settings, this, this, new BlindKernel(), this);
        scheduler.setTracer(STOPPER);
    }

    /** Runs a step of an M or of sysmon, and says whether it came to its end without going to sleep. */
    static boolean staysAwake(Runnable step) {
        try {
            step.run();
            return true;
        } catch (Asleep e) {
            return false;
        }
    }

    Machine addMachine() {
        return scheduler.machines.add(this);
    }

    Machine addMachineWithProcessor() {
        Machine machine = addMachine();
        require(scheduler.acquire(machine), "a P is idle");
        return machine;
    }

    Machine addSearcher() {
        Machine machine = addMachineWithProcessor();
        require(scheduler.idling.trySearch(machine), "the token is free");
        return machine;
    }

    /** An M that is asleep in the poller. No P may be held yet. */
    void addWatcher() {
        require(!goIdle(addMachineWithProcessor()) && watchNanos > 0, "the last M to go idle watches");
    }

    /** Says whether the M has come back with a P. */
    boolean goIdle(Machine machine) {
        return staysAwake(() -> scheduler.idling.awaitProcessor(machine)) && machine.processor != null;
    }

    void submitFromOutside() {
        scheduler.submit(new Token(0), null, null);
    }

    /** Who will search the queues, now that the actors have stopped. {@code sleeper} is an M that may be parked. */
    String whoSearches(Machine sleeper) {
        if (sleeper.roused || interrupted) {
            return "a woken M";
        }
        boolean starterHasToken = !sleeper.searching
                && scheduler.snapshot().counters().get(Counter.WAKE_UPS) > 0
                && !scheduler.idling.trySearch(addMachine());
        return starterHasToken ? "a new M" : "nobody";
    }

    static void require(boolean condition, String what) {
        if (!condition) {
            throw new IllegalStateException("The test assumes that " + what);
        }
    }

    @Override
    public Machine newMachine(Scheduler owner, int id) {
        return new Machine(owner, id);
    }

    @Override
    public int cpuLimit() {
        return scheduler.procs();
    }

    @Override
    public void stalled(List<Machine> holders, long runnable, boolean outOfThreads) {
        throw new IllegalStateException("Only the starter calls this");
    }

    @Override
    public void await(long nanos) {
        watchNanos = nanos;
        throw new Asleep();
    }

    @Override
    public void interrupt() {
        interrupted = true;
    }

    @Override
    public boolean inUse() {
        return false;
    }

    @Override
    public boolean hasEvents() {
        return false;
    }

    @Override
    public int waiters() {
        return 0;
    }

    @Override
    public Session openSession() {
        return new ParkingPoller();
    }

    @Override
    public void set(long delayNanos) {
        alarmNanos = delayNanos;
    }

    @Override
    @SuppressWarnings("UngroupedOverloads") // this one is the alarm's
    public void await() {
        throw new Asleep();
    }

    private static final class Asleep extends RuntimeException {
        private static final long serialVersionUID = 1;

        Asleep() {
            super(null, null, false, false);
        }
    }
}
