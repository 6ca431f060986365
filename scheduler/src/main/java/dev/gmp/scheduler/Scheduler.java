package dev.gmp.scheduler;

import org.jspecify.annotations.Nullable;

/** Runs {@link Task}s on {@link Machine}s. It lives as long as the process. */
public final class Scheduler extends Padded {
    /** One run-queue wait in this many is timed. */
    static final int RUNS_PER_SAMPLE = 16;

    final Settings settings;
    final Host host;
    final Poller poller;
    final Kernel kernel;
    final Stranded stranded = new Stranded();
    final SharedQueues shared = new SharedQueues(stranded);
    final Processors processors;
    final Timers timers;
    final Machines machines;
    final Idling idling;
    final Backlog backlog;
    final Detachments detachments;
    final Crowding crowding;
    final Starter starter;
    final Errands errands;
    final Sysmon sysmon;
    final long startedAt = Clock.now();

    /** For the threads that are not Ms, spread by thread id. */
    final Counters[] outsiders = new Counters[16];

    volatile @Nullable Tracer tracer;
    volatile @Nullable Incidents incidents;

    public Scheduler(Settings settings, Host host, Poller poller, Kernel kernel, Alarm alarm) {
        this.settings = settings;
        this.host = host;
        this.poller = poller;
        this.kernel = kernel;
        for (int i = 0; i < outsiders.length; i++) {
            outsiders[i] = new Counters();
        }

        processors = new Processors(settings.queueCapacity(), stranded);
        if (settings.followCpuLimit()) {
            processors.follow(settings.procs());
        } else {
            processors.resize(settings.procs());
        }
        timers = new Timers(processors);
        machines = new Machines(this);
        idling = new Idling(this, processors);
        backlog = new Backlog(this);
        detachments = new Detachments(this, processors);
        crowding = new Crowding(this);
        starter = new Starter(this);
        errands = new Errands(machines.group);
        sysmon = new Sysmon(this, alarm);
    }

    /** Starts its own threads and one M, which takes the watch. All get the given context class loader. */
    public void start(ClassLoader contextLoader) {
        errands.send(new Rehearsal());
        for (Thread thread : new Thread[] {starter, errands, sysmon}) {
            thread.setContextClassLoader(contextLoader);
            thread.start();
        }
        idling.wake(null);
    }

    /**
     * Makes a G runnable. It neither blocks nor, once entered, fails.
     *
     * @param on the M of the calling thread, if it is one
     * @param cause what woke the G, unless the M knows better; null for a new G
     */
    public void submit(Task task, @Nullable Machine on, Tracer.@Nullable Wake cause) {
        try {
            if (cause == null) {
                count(on, Counter.TASKS_CREATED);
            }
            Tracer listener = tracer;
            if (listener != null) {
                trace(listener, task, on, cause);
            }
            if (on != null && on.task == task) {
                on.resubmitted = true;
            } else if (on == null || !submitLocally(task, on)) {
                submitShared(task, on);
            }
        } catch (VirtualMachineError e) {
            // The JDK already counts the G as runnable and will not submit it again. This is Stranded.add, with no
            // call.
            synchronized (stranded) {
                if (task.nextStranded == null) {
                    task.nextStranded = stranded.first == null ? task : stranded.first;
                    stranded.first = task;
                }
            }
            try {
                Stack.reserve();
                sysmon.attend();
            } catch (VirtualMachineError again) {
                // Sysmon ticks while any P is held, and looks every few seconds otherwise.
            }
        }
    }

    private boolean submitLocally(Task task, Machine on) {
        Tenure tenure = on.tenure;
        Processor processor = on.processor;
        if (processor == null || !tenure.tryBeginScheduling()) {
            return false;
        }
        boolean share;
        try {
            share = on.dispatcher.place(task, processor);
            tenure.resumeRun();
        } catch (VirtualMachineError e) {
            tenure.word = tenure.run | Tenure.RUNNING;
            throw e;
        }
        if (share) {
            idling.wake(on);
        }
        on.dispatcher.afterPlacing();
        return true;
    }

