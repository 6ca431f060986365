package dev.gmp.linux;

import java.io.IOException;
import java.util.concurrent.locks.LockSupport;
import java.util.function.BooleanSupplier;
import org.jspecify.annotations.Nullable;

/** The waiting threads' side of the netpoller. At most one thread at a time waits in each direction of a descriptor. */
@SuppressWarnings("ReferenceEquality") // an owner is nothing but its identity
public final class Waits {
    private final Epoll epoll;

    public Waits(Epoll epoll) {
        this.epoll = epoll;
    }

    /**
     * Parks until the descriptor may be ready, after a system call has said that it is not. It may return early.
     *
     * @param owner stands for the open file, so that it is registered only once; null to register it again
     * @param nanos 0 for no limit
     * @param isOpen asked once {@link #wake} can reach this thread
     */
    public void await(int fd, @Nullable Object owner, boolean writing, long nanos, BooleanSupplier isOpen)
            throws IOException {
        Descriptor descriptor = epoll.descriptors.get(fd);
        Readiness readiness = writing ? descriptor.writable : descriptor.readable;
        if (owner == null || descriptor.owner != owner) {
            // Registering reports afresh whatever is still true.
            descriptor.unusual = false;
            descriptor.drained = false;
            readiness.clear();
            epoll.register(fd);
            descriptor.owner = owner;
        } else if (!writing) {
            descriptor.drained = false;
        }
        try {
            if (readiness.enlist(Thread.currentThread()) && isOpen.getAsBoolean()) {
                park(nanos);
            }
        } finally {
            readiness.clear();
        }
    }

    /** Ends a wait, now or about to begin, because the descriptor is being closed or shut down. */
    public void wake(int fd, boolean writing) {
        Descriptor descriptor = epoll.descriptors.find(fd);
        if (descriptor != null) {
            (writing ? descriptor.writable : descriptor.readable).signal();
        }
    }

    /** The owner now stands for another file under the same number. */
    public void forget(int fd) {
        Descriptor descriptor = epoll.descriptors.find(fd);
        if (descriptor != null) {
            descriptor.owner = null;
        }
    }

    /** A read of a TCP stream has returned less than it asked for, which by epoll(7) means that it is empty. */
    public void drained(int fd, Object owner) {
        Descriptor descriptor = epoll.descriptors.find(fd);
        if (descriptor != null && descriptor.owner == owner) {
            descriptor.drained = true;
        }
    }

    /**
     * Before a blocking read: if the stream was left empty and no edge has come, waits for one, which saves the read
     * that would say so. It may return early, and the read follows in any case.
     */
    public void awaitIfDrained(int fd, Object owner, long nanos) {
        Descriptor descriptor = epoll.descriptors.find(fd);
        if (descriptor == null || descriptor.owner != owner) {
            return;
        }
        boolean empty = descriptor.drained && !descriptor.unusual;
        descriptor.drained = false;
        try {
            if (empty && descriptor.readable.enlist(Thread.currentThread())) {
                park(nanos);
            }
        } finally {
            descriptor.readable.clear();
        }
    }

    private static void park(long nanos) {
        if (nanos > 0) {
            LockSupport.parkNanos(nanos);
        } else {
            LockSupport.park();
        }
    }
}
