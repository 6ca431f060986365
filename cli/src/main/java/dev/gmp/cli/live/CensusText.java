package dev.gmp.cli.live;

import dev.gmp.cli.Terminal;
import dev.gmp.cli.Units;
import dev.gmp.cli.wire.Activity;
import dev.gmp.cli.wire.Census;
import dev.gmp.cli.wire.Census.Deadlock;
import dev.gmp.cli.wire.Census.Group;
import dev.gmp.cli.wire.Census.Waiter;
import java.io.PrintWriter;
import java.util.EnumMap;
import java.util.List;
import java.util.Map;

/** A census for people: deadlocks, then the groups, worst first. */
record CensusText(PrintWriter out, int limit, int depth) {
    void print(long pid, Census census) {
        List<Group> groups = Finding.ranked(census.groups());
        line("JVM " + pid + ": " + Units.count(census.virtualThreads(), "virtual thread") + " in "
                + Units.count(groups.size(), "group"));
        census.notes().forEach(note -> line("Note: " + note));

        List<Deadlock> deadlocks = census.deadlocks().stream().limit(limit).toList();
        deadlocks.forEach(this::print);
        if (census.deadlockCount() > deadlocks.size()) {
            line("");
            line("... and " + Units.count(census.deadlockCount() - deadlocks.size(), "more deadlock"));
        }
        printGroups(groups, census.leakAgeNanos());
    }

    /** Each finding has the limit to itself, so that many hogs cannot push a leak off the page. */
    private void printGroups(List<Group> groups, long leakAgeNanos) {
        Map<Finding, Integer> seen = new EnumMap<>(Finding.class);
        long hiddenGroups = 0;
        long hiddenThreads = 0;
        for (Group group : groups) {
            if (seen.merge(Finding.of(group), 1, Integer::sum) <= limit) {
                print(group, leakAgeNanos);
            } else {
                hiddenGroups++;
                hiddenThreads += group.count();
            }
        }
        if (hiddenGroups > 0) {
            line("");
            line("... and " + Units.count(hiddenThreads, "thread") + " in " + Units.count(hiddenGroups, "more group")
                    + "; --groups or --json shows them");
        }
    }

    private void print(Deadlock deadlock) {
        List<Waiter> cycle = deadlock.cycle();
        line("");
        line("DEADLOCK of " + Units.count(cycle.size(), "thread"));
        for (int i = 0; i < cycle.size(); i++) {
            Waiter waiter = cycle.get(i);
            Waiter holder = cycle.get((i + 1) % cycle.size());
            line("  " + (waiter.thread().virtual() ? "virtual" : "platform") + " thread " + Stacks.name(waiter.thread())
                    + " in " + Stacks.method(waiter.stack()));
            line("  waits for " + waiter.lock() + " held by " + Stacks.name(holder.thread()));
            print(waiter.stack());
        }
    }

    private void print(Group group, long leakAgeNanos) {
        line("");
        line(Finding.of(group).label() + Units.count(group.count(), "thread") + " "
                + group.activity().words() + " in " + Stacks.method(group.stack()));
        String detail = "  " + (group.count() > 1 ? "oldest: " : "") + Stacks.name(group.oldest());
        if (group.activity() != Activity.RUNNING) {
            detail += ", for " + Units.duration(group.oldestNanos());
        }
        if (group.isLeakSuspect()) {
            detail += "; " + Units.count(group.longWaiters()) + " have waited over " + Units.duration(leakAgeNanos);
        }
        line(detail);
        print(group.stack());
    }

    private void print(List<StackTraceElement> stack) {
        Stacks.excerpt(stack, depth).forEach(frame -> line("      " + frame));
    }

    private void line(String text) {
        out.println(Terminal.safe(text));
    }
}
