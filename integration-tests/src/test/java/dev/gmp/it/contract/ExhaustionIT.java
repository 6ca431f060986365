package dev.gmp.it.contract;

import dev.gmp.it.scenario.Scenarios;
import java.nio.file.Path;
import java.util.stream.Stream;
import org.junit.jupiter.api.DynamicTest;
import org.junit.jupiter.api.TestFactory;
import org.junit.jupiter.api.io.TempDir;

/** Running out of stack, heap, OS threads or descriptors. */
class ExhaustionIT {
    /** The JVM prints this when a class loads with no heap or stack left while any agent has a transformer. */
    private static final String JVM_COMPLAINT = "*** java.lang.instrument ASSERTION FAILED ***";

    private static final Scenarios OVERFLOWS =
            Scenarios.in(StackOverflows.class).allowing(JVM_COMPLAINT);

    @TestFactory
    Stream<DynamicTest> stack() throws Exception {
        return OVERFLOWS.run(jvm -> jvm.agent("procs=2").flags("-Xss256k"));
    }

    /** The interpreter has a frame for each call, and so the most places at which to overflow. */
    @TestFactory
    Stream<DynamicTest> interpretedStack() throws Exception {
        return OVERFLOWS.run(jvm -> jvm.agent("procs=1").flags("-Xss256k", "-Xint"));
    }

    @TestFactory
    Stream<DynamicTest> heap() throws Exception {
        return Scenarios.in(Shortages.class)
                .named("heap")
                .allowing(JVM_COMPLAINT)
                .run(jvm -> jvm.agent("procs=2").flags("-Xmx32m", "-XX:+UseSerialGC"));
    }

    @TestFactory
    Stream<DynamicTest> heapOfAColdJvm() throws Exception {
        return Scenarios.in(Shortages.class)
                .named("aFullHeap")
                .allowing(JVM_COMPLAINT)
                .run(jvm -> jvm.agent("procs=2").flags("-Xmx24m", "-XX:+UseG1GC"));
    }

    @TestFactory
    Stream<DynamicTest> cancelledTimeouts() throws Exception {
        return Scenarios.in(Shortages.class)
                .named("Cancelled")
                .run(jvm -> jvm.agent("procs=2").flags("-Xmx64m"));
    }

    @TestFactory
    Stream<DynamicTest> osThreads(@TempDir Path scratch) throws Exception {
        return Scenarios.in(Shortages.class)
                .named("osThreads")
                .run(jvm -> jvm.agent("procs=2").unprivileged(scratch));
    }

    @TestFactory
    Stream<DynamicTest> descriptors() throws Exception {
        return Scenarios.in(Shortages.class).named("descriptors").under("procs=2");
    }
}
