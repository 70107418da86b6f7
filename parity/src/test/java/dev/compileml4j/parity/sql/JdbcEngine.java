package dev.compileml4j.parity.sql;

import java.io.IOException;
import java.io.OutputStream;
import java.nio.file.Files;
import java.nio.file.Path;
import java.sql.Connection;
import java.sql.PreparedStatement;
import java.sql.ResultSet;
import java.sql.ResultSetMetaData;
import java.sql.SQLException;
import java.sql.Statement;
import java.sql.Types;
import java.util.ArrayList;
import java.util.Collections;
import java.util.LinkedHashMap;
import java.util.List;
import java.util.Map;
import org.duckdb.DuckDBAppender;
import org.duckdb.DuckDBConnection;
import org.postgresql.PGConnection;
import org.sqlite.SQLiteConnection;

/** @param server closed after the connection */
record JdbcEngine(Connection connection, AutoCloseable server) implements Engine {
    private static final int ROWS_PER_INSERT = 100;

    JdbcEngine(Connection connection) {
        this(connection, () -> {});
    }

    @Override
    public void load(String table, List<Column> columns, List<Object[]> rows) throws SQLException {
        StringBuilder declarations = new StringBuilder("row_id INTEGER");
        for (Column column : columns) {
            declarations.append(", " + quote(column.name()) + (column.isText() ? " TEXT" : " DOUBLE PRECISION"));
        }
        execute("DROP TABLE IF EXISTS " + quote(table));
        execute("CREATE TABLE " + quote(table) + " (" + declarations + ")");
        if (connection instanceof DuckDBConnection duckDb) {
            append(duckDb, table, rows);
            return;
        }
        for (int from = 0; from < rows.size(); from += ROWS_PER_INSERT) {
            insert(table, columns, rows.subList(from, Math.min(from + ROWS_PER_INSERT, rows.size())), from);
        }
    }

    /** DuckDB binds parameters slowly. */
    private static void append(DuckDBConnection duckDb, String table, List<Object[]> rows) throws SQLException {
        try (DuckDBAppender appender = duckDb.createAppender(table)) {
            int id = 0;
            for (Object[] row : rows) {
                appender.beginRow().append(id++);
                for (Object cell : row) {
                    if (cell instanceof Double number) {
                        appender.append(number.doubleValue());
                    } else if (cell instanceof String text) {
                        appender.append(text);
                    } else {
                        appender.appendNull();
                    }
                }
                appender.endRow();
            }
        }
    }

    private void insert(String table, List<Column> columns, List<Object[]> rows, int firstId) throws SQLException {
        String tuples = String.join(",", Collections.nCopies(rows.size(), "(?" + ",?".repeat(columns.size()) + ")"));
        try (PreparedStatement insert =
                connection.prepareStatement("INSERT INTO " + quote(table) + " VALUES " + tuples)) {
            int parameter = 1;
            int id = firstId;
            for (Object[] row : rows) {
                insert.setInt(parameter++, id++);
                for (int i = 0; i < row.length; i++) {
                    if (row[i] == null) {
                        insert.setNull(parameter++, columns.get(i).isText() ? Types.VARCHAR : Types.DOUBLE);
                    } else {
                        insert.setObject(parameter++, row[i]);
                    }
                }
            }
            insert.execute();
        }
    }

    @Override
    public void dump(String table, Path file) throws Exception {
        if (connection instanceof DuckDBConnection) {
            execute("COPY " + table + " TO '" + file + "' (HEADER)");
        } else if (connection instanceof PGConnection postgres) {
            try (OutputStream out = Files.newOutputStream(file)) {
                postgres.getCopyAPI().copyOut("COPY " + table + " TO STDOUT (FORMAT csv, HEADER)", out);
            }
        } else if (connection instanceof SQLiteConnection) {
            Files.writeString(file, SqliteShell.run(this, "SELECT * FROM " + table));
        } else {
            dumpIntoOutfile(table, file);
        }
    }

    /** MariaDB writes no header, and only in a folder of its own. */
    private void dumpIntoOutfile(String table, Path file) throws SQLException, IOException {
        String folder =
                (String) query("SELECT @@secure_file_priv AS folder").get(0).get("folder");
        Path rows = Path.of(folder, table + ".tsv");
        execute("SELECT * FROM " + table + " INTO OUTFILE '" + rows + "' CHARACTER SET utf8mb4");
        String header = String.join(
                "\t", query("SELECT * FROM " + table + " LIMIT 1").get(0).keySet());
        Files.writeString(file, header + "\n" + Files.readString(rows));
    }

    private String quote(String name) throws SQLException {
        String quote = connection.getMetaData().getIdentifierQuoteString();
        return quote + name.replace(quote, quote + quote) + quote;
    }

    @Override
    public void execute(String sql) throws SQLException {
        try (Statement statement = connection.createStatement()) {
            statement.execute(sql);
        }
    }

    @Override
    public List<Map<String, Object>> query(String sql) throws SQLException {
        try (Statement statement = connection.createStatement();
                ResultSet result = statement.executeQuery(sql)) {
            ResultSetMetaData columns = result.getMetaData();
            List<String> names = new ArrayList<>();
            for (int i = 1; i <= columns.getColumnCount(); i++) {
                names.add(columns.getColumnLabel(i));
            }
            List<Map<String, Object>> rows = new ArrayList<>();
            while (result.next()) {
                Map<String, Object> row = new LinkedHashMap<>();
                for (int i = 0; i < names.size(); i++) {
                    row.put(names.get(i), result.getObject(i + 1));
                }
                rows.add(row);
            }
            return rows;
        }
    }

    @Override
    public void close() throws Exception {
        try (server) {
            connection.close();
        }
    }
}
