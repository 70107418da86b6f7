package dev.compileml4j.parity.sql;

import static org.assertj.core.api.Assertions.assertThat;
import static org.assertj.core.api.Assertions.catchThrowable;

import dev.compileml4j.export.SqlExport.Dialect;
import java.sql.SQLException;
import org.apache.spark.SparkException;
import org.apache.spark.sql.catalyst.parser.ParseException;
import org.sqlite.SQLiteException;

/**
 * How an engine reports one cause, so that a query which fails for any other does not pass a test.
 *
 * @param sqlState null where the driver gives none
 * @param words the engine's own, in the message
 */
record EngineError(Class<? extends Exception> type, String sqlState, String words) {
    /** The query has stopped itself. Some engines quote the query in other errors too, and its messages with it. */
    static EngineError raisedByTheQuery(Dialect dialect) {
        return switch (dialect) {
            case ANSI, POSTGRESQL ->
                new EngineError(SQLException.class, "22P02", "invalid input syntax for type integer: \"compileml: ");
            case SQLITE -> new EngineError(SQLiteException.class, null, "bad JSON path: 'compileml: ");
            case DUCKDB -> new EngineError(SQLException.class, null, "Invalid Input Error: compileml: ");
            case MYSQL -> new EngineError(SQLException.class, "22003", "BIGINT value is out of range");
            case SPARK -> new EngineError(SparkException.class, null, "RuntimeException: compileml: ");
        };
    }

    /** Another engine cannot prepare PostgreSQL's query, so it never gets as far as a wrong answer. */
    static EngineError unparsedPostgresQuery(Dialect dialect) {
        return switch (dialect) {
            case ANSI, POSTGRESQL -> throw new IllegalArgumentException("PostgreSQL runs its own query");
            case SQLITE -> new EngineError(SQLiteException.class, null, "near \"cml_row\": syntax error");
            case DUCKDB -> new EngineError(SQLException.class, null, "Catalog Error: Scalar Function with name btrim");
            case MYSQL -> new EngineError(SQLException.class, "42000", "You have an error in your SQL syntax");
            case SPARK ->
                new EngineError(ParseException.class, null, "[PARSE_SYNTAX_ERROR] Syntax error at or near '\"order\"'");
        };
    }

    /** The query fails in this way, with each of the texts in the message too. */
    void assertThrownBy(Engine engine, String query, String... texts) {
        Throwable thrown = catchThrowable(() -> engine.query(query));
        assertThat(thrown).isInstanceOf(type).hasMessageContaining(words);
        for (String text : texts) {
            assertThat(thrown).hasMessageContaining(text);
        }
        if (sqlState != null) {
            assertThat(((SQLException) thrown).getSQLState()).isEqualTo(sqlState);
        }
    }
}
