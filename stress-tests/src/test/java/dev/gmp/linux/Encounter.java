package dev.gmp.linux;

import dev.gmp.stress.StartLine;
import java.io.IOException;
import java.io.UncheckedIOException;
import java.util.concurrent.atomic.AtomicInteger;
import java.util.function.BooleanSupplier;

/** A reader that really parks, and a waker that afterwards sees whether it has been left asleep. */
final class Encounter {
    static final Epoll EPOLL = unchecked(Epoll::new);
    static final Waits WAITS = new Waits(EPOLL);

    /** More than the samples that are alive at once. */
    private static final int PRETENDED = 1 << 16;

    private static final AtomicInteger SAMPLES = new AtomicInteger();

    final int fd;
    final Readiness readable;
    private final StartLine start = new StartLine();
    private volatile Thread reader;
    private volatile boolean returned;

    private interface Step<T> {
        T run() throws IOException;
    }

    /** On a number that the table takes for registered by this object, so that the kernel is never asked about it. */
    Encounter() {
        this(PRETENDED + Math.floorMod(SAMPLES.getAndIncrement(), PRETENDED));
        EPOLL.descriptors.find(fd).owner = this;
        readable.clear();
    }

    Encounter(int fd) {
        this.fd = fd;
        readable = unchecked(() -> EPOLL.descriptors.get(fd)).readable;
    }

    interface Wait {
        void run() throws IOException;
    }

    /** Waits again and again until {@code done}, which stands for the system call that the reader would try. */
    void read(BooleanSupplier done, Wait wait) {
        reader = Thread.currentThread();
        start.meet();
        try {
            while (!done.getAsBoolean()) {
                wait.run();
            }
        } catch (IOException e) {
            throw new UncheckedIOException(e);
        } finally {
            returned = true;
        }
    }

    /** After {@code waking}, the reader has no reason to park again. If it does, it is set free. */
    String wake(Runnable waking) {
        start.meet();
        waking.run();
        String outcome = "returns";
        while (!returned) {
            if (readable.hasWaiter() && reader != null && reader.getState() == Thread.State.WAITING && !returned) {
                outcome = "left asleep";
                readable.signal();
            }
            Thread.onSpinWait();
        }
        return outcome;
    }

    private static <T> T unchecked(Step<T> step) {
        try {
            return step.run();
        } catch (IOException e) {
            throw new UncheckedIOException(e);
        }
    }
}
