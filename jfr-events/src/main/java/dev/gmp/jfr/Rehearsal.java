package dev.gmp.jfr;

import dev.gmp.scheduler.Tracer;
import java.util.List;
import java.util.concurrent.ConcurrentLinkedQueue;

/**
 * Loads and links what the Ms and sysmon will touch when they write events. Left to them, that would take the locks of
 * the class loader, which a G can hold.
 */
final class Rehearsal {
    private static final List<Class<?>> OURS = List.of(
            JfrTracer.class,
            TaskTrace.class,
            MachineTrace.class,
            BlockSampler.class,
            JfrIncidents.class,
            Episode.class);

    /** Even a loaded class is asked of our loader, once. The last few are in the code that JFR puts into events. */
    private static final List<String> THE_JDKS = List.of(
            "java.lang.Math",
            "java.lang.System",
            "java.lang.VirtualMachineError",
            "java.util.Queue",
            "java.util.concurrent.ConcurrentHashMap",
            "java.util.concurrent.locks.LockSupport",
            "jdk.jfr.internal.Bits",
            "jdk.jfr.internal.event.EventConfiguration",
            "jdk.jfr.internal.event.EventWriter",
            "jdk.jfr.internal.EventWriterKey",
            "jdk.jfr.internal.event.EventWriterFactory");

    /** The JDK spins a class for a method handle at its 128th call. */
    private static final int CALLS_TO_SETTLE = 300;

    private Rehearsal() {}

    /** Call it once events are enabled: JDK 21 defines one of its classes only then. */
    @SuppressWarnings("ModifiedButNotUsed") // adding to the queue is the point
    static void run() {
        OURS.forEach(type -> initialize(type.getName()));
        THE_JDKS.forEach(Rehearsal::initialize);
        for (int call = 0; call < CALLS_TO_SETTLE; call++) {
            CarrierWriter.reclaim();
        }
        // A switch over an enum has a table, and each use of a VarHandle is linked when it is first reached.
        ConcurrentLinkedQueue<String> queue = new ConcurrentLinkedQueue<>();
        queue.add(Words.of(Tracer.Stop.END));
        queue.add(Words.of(Tracer.Wake.TIMER));
    }

    private static void initialize(String name) {
        try {
            Class.forName(name);
        } catch (ClassNotFoundException e) {
            // JFR's internals differ between JDKs, and what is not there is not used.
        }
    }
}
