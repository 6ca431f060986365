package dev.gmp.agent.manage;

import dev.gmp.cli.wire.Activity;
import dev.gmp.cli.wire.Census.Group;
import dev.gmp.cli.wire.Census.Member;
import java.util.Arrays;
import java.util.HashMap;
import java.util.List;
import java.util.Map;

/** Counts threads by what they do and where. Its size follows the distinct stacks, not the threads. */
final class StackGroups {
    private record Key(Activity activity, boolean pinned, List<StackTraceElement> stack) {}

    private final Map<Key, Group> groups = new HashMap<>();

    /** Stacks share most of their frames. */
    private final Map<StackTraceElement, StackTraceElement> frames = new HashMap<>();

    private final int capacity;
    private final long leakAgeNanos;
    private long ungrouped;

    StackGroups(int capacity, long leakAgeNanos) {
        this.capacity = capacity;
        this.leakAgeNanos = leakAgeNanos;
    }

    void add(Thread thread, Activity activity, boolean pinned, StackTraceElement[] stack, long ageNanos) {
        Key key = new Key(activity, pinned, Arrays.asList(stack));
        Group group = groups.get(key);
        if (group == null) {
            if (groups.size() == capacity) {
                ungrouped++;
                return;
            }
            key = new Key(activity, pinned, shared(stack));
            group = new Group(activity, pinned, 0, 0, Member.of(thread), ageNanos, key.stack());
        }
        groups.put(
                key,
                new Group(
                        activity,
                        pinned,
                        group.count() + 1,
                        group.longWaiters() + (ageNanos >= leakAgeNanos ? 1 : 0),
                        ageNanos > group.oldestNanos() ? Member.of(thread) : group.oldest(),
                        Math.max(ageNanos, group.oldestNanos()),
                        group.stack()));
    }

    List<Group> groups() {
        return List.copyOf(groups.values());
    }

    /** Threads whose stacks were new when there was no more room. */
    long ungrouped() {
        return ungrouped;
    }

    private List<StackTraceElement> shared(StackTraceElement[] stack) {
        return Arrays.stream(stack)
                .map(frame -> frames.computeIfAbsent(frame, first -> first))
                .toList();
    }
}
