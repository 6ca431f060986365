package dev.gmp.scheduler;

import static org.assertj.core.api.Assertions.assertThat;

import java.util.SplittableRandom;
import java.util.stream.Stream;
import org.junit.jupiter.params.ParameterizedTest;
import org.junit.jupiter.params.provider.MethodSource;

/** A quota is a limit, but one that never keeps suspects out for good. */
class QuotaTest {
    private long now = Clock.SECOND;

    static Stream<Quota> quotas() {
        Processors processors = new Processors(4, new Stranded());
        processors.resize(2);
        return Stream.of(new Quota.Blocked(), new Quota.Hogs(processors));
    }

    @Seeded
    void withNobodyWaitingItIsACounterWithALimit(long seed) {
        SplittableRandom random = new SplittableRandom(seed);
        quotas().forEach(quota -> {
            fill(quota);
            int inside = quota.base();
            for (int step = 0; step < 2000; step++) {
                if (inside == 0 || random.nextBoolean()) {
                    quota.enter();
                    inside++;
                } else {
                    quota.leave();
                    inside--;
                }
                now += random.nextLong(Clock.SECOND);
                quota.review(now, false);
                assertThat(quota.count()).isEqualTo(inside);
                assertThat(quota.isFull()).isEqualTo(inside >= quota.base());
            }
        });
    }

    @Seeded
    void whileItKeepsSuspectsOutItOpensAfterItsPatienceAndNoSooner(long seed) {
        SplittableRandom random = new SplittableRandom(seed);
        quotas().forEach(quota -> {
            for (int round = 0; round < 10; round++) {
                fill(quota);
                // Gs that were not in the backlog enter without asking.
                for (int extra = random.nextInt(20); extra > 0; extra--) {
                    quota.enter();
                }
                long patience = quota.patience(quota.count() - quota.base());
                long shutAt = now;
                quota.review(now, true);
                while (now - shutAt < patience) {
                    assertThat(quota.isFull()).isTrue();
                    now += random.nextLong(1, patience);
                    quota.review(now, true);
                }
                assertThat(quota.isFull()).isFalse();
            }
        });
    }

    @ParameterizedTest
    @MethodSource("quotas")
    void itGrowsIfTheOnlyPlaceThatComesFreeGoesBackToItsHolder(Quota quota) {
        fill(quota);
        for (long end = now + Clock.SECOND; now < end; ) {
            quota.leave();
            quota.review(now += Clock.MILLISECOND, true);
            quota.enter();
            quota.review(now += Clock.MILLISECOND, true);
        }
        assertThat(quota.isFull()).isFalse();
    }

    @ParameterizedTest
    @MethodSource("quotas")
    void itDoesNotGrowWhileSuspectsGetIn(Quota quota) {
        fill(quota);
        for (int step = 0; step < 100; step++) {
            quota.leave();
            quota.suspectAdmitted();
            quota.enter();
            quota.review(now += Clock.SECOND, true);
            assertThat(quota.isFull()).isTrue();
        }
    }

    @ParameterizedTest
    @MethodSource("quotas")
    void itShrinksBackOnceTheCrowdHasGone(Quota quota) {
        for (int step = 0; step < 10; step++) {
            quota.review(now += Clock.SECOND, true);
            fill(quota);
        }
        assertThat(quota.count()).isGreaterThan(quota.base());
        while (quota.count() > 0) {
            quota.leave();
        }
        quota.review(now, false);
        fill(quota);
        assertThat(quota.count()).isEqualTo(quota.base());
    }

    private static void fill(Quota quota) {
        while (!quota.isFull()) {
            quota.enter();
        }
    }
}
