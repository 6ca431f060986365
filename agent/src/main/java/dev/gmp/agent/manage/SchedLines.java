package dev.gmp.agent.manage;

import static java.util.stream.Collectors.joining;

import dev.gmp.scheduler.Snapshot;
import dev.gmp.scheduler.Snapshot.MachineState;
import dev.gmp.scheduler.Snapshot.MachineView;
import dev.gmp.scheduler.Snapshot.ProcessorView;
import java.util.HashMap;
import java.util.Map;
import java.util.function.Consumer;
import org.jspecify.annotations.Nullable;

/** Go's schedtrace and scheddetail lines, with its status numbers, less the fields that mean nothing on a JVM. */
final class SchedLines {
    private SchedLines() {}

    static String summary(Snapshot now) {
        return totals(now)
                + now.processors().stream()
                        .map(processor -> Integer.toString(processor.queued()))
                        .collect(joining(" ", " [", "]"));
    }

    static void detail(Snapshot now, Consumer<String> lines) {
        lines.accept(totals(now));
        now.processors().forEach(processor -> lines.accept(line(processor)));
        Map<Long, MachineView> carriers = new HashMap<>();
        for (MachineView machine : now.machines()) {
            lines.accept(line(machine));
            carriers.put(machine.task(), machine);
        }
        AllThreads.forEach(thread -> {
            if (thread.isVirtual()) {
                lines.accept(line(thread, carriers.get(thread.threadId())));
            }
        });
    }

    private static String totals(Snapshot now) {
        return "SCHED " + now.uptimeNanos() / 1_000_000 + "ms:"
                + " gomaxprocs=" + now.processors().size()
                + " idleprocs=" + now.idleProcessors()
                + " threads=" + now.machines().size()
                + " spinningthreads=" + now.machinesIn(MachineState.SPINNING)
                + " idlethreads=" + now.machinesIn(MachineState.IDLE)
                + " runqueue=" + now.globalQueue();
    }

    private static String line(ProcessorView processor) {
        return "  P" + processor.id() + ":"
                + " status=" + (processor.machine() < 0 ? 0 : 1)
                + " schedtick=" + processor.ticks()
                + " m=" + idOrNil(processor.machine() >= 0, processor.machine())
                + " runqsize=" + processor.queued()
                + " timerslen=" + processor.timers();
    }

    private static String line(MachineView machine) {
        return "  M" + machine.id() + ":"
                + " p=" + idOrNil(machine.processor() >= 0, machine.processor())
                + " curg=" + idOrNil(machine.task() != 0, machine.task())
                + " spinning=" + (machine.state() == MachineState.SPINNING)
                + " blocked=" + (machine.state() == MachineState.IDLE)
                + " lockedg=" + idOrNil(machine.locked(), machine.task())
                + " nice=" + machine.nice();
    }

    private static String line(Thread thread, @Nullable MachineView carrier) {
        int id = carrier == null ? -1 : carrier.id();
        return "  G" + thread.threadId() + ":"
                + " status=" + status(thread, carrier)
                + " m=" + idOrNil(carrier != null, id)
                + " lockedm=" + idOrNil(carrier != null && carrier.locked(), id);
    }

    private static String status(Thread thread, @Nullable MachineView carrier) {
        return switch (thread.getState()) {
            case NEW -> "0()";
            case RUNNABLE -> carrier == null ? "1()" : carrier.state() == MachineState.BLOCKED ? "3()" : "2()";
            case BLOCKED -> "4(monitor)";
            case WAITING -> "4(wait)";
            case TIMED_WAITING -> "4(timed wait)";
            case TERMINATED -> "6()";
        };
    }

    private static String idOrNil(boolean present, long id) {
        return present ? Long.toString(id) : "nil";
    }
}
