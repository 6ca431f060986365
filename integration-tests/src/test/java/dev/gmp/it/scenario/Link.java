package dev.gmp.it.scenario;

import java.io.Closeable;
import java.io.IOException;

/** Both ends of a connection. */
public record Link(Endpoint near, Endpoint far) implements Closeable {
    /** Runs a job while a virtual thread echoes at the far end. */
    public void whileEchoing(Job job) throws Exception {
        Worker echo = Worker.virtual(far::echo);
        job.run();
        near.shutdownOutput();
        echo.join();
    }

    @Override
    public void close() throws IOException {
        try (far) {
            near.close();
        }
    }
}