    private void submitShared(Task task, @Nullable Machine on) {
        // Thread ids are the one thing that outsiders can count by without sharing anything.
        task.sampled = (task.id() + (task.since >>> 10)) % RUNS_PER_SAMPLE == 0;
        task.since = task.sampled ? Clock.now() : sysmon.roughNow();
        // A snapshot adds in the outsiders' new Gs, which saves them an atomic instruction.
        if (on != null || task.started) {
            count(on, Counter.GLOBAL_QUEUE_OPERATIONS);
        }
        shared.add(task);
        idling.wake(on);
    }

    private static void trace(Tracer listener, Task task, @Nullable Machine on, Tracer.@Nullable Wake cause) {
        Task running = on == null ? null : on.task;
        long by = on == null ? Thread.currentThread().threadId() : running == null ? 0 : running.id();
        if (cause == null) {
            listener.taskCreated(task, by, on);
        } else if (on != null && on.waking != Tracer.Wake.THREAD) {
            listener.taskWoken(task, on.waking, 0, on);
        } else {
            listener.taskWoken(task, cause, running == task || cause != Tracer.Wake.THREAD ? 0 : by, on);
        }
    }

    /** Runs {@code errand} on a thread that has the process's own priority and CPUs. It should not take long. */
    public void runOnCleanThread(Runnable errand) {
        errands.send(errand);
    }

    public int procs() {
        return processors.count();
    }

    /** From then on the number of Ps no longer follows the CPU limit. */
    public void setProcs(int procs) {
        if (procs < 1 || procs > settings.maxMachines()) {
            throw new IllegalArgumentException(
                    "procs must be from 1 to " + settings.maxMachines() + " (maxCarriers), not " + procs);
        }
        resized(processors.resize(procs), procs);
    }

    void followCpuLimit() {
        int limit = Math.clamp(host.cpuLimit(), 1, settings.maxMachines());
        int before = processors.follow(limit);
        if (before != 0) {
            resized(before, limit);
        }
    }

    private void resized(int before, int after) {
        if (before == after) {
            return;
        }
        Tracer listener = tracer;
        if (listener != null) {
            listener.processorsResized(before, after);
        }
        idling.wake(null);
        sysmon.attend();
    }

    /** For any thread. It allocates, and takes no lock. */
    public Snapshot snapshot() {
        return Snapshots.take(this);
    }

    public @Nullable Tracer tracer() {
        return tracer;
    }

    /** Null turns tracing off. */
    public void setTracer(@Nullable Tracer listener) {
        tracer = listener;
    }

    public void setIncidents(@Nullable Incidents listener) {
        incidents = listener;
        sysmon.attend();
    }

    /** Whether there is a G that any M with a P could take now. */
    boolean hasSharedWork() {
        return !shared.isEmpty() || processors.anyHasSpareWork() || backlog.hasAdmissible() || !stranded.isEmpty();
    }

    /** Whether a G that is not in the backlog is waiting for this P. */
    boolean hasWorkFor(Processor processor, long now) {
        return processor.queued() > 0 || !shared.isEmpty() || timers.earliest() <= now || poller.hasEvents();
    }

    /** Gives the M an idle P, if there is one. */
    boolean acquire(Machine machine) {
        Processor processor = processors.takeIdle();
        if (processor != null) {
            hold(processor, machine);
        }
        return processor != null;
    }

    void hold(Processor processor, Machine machine) {
        machine.processor = processor;
        long now = Clock.now();
        machine.dispatcher.acquired(processor, now);
        processor.machine = machine;
        processors.countHeld();
        // A recording names every hog, even one that delays nobody.
        machine.unsupervised = incidents == null && idling.isWatched() && processors.anyIdle();
        if (!machine.unsupervised) {
            sysmon.arm(now);
        }
        Tracer listener = tracer;
        if (listener != null) {
            listener.processorAcquired(processor.id, machine);
        }
    }

    void release(Processor processor, Machine machine) {
        Tracer listener = tracer;
        if (listener != null) {
            listener.processorReleased(processor.id, machine);
        }
        putIdle(processor);
    }

    void putIdle(Processor processor) {
        if (processors.putIdle(processor)) {
            sysmon.lastProcessorReleased();
        }
    }

    /** {@code on} is the M of the calling thread, if it is one. */
    void count(@Nullable Machine on, Counter counter) {
        if (on != null) {
            on.counters.add(counter, 1);
        } else {
            outsiders[(int) Thread.currentThread().threadId() & (outsiders.length - 1)].addAtomically(counter, 1);
        }
    }
}
