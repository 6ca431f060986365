package dev.gmp.services.jetty;

import dev.gmp.services.Control;
import dev.gmp.services.Endpoints;
import java.util.concurrent.Executors;
import org.eclipse.jetty.io.Content;
import org.eclipse.jetty.server.Handler;
import org.eclipse.jetty.server.Request;
import org.eclipse.jetty.server.Response;
import org.eclipse.jetty.server.Server;
import org.eclipse.jetty.server.ServerConnector;
import org.eclipse.jetty.util.Callback;
import org.eclipse.jetty.util.thread.QueuedThreadPool;

/** Jetty core: selectors on platform threads, and a virtual thread for each request. */
public final class Main extends Handler.Abstract {
    private Main() {}

    public static void main(String[] args) throws Exception {
        var pool = new QueuedThreadPool();
        pool.setVirtualThreadsExecutor(Executors.newVirtualThreadPerTaskExecutor());
        var server = new Server(pool);
        var connector = new ServerConnector(server);
        connector.setHost(Endpoints.HOST.getHostAddress());
        connector.setAcceptQueueSize(1024);
        server.addConnector(connector);
        server.setHandler(new Main());
        server.start();
        Control.serve(connector.getLocalPort());
    }

    @Override
    public boolean handle(Request request, Response response, Callback callback) throws Exception {
        var body = Endpoints.BY_PATH.get(Request.getPathInContext(request));
        if (body == null) {
            return false;
        }
        Content.Sink.write(response, true, body.call(), callback);
        return true;
    }
}
