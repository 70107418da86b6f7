package dev.compileml4j.parity.sql;

import static java.nio.charset.StandardCharsets.UTF_8;
import static org.assertj.core.api.Assertions.assertThat;

import java.io.OutputStream;

/** SQLite's own command line. */
final class SqliteShell {
    private SqliteShell() {}

    /** What a statement on the engine's database prints, as CSV with a header. */
    static String run(Engine sqlite, String statement) throws Exception {
        String shell = LocalServer.find("sqlite3", "SQLite's shell").toString();
        String database = (String) sqlite.query("PRAGMA database_list").get(0).get("file");
        Process process = new ProcessBuilder(shell, "-csv", "-header", database)
                .redirectErrorStream(true)
                .start();
        try (OutputStream in = process.getOutputStream()) {
            in.write((statement + ";\n").getBytes(UTF_8));
        }
        String printed = new String(process.getInputStream().readAllBytes(), UTF_8);
        assertThat(process.waitFor()).as(printed).isZero();
        return printed;
    }
}
