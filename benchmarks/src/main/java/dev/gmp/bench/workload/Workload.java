package dev.gmp.bench.workload;

import static dev.gmp.bench.workload.Load.forever;
import static dev.gmp.bench.workload.Load.times;

import java.util.Locale;

/** Every workload, with the meaning of its size N and of one operation. */
@SuppressWarnings("ImmutableEnumChecker") // the starters are lambdas with no state
public enum Workload {
    SPAWN("N handlers each fork ten threads and wait for them; per thread", Spawning::spawn),
    SUBMIT("a platform thread hands batches of N tasks to virtual threads; per task", Spawning::submit),
    SKYNET("a tree of threads with N leaves, ten children each; per thread", Spawning::skynet),
    YIELD("N threads yield; per yield", n -> times(n, () -> forever(64, Thread::yield))),
    PAIRS("N pairs pass a token through queues; per round trip", n -> times(n, () -> HandOffs.pair(false))),
    TIMEOUTS("as pairs, with a timeout on each wait", n -> times(n, () -> HandOffs.pair(true))),
    RING("one token travels round a ring of N threads; per hop", HandOffs::ring),
    MONITOR("N pairs take turns with wait and notify; per turn", n -> times(n, Locks::monitorPair)),
    SLEEPERS("N threads sleep 1 ms at a time; per sleep", n -> times(n, () -> forever(1, () -> Thread.sleep(1)))),
    ECHO("N connections trade 64 bytes; per round trip", n -> Sockets.echo(n, 0)),

    PIPELINE("four stages of N µs joined by queues of 1; per item", n -> HandOffs.pipeline(n, 1)),
    BUFFERED("four stages of N µs joined by queues of 1,024; per item", n -> HandOffs.pipeline(n, 1024)),
    LOCK("N threads work 2 µs, then 1 µs under one ReentrantLock; per turn", n -> Locks.reentrantLock(n, false)),
    FAIRLOCK("as lock, with a fair lock", n -> Locks.reentrantLock(n, true)),
    SYNCHRONIZED("as lock, with a monitor", Locks::synchronizedBlock),
    NOTIFYALL("N producers and N consumers share a buffer of 8 with notifyAll; per item", Locks::notifyAllBuffer),
    HELDLOCK("N threads take turns to yield under one ReentrantLock; per turn", Locks::yieldUnderLock),
    BARRIER("N threads work 2 µs and meet at a CyclicBarrier; per arrival", Locks::barrier),
    FEED("a platform thread fills a queue for N threads, which work 1 µs an item; per item", HandOffs::feed),
    WAKEWORK("a thread wakes another, both work N µs, and they meet; per meeting", HandOffs::wakeThenWork),
    FROMPLATFORM("a platform thread wakes N virtual threads and waits; per round", HandOffs::fromPlatformThread),
    TOPLATFORM("N virtual threads call a pool of two platform threads; per call", HandOffs::toPlatformThreads),
    JOIN("N threads each start a thread and join it; per thread", Spawning::join),
    CONNECT("N clients connect, trade 64 bytes and close; per connection", Sockets::shortConnections),
    STREAM("N connections stream one way; per 64 KiB", Sockets::stream),
    RPC("as echo, with 50 µs of work a request", n -> Sockets.echo(n, 50)),
    PARALLEL("a thread forks 16 tasks of N µs and waits for them; per task", Spawning::parallel),
    COMPUTE("N threads compute and never block; per 100 µs of work", Hogs::compute),
    FILES("N threads open and read a cached file of 16 KiB; per file", Blocking::fileReads),
    PINNED("N threads sleep 1 ms while pinned; per sleep", Blocking::pinnedSleeps),

    HOGS("as compute, beside a thread that sleeps 1 ms at a time", Hogs::besideSleeper),
    BACKLOG("N tasks of 20 ms are runnable at all times; per 100 µs of work", Hogs::backlog),
    SWITCHING("a platform thread starts N threads that yield ten times; per thread", Spawning::switching),
    LOCKED(
            "N pairs pass a token, one of each locked to its OS thread; per round trip",
            n -> times(n, Controls::lockedPair)),
    RESIZE("as pairs, while the number of Ps changes every millisecond", Controls::resizeUnderLoad),
    PARKED("N parked threads", Resting::parked),
    CENSUS("as echo:1, beside a sleeper and N parked threads that the threads command counts", Resting::census),
    IDLE("N parked threads, a listening socket and a timer of 100 ms", Resting::idle);

    interface Starter {
        void start(int size) throws Exception;
    }

    private final String description;
    private final Starter starter;

    Workload(String description, Starter starter) {
        this.description = description;
        this.starter = starter;
    }

    public String description() {
        return description;
    }

    void start(int size) throws Exception {
        starter.start(size);
    }

    @Override
    public String toString() {
        return name().toLowerCase(Locale.ROOT);
    }
}
