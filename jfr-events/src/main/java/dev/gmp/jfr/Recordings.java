package dev.gmp.jfr;

import dev.gmp.scheduler.Scheduler;
import dev.gmp.scheduler.Task;
import java.io.IOException;
import java.io.StringReader;
import java.nio.file.Path;
import java.text.ParseException;
import java.util.function.Consumer;
import jdk.jfr.Configuration;
import jdk.jfr.FlightRecorder;
import jdk.jfr.FlightRecorderListener;
import jdk.jfr.Recording;
import org.jspecify.annotations.Nullable;

/** The agent's way in. Needs the {@code jdk.jfr} module. */
public final class Recordings implements FlightRecorderListener {
    /** The live Gs. */
    public interface Tasks {
        void forEach(Consumer<Task> action);
    }

    private final Scheduler scheduler;
    private final Tasks tasks;
    private volatile @Nullable SchedulerRecorder recorder;

    private Recordings(Scheduler scheduler, Tasks tasks) {
        this.scheduler = scheduler;
        this.tasks = tasks;
    }

    /**
     * Puts the scheduler's events in every recording from now on. No event class is loaded until something starts JFR,
     * as the first one costs 180 ms.
     */
    public static void follow(Scheduler scheduler, Tasks tasks) {
        FlightRecorder.addListener(new Recordings(scheduler, tasks));
    }

    /** Records every transition until the JVM exits, and then writes the newest {@code maxBytes} to {@code file}. */
    public static void trace(Path file, long maxBytes) throws IOException, ParseException {
        Recording recording = new Recording(Configuration.create(new StringReader(TraceSettings.text())));
        recording.setName("gmp-trace");
        recording.setMaxSize(maxBytes);
        recording.setDestination(file);
        recording.setDumpOnExit(true);
        recording.start();
    }

    @Override
    public void recorderInitialized(FlightRecorder unused) {
        SchedulerRecorder created = new SchedulerRecorder(scheduler, tasks);
        created.addPeriodicEvents();
        recorder = created;
        created.followSettings();
    }

    @Override
    public void recordingStateChanged(Recording recording) {
        SchedulerRecorder current = recorder;
        if (current != null) {
            current.followSettings();
        }
    }
}
