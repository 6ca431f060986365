package dev.gmp.scheduler;

import static org.assertj.core.api.Assertions.assertThat;

import java.util.List;
import java.util.concurrent.atomic.AtomicLong;
import org.junit.jupiter.api.AfterEach;
import org.junit.jupiter.api.Test;
import org.junit.jupiter.params.ParameterizedTest;
import org.junit.jupiter.params.provider.EnumSource;

/** Gs that keep the only P busy for ever, in short runs, starve no other G, wherever that one waits. */
class FairnessTest {
    private final Testbed bed = new Testbed();
    private volatile boolean stopped;

    enum Load {
        /** One G that is back in the ring after each run. */
        YIELDS,
        /** Each G starts the next, through runnext. */
        RELAY,
        /** Each G starts the next, and one that ends at once. */
        TREE
    }

    @AfterEach
    void stopLoad() {
        stopped = true;
    }

    @ParameterizedTest
    @EnumSource
    void inTheGlobalQueue(Load load) {
        bed.start(1);
        bed.begin(job -> keepBusy(job, load));
        bed.awaitEnd(bed.submit(new Job()));
    }

    @ParameterizedTest
    @EnumSource
    void onATimer(Load load) {
        bed.start(1);
        bed.awaitEnd(bed.submit(new Job(job -> {
            if (job.runs() == 1) {
                job.spawn(new Job(busy -> keepBusy(busy, load)));
                job.thenSleep(Clock.MILLISECOND);
            }
        })));
    }

    @ParameterizedTest
    @EnumSource
    void behindItsSibling(Load load) {
        bed.start(1);
        Job sibling = new Job();
        bed.begin(job -> {
            job.spawn(new Job(busy -> keepBusy(busy, load)));
            job.spawn(sibling);
        });
        bed.awaitEnd(sibling);
    }

    @ParameterizedTest
    @EnumSource
    void afterYielding(Load load) {
        bed.start(1);
        bed.awaitEnd(bed.submit(new Job(job -> {
            if (job.runs() == 1) {
                job.spawn(new Job(busy -> keepBusy(busy, load)));
                job.thenYield();
            }
        })));
    }

    /** The backlog is served from both ends, which helps only if the G is still the newest when it gets there. */
    @Test
    void behindMoreBlockersThanMayRun() {
        bed.queueCapacity = Settings.QUEUE_CAPACITY;
        bed.start(1);
        Gate start = new Gate();
        Gate end = new Gate();
        bed.begin(job -> {
            job.spawn(new Job(busy -> keepBusy(busy, Load.YIELDS)));
            start.pass();
        });
        List<Job> blockers = bed.submit(Job.many(1500, job -> job.blockWithNotice(end::pass)));
        AtomicLong ahead = new AtomicLong();
        Job last = bed.submit(new Job(job -> ahead.set(
                blockers.stream().filter(blocker -> blocker.runs() > 0).count())));
        start.open();
        bed.awaitEnd(last);
        end.open();
        assertThat(ahead).hasValueLessThan(450);
        bed.awaitEnd(blockers);
    }

    private void keepBusy(Job job, Load load) {
        if (stopped) {
            return;
        }
        if (load == Load.TREE) {
            job.spawn(new Job());
        }
        if (load == Load.YIELDS) {
            job.thenYield();
        } else {
            job.spawn(new Job(next -> keepBusy(next, load)));
        }
    }
}
