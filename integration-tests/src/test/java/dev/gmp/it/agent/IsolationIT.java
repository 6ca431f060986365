package dev.gmp.it.agent;

import static dev.gmp.it.agent.Workload.check;
import static org.assertj.core.api.Assertions.assertThat;

import com.sun.jna.Function;
import com.sun.jna.Native;
import dev.gmp.it.Jvm;
import dev.gmp.it.Running;
import java.lang.management.ManagementFactory;
import java.nio.file.Files;
import java.nio.file.Path;
import java.util.List;
import java.util.concurrent.Callable;
import java.util.concurrent.FutureTask;
import java.util.jar.JarEntry;
import java.util.jar.JarFile;
import java.util.logging.LogManager;
import javax.management.ObjectName;
import net.bytebuddy.ByteBuddy;
import net.bytebuddy.implementation.FixedValue;
import net.bytebuddy.matcher.ElementMatchers;
import org.junit.jupiter.api.Test;
import org.junit.jupiter.api.io.TempDir;

/** The application and the agent stay out of each other's way. */
class IsolationIT {
    @TempDir
    Path directory;

    @Test
    void theJarShowsOnlyTheLauncher() throws Exception {
        try (JarFile jar = new JarFile(Jvm.agentJar().toFile())) {
            assertThat(jar.stream().map(JarEntry::getName).filter(name -> !name.endsWith("/")))
                    .contains("META-INF/LICENSE", "META-INF/THIRD-PARTY.txt")
                    .allMatch(name -> name.matches("dev/gmp/launcher/[^/]+|META-INF/(?!services/).*(?<!\\.class)"));
        }
    }

    @Test
    void theApplicationGainsNoClassPropertyOrAccess() throws Exception {
        String stock =
                Jvm.program(Surroundings.class).stock().run().assertSuccess().out();
        assertThat(Jvm.program(Surroundings.class).run().assertSuccess().out()).isEqualTo(stock);
    }

    static final class Surroundings {
        public static void main(String[] arguments) {
            Module self = Surroundings.class.getModule();
            Module base = Object.class.getModule();
            for (String name : List.of("com.sun.jna.Native", "net.bytebuddy.jar.asm.Type", "dev.gmp.agent.Agent")) {
                System.out.println(Class.forName(self, name));
            }
            System.getProperties().stringPropertyNames().stream().sorted().forEach(System.out::println);
            base.getPackages().stream()
                    .filter(name -> base.isExported(name, self))
                    .sorted()
                    .forEach(name -> System.out.println(name + " " + base.isOpen(name, self)));
        }
    }

    @Test
    void theApplicationCanStillChooseItsLogManager() throws Exception {
        Jvm.program(OwnLogManager.class).run().assertSuccess();
    }

    public static final class OwnLogManager {
        public static final class Manager extends LogManager {}

        public static void main(String[] arguments) throws Exception {
            Workload.round();
            System.setProperty("java.util.logging.manager", Manager.class.getName());
            check(LogManager.getLogManager().getClass(), Manager.class);
        }
    }

    @Test
    void theApplicationKeepsItsOwnJnaAndByteBuddy() throws Exception {
        Jvm.program(OwnLibraries.class)
                .agent("strict=on")
                .libraries(Native.class, ByteBuddy.class)
                // These would break our JNA, if it heard them.
                .flags("-Djna.boot.library.name=missing", "-Djna.tmpdir=" + directory, "-Djna.encoding=UTF-16")
                .run()
                .assertSuccess();
    }

    static final class OwnLibraries {
        public static void main(String[] arguments) throws Exception {
            System.clearProperty("jna.encoding");
            FutureTask<Object> task = new FutureTask<>(() -> {
                long pid = Function.getFunction("c", "getpid").invokeInt(new Object[0]);
                check(pid, ProcessHandle.current().pid());
                Class<?> generated = new ByteBuddy()
                        .subclass(Callable.class)
                        .method(ElementMatchers.named("call"))
                        .intercept(FixedValue.value("generated"))
                        .make()
                        .load(OwnLibraries.class.getClassLoader())
                        .getLoaded();
                return ((Callable<?>) generated.getConstructor().newInstance()).call();
            });
            Thread.startVirtualThread(task);
            check(task.get(), "generated");
            Workload.round();
        }
    }

    @Test
    void noClassOfTheSchedulerLoadsOnceTheApplicationRuns() throws Exception {
        List<String> loaded = Jvm.program(Workload.class)
                .unverified()
                .flags("-Xlog:class+load::none")
                .run()
                .assertSuccess()
                .out()
                .lines()
                .toList();
        assertThat(loaded).anyMatch(line -> line.startsWith("done on gmp-m-"));
        assertThat(loaded.stream().dropWhile(line -> !line.startsWith(Workload.class.getName())))
                .isNotEmpty()
                .noneMatch(line -> line.matches("(dev\\.gmp\\.(?!it\\.)|com\\.sun\\.jna\\.).*"));
    }

    @Test
    void theJarMayBeOverwrittenWhileTheJvmRuns() throws Exception {
        Path jar = Files.copy(Jvm.agentJar(), directory.resolve("gmp-agent.jar"));
        try (Running running = Jvm.program(LateJmx.class).agentAt(jar).start()) {
            running.awaitLine("ready");
            Files.write(jar, new byte[0]);
            assertThat(running.finish().assertSuccess().err()).isEmpty();
        }
    }

    static final class LateJmx {
        public static void main(String[] arguments) throws Exception {
            System.out.println("ready");
            System.in.readAllBytes();
            check(
                    ManagementFactory.getPlatformMBeanServer().isRegistered(new ObjectName("dev.gmp:type=Scheduler")),
                    true);
        }
    }
}
