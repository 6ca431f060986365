package dev.gmp.agent.manage;

import dev.gmp.cli.wire.Census.Deadlock;
import dev.gmp.cli.wire.Census.Member;
import dev.gmp.cli.wire.Census.Waiter;
import dev.gmp.scheduler.Machine;
import java.time.Duration;
import java.util.ArrayList;
import java.util.HashSet;
import java.util.List;
import java.util.Set;
import java.util.function.Consumer;
import org.jspecify.annotations.Nullable;

/** Finds cycles of threads, virtual or platform, each of which waits for a lock that the next one holds. */
final class Deadlocks {
    /**
     * Waits are read one by one, so busy threads can look like a cycle. Its waits are then never all true at once, and
     * it passes a second look at most one time in four.
     */
    private static final int SECOND_LOOKS = 20;

    private static final Duration BETWEEN_LOOKS = Duration.ofMillis(5);

    private final Consumer<Consumer<Thread>> threads;
    private final Set<String> notes;

    /** Surveyed when the first blocked thread is met. */
    private @Nullable Monitors monitors;

    private Deadlocks(Consumer<Consumer<Thread>> threads, Set<String> notes) {
        this.threads = threads;
        this.notes = notes;
    }

    /** Adds to {@code notes} what it could not see. */
    static List<List<Wait>> find(List<String> notes) throws InterruptedException {
        Set<String> blindSpots = new HashSet<>();
        List<List<Wait>> cycles = new Deadlocks(AllThreads::forEach, blindSpots).cycles();
        for (int look = 0; look < SECOND_LOOKS && !cycles.isEmpty(); look++) {
            Thread.sleep(BETWEEN_LOOKS);
            List<Thread> suspects =
                    cycles.stream().flatMap(List::stream).map(Wait::waiter).toList();
            Deadlocks again = new Deadlocks(suspects::forEach, blindSpots);
            cycles.removeIf(cycle -> !cycle.stream().allMatch(wait -> wait.equals(again.waitOf(wait.waiter()))));
        }
        notes.addAll(blindSpots);
        return cycles;
    }

    static Deadlock describe(List<Wait> cycle) {
        return new Deadlock(cycle.stream()
                .map(wait -> new Waiter(
                        Member.of(wait.waiter()),
                        wait.lock(),
                        List.of(wait.waiter().getStackTrace())))
                .toList());
    }

    /** Every thread of a cycle holds a lock, so only holders are remembered, and never the crowd behind them. */
    private List<List<Wait>> cycles() {
        List<List<Wait>> cycles = new ArrayList<>();
        Set<Thread> followed = new HashSet<>();
        threads.accept(thread -> {
            Wait first = waitOf(thread);
            if (first != null) {
                List<Wait> cycle = cycleFrom(first.holder(), followed);
                if (!cycle.isEmpty()) {
                    cycles.add(cycle);
                }
            }
        });
        return cycles;
    }

    /** A thread waits for one lock at most, so there is one way to go. Empty unless it leads to a new cycle. */
    private List<Wait> cycleFrom(Thread start, Set<Thread> followed) {
        List<Wait> path = new ArrayList<>();
        Thread next = start;
        while (followed.add(next)) {
            Wait wait = waitOf(next);
            if (wait == null) {
                return List.of();
            }
            path.add(wait);
            next = wait.holder();
        }
        Thread metAgain = next;
        return path.stream().dropWhile(wait -> !wait.waiter().equals(metAgain)).toList();
    }

    private @Nullable Wait waitOf(Thread thread) {
        if (thread instanceof Machine) {
            return null;
        }
        return thread.getState() == Thread.State.BLOCKED ? monitors().waitOf(thread) : Wait.onConcurrentLock(thread);
    }

    private Monitors monitors() {
        if (monitors == null) {
            try {
                monitors = Monitors.survey(threads);
            } catch (UnsupportedOperationException | LinkageError e) {
                notes.add("deadlocks on monitors cannot be seen in this JVM: " + e);
                monitors = blocked -> null;
            }
        }
        return monitors;
    }
}
