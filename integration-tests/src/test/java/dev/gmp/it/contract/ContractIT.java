package dev.gmp.it.contract;

import dev.gmp.it.scenario.Scenarios;
import java.util.stream.Stream;
import org.junit.jupiter.api.DynamicTest;
import org.junit.jupiter.api.TestFactory;

/** Stock behaviour is the specification: the same scenarios pass without the agent and with it. */
class ContractIT {
    private static final Class<?>[] THREADS = {
        Lifecycle.class, Parking.class, Context.class, Timers.class, Monitors.class, Tracking.class
    };
    static final Class<?>[] SOCKETS = {
        Streams.class,
        ShortReads.class,
        Connections.class,
        Datagrams.class,
        PipesAndSelectors.class,
        Protocols.class,
        CustomScheduler.class
    };
    private static final Scenarios ALL =
            Scenarios.in(Stream.concat(Stream.of(THREADS), Stream.of(SOCKETS)).toArray(Class<?>[]::new));

    /** Stock needs carriers to spare: some scenarios pin one, and JDK 25 now and then pins a thread in a plain wait. */
    @TestFactory
    Stream<DynamicTest> stock() throws Exception {
        return ALL.onStock("-Djdk.virtualThreadScheduler.parallelism=16");
    }

    @TestFactory
    Stream<DynamicTest> oneProcessor() throws Exception {
        return ALL.under("strict=on,procs=1");
    }

    @TestFactory
    Stream<DynamicTest> twoProcessors() throws Exception {
        return ALL.under("strict=on,procs=2");
    }

    @TestFactory
    Stream<DynamicTest> eightProcessors() throws Exception {
        return ALL.under("strict=on,procs=8");
    }

    @TestFactory
    Stream<DynamicTest> chaos() throws Exception {
        return ALL.under("strict=on,procs=3,chaos=" + Long.getLong("gmp.chaos.seed", 1));
    }

    @TestFactory
    Stream<DynamicTest> socketsOnTheJdksPollers() throws Exception {
        return Scenarios.in(SOCKETS).under("strict=on,procs=2,netpoll=off");
    }
}
