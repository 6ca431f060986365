package dev.gmp.agent.manage;

import dev.gmp.agent.vm.VmStructs;
import dev.gmp.scheduler.Machine;
import dev.gmp.scheduler.Task;
import java.io.IOException;
import java.io.RandomAccessFile;
import java.nio.ByteBuffer;
import java.nio.ByteOrder;
import java.util.HashMap;
import java.util.Map;
import java.util.NavigableMap;
import java.util.TreeMap;
import jdk.internal.misc.Unsafe;
import org.jspecify.annotations.Nullable;

/**
 * On JDK 21 a monitor belongs to an OS thread, and no API tells which one a carrier waits for. This reads HotSpot's own
 * fields instead. They may be freed at any moment, so it reads through {@code /proc/self/mem}, where a stale pointer is
 * an error and not a crash.
 */
final class Jdk21Monitors implements Monitors {
    private static final Unsafe UNSAFE = Unsafe.getUnsafe();
    private static final long JAVA_THREAD = UNSAFE.objectFieldOffset(Thread.class, "eetop");

    /** HotSpot names an owner by its JavaThread, or by the address of a lock record in its stack. */
    private record Range(long end, Thread thread) {}

    private final NavigableMap<Long, Range> owners = new TreeMap<>();
    private final Map<Thread, Long> ownerAwaited = new HashMap<>();

    Jdk21Monitors() {
        VmStructs structs = VmStructs.open();
        if (structs == null) {
            throw new UnsupportedOperationException("the native library did not load");
        }
        long pendingMonitor = structs.offsetOf("JavaThread", "_current_pending_monitor");
        long stackBase = structs.offsetOf("JavaThread", "_stack_base");
        long stackSize = structs.offsetOf("JavaThread", "_stack_size");
        long owner = structs.offsetOf("ObjectMonitor", "_owner");
        try (RandomAccessFile memory = new RandomAccessFile("/proc/self/mem", "r")) {
            for (Thread platform : AllThreads.platformThreads()) {
                Thread thread = runningOn(platform);
                long javaThread = UNSAFE.getLongVolatile(platform, JAVA_THREAD);
                long base = read(memory, javaThread, stackBase);
                if (base != 0) {
                    owners.put(javaThread, new Range(javaThread + 1, thread));
                    owners.put(base - read(memory, javaThread, stackSize), new Range(base, thread));
                    ownerAwaited.put(thread, read(memory, read(memory, javaThread, pendingMonitor), owner));
                }
            }
        } catch (IOException e) {
            throw new UnsupportedOperationException(e.getMessage(), e);
        }
    }

    @Override
    public @Nullable Wait waitOf(Thread blocked) {
        long address = ownerAwaited.getOrDefault(blocked, 0L);
        Map.Entry<Long, Range> owner = owners.floorEntry(address);
        // It is its own holder for a moment as it gets the monitor.
        if (owner == null
                || address >= owner.getValue().end()
                || blocked.equals(owner.getValue().thread())) {
            return null;
        }
        return new Wait(blocked, "a monitor", owner.getValue().thread());
    }

    /** A virtual thread that holds or awaits a monitor stays on its M. */
    private static Thread runningOn(Thread platform) {
        Task task = platform instanceof Machine machine ? machine.task() : null;
        Thread mounted = task == null ? null : task.thread();
        return mounted == null ? platform : mounted;
    }

    /** The word at an offset from a pointer; 0 if the pointer is null or stale. */
    private static long read(RandomAccessFile memory, long pointer, long offset) {
        if (pointer == 0) {
            return 0;
        }
        ByteBuffer word = ByteBuffer.allocate(Long.BYTES).order(ByteOrder.nativeOrder());
        try {
            memory.seek(pointer + offset);
            memory.readFully(word.array());
            return word.getLong();
        } catch (IOException unmapped) {
            return 0;
        }
    }
}
