package dev.gmp.scheduler;

import java.util.concurrent.atomic.AtomicIntegerFieldUpdater;
import java.util.concurrent.locks.LockSupport;
import org.jspecify.annotations.Nullable;

/**
 * Puts Ms to sleep and wakes them.
 *
 * <p><b>The waking protocol.</b> Waking an M for every G costs more than most Gs do, and never waking one wastes the
 * idle Ps. So there is one <i>search token</i>. Whoever shares a G queues it and then, if a P is idle and the token is
 * free, takes the token and passes it to a sleeping M. The holder answers for all Gs queued meanwhile: it gives the
 * token up and <i>then</i> looks at the queues again, passing it on if Gs are left. An M that goes to sleep does the
 * same: it joins the parked set, releases its P, and then looks again. Each side writes before it reads, so one of the
 * two sees the other.
 *
 * <p>A woken M finds its own P. Handing it one, as Go does, would tie the P to a thread that may fail to start, or to a
 * waker that the kernel has descheduled. For the same reason there is no lock: a waker may be a demoted hog.
 *
 * <p>Gs in a held P's queue need none of this to run, only to run in parallel, so queueing them takes no fence; sysmon
 * makes up for a wake-up that is missed or skipped there.
 *
 * <p><b>The watch.</b> One idle M sleeps in the poller, until the earliest timer. The watch stays vacant while a busy M
 * looks for events often, since the kernel would wake the watcher for each socket that this M is about to serve anyway.
 * The last M to go idle always watches, and sysmon fills the watch when the busy Ms stop looking.
 */
final class Idling extends Padded {
    // Updaters, which unlike handles need no linking at first use: these steps cannot be rehearsed.
    private static final AtomicIntegerFieldUpdater<Idling> TOKEN =
            AtomicIntegerFieldUpdater.newUpdater(Idling.class, "token");
    private static final AtomicIntegerFieldUpdater<Idling> WATCH =
            AtomicIntegerFieldUpdater.newUpdater(Idling.class, "watch");
    private static final int VACANT = 0;
    private static final int WATCHING = 1;

    /** Interrupted, and given the search token. */
    private static final int ROUSED = 2;

    /** A few short runs. */
    private static final long ATTENTIVE = 40 * Clock.MICROSECOND;

    /** Longer than a busy M takes between two looks for events. */
    static final long UNWATCHED = 200 * Clock.MICROSECOND;

    private final Scheduler scheduler;
    private final Processors processors;
    private final IdSet parked = new IdSet(Settings.MOST);

    /** Whether to keep the watch filled: worth it only if sockets have been waiting for busy Ms. */
    private final Eagerness watching = new Eagerness(64);

    /** 1 while the search token is taken. */
    private volatile int token;

    private volatile int watch;

    /** When the watcher will wake by itself. Written by the watcher. */
    private volatile long watchEnds = Clock.NEVER;

    Idling(Scheduler scheduler, Processors processors) {
        this.scheduler = scheduler;
        this.processors = processors;
    }

    /** Sees to it that an M will search, if there is a P for it. {@code waker} is the calling M, if any. */
    void wake(@Nullable Machine waker) {
        if (wouldRouse()) {
            rouse(waker);
        }
    }

    boolean wouldRouse() {
        return token == 0 && processors.anyIdle();
    }

    private void rouse(@Nullable Machine waker) {
        Stack.reserve();
        if (!takeToken()) {
            return;
        }
        scheduler.count(waker, Counter.WAKE_UPS);
        if (!passTokenToSleeper()) {
            scheduler.starter.requestMachine();
        }
    }

    /** False if no M sleeps; the caller then still has the token. */
    boolean passTokenToSleeper() {
        int id = parked.takeBelow(scheduler.machines.slots());
        if (id >= 0) {
            Machine sleeper = scheduler.machines.get(id);
            sleeper.roused = true;
            LockSupport.unpark(sleeper);
        } else if (WATCH.compareAndSet(this, WATCHING, ROUSED)) {
            scheduler.poller.interrupt();
        } else {
            return false;
        }
        return true;
    }

    /** For a holder that is no M. It must look at the queues afterwards. */
    void dropToken() {
        token = 0;
    }

    boolean trySearch(Machine machine) {
        return machine.searching || (machine.searching = token == 0 && takeToken());
    }

    /** The holder of the token has a G to run. */
    void foundWork(Machine machine) {
        dropToken(machine);
        if (processors.anyIdle() && (scheduler.hasSharedWork() || needsCover())) {
            wake(machine);
        }
    }

    /** An M without the token has found a G, and maybe more. */
    void leavesSearch(Machine machine, Processor processor) {
        if (processor.queue.size() > 0 || (processors.anyIdle() && needsCover())) {
            wake(machine);
        }
    }

