package dev.gmp.it.preemption;

import dev.gmp.it.scenario.Scenarios;
import java.net.spi.InetAddressResolverProvider;
import java.nio.file.Files;
import java.nio.file.Path;
import java.util.stream.Stream;
import org.junit.jupiter.api.DynamicTest;
import org.junit.jupiter.api.TestFactory;
import org.junit.jupiter.api.io.TempDir;

/** No thread can starve the others. Most of these scenarios hang on the stock scheduler. */
class PreemptionIT {
    private static final String DEBUGGER =
            "-agentlib:jdwp=transport=dt_socket,server=y,suspend=n,quiet=y,address=127.0.0.1:0";

    @TempDir
    Path scratch;

    @TestFactory
    Stream<DynamicTest> hogsOfAnUnprivilegedUser() throws Exception {
        return Scenarios.in(Leaks.class, Hogs.class)
                .run(jvm -> jvm.agent("procs=1").unprivileged(scratch));
    }

    /** Root may lower a nice value again, and has a real-time allowance, so it can take other paths. */
    @TestFactory
    Stream<DynamicTest> hogsOfTheCurrentUser() throws Exception {
        return Scenarios.in(Leaks.class)
                .named("New(Thread|Process).*HOG$|PriorityBack|nothingStays")
                .under("procs=1");
    }

    @TestFactory
    Stream<DynamicTest> hogsOnSeveralProcessors() throws Exception {
        return Scenarios.in(Hogs.class).named("NoCalls|Burst|ByAHog|aTimer").under("procs=4");
    }

    @TestFactory
    Stream<DynamicTest> hogsUnderADebugger() throws Exception {
        return Scenarios.in(Hogs.class, Leaks.class)
                .named("NoCalls|ByAHogRuns|PriorityBack")
                .run(jvm -> jvm.agent("procs=1").flags(DEBUGGER));
    }

    @TestFactory
    Stream<DynamicTest> fairnessOnOneProcessor() throws Exception {
        return Scenarios.in(Fairness.class).under("procs=1");
    }

    @TestFactory
    Stream<DynamicTest> fairnessOnTwoProcessors() throws Exception {
        return Scenarios.in(Fairness.class).under("procs=2");
    }

    /** Threads that keep unmounting must be fair to each other by the queues alone. */
    @TestFactory
    Stream<DynamicTest> fairnessWithoutPreemption() throws Exception {
        return Scenarios.in(Fairness.class)
                .named("Yield|LongRuns|Timers|Children|Monitor|Chains")
                .under("procs=1,preempt=off");
    }

    @TestFactory
    Stream<DynamicTest> heldCarriers() throws Exception {
        return withSlowResolver(Scenarios.in(HeldCarriers.class), "procs=1");
    }

    @TestFactory
    Stream<DynamicTest> preemptOff() throws Exception {
        return withSlowResolver(
                Scenarios.in(Options.class, HeldCarriers.class).named("preemptOff|HeldCarriers.(?!yielding|busy)"),
                "procs=1,preempt=off");
    }

    @TestFactory
    Stream<DynamicTest> confineOff() throws Exception {
        return Scenarios.in(Options.class).named("confineOff").under("procs=1,confine=off");
    }

    @TestFactory
    Stream<DynamicTest> slice() throws Exception {
        return Scenarios.in(Options.class).named("slice").under("procs=1,slice=400ms");
    }

    @TestFactory
    Stream<DynamicTest> maxCarriers() throws Exception {
        return Scenarios.in(Options.class).named("maxCarriers").under("procs=1,maxCarriers=4");
    }

    private Stream<DynamicTest> withSlowResolver(Scenarios scenarios, String options) throws Exception {
        Path services = Files.createDirectories(scratch.resolve("META-INF/services"));
        Files.writeString(services.resolve(InetAddressResolverProvider.class.getName()), SlowResolver.class.getName());
        return scenarios.run(jvm -> jvm.agent(options).classPath(scratch));
    }
}
