package dev.gmp;

import java.util.Map;
import java.util.function.IntConsumer;
import java.util.function.IntSupplier;
import java.util.function.LongSupplier;
import java.util.function.Supplier;

/**
 * The controls of Go's {@code runtime} package, for a JVM started with {@code -javaagent:gmp-agent.jar}.
 *
 * <p>Any thread may call these methods, from any class loader. Where the scheduler is not installed, what cannot be
 * honoured throws {@link IllegalStateException}; ask {@link #isActive()} first.
 */
public final class Gmp {
    private Gmp() {}

    /** {@return whether virtual threads run on the gmp scheduler} */
    public static boolean isActive() {
        return Agent.isInstalled();
    }

    /**
     * {@return the number of Ps, which is how many virtual threads are scheduled at once} Go: {@code GOMAXPROCS(0)}.
     *
     * @throws IllegalStateException without the agent
     */
    public static int procs() {
        return Agent.<IntSupplier>operation("procs").getAsInt();
    }

    /**
     * Changes the number of Ps. From then on it no longer follows the CPU limit. Go: {@code GOMAXPROCS(n)}.
     *
     * @param procs from 1 to the agent's {@code maxCarriers}
     * @throws IllegalArgumentException if {@code procs} is out of range; nothing changes
     * @throws IllegalStateException without the agent
     */
    public static void setProcs(int procs) {
        if (procs < 1) {
            throw new IllegalArgumentException("procs must be at least 1, not " + procs);
        }
        Agent.<IntConsumer>operation("setProcs").accept(procs);
    }

    /**
     * {@return the number of virtual threads that have started and not ended} Go: {@code NumGoroutine()}.
     *
     * @throws IllegalStateException without the agent
     */
    public static long virtualThreadCount() {
        return Agent.<LongSupplier>operation("virtualThreadCount").getAsLong();
    }

    /** Lets other runnable threads go first, with or without the agent. Go: {@code Gosched()}. */
    @SuppressWarnings("ThreadPriorityCheck") // on a virtual thread this is a real switch, not a hint
    public static void gosched() {
        Thread.yield();
    }

    /**
     * Ties the current thread to its OS thread, for native libraries that keep state there. Go: {@code LockOSThread()}.
     *
     * <p>Until the lock is closed, this virtual thread runs on that OS thread only and no other virtual thread does,
     * across sleeps, yields, locks and socket waits. Its P serves others while it blocks. Locks nest. If the thread ends
     * with a lock still open, the OS thread ends too, so that nobody inherits its state.
     *
     * <p>A platform thread already owns its OS thread: there the lock does nothing, and needs no agent.
     *
     * {@snippet :
     * try (OsThreadLock lock = Gmp.lockOsThread()) {
     *     library.makeContextCurrent();
     *     library.draw();
     * }
     * }
     *
     * @return the lock, which the same thread must close
     * @throws IllegalStateException on a virtual thread without the agent
     */
    public static OsThreadLock lockOsThread() {
        if (!Thread.currentThread().isVirtual()) {
            return new OsThreadLock(() -> {});
        }
        Runnable lock = Agent.operation("lockOsThread");
        // Made first, so that running out of memory cannot leave a lock that nobody can close.
        OsThreadLock handle = new OsThreadLock(Agent.operation("unlockOsThread"));
        lock.run();
        return handle;
    }

    /**
     * {@return the scheduler's metrics at this moment} Go: {@code runtime/metrics}.
     *
     * @throws IllegalStateException without the agent
     */
    public static Statistics statistics() {
        return Statistics.of(
                Agent.<Supplier<Map<String, Long>>>operation("statistics").get());
    }
}
