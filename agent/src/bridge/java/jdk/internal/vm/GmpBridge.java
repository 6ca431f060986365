package jdk.internal.vm;

import java.io.FileDescriptor;
import java.io.IOException;
import java.nio.ByteBuffer;
import java.util.Set;
import java.util.concurrent.Executor;
import java.util.concurrent.Future;
import java.util.concurrent.TimeUnit;
import java.util.function.BooleanSupplier;
import java.util.stream.Stream;
import jdk.internal.misc.Unsafe;
import jdk.internal.vm.annotation.ForceInline;
import jdk.internal.vm.annotation.Stable;

/**
 * All that the hooked JDK code can see of the agent. Each method is called by the hook that names it, and a {@code task}
 * is a virtual thread's {@code runContinuation}, which need not be the agent's.
 */
public abstract class GmpBridge {
    /** Set before the first hook is in place. Being stable, it lets the compiler inline through it. */
    @Stable
    public static GmpBridge runtime;

    /**
     * Threads whose waker ran out of stack, as a list of {@code {thread, rest}}. Joining it takes no call, and so is not
     * atomic: of two wakers that overflow in the same instant, one may fare as on stock.
     */
    public static volatile Object[] halfWoken;

    protected GmpBridge() {}

    public abstract Executor chooseScheduler(Executor chosen, Executor stock);

    public abstract Runnable chooseTask(Runnable stock, Thread thread, Executor scheduler);

    public abstract boolean isActive();

    public abstract Executor defaultScheduler();

    public abstract boolean owns(Runnable task);

    public abstract void mounting(Runnable task);

    public abstract void resumed(Runnable task);

    public abstract void unmounted(Runnable task, int state);

    public abstract void leaveCarrier(Thread thread);

    public abstract Thread.State stateOfCarrier(Thread carrier, Thread thread);

    public abstract void ended(Runnable task);

    public abstract Future<?> setTimer(Runnable task, Runnable action, long delay, TimeUnit unit);

    public abstract Future<?> setTimerOnUnmount(Runnable task, long nanos);

    public abstract long parkClock();

    public abstract void unblockerIdles();

    public abstract void sleeping();

    public abstract void yielding();

    public abstract void mayYield();

    public abstract boolean isOnCarrier();

    public abstract boolean isBareCarrier();

    public abstract long nextThreadId(long counterAddress);

    public abstract void pinnedParkBegins();

    public abstract boolean blockingCallBegins();

    public abstract void blockingEnds(boolean began);

    public abstract boolean track(Thread thread);

    public abstract boolean untrack(Thread thread);

    public abstract Stream<Thread> withTracked(Stream<Thread> others);

    public abstract long countTracked();

    public abstract Set<Thread> chooseThreadSet(Set<Thread> stock);

    public abstract void startThread(Thread thread);

    public abstract int startProcess(Object process, Object[] arguments) throws IOException;

    public abstract void platformMBeanServerReady(Object server);

    public abstract Object takeSnapshot(Thread thread) throws ReflectiveOperationException;

    public abstract boolean isPolling();

    public abstract boolean replacesJdkPollers();

    public abstract byte[] describePollers();

    public abstract void await(int fd, int event, long nanos, BooleanSupplier isOpen, Object owner) throws IOException;

    public abstract void awaitSelector(int fd, long nanos, Object owner) throws IOException;

    public abstract boolean stopWaiting(int fd, int event);

    public abstract void fileReplaced(FileDescriptor fd);

    public abstract void beforeRead(FileDescriptor fd, long nanos);

    public abstract void beforeChannelRead(FileDescriptor fd, ByteBuffer buffer, boolean blocking);

    public abstract int afterRead(int count, FileDescriptor fd, int wanted, boolean stream);

    public abstract int afterChannelRead(int count, FileDescriptor fd, ByteBuffer buffer, boolean stream);

    // These take the place of calls and stores whose operands are on the stack already.

    @ForceInline
    public static void putPlain(Object owner, Object value, long offset) {
        Unsafe.getUnsafe().putReference(owner, offset, value);
    }

    @ForceInline
    public static void releaseInt(Object owner, int value, long offset) {
        Unsafe.getUnsafe().putIntRelease(owner, offset, value);
    }

    @ForceInline
    public static void releaseBoolean(Object owner, boolean value, long offset) {
        Unsafe.getUnsafe().putBooleanRelease(owner, offset, value);
    }

    public static void poll(int fd, int event, long nanos, BooleanSupplier isOpen, Object owner) throws IOException {
        runtime.await(fd, event, nanos, isOpen, owner);
    }

    public static void pollSelector(int fd, long nanos, Object owner) throws IOException {
        runtime.awaitSelector(fd, nanos, owner);
    }

    public static int forkAndExec(
            Object process,
            int mode,
            byte[] helper,
            byte[] program,
            byte[] arguments,
            int argumentCount,
            byte[] environment,
            int environmentCount,
            byte[] directory,
            int[] fds,
            boolean redirectErrors)
            throws IOException {
        return runtime.startProcess(process, new Object[] {
            mode,
            helper,
            program,
            arguments,
            argumentCount,
            environment,
            environmentCount,
            directory,
            fds,
            redirectErrors
        });
    }
}
