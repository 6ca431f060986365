package dev.gmp.linux;

import org.jspecify.annotations.Nullable;

/** What is known of one descriptor number. It outlives the files that have that number. */
final class Descriptor {
    final Readiness readable = new Readiness();
    final Readiness writable = new Readiness();

    /**
     * The Java object that stands for the file which is registered under this number. The kernel drops a registration
     * when the file closes; comparing owners notices that however it was closed, with no hook on closing.
     */
    volatile @Nullable Object owner;

    /** Whether the last read emptied the stream, so that new data must bring an edge. Guarded by the JDK's read lock. */
    boolean drained;

    /** Whether a hang-up, an error or urgent data has been seen: a short read then proves nothing. */
    volatile boolean unusual;
}
