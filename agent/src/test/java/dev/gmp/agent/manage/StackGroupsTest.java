package dev.gmp.agent.manage;

import static org.assertj.core.api.Assertions.assertThat;
import static org.assertj.core.api.Assertions.tuple;

import dev.gmp.cli.wire.Activity;
import dev.gmp.cli.wire.Census.Group;
import org.junit.jupiter.api.Test;

class StackGroupsTest {
    private final StackGroups groups = new StackGroups(2, 100);

    @Test
    void aGroupKnowsItsOldestAndItsLongWaiters() {
        add("young", "pay", 99);
        add("oldest", "pay", 500);
        add("old", "pay", 100);
        add("other", "ship", 7);
        assertThat(groups.groups())
                .extracting(
                        Group::count,
                        Group::longWaiters,
                        Group::oldestNanos,
                        group -> group.oldest().name())
                .containsExactlyInAnyOrder(tuple(3L, 2L, 500L, "oldest"), tuple(1L, 0L, 7L, "other"));
    }

    @Test
    void whenFullOnlyNewStacksAreTurnedAway() {
        for (String method : new String[] {"pay", "ship", "pack", "pay"}) {
            add("", method, 0);
        }
        assertThat(groups.groups()).extracting(Group::count).containsExactlyInAnyOrder(2L, 1L);
        assertThat(groups.ungrouped()).isEqualTo(1);
    }

    private void add(String name, String method, long ageNanos) {
        StackTraceElement[] stack = {new StackTraceElement("shop.Cart", method, "Cart.java", 9)};
        groups.add(new Thread(name), Activity.WAITING, false, stack, ageNanos);
    }
}
