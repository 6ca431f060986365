package dev.gmp.it.preemption;

import dev.gmp.it.scenario.Scenarios;
import java.util.stream.Stream;
import org.junit.jupiter.api.DynamicTest;
import org.junit.jupiter.api.TestFactory;

class ReportedCasesIT {
    @TestFactory
    Stream<DynamicTest> underLoad() throws Exception {
        return Scenarios.in(ReportedCases.class).under("procs=2");
    }

    @TestFactory
    Stream<DynamicTest> idle() throws Exception {
        return Scenarios.in(Idleness.class).under("procs=2");
    }
}
