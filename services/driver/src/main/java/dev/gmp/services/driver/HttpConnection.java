package dev.gmp.services.driver;

import static java.nio.charset.StandardCharsets.UTF_8;

import java.io.BufferedInputStream;
import java.io.EOFException;
import java.io.IOException;
import java.io.InputStream;
import java.net.InetAddress;
import java.net.Socket;

/**
 * One kept-alive connection to a sample service. The JDK's clients would repeat a failed GET and so hide the failure,
 * and they would take more of the CPU than the service that they measure.
 */
final class HttpConnection implements AutoCloseable {
    private static final int TIMEOUT_MILLIS = 30_000;
    private static final String LENGTH = "Content-Length:";

    private final Socket socket;
    private final InputStream input;

    HttpConnection(int port) throws IOException {
        socket = new Socket(InetAddress.getLoopbackAddress(), port);
        socket.setTcpNoDelay(true);
        socket.setSoTimeout(TIMEOUT_MILLIS);
        input = new BufferedInputStream(socket.getInputStream());
    }

    /** The body of the reply. Any status but 200 is an error. */
    String get(String path) throws IOException {
        socket.getOutputStream().write(("GET " + path + " HTTP/1.1\r\nHost: 127.0.0.1\r\n\r\n").getBytes(UTF_8));
        String status = readLine();
        if (!status.startsWith("HTTP/1.1 200")) {
            throw new IOException(path + " gave " + status);
        }
        int length = -1;
        for (String header = readLine(); !header.isEmpty(); header = readLine()) {
            if (header.regionMatches(true, 0, LENGTH, 0, LENGTH.length())) {
                length = Integer.parseInt(header.substring(LENGTH.length()).strip());
            }
        }
        if (length < 0) {
            throw new IOException(path + " gave no length");
        }
        byte[] body = input.readNBytes(length);
        if (body.length < length) {
            throw new EOFException(path + " was cut short");
        }
        return new String(body, UTF_8);
    }

    @Override
    public void close() throws IOException {
        socket.close();
    }

    private String readLine() throws IOException {
        var line = new StringBuilder();
        for (int c; (c = input.read()) != '\n'; ) {
            if (c < 0) {
                throw new EOFException("the service closed the connection");
            }
            line.append((char) c);
        }
        return line.toString().strip();
    }
}
