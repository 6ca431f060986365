package dev.gmp.services.spring;

import java.util.concurrent.ThreadLocalRandom;
import org.springframework.context.annotation.Profile;
import org.springframework.jdbc.core.simple.JdbcClient;
import org.springframework.web.bind.annotation.GetMapping;
import org.springframework.web.bind.annotation.RestController;

/** One query to PostgreSQL over HikariCP's ten connections, for which more requests than that have to wait. */
@Profile("database")
@RestController
class Database {
    private final JdbcClient jdbc;

    Database(JdbcClient jdbc) {
        this.jdbc = jdbc;
    }

    @GetMapping("/db")
    String query() {
        int rows = ThreadLocalRandom.current().nextInt(1, 100);
        int counted = jdbc.sql("select count(*) from generate_series(1, ?)")
                .param(rows)
                .query(Integer.class)
                .single();
        if (counted != rows) {
            throw new IllegalStateException("asked for " + rows + " rows and got " + counted);
        }
        return "queried\n";
    }
}
