package dev.gmp.it.agent;

import java.lang.instrument.ClassFileTransformer;
import java.lang.instrument.Instrumentation;
import java.nio.file.Path;
import java.security.ProtectionDomain;
import java.util.Map;
import java.util.concurrent.CompletableFuture;
import java.util.regex.Pattern;
import java.util.stream.Stream;

/** An agent that retransforms the workload and classes that gmp hooks, when asked. */
public final class Retransformer implements ClassFileTransformer {
    private static final CompletableFuture<Instrumentation> LOADED = new CompletableFuture<>();
    private static final Pattern CLASSES =
            Pattern.compile("java\\.lang\\.(Virtual)?Thread|jdk\\.internal\\.misc\\.Blocker"
                    + "|sun\\.nio\\.ch\\.(NioSocketImpl|Poller)|dev\\.gmp\\.it\\.agent\\.Workload");

    static Path jar(Path directory) throws Exception {
        String name = Retransformer.class.getName();
        return TestJar.write(
                directory.resolve("retransformer.jar"),
                Map.of("Premain-Class", name, "Agent-Class", name, "Can-Retransform-Classes", "true"));
    }

    public static void premain(String options, Instrumentation instrumentation) {
        instrumentation.addTransformer(new Retransformer(), true);
        LOADED.complete(instrumentation);
    }

    public static void agentmain(String options, Instrumentation instrumentation) {
        premain(options, instrumentation);
    }

    /** Waits until the agent is loaded. */
    static void retransform() throws Exception {
        Instrumentation instrumentation = LOADED.get();
        instrumentation.retransformClasses(Stream.of(instrumentation.getAllLoadedClasses())
                .filter(type -> CLASSES.matcher(type.getName()).matches())
                .toArray(Class<?>[]::new));
    }

    @Override
    public byte[] transform(ClassLoader loader, String name, Class<?> old, ProtectionDomain domain, byte[] bytes) {
        return old == null ? null : bytes.clone();
    }
}
