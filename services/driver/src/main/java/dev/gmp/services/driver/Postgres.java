package dev.gmp.services.driver;

import static java.nio.charset.StandardCharsets.UTF_8;

import com.sun.security.auth.module.UnixSystem;
import java.io.File;
import java.io.IOException;
import java.io.UncheckedIOException;
import java.net.InetAddress;
import java.net.ServerSocket;
import java.nio.file.Files;
import java.nio.file.Path;
import java.util.ArrayList;
import java.util.Arrays;
import java.util.List;
import java.util.Map;
import java.util.Optional;
import java.util.UUID;
import java.util.stream.Stream;
import org.apache.commons.io.file.PathUtils;

/** A PostgreSQL server of its own, on loopback, with its data in a temporary directory. */
public final class Postgres implements AutoCloseable {
    public static final String MISSING = "PostgreSQL is not installed (Debian's package is postgresql)";

    /** PostgreSQL refuses to run as root. */
    private static final String STAND_IN_FOR_ROOT = "nobody";

    private static final boolean IS_ROOT = new UnixSystem().getUid() == 0;

    private final Path programs;
    private final Path home = Files.createTempDirectory("gmp-postgres");
    private final String password = UUID.randomUUID().toString();
    private final int port = freePort();

    public Postgres() throws IOException {
        programs = programs().orElseThrow(() -> new IOException(MISSING));
        Runtime.getRuntime().addShutdownHook(new Thread(this::close));
        if (IS_ROOT) {
            var users = home.getFileSystem().getUserPrincipalLookupService();
            Files.setOwner(home, users.lookupPrincipalByName(STAND_IN_FOR_ROOT));
        }
        Files.setOwner(Files.writeString(home.resolve("password"), password), Files.getOwner(home));
        run("initdb", "--username=gmp", "--pwfile=password", "--auth=scram-sha-256", "--no-sync", "--locale=C");
        String options = "-p " + port + " -c listen_addresses=127.0.0.1 -c unix_socket_directories= -c fsync=off";
        run("pg_ctl", "start", "--wait", "--log=log", "--options=" + options);
    }

    public static boolean isInstalled() {
        return programs().isPresent();
    }

    /** The environment that turns on the Spring service's /db. */
    public Map<String, String> springEnvironment() {
        return Map.of(
                "SPRING_PROFILES_ACTIVE",
                "database",
                "SPRING_DATASOURCE_URL",
                "jdbc:postgresql://127.0.0.1:" + port + "/postgres",
                "SPRING_DATASOURCE_USERNAME",
                "gmp",
                "SPRING_DATASOURCE_PASSWORD",
                password);
    }

    @Override
    public synchronized void close() {
        try {
            if (Files.exists(home.resolve("data/postmaster.pid"))) {
                run("pg_ctl", "stop", "--wait", "--mode=immediate");
            }
            if (Files.exists(home)) {
                PathUtils.deleteDirectory(home);
            }
        } catch (IOException e) {
            throw new UncheckedIOException(e);
        }
    }

    private void run(String program, String... arguments) throws IOException {
        var command = new ArrayList<String>();
        if (IS_ROOT) {
            command.addAll(List.of("setpriv", "--reuid=" + STAND_IN_FOR_ROOT, "--clear-groups"));
        }
        command.addAll(List.of(programs.resolve(program).toString(), "--pgdata=data"));
        command.addAll(List.of(arguments));
        Process process = new ProcessBuilder(command)
                .directory(home.toFile())
                .redirectErrorStream(true)
                .start();
        String output = new String(process.getInputStream().readAllBytes(), UTF_8);
        if (process.onExit().join().exitValue() != 0) {
            throw new IOException(program + " failed:\n" + output);
        }
    }

    /** Debian keeps the server's programs off the PATH. */
    private static Optional<Path> programs() {
        Stream<Path> debian = Stream.ofNullable(new File("/usr/lib/postgresql").listFiles())
                .flatMap(Arrays::stream)
                .map(version -> version.toPath().resolve("bin"));
        return Stream.concat(Checkout.searchPath(), debian)
                .filter(directory -> Files.isExecutable(directory.resolve("initdb")))
                .findFirst();
    }

    private static int freePort() throws IOException {
        try (var socket = new ServerSocket(0, 1, InetAddress.getLoopbackAddress())) {
            return socket.getLocalPort();
        }
    }
}
