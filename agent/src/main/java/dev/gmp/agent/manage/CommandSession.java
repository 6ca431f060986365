package dev.gmp.agent.manage;

import dev.gmp.agent.runtime.Installation;
import dev.gmp.cli.wire.Protocol;
import java.io.BufferedOutputStream;
import java.io.DataInputStream;
import java.io.IOException;
import java.io.ObjectOutputStream;
import java.io.Serializable;
import java.io.UncheckedIOException;
import java.nio.channels.Channels;
import java.nio.channels.SocketChannel;
import java.time.Duration;

/** Answers one request of the command line. See {@link Protocol}. */
final class CommandSession {
    /** The first screen of top comes sooner than the interval, so that it does not look hung. */
    private static final long FIRST_INTERVAL_NANOS = 500_000_000;

    private final Installation installation;
    private final DataInputStream request;
    private final ObjectOutputStream answers;

    CommandSession(Installation installation, SocketChannel caller) throws IOException {
        this.installation = installation;
        request = new DataInputStream(Channels.newInputStream(caller));
        answers = new ObjectOutputStream(new BufferedOutputStream(Channels.newOutputStream(caller)));
    }

    void answer() throws IOException {
        String command = request.readUTF();
        long nanos = request.readLong();
        try {
            switch (command) {
                case Protocol.THREADS -> send(new CensusTaker(installation, nanos, this::send).take());
                case Protocol.TOP -> top(nanos);
                default -> send(new Protocol.Refusal("it does not know the command " + command));
            }
        } catch (UncheckedIOException e) {
            throw e.getCause();
        } catch (InterruptedException | RuntimeException | LinkageError | OutOfMemoryError e) {
            // The caller is told; the application's handler of uncaught exceptions is not.
            write(new Protocol.Refusal(e.toString()));
        }
    }

    private void top(long intervalNanos) throws InterruptedException {
        VitalsTaker vitals = new VitalsTaker(installation);
        Thread.sleep(Duration.ofNanos(Math.min(intervalNanos, FIRST_INTERVAL_NANOS)));
        while (true) {
            send(vitals.next());
            Thread.sleep(Duration.ofNanos(intervalNanos));
        }
    }

    private void send(Serializable answer) {
        try {
            write(answer);
        } catch (IOException e) {
            throw new UncheckedIOException(e);
        }
    }

    private void write(Serializable answer) throws IOException {
        // Or both ends would keep every answer, in case a later one refers to it.
        answers.reset();
        answers.writeObject(answer);
        answers.flush();
    }
}
