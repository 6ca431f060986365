package dev.gmp.scheduler;

import dev.gmp.stress.StartLine;
import java.util.function.Consumer;
import java.util.stream.IntStream;

/** The only M runs a G on the only P, and sysmon's patrol decides to retake it just as the G takes its last step. */
final class RetakeScene {
    /** The least of several counts, since a patrol distrusts what it sees when it is itself held up. */
    private static final int VISITS_TO_RETAKE =
            IntStream.generate(RetakeScene::countVisits).limit(10).min().orElseThrow();

    private final StartLine start = new StartLine();
    private final Rig rig = new Rig(1);
    private final Scheduler scheduler = rig.scheduler;
    private final Processor processor = scheduler.processors.all()[0];
    private final Patrol patrol = new Patrol(scheduler, processor);
    private final Machine machine = rig.addMachine();

    RetakeScene(Consumer<Machine> lastStep) {
        scheduler.idling.trySearch(machine);
        Token task = new Token(0, on -> {
            on.tuning.thread = new SleepingThread();
            for (int visit = 1; visit < VISITS_TO_RETAKE; visit++) {
                patrol.visit(Clock.now());
            }
            start.meet();
            lastStep.accept(on);
        });
        scheduler.submit(task, null, null);
    }

    private static int countVisits() {
        Rig rig = new Rig(1);
        Machine sleeper = rig.addMachineWithProcessor();
        sleeper.tuning.thread = new SleepingThread();
        sleeper.tenure.beginRun();
        Patrol patrol = new Patrol(rig.scheduler, sleeper.processor);
        int visits = 0;
        while (!rig.scheduler.detachments.any()) {
            Rig.require(++visits < 100, "a patrol soon retakes the P of an M that is asleep");
            patrol.visit(Clock.now());
        }
        return visits;
    }

    void runMachine() {
        Rig.staysAwake(machine);
    }

    void runSysmon() {
        if (start.meet()) {
            patrol.visit(Clock.now());
        }
    }

    /** What became of the P, if it has one owner and the M is no longer counted as being without it. */
    String audit() {
        int owners = (machine.processor == processor ? 1 : 0) + (scheduler.processors.anyIdle() ? 1 : 0);
        if (owners != 1 || scheduler.processors.heldCount() != (machine.processor == null ? 0 : 1)) {
            return owners + " owners, " + scheduler.processors.heldCount() + " counted as held";
        }
        if (scheduler.detachments.any() || scheduler.detachments.blocked.count() != 0) {
            return "still counted as detached";
        }
        Counters counters = scheduler.snapshot().counters();
        return "retaken " + counters.get(Counter.RETAKES) + ", handed off " + counters.get(Counter.HAND_OFFS);
    }

    /** Gs that are still queued, if an M has been called for them. */
    long queuedAndAttended() {
        long queued = scheduler.snapshot().queued();
        return queued == 0 || rig.whoSearches(machine).equals("nobody") ? 0 : queued;
    }
}
