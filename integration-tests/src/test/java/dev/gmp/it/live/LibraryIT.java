package dev.gmp.it.live;

import static org.assertj.core.api.Assertions.assertThat;

import dev.gmp.Gmp;
import dev.gmp.it.Jvm;
import java.net.URL;
import java.net.URLClassLoader;
import java.nio.file.Path;
import org.junit.jupiter.api.Test;

/** The library finds the agent from wherever it is loaded. */
class LibraryIT {
    private static final String LIBRARY = Jvm.locationOf(Gmp.class).toString();

    @Test
    void fromClassLoadersThatSeeNothingElse() throws Exception {
        assertThat(Jvm.program(Isolated.class, LIBRARY).run().assertSuccess().out())
                .isEqualTo("5\n");
    }

    static final class Isolated {
        public static void main(String[] arguments) throws Exception {
            URL[] library = {Path.of(arguments[0]).toUri().toURL()};
            try (URLClassLoader one = new URLClassLoader(library, null);
                    URLClassLoader other = new URLClassLoader(library, null)) {
                one.loadClass("dev.gmp.Gmp").getMethod("setProcs", int.class).invoke(null, 5);
                System.out.println(
                        other.loadClass("dev.gmp.Gmp").getMethod("procs").invoke(null));
            }
        }
    }

    @Test
    void asANamedModule() throws Exception {
        Jvm jvm = Jvm.program(Describe.class).flags("--module-path", LIBRARY, "--add-modules", "dev.gmp");
        assertThat(jvm.run().assertSuccess().out()).isEqualTo("dev.gmp true\n");
    }

    @Test
    void isNotActiveWhenTheAgentStoodBack() throws Exception {
        Jvm jvm = Programs.withLibrary(Describe.class).agent("enabled=off").expectFallBack();
        assertThat(jvm.run().assertSuccess().out()).isEqualTo("null false\n");
    }

    static final class Describe {
        public static void main(String[] arguments) {
            System.out.println(Gmp.class.getModule().getName() + " " + Gmp.isActive());
        }
    }
}
