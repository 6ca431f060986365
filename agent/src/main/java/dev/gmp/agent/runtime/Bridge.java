package dev.gmp.agent.runtime;

import static java.nio.charset.StandardCharsets.UTF_8;
import static java.util.Objects.requireNonNull;

import dev.gmp.scheduler.Scheduler;
import dev.gmp.scheduler.Tracer;
import java.io.FileDescriptor;
import java.io.IOException;
import java.lang.reflect.Method;
import java.nio.ByteBuffer;
import java.util.Set;
import java.util.concurrent.Executor;
import java.util.concurrent.Future;
import java.util.concurrent.TimeUnit;
import java.util.concurrent.atomic.AtomicReference;
import java.util.function.BooleanSupplier;
import java.util.function.Consumer;
import java.util.stream.Stream;
import jdk.internal.vm.GmpBridge;
import org.jspecify.annotations.Nullable;

/**
 * Passes each hook's call on. Until {@link #activate} no thread has this scheduler and no carrier exists, so the JDK
 * behaves as it always did, if with fewer fences.
 */
final class Bridge extends GmpBridge {
    /** JDK 21 would then blame the application for a yield of ours that finds the thread pinned. */
    private static final boolean REPORTS_PINNING =
            !Jdk.MONITORS_UNMOUNT && System.getProperty("jdk.tracePinnedThreads") != null;

    final AtomicReference<@Nullable Consumer<Object>> mBeanServerListener = new AtomicReference<>();
    private final Method startThread = CleanStart.find(Thread.class, "start0");
    private final Tracking tracking = new Tracking();
    private @Nullable Sockets sockets;
    private volatile @Nullable Submitter submitter;
    private volatile boolean jdkPollersSkipped;
    private volatile @Nullable Method startProcess;
    private volatile @Nullable ThreadSnapshots snapshots;

    void activate(Scheduler scheduler, @Nullable Sockets netpoller) {
        sockets = netpoller;
        submitter = new Submitter(scheduler);
    }

    @Override
    public boolean isActive() {
        return submitter != null;
    }

    @Override
    @SuppressWarnings("ReferenceEquality") // only that very pool
    public Executor chooseScheduler(Executor chosen, Executor stock) {
        Submitter ours = submitter;
        return ours != null && (chosen == stock || chosen instanceof PoolView) ? ours : chosen;
    }

    @Override
    public Runnable chooseTask(Runnable stock, Thread thread, Executor scheduler) {
        return scheduler instanceof Submitter ? new VirtualTask(thread) : stock;
    }

    @Override
    public Executor defaultScheduler() {
        Submitter ours = requireNonNull(submitter);
        return new PoolView(ours.scheduler, ours);
    }

    @Override
    public boolean owns(Runnable task) {
        return task instanceof VirtualTask;
    }

    @Override
    public void mounting(Runnable task) {
        if (task instanceof VirtualTask ours) {
            carrier().taskStarting(ours);
        }
    }

    @Override
    public void resumed(Runnable task) {
        if (task instanceof VirtualTask ours) {
            Tracer tracer = carrier().scheduler().tracer();
            try {
                if (tracer != null) {
                    tracer.taskResumed(ours);
                }
            } catch (StackOverflowError e) {
                // Only the event is lost.
            }
        }
    }

    @Override
    public void unmounted(Runnable task, int state) {
        if (task instanceof VirtualTask ours) {
            ours.unmounted(carrier(), state);
        }
    }

    @Override
    public void leaveCarrier(Thread thread) {
        Interrupters.leaveCarrier(thread);
    }

    /**
     * The carrier takes no lock to leave the thread, so its state counts only if it is still there afterwards. Nor does
     * it count if the carrier has parked for gmp's own reasons: the JDK marks a thread as pinned before it parks one.
     */
    @Override
    public Thread.State stateOfCarrier(Thread carrier, Thread thread) {
        Thread.State state = carrier instanceof Carrier ? Jdk.stateIgnoringParks(carrier) : carrier.getState();
        return carrier.equals(Jdk.carrierOf(thread)) ? state : Thread.State.RUNNABLE;
    }

    @Override
    public void ended(Runnable task) {
        if (task instanceof VirtualTask ours) {
            ours.ended(carrier());
        }
    }

    @Override
    public Future<?> setTimer(Runnable task, Runnable action, long delay, TimeUnit unit) {
        VirtualTask ours = (VirtualTask) task;
        // A park's action only unparks. Dropping it lets the compiler drop its allocation.
        boolean parking = Jdk.state(requireNonNull(ours.thread())) == Jdk.TIMED_PARKING;
        Carrier carrier = carrier();
        carrier.setTimer(
                ours, parking ? carrier.parkedAt : System.nanoTime(), unit.toNanos(delay), parking ? null : action);
        return ours;
    }

    /** The thread is still mounted here, and if it stays pinned it needs no timer. */
    @Override
    public Future<?> setTimerOnUnmount(Runnable task, long nanos) {
        carrier().parkNanos = nanos;
        return (VirtualTask) task;
    }

    /** The JDK reads the clock as a timed park begins, so the timer need not. */
    @Override
    public long parkClock() {
        long now = System.nanoTime();
        Carrier carrier = Jdk.currentCarrier();
        if (carrier != null) {
            carrier.parkedAt = now;
        }
        return now;
    }

    @Override
    public void unblockerIdles() {
        Unblocker.napIfBypassed();
    }

