package dev.gmp.agent.record;

import dev.gmp.agent.Options;
import dev.gmp.agent.manage.AllThreads;
import dev.gmp.agent.runtime.Installation;
import dev.gmp.jfr.Recordings;
import dev.gmp.scheduler.Task;
import java.io.FileNotFoundException;
import java.io.FileOutputStream;
import java.io.IOException;
import java.nio.file.Path;
import java.text.ParseException;
import java.util.function.Consumer;
import jdk.internal.access.SharedSecrets;

/** Puts the scheduler's events in every recording, and starts the one that {@code trace=FILE} asks for. */
public final class JfrWiring implements Recordings.Tasks {
    private static final long SMALLEST_CHUNK = 1 << 20;

    private final Installation installation;

    private JfrWiring(Installation installation) {
        this.installation = installation;
    }

    /** Does not throw, since the scheduler is in place by now. A file that cannot be written ends the JVM. */
    public static void start(Installation installation, Options options, Consumer<String> shortfall) {
        Module jfr = ModuleLayer.boot().findModule("jdk.jfr").orElse(null);
        Path file = options.trace();
        if (jfr == null) {
            if (file != null) {
                shortfall.accept("trace needs the jdk.jfr module, which this runtime lacks; nothing is recorded");
            }
            return;
        }
        try {
            // The work-around in dev.gmp.jfr.CarrierWriter needs both, and fitChunks the first.
            open(jfr, "jdk.jfr.internal");
            open(jfr, "jdk.jfr.internal.event");
            Recordings.follow(installation.scheduler(), new JfrWiring(installation));
            if (file != null) {
                requireWritable(file);
                fitChunks(options.traceSizeBytes());
                Recordings.trace(file, options.traceSizeBytes());
            }
        } catch (IOException | ParseException | ReflectiveOperationException | RuntimeException | InternalError e) {
            shortfall.accept("JFR would not start, so nothing is recorded: " + e);
        }
    }

    @Override
    public void forEach(Consumer<Task> action) {
        AllThreads.forEach(thread -> {
            Task task = installation.taskOf(thread);
            if (task != null) {
                action.accept(task);
            }
        });
    }

    /** A bad value of an option, like any other. This stream's exception has the system's own words for the cause. */
    private static void requireWritable(Path file) throws IOException {
        try {
            new FileOutputStream(file.toFile(), true).close();
        } catch (FileNotFoundException e) {
            System.err.println("gmp: trace cannot write " + e.getMessage());
            System.exit(1);
        }
    }

    /** JFR drops whole chunks, of 12 MB by default, and has no public way to make them smaller once the JVM is up. */
    private static void fitChunks(long limitBytes) throws ReflectiveOperationException {
        Class<?> settings = Class.forName("jdk.jfr.internal.Options");
        long wanted = Math.max(SMALLEST_CHUNK, limitBytes / 4);
        if (wanted < (long) settings.getMethod("getMaxChunkSize").invoke(null)) {
            settings.getMethod("setMaxChunkSize", long.class).invoke(null, wanted);
        }
    }

    private static void open(Module jfr, String packageName) {
        SharedSecrets.getJavaLangAccess().addOpens(jfr, packageName, JfrWiring.class.getModule());
    }
}
