package dev.gmp.agent.runtime;

import dev.gmp.scheduler.Tracer;
import org.jspecify.annotations.Nullable;

/**
 * One M's shortcut past the JDK's unblocker thread, through which every monitor wake-up goes on JDK 25.
 *
 * <p>A thread that enters {@code Object.wait} has often just notified another. The JVM does not say which, so the M
 * looks at the waiter's last partner and then at those that waited here lately. If one is on the unblocker's list, the M
 * does what the unblocker could do at that very moment. The unblocker still does it too, later; the JDK takes that for a
 * spurious wake-up, as it must in its own races.
 */
final class MonitorWaiters {
    private static final int REMEMBERED = 16;

    private final @Nullable VirtualTask[] recent = new VirtualTask[REMEMBERED];
    private final Carrier carrier;
    private int next;

    MonitorWaiters(Carrier carrier) {
        this.carrier = carrier;
    }

    void resumeNotifiedBy(VirtualTask waiter) {
        if (resume(waiter.partner) || isResumed(waiter.partner)) {
            Unblocker.bypassed();
            return;
        }
        for (int age = 1; age <= REMEMBERED; age++) {
            VirtualTask candidate = recent[(next - age) & (REMEMBERED - 1)];
            if (candidate != null && candidate != waiter && resume(candidate)) {
                waiter.partner = candidate;
                candidate.partner = waiter;
                break;
            }
        }
        recent[next++ & (REMEMBERED - 1)] = waiter;
        Unblocker.needed();
    }

    /** The unblocker got there first. */
    private static boolean isResumed(@Nullable VirtualTask task) {
        Thread thread = task == null ? null : task.thread();
        return thread != null && Jdk.state(thread) == Jdk.UNBLOCKED;
    }

    private boolean resume(@Nullable VirtualTask task) {
        Thread thread = task == null ? null : task.thread();
        if (task == null || thread == null || !Jdk.awaitsUnblocker(thread)) {
            return false;
        }
        if (Jdk.unblock(thread)) {
            carrier.scheduler().submit(task, carrier, Tracer.Wake.MONITOR);
        }
        return true;
    }
}
