package dev.gmp.scheduler;

import org.jspecify.annotations.Nullable;

/** An M: an OS thread that runs Gs while it has a P. Unless they say otherwise, its methods are for its own thread. */
public class Machine extends Thread {
    private static final long RESTORE_PAUSE = 200 * Clock.MICROSECOND;
    private static final long IN_A_ROW = 10 * Clock.MICROSECOND;

    final Scheduler scheduler;
    final Tenure tenure = new Tenure();
    final Counters counters;
    final Dispatcher dispatcher;
    final Detachment detachment = new Detachment();
    final Tuning tuning = new Tuning();
    private final int id;

    /** Its P, or the one that it had until it last lost it. Sysmon reads it after {@link Tenure#word}. */
    @Nullable
    Processor processor;

    /** Sysmon reads it after {@link Tenure#word}. */
    @Nullable
    Task task;

    /** Whether it holds the search token (see {@link Idling}). */
    boolean searching;

    /** Whether it has yet to see to it that {@link Sysmon} ticks. */
    boolean unsupervised;

    /** Set by whoever takes it from the parked set, to pass it the search token. */
    volatile boolean roused;

    /** Set by sysmon: the G should yield, and the M should do its upkeep before the next one. */
    volatile boolean yieldRequested;

    /** Whether the G is in a call that {@link #beginBlocking} announced. */
    volatile boolean inBlockingCall;

    /** Sysmon reads it after {@link #inBlockingCall}. */
    long blockingSince;

    /** Whether the G has never run before. Sysmon reads it after {@link Tenure#word}. */
    boolean firstRun;

    /** Whether the G comes from the backlog. Sysmon reads it after {@link Tenure#word}. */
    boolean admitted;

    /** How many times the G has locked itself to this thread. */
    volatile int locks;

    volatile boolean exited;

    /** What is waking Gs on this thread just now. */
    Tracer.Wake waking = Tracer.Wake.THREAD;

    /** Whether the G was submitted again as it stopped, as a yield does. */
    boolean resubmitted;

    private boolean preempted;
    private boolean endedLocked;
    private long returnedAt;

    /** A bit for each of the G's latest blocking calls, set if it began as soon as the one before had returned. */
    private int callsInARow;

    private @Nullable Object traceState;

    @SuppressWarnings("this-escape") // the dispatcher reads only what is set before it
    public Machine(Scheduler scheduler, int id) {
        super(scheduler.machines.group, null, "gmp-m-" + id, 0, false);
        this.scheduler = scheduler;
        this.id = id;
        counters = scheduler.machines.countersOf(id);
        dispatcher = new Dispatcher(this);
        setDaemon(true);
    }

    @Override
    public final void run() {
        scheduler.crowding.enrol(this);
        Tracer tracer = scheduler.tracer;
        if (tracer != null) {
            tracer.machineStarted(this);
        }
        searching = true;
        for (boolean working = true; working; ) {
            try {
                working = scheduler.idling.awaitProcessor(this) && work();
            } catch (OutOfMemoryError e) {
                recover();
            }
        }
        exiting();
        dispatcher.close();
        tracer = scheduler.tracer;
        if (tracer != null) {
            tracer.machineExits(this);
        }
        scheduler.machines.exited(this);
    }

    /** Runs Gs for as long as it has a P and finds any. False if the M must end. */
    private boolean work() {
        do {
            Task next = dispatcher.next();
            if (next == null) {
                break;
            }
            execute(next);
        } while (processor != null && !endedLocked);
        if (mustRetire()) {
            scheduler.idling.leave(this);
            return false;
        }
        return true;
    }

    /** Nothing here should allocate, but the JDK and the listeners may, and a dead M would keep its P for good. */
    private void recover() {
        waking = Tracer.Wake.THREAD;
        if (Tenure.state(tenure.word) != Tenure.SCHEDULING && !tenure.tryBeginScheduling()) {
            noteProcessorLost();
        }
        task = null;
    }

    /** Sysmon has the P, or a hand-off gave it away. Returns the state that the M leaves. */
    int noteProcessorLost() {
        int state = scheduler.detachments.end(this);
        processor = null;
        return state;
    }

    /** The M is about to end. */
    protected void exiting() {}

    private void execute(Task next) {
        task = next;
        firstRun = !next.started;
        returnedAt = 0;
        callsInARow = 0;
        next.started = true;
        counters.add(Counter.RUNS, 1);
        tenure.beginRun();
        runOnce(next);
        boolean kept = tenure.tryBeginScheduling();
        while (!kept && goesOnAsHog()) {
            runOnce(next);
            // A blocking call may have got it a P meanwhile.
            kept = tenure.tryBeginScheduling();
        }
        next.hog = !kept && noteProcessorLost() == Tenure.HOG;
        task = null;
        if (resubmitted) {
            dispatcher.requeue(next);
        }
    }

    private void runOnce(Task next) {
        resubmitted = false;
        preempted = false;
        try {
            next.run(this);
        } catch (Throwable failure) {
            // Only the JDK's own bookkeeping around a G can throw here, and its carriers ignore that too.
        }
        if (inBlockingCall) {
            inBlockingCall = false;
        }
    }

    /** A hog that yields between long bursts would only take a P away again: it stays on this demoted M. */
    private boolean goesOnAsHog() {
        return resubmitted
                && !preempted
                && Tenure.state(tenure.word) == Tenure.HOG
                && scheduler.backlog.isEmpty()
                && detachment.burstWasLong(tuning.thread.cpuNanos(), scheduler.settings.sliceNanos());
    }

    /** An unprivileged thread cannot get its priority back. It stays only if no other can be had. */
    boolean mustRetire() {
        return endedLocked || (tuning.isDemoted() && !scheduler.starter.isOutOfThreads());
    }

