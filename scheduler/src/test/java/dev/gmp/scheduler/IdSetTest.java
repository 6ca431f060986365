package dev.gmp.scheduler;

import static org.assertj.core.api.Assertions.assertThat;

import java.util.List;
import java.util.SplittableRandom;
import java.util.TreeSet;

class IdSetTest {
    @Seeded
    void behavesAsASortedSet(long seed) {
        SplittableRandom random = new SplittableRandom(seed);
        int capacity = List.of(1, 63, 64, 65, 200, Settings.MOST).get((int) (seed % 6));
        IdSet ids = new IdSet(capacity);
        TreeSet<Integer> model = new TreeSet<>();
        for (int step = 0; step < 3000; step++) {
            int id = random.nextInt(capacity);
            int limit = random.nextInt(capacity + 1);
            int lowest = model.isEmpty() || model.first() >= limit ? -1 : model.first();
            assertThat(ids.lowestBelow(limit)).isEqualTo(lowest);
            switch (random.nextInt(4)) {
                case 0 -> assertThat(ids.remove(id)).isEqualTo(model.remove(id));
                case 1 -> {
                    assertThat(ids.takeBelow(limit)).isEqualTo(lowest);
                    model.remove(lowest);
                }
                default -> {
                    ids.add(id);
                    model.add(id);
                }
            }
        }
    }
}
