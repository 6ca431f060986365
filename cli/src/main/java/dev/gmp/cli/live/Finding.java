package dev.gmp.cli.live;

import dev.gmp.cli.wire.Activity;
import dev.gmp.cli.wire.Census.Group;
import java.util.Comparator;
import java.util.List;

/** Why a group deserves a look, worst first. */
enum Finding {
    HOG("HOG: "),
    PINNED("HOLDS A CARRIER: "),
    LEAK_SUSPECT("LEAK SUSPECT: "),
    NONE("");

    private final String label;

    Finding(String label) {
        this.label = label;
    }

    static Finding of(Group group) {
        if (group.activity() == Activity.HOG) {
            return HOG;
        }
        if (group.isLeakSuspect()) {
            return LEAK_SUSPECT;
        }
        return group.pinned() ? PINNED : NONE;
    }

    /** By finding, then the larger group first. */
    static List<Group> ranked(List<Group> groups) {
        return groups.stream()
                .sorted(Comparator.comparing(Finding::of)
                        .thenComparing(Group::count, Comparator.reverseOrder())
                        .thenComparing(Group::oldestNanos, Comparator.reverseOrder()))
                .toList();
    }

    String label() {
        return label;
    }
}
