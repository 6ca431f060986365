package dev.gmp.bench;

import static java.util.stream.Collectors.joining;

import dev.gmp.bench.report.Result;
import java.util.ArrayList;
import java.util.List;
import java.util.stream.Stream;

/**
 * One column of a table: a scheduler and how it is set up.
 *
 * @param procs the number of processors that it may use, or 0 for its default
 */
record Side(String name, Kind kind, int procs, String agentOptions, List<String> jvmOptions) {
    static final Side STOCK = new Side(Result.STOCK, Kind.STOCK, 0, "", List.of());
    static final Side STOCK_16 = new Side("stock16", Kind.STOCK16, 16, "", List.of());
    static final Side GMP = new Side(Result.GMP, Kind.GMP, 0, "", List.of());
    static final Side GO = new Side(Result.GO, Kind.GO, 0, "", List.of());

    /** What {@code --sides} chooses among. */
    enum Kind {
        STOCK,
        STOCK16,
        GMP,
        GO
    }

    Side named(String other) {
        return new Side(other, kind, procs, agentOptions, jvmOptions);
    }

    Side withProcs(int count) {
        return new Side(name, kind, count, agentOptions, jvmOptions);
    }

    Side withAgentOptions(String options) {
        return new Side(name, kind, procs, options, jvmOptions);
    }

    Side withJvmOption(String option) {
        return new Side(name, kind, procs, agentOptions, List.of(option));
    }

    List<String> flags(Settings settings) {
        var flags = new ArrayList<>(jvmOptions);
        if (procs > 0) {
            flags.add("-Djdk.virtualThreadScheduler.parallelism=" + procs); // also the default of the agent's procs
        }
        if (kind == Kind.GMP) {
            String options = Stream.of(settings.agentOptions, agentOptions)
                    .filter(part -> !part.isEmpty())
                    .collect(joining(","));
            flags.add("-javaagent:" + settings.agent.toAbsolutePath() + (options.isEmpty() ? "" : "=" + options));
        }
        flags.addAll(settings.jvmOptions);
        return flags;
    }
}