    /** The G is about to mount. */
    public final void taskStarting(Task starting) {
        Tracer tracer = scheduler.tracer;
        if (tracer != null) {
            tracer.taskStarted(starting, this);
        }
    }

    /** The G has unmounted, and nothing can wake it yet. */
    public final void taskStopped(Task stopped, Tracer.Stop reason) {
        Processor last = processor;
        if (last != null) {
            stopped.since = unsupervised || Tenure.isDetached(tenure.word) ? Clock.now() : last.clock;
        }
        if (reason == Tracer.Stop.END) {
            counters.add(Counter.TASKS_ENDED, 1);
            scheduler.timers.taskEnded(stopped);
            endedLocked = locks > 0;
        }
        Tracer tracer = scheduler.tracer;
        if (tracer != null) {
            tracer.taskStopped(stopped, preempted && reason == Tracer.Stop.YIELD ? Tracer.Stop.PREEMPT : reason, this);
        }
    }

    /** Sets the timer of the G that has just stopped, counting from a recent {@link System#nanoTime()}. */
    public final void setTimer(Task stopped, long nanoTime, long delayNanos, @Nullable Runnable action) {
        long now = Clock.fromNanoTime(nanoTime);
        Processor last = processor;
        scheduler.timers.set(stopped, Clock.after(now, delayNanos), action, now, last == null ? 0 : last.id);
    }

    /** Whether sysmon wants the G to yield; if so, the G must now do that. */
    public final boolean takeYieldRequest() {
        if (!yieldRequested || preempted) {
            return false;
        }
        leaveAtNextYield();
        counters.add(Counter.PREEMPTIONS, 1);
        return true;
    }

    /** The G's next yield takes it off this M, even if it is a hog. */
    public final void leaveAtNextYield() {
        preempted = true;
    }

    /**
     * The G is about to block this thread. If this returns true, {@link #endBlocking} must follow.
     *
     * @param surely false for a call that may well return at once, such as a file read
     */
    public final boolean beginBlocking(boolean surely) {
        Task blocking = task;
        if (inBlockingCall || blocking == null) {
            return false;
        }
        blockingSince = Clock.now();
        callsInARow = (callsInARow << 1) | (blockingSince - returnedAt < IN_A_ROW ? 1 : 0);
        Tracer tracer = scheduler.tracer;
        if (surely || scheduler.detachments.slowCalls.spend()) {
            scheduler.detachments.handOff(this);
        }
        if (tracer != null) {
            tracer.blockingCallBegan(blocking, this);
        }
        inBlockingCall = true;
        return true;
    }

    /** The G goes on, with a P if one is idle, and otherwise without until it next stops. */
    public final void endBlocking() {
        Task blocking = task;
        if (!inBlockingCall || blocking == null) {
            return;
        }
        inBlockingCall = false;
        try {
            returnedAt = Clock.now();
            if (scheduler.detachments.callReturned(this, returnedAt - blockingSince)) {
                // Taking a P can last longer than the gap between two calls in a row.
                returnedAt = Clock.now();
            }
            Tracer tracer = scheduler.tracer;
            if (tracer != null) {
                tracer.blockingCallEnded(blocking, this);
            }
        } catch (StackOverflowError e) {
            // The call itself has succeeded, and the G can do without a P.
        }
    }

    /** Whether the G would only hand a P off again. One gap between its calls may be the kernel's doing. */
    boolean blocksInARow() {
        return (callsInARow & 0b11) != 0 && !isLocked();
    }

    /** The G yields but cannot unmount: the others get its P. */
    public final void yieldProcessor() {
        Processor held = processor;
        if (held != null && scheduler.hasWorkFor(held, Clock.now())) {
            scheduler.detachments.handOff(this);
        }
    }

    /**
     * The G ties itself to this thread, which ends if the G ends tied. The thread's priority and CPUs are the G's own
     * from now on, so this waits for sysmon to put back what it can.
     */
    @SuppressWarnings("NonAtomicVolatileUpdate") // only this thread writes it
    public final void lock() {
        if (locks++ > 0 || tuning.tryHandOver()) {
            return;
        }
        boolean began = beginBlocking(true);
        while (!tuning.tryHandOver()) {
            scheduler.sysmon.attend();
            pause(RESTORE_PAUSE);
        }
        if (began) {
            endBlocking();
        }
    }

    /** Blocks this thread, whichever G is on it. */
    protected void pause(long nanos) {
        Parking.park(nanos);
    }

    @SuppressWarnings("NonAtomicVolatileUpdate") // only this thread writes it
    public final void unlock() {
        if (--locks == 0) {
            tuning.unshield();
        }
    }

    public final boolean isLocked() {
        return locks > 0;
    }

    public final boolean isDemoted() {
        return tuning.isDemoted();
    }

    /**
     * Whether a thread or process started from here would have the usual priority and CPUs. If so, that holds until
     * {@link #endStarting}.
     */
    public final boolean tryBeginStarting() {
        return tuning.tryShield();
    }

    public final void endStarting() {
        tuning.unshield();
    }

    public final Scheduler scheduler() {
        return scheduler;
    }

    /** For any thread. */
    public final int id() {
        return id;
    }

    /** The id of its P, or -1. For any thread. */
    public final int processorId() {
        Processor held = processor;
        return held == null || Tenure.isDetached(tenure.word) ? -1 : held.id;
    }

    /** For any thread. */
    public final @Nullable Task task() {
        return task;
    }

    public final @Nullable Object traceState() {
        return traceState;
    }

    public final void setTraceState(@Nullable Object state) {
        traceState = state;
    }
}
