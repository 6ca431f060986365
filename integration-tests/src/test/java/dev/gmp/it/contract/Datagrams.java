package dev.gmp.it.contract;

import static dev.gmp.it.scenario.Threads.runVirtual;
import static org.junit.jupiter.api.Assertions.assertEquals;
import static org.junit.jupiter.api.Assertions.assertThrows;

import dev.gmp.it.scenario.Listener;
import dev.gmp.it.scenario.Scenario;
import dev.gmp.it.scenario.Threads;
import dev.gmp.it.scenario.Worker;
import java.io.IOException;
import java.net.DatagramPacket;
import java.net.DatagramSocket;
import java.net.PortUnreachableException;
import java.net.SocketTimeoutException;
import java.nio.ByteBuffer;
import java.nio.channels.AsynchronousCloseException;
import java.nio.channels.ClosedByInterruptException;
import java.nio.channels.DatagramChannel;
import java.time.Duration;

/** UDP, through {@code DatagramChannel} and {@code DatagramSocket}. */
final class Datagrams {
    private Datagrams() {}

    @Scenario
    static void queuedDatagramsAreEachReceived() throws Exception {
        try (DatagramChannel receiver = open();
                DatagramChannel sender = open()) {
            Worker worker = Worker.blockedIn(() -> {
                for (int i = 0; i < 20; i++) {
                    assertEquals(i, receive(receiver));
                }
            });
            for (int i = 0; i < 20; i++) {
                send(sender, receiver, i);
            }
            worker.join();
        }
    }

    /** {@code disconnect} can put a new socket behind the same descriptor. */
    @Scenario
    static void receiveWorksAfterDisconnect() throws Exception {
        try (DatagramChannel receiver = open();
                DatagramChannel sender = open()) {
            for (int round = 0; round < 5; round++) {
                receiver.connect(sender.getLocalAddress());
                Worker connected = Worker.blockedIn(() -> assertEquals(4, receiver.read(ByteBuffer.allocate(64))));
                send(sender, receiver, 1);
                connected.join();
                receiver.disconnect();
                Worker disconnected = Worker.blockedIn(() -> assertEquals(2, receive(receiver)));
                send(sender, receiver, 2);
                disconnected.join();
            }
        }
    }

    @Scenario
    static void anUnreachablePortEndsABlockedRead() throws Exception {
        try (DatagramChannel channel = open();
                DatagramChannel deaf = open()) {
            deaf.connect(deaf.getLocalAddress());
            channel.connect(deaf.getLocalAddress());
            Worker reader = Worker.blockedIn(() -> channel.read(ByteBuffer.allocate(64)));
            channel.write(ByteBuffer.allocate(1));
            reader.joinFailing(PortUnreachableException.class);
        }
    }

    @Scenario
    static void closeAndInterruptEndABlockedReceive() throws Exception {
        DatagramChannel closed = open();
        Worker receiver = Worker.blockedIn(() -> receive(closed));
        closed.close();
        receiver.joinFailing(AsynchronousCloseException.class);
        try (DatagramChannel interrupted = open()) {
            Worker.blockedIn(() -> receive(interrupted)).interrupt().joinFailing(ClosedByInterruptException.class);
        }
    }

    @Scenario
    static void aDatagramSocketTimesOutAndStaysUsable() throws Exception {
        try (DatagramSocket socket = new DatagramSocket(Listener.ANY_PORT)) {
            DatagramPacket packet = new DatagramPacket(new byte[8], 8);
            socket.setSoTimeout(20);
            runVirtual(() -> Threads.assertLasts(
                    Duration.ofMillis(20),
                    () -> assertThrows(SocketTimeoutException.class, () -> socket.receive(packet))));
            socket.setSoTimeout(60_000);
            Worker receiver = Worker.blockedIn(() -> socket.receive(packet));
            socket.send(new DatagramPacket(new byte[3], 3, socket.getLocalSocketAddress()));
            receiver.join();
            assertEquals(3, packet.getLength());
        }
    }

    private static DatagramChannel open() throws IOException {
        return DatagramChannel.open().bind(Listener.ANY_PORT);
    }

    private static void send(DatagramChannel from, DatagramChannel to, int number) throws IOException {
        from.send(ByteBuffer.allocate(4).putInt(0, number), to.getLocalAddress());
    }

    private static int receive(DatagramChannel channel) throws IOException {
        ByteBuffer buffer = ByteBuffer.allocate(64);
        channel.receive(buffer);
        return buffer.getInt(0);
    }
}
