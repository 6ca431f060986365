package dev.gmp.agent.manage;

import dev.gmp.agent.Options;
import dev.gmp.agent.runtime.Installation;
import dev.gmp.scheduler.Snapshot;
import java.io.FileDescriptor;
import java.io.FileOutputStream;
import java.io.PrintStream;
import java.util.concurrent.locks.LockSupport;

/** Prints the scheduler's state every period, as Go does under {@code GODEBUG=schedtrace}. */
final class SchedTrace implements Runnable {
    /** PIPE_BUF: a write of whole lines up to this size is not torn by the application's own. */
    private static final int BATCH_CHARS = 4096;

    /** Not System.err, whose lock a starved virtual thread may hold, and which loggers replace. */
    private final PrintStream stderr = new PrintStream(new FileOutputStream(FileDescriptor.err));

    private final StringBuilder batch = new StringBuilder();
    private final Installation installation;
    private final Options options;

    SchedTrace(Installation installation, Options options) {
        this.installation = installation;
        this.options = options;
    }

    @Override
    public void run() {
        while (true) {
            try {
                print(installation.scheduler().snapshot());
            } catch (OutOfMemoryError e) {
                // Hard times are when the trace is wanted: lose this report, not the later ones.
                batch.setLength(0);
            }
            Thread.interrupted(); // An interrupt would cut every pause short.
            LockSupport.parkNanos(options.schedtraceNanos());
        }
    }

    private void print(Snapshot now) {
        if (options.scheddetail()) {
            SchedLines.detail(now, this::add);
        } else {
            add(SchedLines.summary(now));
        }
        flush();
    }

    private void add(String line) {
        if (batch.length() + line.length() >= BATCH_CHARS) {
            flush();
        }
        batch.append(line).append('\n');
    }

    private void flush() {
        stderr.print(batch);
        batch.setLength(0);
    }
}
