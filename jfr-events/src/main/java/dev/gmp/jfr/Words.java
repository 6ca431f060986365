package dev.gmp.jfr;

import dev.gmp.scheduler.Snapshot.MachineState;
import dev.gmp.scheduler.Tracer.Stop;
import dev.gmp.scheduler.Tracer.Wake;

/**
 * The values of text fields. They are spelled out because recordings keep them for good, whatever the enums are called
 * later. None is over 16 characters: JFR puts longer strings in a pool, under a lock that a G can hold.
 */
final class Words {
    static final String ACQUIRE = "acquire";
    static final String RELEASE = "release";
    static final String RETAKE = "retake";
    static final String SYSCALL = "syscall";
    static final String UNKNOWN = "unknown";

    private Words() {}

    static String of(Stop reason) {
        return switch (reason) {
            case YIELD -> "yield";
            case PREEMPT -> "preempt";
            case SLEEP -> "sleep";
            case SOCKET -> "socket";
            case LOCK -> "lock";
            case MONITOR -> "monitor";
            case PARK -> "park";
            case END -> "end";
        };
    }

    static String of(Wake cause) {
        return switch (cause) {
            case THREAD -> "thread";
            case TIMER -> "timer";
            case SOCKET -> "socket";
            case MONITOR -> "monitor";
        };
    }

    static String of(MachineState state) {
        return switch (state) {
            case RUNNING -> "running";
            case SPINNING -> "spinning";
            case IDLE -> "idle";
            case BLOCKED -> "blocked";
            case HOG -> "hog";
        };
    }
}
