package dev.gmp.bench.workload;

import static dev.gmp.bench.workload.Load.forever;
import static dev.gmp.bench.workload.Load.times;

import java.io.IOException;
import java.lang.reflect.Method;
import java.nio.file.Files;
import java.nio.file.Path;

/** Workloads that hold their carrier while they wait. */
final class Blocking {
    private static final int FILE_BYTES = 16 * 1024;

    private Blocking() {}

    static void fileReads(int readers) throws IOException {
        Path file = Files.write(Files.createTempFile("gmp-bench", ".bin"), new byte[FILE_BYTES]);
        file.toFile().deleteOnExit();
        times(
                readers,
                () -> forever(4, () -> {
                    if (Files.readAllBytes(file).length != FILE_BYTES) {
                        throw new IOException("short read");
                    }
                }));
    }

    /** Pins as a native frame would, which {@code synchronized} no longer does on JDK 25. */
    @SuppressWarnings("ThreadPriorityCheck") // the yield lets the others have a turn where carriers are few
    static void pinnedSleeps(int sleepers) throws ReflectiveOperationException {
        Class<?> continuation = Class.forName("jdk.internal.vm.Continuation");
        Method pin = continuation.getMethod("pin");
        Method unpin = continuation.getMethod("unpin");
        times(
                sleepers,
                () -> forever(1, () -> {
                    pin.invoke(null);
                    Thread.sleep(1);
                    unpin.invoke(null);
                    Thread.yield();
                }));
    }
}
