package dev.gmp.it.scale;

import dev.gmp.it.Jvm;
import dev.gmp.it.Running;
import dev.gmp.it.scenario.EchoServer;
import dev.gmp.it.scenario.Endpoint;
import dev.gmp.it.scenario.Threads;
import java.io.IOException;
import java.net.InetAddress;
import java.net.Socket;
import java.time.Duration;
import java.util.function.UnaryOperator;

/** Holds many connections open and uses them all at once. Two JVMs, so that each needs only one descriptor for each. */
final class LiveConnections {
    private static final int ROUND_TRIPS = 5;

    private LiveConnections() {}

    /** The milliseconds that the round trips took. */
    static long measure(int count, UnaryOperator<Jvm> setup) throws IOException, InterruptedException {
        try (Running server = setup.apply(Jvm.program(Server.class)).start()) {
            String port = server.awaitLine("");
            String millis = setup.apply(Jvm.program(LiveConnections.class, port, "" + count))
                    .run()
                    .assertSuccess()
                    .out();
            server.finish().assertSuccess();
            return Long.parseLong(millis.strip());
        }
    }

    public static void main(String[] arguments) throws Exception {
        int port = Integer.parseInt(arguments[0]);
        Endpoint[] clients = new Endpoint[Integer.parseInt(arguments[1])];
        Threads.runVirtual(() -> {
            for (int i = 0; i < clients.length; i++) {
                clients[i] = new Endpoint.OfSocket(new Socket(InetAddress.getLoopbackAddress(), port));
                clients[i].roundTrip("hello");
            }
        });
        Duration taken = Threads.time(() -> Threads.inParallel(clients.length, index -> {
            for (int trip = 0; trip < ROUND_TRIPS; trip++) {
                clients[index].roundTrip(index + "/" + trip);
            }
        }));
        for (Endpoint client : clients) {
            // A reset leaves no TIME_WAIT behind to use up the ports of the next run.
            client.socket().setSoLinger(true, 0);
            client.close();
        }
        System.out.println(taken.toMillis());
    }

    static final class Server {
        public static void main(String[] arguments) throws IOException {
            try (EchoServer server = new EchoServer()) {
                System.out.println(server.port());
                System.in.readAllBytes();
            }
        }
    }
}