    @Override
    public void sleeping() {
        Carrier carrier = Jdk.currentCarrier();
        if (carrier != null) {
            carrier.expectPark(Tracer.Stop.SLEEP);
        }
    }

    @Override
    public void yielding() {
        Carrier carrier = Jdk.currentCarrier();
        if (carrier != null && carrier.isLocked()) {
            carrier.yieldProcessor();
        }
    }

    @Override
    @SuppressWarnings("ThreadPriorityCheck") // this scheduler honours it
    public void mayYield() {
        Carrier carrier = Jdk.currentCarrier();
        if (carrier != null
                && !REPORTS_PINNING
                && carrier.takeYieldRequest()
                && Thread.currentThread().isVirtual()) {
            try {
                Thread.yield();
            } catch (OutOfMemoryError e) {
                // The caller counts on going on with a full heap, and sysmon can still take the P.
            }
        }
    }

    @Override
    public boolean isOnCarrier() {
        return Jdk.currentCarrier() != null;
    }

    /** No code of the application runs there. */
    @Override
    public boolean isBareCarrier() {
        return Thread.currentThread() instanceof Carrier;
    }

    @Override
    public long nextThreadId(long counterAddress) {
        return carrier().nextThreadId(counterAddress);
    }

    @Override
    public void pinnedParkBegins() {
        Carrier carrier = Jdk.currentCarrier();
        if (carrier != null) {
            carrier.expectPark(null);
            carrier.beginBlocking(true);
        }
    }

    @Override
    public boolean blockingCallBegins() {
        return carrier().beginBlocking(false);
    }

    @Override
    public void blockingEnds(boolean began) {
        Carrier carrier = Jdk.currentCarrier();
        if (began && carrier != null) {
            carrier.endBlocking();
        }
    }

    @Override
    public boolean track(Thread thread) {
        return tracking.add(thread);
    }

    @Override
    public boolean untrack(Thread thread) {
        return tracking.remove(thread);
    }

    @Override
    public Stream<Thread> withTracked(Stream<Thread> others) {
        return Stream.concat(others, tracking.threads());
    }

    @Override
    public long countTracked() {
        return tracking.threads().count();
    }

    @Override
    public Set<Thread> chooseThreadSet(Set<Thread> stock) {
        return new ExecutorThreads(stock);
    }

    @Override
    public void startThread(Thread thread) {
        CleanStart.invoke(startThread, thread);
    }

    @Override
    public int startProcess(Object process, Object[] arguments) {
        Method method = startProcess;
        if (method == null) {
            startProcess = method = CleanStart.find(process.getClass(), "forkAndExec");
        }
        return (Integer) requireNonNull(CleanStart.invoke(method, process, arguments));
    }

    @Override
    public void platformMBeanServerReady(Object server) {
        Consumer<Object> listener = mBeanServerListener.getAndSet(null);
        if (listener != null) {
            listener.accept(server);
        }
    }

    @Override
    public @Nullable Object takeSnapshot(Thread thread) throws ReflectiveOperationException {
        ThreadSnapshots taker = snapshots;
        if (taker == null) {
            snapshots = taker = new ThreadSnapshots();
        }
        return taker.take(thread);
    }

    @Override
    public boolean isPolling() {
        return isActive() && sockets != null;
    }

    @Override
    public boolean replacesJdkPollers() {
        jdkPollersSkipped = isPolling();
        return jdkPollersSkipped;
    }

    @Override
    public byte[] describePollers() {
        return (sockets + ", polled by the carriers\n").getBytes(UTF_8);
    }

    @Override
    public void await(int fd, int event, long nanos, BooleanSupplier isOpen, @Nullable Object owner)
            throws IOException {
        sockets().await(fd, event, nanos, isOpen, owner);
    }

    @Override
    public void awaitSelector(int fd, long nanos, @Nullable Object owner) throws IOException {
        sockets().awaitSelector(fd, nanos, owner);
    }

    /** An agent before this one may have left threads waiting in the JDK's pollers, which must then hear of it too. */
    @Override
    public boolean stopWaiting(int fd, int event) {
        if (isPolling()) {
            sockets().stopWaiting(fd, event);
        }
        return jdkPollersSkipped;
    }

    @Override
    public void fileReplaced(FileDescriptor fd) {
        sockets().fileReplaced(fd);
    }

    @Override
    public void beforeRead(FileDescriptor fd, long nanos) {
        sockets().beforeBlockingRead(fd, nanos);
    }

    @Override
    public void beforeChannelRead(FileDescriptor fd, ByteBuffer buffer, boolean blocking) {
        if (blocking && buffer.hasRemaining() && !buffer.isReadOnly()) {
            beforeRead(fd, 0);
        }
    }

    @Override
    public int afterRead(int count, FileDescriptor fd, int wanted, boolean stream) {
        if (stream && count > 0 && count < wanted) {
            sockets().afterShortRead(fd);
        }
        return count;
    }

    @Override
    public int afterChannelRead(int count, FileDescriptor fd, ByteBuffer buffer, boolean stream) {
        return afterRead(count, fd, count + buffer.remaining(), stream);
    }

    private Sockets sockets() {
        return requireNonNull(sockets);
    }

    /** For hooks that only run on a carrier. */
    private static Carrier carrier() {
        return (Carrier) Jdk.LANG.currentCarrierThread();
    }
}
