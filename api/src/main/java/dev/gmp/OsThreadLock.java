package dev.gmp;

/** One level of {@link Gmp#lockOsThread()}. The thread is free to move again once it has closed every level. */
public final class OsThreadLock implements AutoCloseable {
    private final Thread owner = Thread.currentThread();
    private final Runnable unlock;

    /** Only the owner reads or writes it. */
    private boolean closed;

    OsThreadLock(Runnable unlock) {
        this.unlock = unlock;
    }

    /**
     * Gives up this level; closing it again does nothing. Go: {@code UnlockOSThread()}.
     *
     * @throws IllegalStateException if another thread took the lock, which then stays as it was
     */
    @Override
    public void close() {
        if (!owner.equals(Thread.currentThread())) {
            throw new IllegalStateException("An OS thread lock must be closed by the thread that took it, " + owner
                    + ", not by " + Thread.currentThread());
        }
        if (!closed) {
            unlock.run();
            closed = true;
        }
    }
}
