package dev.gmp.it.contract;

import static java.nio.charset.StandardCharsets.UTF_8;
import static org.junit.jupiter.api.Assertions.assertEquals;
import static org.junit.jupiter.api.Assertions.assertThrows;

import com.sun.net.httpserver.HttpServer;
import dev.gmp.it.Jdk;
import dev.gmp.it.scenario.Endpoint;
import dev.gmp.it.scenario.Listener;
import dev.gmp.it.scenario.Scenario;
import dev.gmp.it.scenario.Threads;
import dev.gmp.it.scenario.Worker;
import java.net.InetAddress;
import java.net.ServerSocket;
import java.net.SocketTimeoutException;
import java.net.URI;
import java.net.http.HttpClient;
import java.net.http.HttpRequest;
import java.net.http.HttpResponse;
import java.nio.file.Files;
import java.nio.file.Path;
import java.security.KeyStore;
import java.util.ArrayList;
import java.util.List;
import java.util.concurrent.ExecutorService;
import java.util.concurrent.Executors;
import javax.net.ssl.KeyManagerFactory;
import javax.net.ssl.SSLContext;
import javax.net.ssl.TrustManagerFactory;

/** TLS and HTTP, as the JDK builds them on sockets, locks and timers. */
final class Protocols {
    private static final String PASSWORD = "throwaway";
    private static final InetAddress LOOPBACK = InetAddress.getLoopbackAddress();

    private Protocols() {}

    @Scenario
    static void tlsSocketsEchoAndTimeOut() throws Exception {
        SSLContext tls = selfSigned();
        try (ServerSocket server = tls.getServerSocketFactory().createServerSocket(0, 50, LOOPBACK)) {
            List<Worker> handlers = Worker.many(4, index -> {
                try (Endpoint accepted = new Endpoint.OfSocket(server.accept())) {
                    accepted.socket().setTcpNoDelay(true);
                    accepted.echo();
                }
            });
            Threads.inParallel(4, index -> {
                try (Endpoint client =
                        new Endpoint.OfSocket(tls.getSocketFactory().createSocket(LOOPBACK, server.getLocalPort()))) {
                    client.roundTrip("long".repeat(5000));
                    client.socket().setSoTimeout(5);
                    assertThrows(SocketTimeoutException.class, client::receive);
                    client.socket().setSoTimeout(0);
                    client.roundTrip("after the timeout");
                }
            });
            Worker.joinAll(handlers);
        }
    }

    @Scenario
    static void httpClientTalksToAServerOnVirtualThreads() throws Exception {
        HttpServer server = HttpServer.create(Listener.ANY_PORT, 50, "/", exchange -> {
            try (exchange) {
                byte[] body = exchange.getRequestBody().readAllBytes();
                exchange.sendResponseHeaders(200, body.length);
                exchange.getResponseBody().write(body);
            }
        });
        URI uri = new URI(
                "http", null, LOOPBACK.getHostAddress(), server.getAddress().getPort(), "/", null, null);
        try (ExecutorService executor = Executors.newVirtualThreadPerTaskExecutor();
                HttpClient client = HttpClient.newBuilder().executor(executor).build()) {
            server.setExecutor(executor);
            server.start();
            Threads.inParallel(4, index -> {
                for (int i = 0; i < 3; i++) {
                    String body = (index + "/" + i).repeat(3000);
                    HttpRequest request = HttpRequest.newBuilder(uri)
                            .POST(HttpRequest.BodyPublishers.ofString(body))
                            .build();
                    assertEquals(
                            body,
                            client.send(request, HttpResponse.BodyHandlers.ofString())
                                    .body());
                }
            });
        } finally {
            server.stop(0);
        }
    }

    private static SSLContext selfSigned() throws Exception {
        Path directory = Files.createTempDirectory("gmp-tls");
        Path file = directory.resolve("keys.p12");
        List<String> command =
                new ArrayList<>(List.of(Jdk.current().tool("keytool").toString(), "-genkeypair"));
        command.addAll(List.of("-keyalg", "EC", "-dname", "CN=test", "-ext", "san=ip:" + LOOPBACK.getHostAddress()));
        command.addAll(List.of("-keystore", file.toString(), "-storepass", PASSWORD));
        Process keytool = new ProcessBuilder(command).redirectErrorStream(true).start();
        String output = new String(keytool.getInputStream().readAllBytes(), UTF_8);
        assertEquals(0, keytool.waitFor(), output);
        KeyStore store = KeyStore.getInstance(file.toFile(), PASSWORD.toCharArray());
        Files.delete(file);
        Files.delete(directory);

        KeyManagerFactory keys = KeyManagerFactory.getInstance("PKIX");
        keys.init(store, PASSWORD.toCharArray());
        TrustManagerFactory trust = TrustManagerFactory.getInstance("PKIX");
        trust.init(store);
        SSLContext context = SSLContext.getInstance("TLS");
        context.init(keys.getKeyManagers(), trust.getTrustManagers(), null);
        return context;
    }
}
