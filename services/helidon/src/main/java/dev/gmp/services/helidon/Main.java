package dev.gmp.services.helidon;

import dev.gmp.services.Control;
import dev.gmp.services.Endpoints;
import io.helidon.webserver.WebServer;

/** Helidon SE: a virtual thread for each connection, with blocking socket reads. */
public final class Main {
    private Main() {}

    public static void main(String[] args) {
        WebServer server = WebServer.builder()
                .host(Endpoints.HOST.getHostAddress())
                .port(0)
                .connectionOptions(options -> options.tcpNoDelay(true)) // as Jetty, Tomcat and Go do
                .routing(routing -> Endpoints.BY_PATH.forEach(
                        (path, body) -> routing.get(path, (request, response) -> response.send(body.call()))))
                .build()
                .start();
        Control.serve(server.port());
    }
}
