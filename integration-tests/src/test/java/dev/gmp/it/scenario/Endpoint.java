package dev.gmp.it.scenario;

import static java.nio.charset.StandardCharsets.US_ASCII;

import java.io.Closeable;
import java.io.IOException;
import java.net.Socket;
import java.nio.ByteBuffer;
import java.nio.channels.SocketChannel;

/** One end of a stream connection, whichever of the JDK's APIs is behind it. */
public interface Endpoint extends Closeable {
    int read(byte[] buffer) throws IOException;

    void write(byte[] bytes, int length) throws IOException;

    void shutdownInput() throws IOException;

    void shutdownOutput() throws IOException;

    /** For TCP options. */
    Socket socket();

    default void send(String text) throws IOException {
        write(text.getBytes(US_ASCII), text.length());
    }

    /** One read, into a buffer with room to spare; null at the end of the stream. */
    default String receive() throws IOException {
        byte[] buffer = new byte[256];
        int count = read(buffer);
        return count < 0 ? null : new String(buffer, 0, count, US_ASCII);
    }

    /** Reads until at least {@code length} characters have come, or the stream has ended. */
    default String receive(int length) throws IOException {
        StringBuilder text = new StringBuilder();
        while (text.length() < length) {
            String more = receive();
            if (more == null) {
                break;
            }
            text.append(more);
        }
        return text.toString();
    }

    /** Sends back all that comes, until the stream ends. */
    default void echo() throws IOException {
        byte[] buffer = new byte[1024];
        for (int count = read(buffer); count >= 0; count = read(buffer)) {
            write(buffer, count);
        }
    }

    /** Sends a text to an echoing peer and checks the answer. */
    default void roundTrip(String text) throws IOException {
        send(text);
        String answer = receive(text.length());
        if (!answer.equals(text)) {
            throw new AssertionError("sent '" + text + "' but got '" + answer + "'");
        }
    }

    record OfSocket(Socket socket) implements Endpoint {
        @Override
        public int read(byte[] buffer) throws IOException {
            return socket.getInputStream().read(buffer);
        }

        @Override
        public void write(byte[] bytes, int length) throws IOException {
            socket.getOutputStream().write(bytes, 0, length);
        }

        @Override
        public void shutdownInput() throws IOException {
            socket.shutdownInput();
        }

        @Override
        public void shutdownOutput() throws IOException {
            socket.shutdownOutput();
        }

        @Override
        public void close() throws IOException {
            socket.close();
        }
    }

    record OfChannel(SocketChannel channel) implements Endpoint {
        @Override
        public int read(byte[] buffer) throws IOException {
            return channel.read(ByteBuffer.wrap(buffer));
        }

        @Override
        public void write(byte[] bytes, int length) throws IOException {
            ByteBuffer buffer = ByteBuffer.wrap(bytes, 0, length);
            while (buffer.hasRemaining()) {
                channel.write(buffer);
            }
        }

        @Override
        public void shutdownInput() throws IOException {
            channel.shutdownInput();
        }

        @Override
        public void shutdownOutput() throws IOException {
            channel.shutdownOutput();
        }

        @Override
        public Socket socket() {
            return channel.socket();
        }

        @Override
        public void close() throws IOException {
            channel.close();
        }
    }
}
