package dev.gmp.jfr;

import dev.gmp.scheduler.Incidents;
import dev.gmp.scheduler.Machine;
import dev.gmp.scheduler.Task;
import java.util.Queue;
import java.util.concurrent.ConcurrentHashMap;
import java.util.concurrent.ConcurrentLinkedQueue;
import java.util.concurrent.locks.LockSupport;

/** Turns incidents into the summary events. A thread of its own takes the stacks, which can take 250 ms each. */
final class JfrIncidents implements Incidents {
    /** How often ongoing episodes are looked at. With none, the thread sleeps for good. */
    private static final long SWEEP_NANOS = 250_000_000;

    /** One long wait is recorded in this time, and those that are clearly longer than the last. */
    private static final long LONG_WAIT_PERIOD_NANOS = 20_000_000;

    /** The latest episode of each M. The Ms only read it, which takes no lock; no G may change it. */
    private final ConcurrentHashMap<Machine, Episode> latest = new ConcurrentHashMap<>();

    /** Episodes that are not yet written in full, oldest first. */
    private final Queue<Episode> unwritten = new ConcurrentLinkedQueue<>();

    private final Thread writer = new Thread(null, this::writeUntilClosed, "gmp-incidents", 0, false);
    private volatile boolean closed;

    // Raced for by the Ms: a lost update lets one more event through.
    private long lastLongWaitAt = System.nanoTime() - LONG_WAIT_PERIOD_NANOS;
    private long lastLongWait;

    void start() {
        writer.setDaemon(true);
        writer.setContextClassLoader(null);
        writer.start();
    }

    void close() {
        closed = true;
        LockSupport.unpark(writer);
    }

    @Override
    public void lostProcessor(Task task, Machine machine, int processor, boolean blocked, long heldNanos) {
        rejoined(machine);
        try {
            Episode episode = new Episode(task, machine, processor, blocked, heldNanos);
            latest.put(machine, episode);
            unwritten.add(episode);
            LockSupport.unpark(writer);
        } catch (OutOfMemoryError e) {
            // Sysmon must go on, with or without the event.
        }
    }

    @Override
    public void rejoined(Machine machine) {
        Episode episode = latest.get(machine);
        if (episode != null) {
            episode.end();
        }
    }

    @Override
    public void waitedLong(Task task, Machine machine, long waitedNanos) {
        long now = System.nanoTime();
        if (now - lastLongWaitAt < LONG_WAIT_PERIOD_NANOS && waitedNanos < lastLongWait + lastLongWait / 16) {
            return;
        }
        lastLongWaitAt = now;
        lastLongWait = waitedNanos;
        try {
            SummaryEvents.LongWait event = new SummaryEvents.LongWait();
            event.g = task.id();
            event.p = machine.processorId();
            event.m = machine.id();
            event.thread = task.thread();
            event.waited = waitedNanos;
            CarrierWriter.reclaim();
            event.commit();
        } catch (OutOfMemoryError e) {
            // The G must run, with or without the event.
        }
    }

    /** Writes what has ended and what is due; with {@code everything}, each ongoing episode up to now. */
    void write(boolean everything) {
        unwritten.removeIf(episode -> episode.write(everything));
    }

    private void writeUntilClosed() {
        while (!closed) {
            try {
                write(false);
                latest.values().removeIf(Episode::isWritten);
            } catch (OutOfMemoryError e) {
                // What is not written stays in the queue for the next round.
            }
            Thread.interrupted(); // a stray interrupt would make every park return at once
            LockSupport.parkNanos(unwritten.isEmpty() ? Long.MAX_VALUE : SWEEP_NANOS);
        }
    }
}
