package dev.gmp.services.spring;

import dev.gmp.services.Control;
import dev.gmp.services.Endpoints;
import java.util.Map;
import java.util.concurrent.Callable;
import org.springframework.boot.SpringApplication;
import org.springframework.boot.autoconfigure.SpringBootApplication;
import org.springframework.http.ResponseEntity;
import org.springframework.web.bind.annotation.GetMapping;
import org.springframework.web.bind.annotation.PathVariable;
import org.springframework.web.bind.annotation.RestController;

/** Spring MVC on Tomcat: a poller on a platform thread, and a virtual thread for each request. */
@SpringBootApplication
@RestController
public class Main {
    public static void main(String[] args) {
        var application = new SpringApplication(Main.class);
        application.setDefaultProperties(Map.of("server.address", Endpoints.HOST.getHostAddress()));
        Control.serve(application.run(args).getEnvironment().getRequiredProperty("local.server.port", Integer.class));
    }

    @GetMapping("/{name}")
    ResponseEntity<String> serve(@PathVariable("name") String name) throws Exception {
        Callable<String> body = Endpoints.BY_PATH.get("/" + name);
        return body == null ? ResponseEntity.notFound().build() : ResponseEntity.ok(body.call());
    }
}
