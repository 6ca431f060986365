package dev.gmp.linux;

import com.sun.jna.Native;
import com.sun.jna.NativeLibrary;
import com.sun.jna.Platform;
import com.sun.jna.Pointer;
import java.io.IOException;
import java.nio.ByteBuffer;
import java.nio.ByteOrder;

/** The C library, by direct mapping. Pointers are {@code long}s: passing a JNA {@code Pointer} costs a JNI field read. */
final class Libc {
    static final boolean X86 = Platform.isIntel();
    static final int CLOEXEC = 0x80000;
    static final int NONBLOCK = 0x800;
    static final int EEXIST = 17;
    static final long NANOS_PER_SECOND = 1_000_000_000;

    static {
        if (!Platform.is64Bit() || !(X86 || Platform.isARM())) {
            throw new UnsatisfiedLinkError("no system call numbers for " + Platform.ARCH);
        }
        Native.register(Libc.class, NativeLibrary.getProcess());
    }

    private Libc() {}

    static native int epoll_create1(int flags);

    static native int epoll_ctl(int epoll, int operation, int fd, int[] event);

    static native int epoll_wait(int epoll, long events, int most, int millis);

    static native int eventfd(int initial, int flags);

    static native int timerfd_create(int clock, int flags);

    static native int timerfd_settime(int fd, int flags, long[] times, long old);

    static native int poll(long fds, long count, int millis);

    static native int ppoll(long fds, long count, long timeout, long signals);

    static native int open(byte[] path, int flags);

    static native long read(int fd, long buffer, long size);

    static native long write(int fd, long buffer, long size);

    static native int close(int fd);

    static native int clock_gettime(int clock, long[] time);

    static native int sched_getcpu();

    static native int sched_getaffinity(int tid, long size, long[] mask);

    static native int sched_setaffinity(int tid, long size, long[] mask);

    static native int getpriority(int which, int tid);

    static native int setpriority(int which, int tid, int nice);

    /** For the calls that older C libraries do not wrap. */
    static native long syscall(long number, long tid, int[] attributes, long third, long fourth);

    /** Returns {@code result}, unless it tells of a failure. */
    static int check(int result, String call) throws IOException {
        if (result < 0) {
            throw new IOException(call + " failed with errno " + Native.getLastError());
        }
        return result;
    }

    /** Memory outside the heap, and outside the application's limit on direct buffers. */
    static final class Block {
        final long address;
        final ByteBuffer bytes;

        Block(int size) {
            address = Native.malloc(size);
            if (address == 0) {
                throw new OutOfMemoryError("no native memory");
            }
            bytes = new Pointer(address).getByteBuffer(0, size).order(ByteOrder.nativeOrder());
        }

        void free() {
            Native.free(address);
        }
    }
}
