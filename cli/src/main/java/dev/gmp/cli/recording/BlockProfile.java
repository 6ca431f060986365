package dev.gmp.cli.recording;

import java.util.Comparator;
import java.util.HashMap;
import java.util.List;
import java.util.Map;

/** Where threads were blocked, and for how long. */
final class BlockProfile {
    /** One stack and one reason. */
    record Site(String reason, Stack stack) {}

    /** Beyond this many stacks, new ones are told apart by their method alone, so that memory stays bounded. */
    private static final int MOST_STACKS = 10_000;

    private final Map<Site, Tally> sites = new HashMap<>();

    void add(String reason, Stack stack, long nanos, double weight) {
        Site site = new Site(reason, stack);
        if (sites.size() >= MOST_STACKS && !sites.containsKey(site)) {
            site = new Site(reason, new Stack(List.of(stack.method())));
        }
        sites.computeIfAbsent(site, unused -> new Tally()).add(nanos, weight);
    }

    List<Map.Entry<Site, Tally>> longestFirst() {
        return longestFirst(sites);
    }

    static <K> List<Map.Entry<K, Tally>> longestFirst(Map<K, Tally> tallies) {
        return tallies.entrySet().stream()
                .sorted(Comparator.comparingLong(entry -> -entry.getValue().nanos()))
                .toList();
    }
}