    private boolean needsCover() {
        return watch == VACANT && watching.spend();
    }

    /** Sockets were ready, and nobody had polled for a while. */
    void socketsWaited() {
        if (watch == VACANT && processors.anyIdle()) {
            watching.waitingWasCostly();
        }
    }

    boolean isWatched() {
        return watch != VACANT;
    }

    /** For whoever has released a P, or set a timer, and will not look after either. */
    void wakeIfNeeded(@Nullable Machine waker) {
        if (scheduler.hasSharedWork() || isWatchNeeded()) {
            wake(waker);
        } else {
            shortenWatch();
        }
    }

    /** For sysmon, which knows that a busy M looks around every so often, and not that it has just done so. */
    void wakeIfOverdue(long now) {
        if (scheduler.hasSharedWork() || (watch == VACANT && !processors.anyLookedSince(now - UNWATCHED, null))) {
            wake(null);
        } else {
            shortenWatch();
        }
    }

    /** The M is about to end. */
    void leave(Machine machine) {
        giveUp(machine);
        wakeIfNeeded(machine);
    }

    /** Gives up the M's P, if any, and sleeps until it has one and a reason to use it. False if the M should end. */
    boolean awaitProcessor(Machine machine) {
        long since = Clock.now();
        boolean justStarted = machine.searching && machine.processor == null;
        if (!justStarted || !scheduler.acquire(machine)) {
            do {
                if (!rest(machine)) {
                    return false;
                }
            } while (!scheduler.acquire(machine));
        }
        long now = Clock.now();
        machine.dispatcher.search().rested(now - since, now);
        return true;
    }

    private boolean rest(Machine machine) {
        while (true) {
            parked.add(machine.id());
            giveUp(machine);
            boolean work = processors.anyIdle() && scheduler.hasSharedWork();
            if (!work && !isWatchNeeded()) {
                shortenWatch();
                return park(machine, scheduler.settings.retireNanos());
            }
            if (!parked.remove(machine.id())) {
                return park(machine, Clock.NEVER);
            }
            if (work || watch(machine)) {
                // With the token it looks at every P, and finds what it saw.
                trySearch(machine);
                return true;
            }
        }
    }

    private void giveUp(Machine machine) {
        Processor processor = machine.processor;
        if (processor != null) {
            machine.processor = null;
            scheduler.release(processor, machine);
        }
        if (machine.searching) {
            dropToken(machine);
        }
    }

    private void dropToken(Machine machine) {
        machine.searching = false;
        token = 0;
    }

    private boolean isWatchNeeded() {
        return watch == VACANT && processors.anyIdle() && !leavesEventsToOthers(Clock.now(), null);
    }

    /** Whether a busy M has looked for events so recently that it will soon look again, with warmer caches. */
    boolean leavesEventsToOthers(long now, @Nullable Processor own) {
        return !watching.isEager() && processors.anyLookedSince(now - ATTENTIVE, own);
    }

    boolean takeToken() {
        return TOKEN.compareAndSet(this, 0, 1);
    }

    private void shortenWatch() {
        if (watch == WATCHING && scheduler.timers.earliest() < watchEnds) {
            scheduler.poller.interrupt();
        }
    }

    /** False if another M watches. */
    private boolean watch(Machine machine) {
        if (!WATCH.compareAndSet(this, VACANT, WATCHING)) {
            return false;
        }
        watching.spend();
        long ends = scheduler.timers.earliest();
        watchEnds = ends;
        long left = ends - Clock.now();
        if (left > 0) {
            traceSleep(machine, true);
            scheduler.poller.await(left);
            traceWaking(machine);
        }
        watchEnds = Clock.NEVER;
        machine.searching = WATCH.getAndSet(this, VACANT) == ROUSED;
        return true;
    }

    /** Waits to be passed the token. False if the time runs out first. */
    private boolean park(Machine machine, long nanos) {
        traceSleep(machine, false);
        long end = Clock.after(Clock.now(), nanos);
        while (!machine.roused) {
            long left = end - Clock.now();
            if (left > 0) {
                Parking.park(left);
            } else if (parked.remove(machine.id())) {
                traceWaking(machine);
                return false;
            } else {
                end = Clock.NEVER;
            }
        }
        machine.roused = false;
        machine.searching = true;
        traceWaking(machine);
        return true;
    }

    private void traceSleep(Machine machine, boolean watches) {
        Tracer tracer = scheduler.tracer;
        if (tracer != null) {
            tracer.machineParks(machine, watches);
        }
    }

    private void traceWaking(Machine machine) {
        Tracer tracer = scheduler.tracer;
        if (tracer != null) {
            tracer.machineUnparked(machine);
        }
    }
}
