package dev.gmp.agent.runtime;

import static java.nio.charset.StandardCharsets.UTF_8;

import dev.gmp.scheduler.Host;
import dev.gmp.scheduler.Machine;
import dev.gmp.scheduler.Scheduler;
import dev.gmp.scheduler.Task;
import java.io.FileDescriptor;
import java.io.FileOutputStream;
import java.io.IOException;
import java.io.OutputStream;
import java.util.Arrays;
import java.util.LinkedHashMap;
import java.util.List;
import java.util.Map;

/** What the scheduler needs from the JVM around it. */
final class JvmHost implements Host {
    private static final int MOST_STACKS = 10;
    private static final int MOST_FRAMES = 30;

    /** Not {@code System.err}, whose lock one of the stalled threads may hold. */
    private final OutputStream standardError = new FileOutputStream(FileDescriptor.err);

    @Override
    public Machine newMachine(Scheduler scheduler, int id) {
        return new Carrier(scheduler, id);
    }

    @Override
    public void submitStragglers() {
        HalfWoken.finish();
    }

    @Override
    public int cpuLimit() {
        return Runtime.getRuntime().availableProcessors();
    }

    @Override
    public void stalled(List<Machine> holders, long runnable, boolean outOfThreads) {
        StringBuilder message = new StringBuilder("gmp: stalled: virtual threads are ready to run (" + runnable
                + " queued) and none has run for 5 s. "
                + (outOfThreads
                        ? "The OS refuses more threads."
                        : "Every processor is held; see the options maxCarriers and preempt.")
                + " These hold the carriers:\n");
        Map<List<StackTraceElement>, Integer> stacks = new LinkedHashMap<>();
        for (Machine holder : holders) {
            Task task = holder.task();
            Thread thread = task == null ? null : task.thread();
            if (thread != null) {
                List<StackTraceElement> stack = Arrays.asList(thread.getStackTrace());
                stacks.put(stack, stacks.getOrDefault(stack, 0) + 1);
            }
        }
        stacks.entrySet().stream()
                .sorted(Map.Entry.<List<StackTraceElement>, Integer>comparingByValue()
                        .reversed())
                .limit(MOST_STACKS)
                .forEach(group -> append(message, group.getKey(), group.getValue()));
        try {
            standardError.write(message.toString().getBytes(UTF_8));
        } catch (IOException e) {
            // There is nowhere else to say it.
        }
    }

    private static void append(StringBuilder message, List<StackTraceElement> stack, int count) {
        message.append("  ").append(count).append(count == 1 ? " thread\n" : " threads\n");
        for (StackTraceElement frame : stack.subList(0, Math.min(stack.size(), MOST_FRAMES))) {
            message.append("    at ")
                    .append(frame.toString().replaceAll("\\p{Cc}", "?"))
                    .append('\n');
        }
    }
}
