package dev.gmp.it.contract;

import static org.assertj.core.api.Assertions.assertThat;

import dev.gmp.it.Carriers;
import dev.gmp.it.Jvm;
import dev.gmp.it.Outcome;
import dev.gmp.it.scenario.Endpoint;
import dev.gmp.it.scenario.Job;
import dev.gmp.it.scenario.Listener;
import dev.gmp.it.scenario.Threads;
import dev.gmp.it.scenario.Transport;
import dev.gmp.it.scenario.Worker;
import java.nio.ByteBuffer;
import java.nio.channels.DatagramChannel;
import java.nio.channels.Pipe;
import java.nio.channels.Selector;
import java.util.concurrent.locks.LockSupport;
import org.junit.jupiter.api.Test;

/** Each way of blocking comes back on one of gmp's carriers, with no thread of the JDK's scheduler or poller. */
class MainPathIT {
    private static final String JDK_THREADS = "(?s).*(Poller|ForkJoinPool).*";

    @Test
    void nothingOfTheJdksSchedulerStartsAndNothingIsPrinted() throws Exception {
        Outcome outcome = Jvm.program(EveryWait.class, Carriers.GMP).run().assertSuccess();
        assertThat(outcome.err()).isEmpty();
        assertThat(outcome.out().lines())
                .singleElement()
                .asString()
                .contains("gmp-m-")
                .doesNotMatch(JDK_THREADS);
    }

    @Test
    void netpollOffUsesTheJdksPollers() throws Exception {
        Outcome outcome = Jvm.program(EveryWait.class, Carriers.GMP)
                .agent("netpoll=off")
                .run()
                .assertSuccess();
        assertThat(outcome.err()).isEmpty();
        assertThat(outcome.out()).contains("Poller");
    }

    @Test
    void theStockJdkStartsThoseThreads() throws Exception {
        Outcome outcome =
                Jvm.program(EveryWait.class, Carriers.STOCK).stock().run().assertSuccess();
        assertThat(outcome.out()).contains("Poller", "ForkJoinPool");
    }

    /** Blocks in every way, then prints the names of the OS threads. */
    static final class EveryWait {
        private static String carriers;

        public static void main(String[] arguments) throws Exception {
            carriers = arguments[0];
            Threads.runVirtual(() -> {
                checked(() -> Thread.sleep(1));
                checked(Thread::yield);
                checked(() -> Threads.runVirtual(() -> Thread.sleep(5)));
            });
            Worker parked = blocked(LockSupport::park);
            LockSupport.unpark(parked.thread());
            parked.join();
            blocked(LockSupport::park).interrupt().join();
            monitors();
            for (Transport transport : Transport.values()) {
                streams(transport);
            }
            otherChannels();
            System.out.println(Thread.getAllStackTraces().keySet().stream()
                    .map(Thread::getName)
                    .toList());
        }

        private static void monitors() throws Exception {
            Object monitor = new Object();
            Worker worker;
            synchronized (monitor) {
                worker = blocked(() -> {
                    synchronized (monitor) {
                        monitor.wait();
                    }
                });
            }
            Threads.await(() -> worker.thread().getState() == Thread.State.WAITING);
            synchronized (monitor) {
                monitor.notify();
            }
            worker.join();
        }

        private static void streams(Transport transport) throws Exception {
            byte[] large = new byte[16 << 20];
            try (Listener listener = transport.listen()) {
                Worker server = blocked(() -> {
                    try (Endpoint accepted = listener.accept()) {
                        accepted.receive();
                        accepted.write(large, large.length);
                    }
                });
                Threads.runVirtual(() -> checked(() -> {
                    try (Endpoint client = listener.connect()) {
                        Thread.sleep(5);
                        client.send("x");
                        Thread.sleep(5);
                        while (client.read(large) >= 0) {
                            checked(() -> {});
                        }
                    }
                }));
                server.join();
            }
        }

        private static void otherChannels() throws Exception {
            Pipe pipe = Pipe.open();
            Worker reader = blocked(() -> pipe.source().read(ByteBuffer.allocate(1)));
            pipe.sink().close();
            reader.join();
            try (DatagramChannel channel = DatagramChannel.open().bind(Listener.ANY_PORT);
                    Selector selector = Selector.open()) {
                Worker receiver = blocked(() -> channel.receive(ByteBuffer.allocate(1)));
                channel.send(ByteBuffer.allocate(1), channel.getLocalAddress());
                receiver.join();
                Threads.runVirtual(() -> checked(() -> selector.select(5)));
            }
        }

        private static Worker blocked(Job wait) throws InterruptedException {
            return Worker.blockedIn(() -> checked(wait));
        }

        private static void checked(Job wait) throws Exception {
            wait.run();
            if (!Carriers.current().startsWith(carriers)) {
                throw new AssertionError("came back on " + Carriers.current());
            }
        }
    }
}
