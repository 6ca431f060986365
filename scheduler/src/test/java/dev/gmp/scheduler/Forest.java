package dev.gmp.scheduler;

import java.util.ArrayList;
import java.util.List;
import java.util.Queue;
import java.util.SplittableRandom;
import java.util.concurrent.ConcurrentLinkedQueue;
import java.util.concurrent.atomic.AtomicBoolean;
import java.util.concurrent.locks.LockSupport;
import java.util.function.Consumer;

/** Random trees of Gs. Each G yields or sleeps a set number of times, and then starts its children and ends. */
final class Forest {
    private static final int ROOTS = 20;

    private final List<Job> jobs = new ArrayList<>();
    private final List<Plan> plans = new ArrayList<>();
    private final Queue<String> faults = new ConcurrentLinkedQueue<>();

    Forest(int size, SplittableRandom random) {
        for (int i = 0; i < size; i++) {
            Plan plan = new Plan(random.split());
            Job job = new Job(plan);
            if (i >= ROOTS) {
                // The first Gs get more children than a ring holds.
                plans.get(random.nextInt(random.nextBoolean() ? ROOTS : i))
                        .children
                        .add(job);
            }
            plans.add(plan);
            jobs.add(job);
        }
    }

    List<Job> jobs() {
        return jobs;
    }

    List<Job> roots() {
        return jobs.subList(0, ROOTS);
    }

    long plannedRuns() {
        return plans.stream().mapToLong(plan -> plan.runs).sum();
    }

    Queue<String> faults() {
        return faults;
    }

    private final class Plan implements Consumer<Job> {
        final List<Job> children = new ArrayList<>();
        final int runs;
        private final SplittableRandom random;
        private final AtomicBoolean running = new AtomicBoolean();

        /** Whether it holds its M in each run, with or without notice. */
        private final boolean troublesome;

        private long notBefore;

        Plan(SplittableRandom random) {
            this.random = random;
            runs = random.nextInt(1, 5);
            troublesome = random.nextInt(30) == 0;
        }

        @Override
        public void accept(Job job) {
            require(!running.getAndSet(true), job, "runs on two Ms at once");
            require(job.runs() <= runs, job, "runs after its end");
            require(Clock.now() >= notBefore, job, "wakes early");
            if (troublesome) {
                holdMachine(job);
            }
            if (job.runs() >= runs) {
                children.forEach(job::spawn);
            } else if (random.nextBoolean()) {
                job.thenYield();
            } else {
                long nanos = random.nextLong(500 * Clock.MICROSECOND);
                notBefore = Clock.now() + nanos;
                job.thenSleep(nanos);
            }
            running.set(false);
        }

        private void holdMachine(Job job) {
            long nanos = random.nextLong(4 * Clock.MILLISECOND);
            if (random.nextBoolean()) {
                LockSupport.parkNanos(nanos);
            } else {
                job.blockWithNotice(() -> LockSupport.parkNanos(nanos / 10));
            }
        }

        private void require(boolean condition, Job job, String fault) {
            if (!condition) {
                faults.add("G " + job.id() + " " + fault);
            }
        }
    }
}
