package dev.gmp.bench;

import dev.gmp.services.driver.Checkout;
import java.io.IOException;
import java.nio.file.Files;
import java.nio.file.Path;
import java.time.Duration;
import java.util.ArrayList;
import java.util.EnumSet;
import java.util.List;
import java.util.Set;
import java.util.regex.Matcher;
import java.util.regex.Pattern;
import picocli.CommandLine.Option;
import picocli.CommandLine.TypeConversionException;

/** The options of a run. */
final class Settings {
    private static final Pattern DURATION = Pattern.compile("(?i)\\s*(\\d+(?:\\.\\d+)?)\\s*(ms|s)?\\s*");

    @Option(names = "--rounds", paramLabel = "N", description = "Turns that each side takes (default: 3).")
    int rounds = 3;

    @Option(names = "--phase", paramLabel = "TIME", description = "Length of a measurement (default: 1s).")
    Duration phase = Duration.ofSeconds(1);

    @Option(names = "--warmup", paramLabel = "TIME", description = "Warm-up of a workload (default: 1s).")
    Duration warmup = Duration.ofSeconds(1);

    @Option(
            names = "--service-warmup",
            paramLabel = "TIME",
            description = "Longest warm-up of a service, which ends sooner if the JIT goes quiet (default: 40s).")
    Duration serviceWarmup = Duration.ofSeconds(40);

    @Option(
            names = "--reuse",
            description = "Run all rounds of a workload in one process a side. Quicker, but the spread then leaves out"
                    + " what differs from one JVM to the next.")
    boolean reuse;

    @Option(
            names = "--sides",
            split = ",",
            paramLabel = "SIDE",
            description = "Some of stock, stock16, gmp and go (default: all that a benchmark has).")
    Set<Side.Kind> sides = EnumSet.allOf(Side.Kind.class);

    @Option(names = "--jdk", paramLabel = "21|25|HOME", description = "The JDK (default: JAVA_HOME, else the newest).")
    String jdk = ""; // the script has acted on it: this JVM is that JDK

    @Option(names = "--agent", paramLabel = "JAR", description = "Another build of the agent.")
    Path agent = Checkout.AGENT;

    @Option(names = "--agent-options", paramLabel = "OPTIONS", description = "Options for the agent.")
    String agentOptions = "";

    @Option(names = "--variant", paramLabel = "OPTIONS", description = "A further gmp side, with these options added.")
    List<String> variants = new ArrayList<>();

    @Option(names = "-J", paramLabel = "FLAG", description = "A flag for every measured JVM, as in -J-XX:+UseZGC.")
    List<String> jvmOptions = new ArrayList<>();

    /** As the agent writes them: a bare number is milliseconds. */
    static Duration parseDuration(String text) {
        Matcher parts = DURATION.matcher(text);
        if (!parts.matches()) {
            throw new TypeConversionException("'" + text + "' is not a time such as 500ms or 2s");
        }
        int unit = "s".equalsIgnoreCase(parts.group(2)) ? 1000 : 1;
        return Duration.ofMillis(Math.round(Double.parseDouble(parts.group(1)) * unit));
    }

    /** For the line under a table. */
    String describe() throws IOException {
        String model = Files.readAllLines(Path.of("/proc/cpuinfo")).stream()
                .filter(line -> line.startsWith("model name"))
                .map(line -> line.substring(line.indexOf(':') + 1).strip())
                .findFirst()
                .orElse(System.getProperty("os.arch"));
        var flags = new ArrayList<>(List.of(
                "--rounds " + rounds,
                "--phase " + phase.toMillis() + "ms",
                "--warmup " + warmup.toMillis() + "ms",
                "--service-warmup " + serviceWarmup.toSeconds() + "s"));
        if (reuse) {
            flags.add("--reuse");
        }
        if (!agentOptions.isEmpty()) {
            flags.add("--agent-options " + agentOptions);
        }
        jvmOptions.forEach(flag -> flags.add("-J" + flag));
        return "JDK %s, Linux %s, %d CPUs (%s); %s"
                .formatted(
                        System.getProperty("java.version"),
                        System.getProperty("os.version").replaceFirst("-.*", ""),
                        Runtime.getRuntime().availableProcessors(),
                        model,
                        String.join(" ", flags));
    }
}
