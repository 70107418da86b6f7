package dev.compileml4j.parity.sql;

import dev.compileml4j.testkit.Prerequisite;
import java.io.File;
import java.io.IOException;
import java.net.InetAddress;
import java.net.ServerSocket;
import java.nio.file.Files;
import java.nio.file.Path;
import java.sql.DriverManager;
import java.sql.SQLException;
import java.time.Duration;
import java.time.Instant;
import java.util.ArrayList;
import java.util.Arrays;
import java.util.Comparator;
import java.util.List;
import java.util.Optional;
import java.util.UUID;
import java.util.concurrent.TimeUnit;
import java.util.stream.Stream;

/** A database server of the tests' own: in an empty folder, on a free loopback port, with a random password. */
final class LocalServer {
    private static final String LOOPBACK = "127.0.0.1";
    private static final Duration PATIENCE = Duration.ofMinutes(2);
    private static final boolean ROOT = "root".equals(System.getProperty("user.name"));

    private final Path folder;
    private final int port;
    private final String password = UUID.randomUUID().toString();

    private LocalServer(Path folder) throws IOException {
        this.folder = folder;
        try (ServerSocket socket = new ServerSocket(0, 1, InetAddress.getAllByName(LOOPBACK)[0])) {
            this.port = socket.getLocalPort();
        }
        if (ROOT) {
            Files.setOwner(
                    folder,
                    folder.getFileSystem().getUserPrincipalLookupService().lookupPrincipalByName("nobody"));
        }
    }

    static Engine postgres(Path emptyFolder) throws Exception {
        Path initdb = find("initdb", "PostgreSQL");
        LocalServer server = new LocalServer(emptyFolder);
        Files.writeString(emptyFolder.resolve("password"), server.password);
        server.run(initdb, "-D data -U tester --pwfile=password -A scram-sha-256 -E UTF8 --no-locale --no-sync");
        Process process = server.start(
                initdb.resolveSibling("postgres"),
                "-D data -F -h " + LOOPBACK + " -p " + server.port + " -c unix_socket_directories=");
        return server.connect(process, "postgresql", "postgres");
    }

    static Engine mariaDb(Path emptyFolder) throws Exception {
        Path daemon = find("mariadbd", "MariaDB");
        Path installer = find("mariadb-install-db", "MariaDB");
        LocalServer server = new LocalServer(emptyFolder);
        server.run(installer, "--no-defaults --skip-test-db --skip-name-resolve", server.dataOption());
        return server.startMySqlOrMariaDb(daemon, "");
    }

    /** Debian has no MySQL, and its {@code mysqld} is MariaDB, so an environment variable says where this one is. */
    static Engine mySql(Path emptyFolder) throws Exception {
        String program = System.getenv("MYSQLD");
        Prerequisite.require(program != null, "MySQL (the path of its mysqld in MYSQLD)");
        Path daemon = Path.of(program).toRealPath();
        LocalServer server = new LocalServer(emptyFolder);
        server.run(daemon, "--no-defaults --initialize-insecure", server.dataOption());
        Engine engine = server.startMySqlOrMariaDb(daemon, " --mysqlx=OFF --skip-log-bin --performance-schema=OFF");
        if (engine.query("SELECT VERSION()").toString().contains("MariaDB")) {
            engine.close();
            throw new IOException("MYSQLD names MariaDB, not MySQL: " + program);
        }
        return engine;
    }

    private String dataOption() {
        return "--datadir=" + folder.resolve("data");
    }

    /** MariaDB's driver speaks to both. MySQL's first login needs the server's key, or else TLS. */
    private Engine startMySqlOrMariaDb(Path daemon, String ownOptions) throws Exception {
        Files.writeString(folder.resolve("init.sql"), """
                ALTER USER root@localhost ACCOUNT LOCK;
                CREATE DATABASE parity CHARACTER SET utf8mb4;
                CREATE USER tester@'%1$s' IDENTIFIED BY '%2$s';
                GRANT ALL ON parity.* TO tester@'%1$s';
                GRANT FILE ON *.* TO tester@'%1$s';
                """.formatted(LOOPBACK, password));
        Process process = start(
                daemon,
                "--no-defaults --skip-name-resolve --socket=socket --innodb-flush-log-at-trx-commit=0 --bind-address="
                        + LOOPBACK + " --port=" + port + ownOptions,
                dataOption(),
                "--secure-file-priv=" + folder,
                "--init-file=" + folder.resolve("init.sql"));
        return connect(process, "mariadb", "parity?useServerPrepStmts=true&allowPublicKeyRetrieval=true");
    }

    /** On the path, or where Debian puts it. */
    static Path find(String program, String product) throws IOException {
        List<String> folders =
                new ArrayList<>(Arrays.asList(System.getenv("PATH").split(File.pathSeparator, -1)));
        folders.add("/usr/sbin");
        Path versions = Path.of("/usr/lib/postgresql");
        if (Files.isDirectory(versions)) {
            try (Stream<Path> each = Files.list(versions)) {
                each.sorted(Comparator.reverseOrder()).forEach(version -> folders.add(version + "/bin"));
            }
        }
        Optional<Path> found = folders.stream()
                .map(folder -> Path.of(folder, program))
                .filter(Files::isExecutable)
                .findFirst();
        Prerequisite.require(found.isPresent(), product + " (" + program + ")");
        return found.orElseThrow().toRealPath();
    }

    /** No server runs as root. */
    private Process start(Path program, String options, String... optionsWithPaths) throws IOException {
        List<String> command = new ArrayList<>();
        if (ROOT) {
            command.addAll(List.of("setpriv", "--reuid=nobody", "--regid=65534", "--clear-groups"));
        }
        command.add(program.toString());
        command.addAll(List.of(options.split(" ", -1)));
        command.addAll(List.of(optionsWithPaths));
        return new ProcessBuilder(command)
                .directory(folder.toFile())
                .redirectErrorStream(true)
                .redirectOutput(folder.resolve("log").toFile())
                .start();
    }

    private void run(Path program, String options, String... optionsWithPaths) throws Exception {
        if (start(program, options, optionsWithPaths).waitFor() != 0) {
            throw new IOException(program + " failed:\n" + Files.readString(folder.resolve("log")));
        }
    }

    private Engine connect(Process process, String driver, String database) throws Exception {
        Runtime.getRuntime().addShutdownHook(new Thread(process::destroy));
        String url = "jdbc:" + driver + "://" + LOOPBACK + ":" + port + "/" + database;
        Instant deadline = Instant.now().plus(PATIENCE);
        while (true) {
            try {
                return new JdbcEngine(DriverManager.getConnection(url, "tester", password), () -> stop(process));
            } catch (SQLException notYet) {
                if (process.waitFor(200, TimeUnit.MILLISECONDS) || Instant.now().isAfter(deadline)) {
                    stop(process);
                    throw new IOException(
                            "the server did not start:\n" + Files.readString(folder.resolve("log")), notYet);
                }
            }
        }
    }

    private static void stop(Process process) throws InterruptedException {
        process.destroy();
        if (!process.waitFor(PATIENCE.toSeconds(), TimeUnit.SECONDS)) {
            process.destroyForcibly();
        }
    }
}
