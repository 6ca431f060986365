package dev.gmp.agent.runtime;

import dev.gmp.linux.Epoll;
import dev.gmp.linux.Waits;
import dev.gmp.scheduler.Tracer;
import java.io.FileDescriptor;
import java.io.IOException;
import java.util.function.BooleanSupplier;
import jdk.internal.access.JavaIOFileDescriptorAccess;
import jdk.internal.access.SharedSecrets;
import org.jspecify.annotations.Nullable;

/** The JDK's socket waits, in the netpoller's terms. */
final class Sockets implements BooleanSupplier {
    /** {@code Net.POLLOUT}, which is poll(2)'s. */
    private static final int POLLOUT = 4;

    private static final JavaIOFileDescriptorAccess FILES = SharedSecrets.getJavaIOFileDescriptorAccess();

    private final Epoll epoll;
    private final Waits waits;

    Sockets(Epoll epoll) {
        this.epoll = epoll;
        waits = new Waits(epoll);
    }

    void await(int fd, int event, long nanos, BooleanSupplier isOpen, @Nullable Object owner) throws IOException {
        setHint(Tracer.Stop.SOCKET);
        try {
            waits.await(fd, owner, event == POLLOUT, nanos, isOpen);
        } finally {
            setHint(null);
        }
    }

    void awaitSelector(int fd, long nanos, @Nullable Object owner) throws IOException {
        await(fd, 0, nanos, this, owner);
    }

    /** A selector is open for as long as a thread selects: closing it waits for that thread. */
    @Override
    public boolean getAsBoolean() {
        return true;
    }

    void stopWaiting(int fd, int event) {
        waits.wake(fd, event == POLLOUT);
    }

    void fileReplaced(FileDescriptor fd) {
        waits.forget(FILES.get(fd));
    }

    void beforeBlockingRead(FileDescriptor fd, long nanos) {
        if (Thread.currentThread().isVirtual()) {
            setHint(Tracer.Stop.SOCKET);
            waits.awaitIfDrained(FILES.get(fd), fd, nanos);
            setHint(null);
        }
    }

    void afterShortRead(FileDescriptor fd) {
        waits.drained(FILES.get(fd), fd);
    }

    @Override
    public String toString() {
        return epoll.toString();
    }

    private static void setHint(Tracer.@Nullable Stop reason) {
        Carrier carrier = Jdk.currentCarrier();
        if (carrier != null) {
            carrier.expectPark(reason);
        }
    }
}
