package dev.gmp.linux;

import com.sun.jna.Native;
import dev.gmp.scheduler.Poller;
import java.io.IOException;
import java.nio.ByteBuffer;

/**
 * The scheduler's side of the netpoller.
 *
 * <p>The watcher sleeps in {@code ppoll} on the epoll descriptor and an eventfd, and takes no events there. That gives a
 * timeout in nanoseconds on any kernel, and keeps the eventfd out of the way of the Ms that poll without blocking.
 */
public final class Epoll implements Poller {
    private static final int ADD = 1;
    private static final int MODIFY = 3;
    private static final int IN = 0x1;
    private static final int URGENT = 0x2;
    private static final int OUT = 0x4;
    private static final int ERROR = 0x8;
    private static final int HUNG_UP = 0x10;
    private static final int PEER_CLOSED = 0x2000;
    private static final int EDGE_TRIGGERED = 1 << 31;

    /** {@code struct epoll_event} is packed on x86-64 only. */
    private static final int DATA_OFFSET = Libc.X86 ? 4 : 8;

    private static final int EVENT_SIZE = DATA_OFFSET + 8;
    private static final int BATCH = 128;

    // The layout of the block: two pollfd for the watcher, one for anyone, a timespec, and two eventfd counters.
    private static final int WATCHED = 0;
    private static final int INTERRUPT_SEEN = 14;
    private static final int PEEKED = 16;
    private static final int TIMEOUT = 24;
    private static final int ONE = 40;
    private static final int DISCARDED = 48;

    final Descriptors descriptors = new Descriptors();
    private final Libc.Block block = new Libc.Block(56);
    private final int epoll;
    private final int interrupts;
    private volatile boolean inUse;

    public Epoll() throws IOException {
        epoll = Libc.check(Libc.epoll_create1(Libc.CLOEXEC), "epoll_create1");
        interrupts = Libc.check(Libc.eventfd(0, Libc.CLOEXEC | Libc.NONBLOCK), "eventfd");
        pollFor(WATCHED, epoll);
        pollFor(WATCHED + 8, interrupts);
        pollFor(PEEKED, epoll);
        block.bytes.putLong(ONE, 1);
    }

    private void pollFor(int offset, int fd) {
        block.bytes.putInt(offset, fd).putShort(offset + 4, (short) IN);
    }

    /** Registers the descriptor for good. If it is ready already, that counts as an edge. */
    void register(int fd) throws IOException {
        inUse = true;
        int[] event = new int[EVENT_SIZE / Integer.BYTES];
        event[0] = IN | OUT | URGENT | PEER_CLOSED | EDGE_TRIGGERED;
        event[DATA_OFFSET / Integer.BYTES] = fd;
        int result = Libc.epoll_ctl(epoll, ADD, fd, event);
        if (result < 0 && Native.getLastError() == Libc.EEXIST) {
            result = Libc.epoll_ctl(epoll, MODIFY, fd, event);
        }
        Libc.check(result, "epoll_ctl");
    }

    @Override
    public boolean inUse() {
        return inUse;
    }

    @Override
    public boolean hasEvents() {
        return inUse && Libc.poll(block.address + PEEKED, 1, 0) > 0;
    }

    @Override
    public void await(long nanos) {
        if (JvmExit.napped()) {
            return;
        }
        ByteBuffer bytes = block.bytes;
        bytes.putLong(TIMEOUT, nanos / Libc.NANOS_PER_SECOND).putLong(TIMEOUT + 8, nanos % Libc.NANOS_PER_SECOND);
        if (Libc.ppoll(block.address + WATCHED, 2, block.address + TIMEOUT, 0) > 0
                && bytes.getShort(INTERRUPT_SEEN) != 0) {
            Libc.read(interrupts, block.address + DISCARDED, Long.BYTES);
        }
    }

    @Override
    public void interrupt() {
        Libc.write(interrupts, block.address + ONE, Long.BYTES);
    }

    @Override
    public int waiters() {
        return descriptors.countWaiters();
    }

    @Override
    public Session openSession() {
        return new Events();
    }

    @Override
    public String toString() {
        return "gmp netpoller [epoll = " + epoll + ", waiting = " + waiters() + "]";
    }

    private final class Events implements Session {
        private final Libc.Block buffer = new Libc.Block(BATCH * EVENT_SIZE);
        private int count;

        @Override
        public int collect() {
            count = Math.max(0, Libc.epoll_wait(epoll, buffer.address, BATCH, 0));
            return count;
        }

        @Override
        public void deliver() {
            for (int offset = 0; offset < count * EVENT_SIZE; offset += EVENT_SIZE) {
                Descriptor descriptor = descriptors.find(buffer.bytes.getInt(offset + DATA_OFFSET));
                if (descriptor != null) {
                    signal(descriptor, buffer.bytes.getInt(offset));
                }
            }
        }

        private void signal(Descriptor descriptor, int events) {
            if ((events & (URGENT | ERROR | HUNG_UP | PEER_CLOSED)) != 0) {
                descriptor.unusual = true;
            }
            if ((events & ~OUT) != 0) {
                descriptor.readable.signal();
            }
            if ((events & (OUT | ERROR | HUNG_UP)) != 0) {
                descriptor.writable.signal();
            }
        }

        @Override
        public void close() {
            buffer.free();
        }
    }
}
