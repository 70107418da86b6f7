package dev.compileml4j.parity.sql;

import static org.assertj.core.api.Assertions.assertThat;

import dev.compileml4j.export.SqlExport;
import dev.compileml4j.export.SqlExport.Dialect;
import dev.compileml4j.runtime.Artifact;
import dev.compileml4j.runtime.spec.MissingPolicy;
import java.util.List;
import java.util.Map;
import java.util.function.IntFunction;
import org.junit.jupiter.api.Test;

/** What the one dialect must do on both MySQL and MariaDB. */
abstract class MySqlFamilyParity extends SqlParity {
    MySqlFamilyParity() {
        super(Dialect.MYSQL);
    }

    @Override
    List<Lookup> lookups() {
        return withJoins(super.lookups());
    }

    /** No filter on the view reaches the table, so the manual says to choose the rows in a view beneath the query. */
    @Override
    void assertLookup(SqlExport export, String table, Lookup lookup, IntFunction<Map<String, String>> expected)
            throws Exception {
        engine.execute("CREATE OR REPLACE VIEW chosen AS " + lookup.sql().replace("decisions", table));
        String query = export.query().replace("`" + table + "`", "`chosen`");
        super.assertLookup(export, table, new Lookup(query, lookup.rows()), expected);
    }

    @Test
    void holdsAStepForEachOfTheMostReasons() throws Exception {
        assertGivesFortyReasonsASide();
    }

    /** A message beyond ASCII has the character set's own collation, and a plain one the session's. */
    @Test
    void messagesCanBeComparedWhateverTheSessionsCollation() throws Exception {
        Artifact artifact = withPolicy(AwkwardArtifact.of(MissingPolicy.BASELINE), 7);
        engine.load(TABLE, Records.columns(artifact), AwkwardArtifact.rows());
        String count =
                "SELECT COUNT(*) AS n FROM (" + export(artifact).withReasons(0).query() + ") AS q WHERE ";
        Object session =
                engine.query("SELECT @@collation_connection AS name").get(0).get("name");
        try {
            for (String collation : List.of("utf8mb4_unicode_ci", "latin1_swedish_ci")) {
                engine.execute("SET collation_connection = " + collation);
                assertThat(engine.query(count + "notice_1_message = 'The score is short.'"))
                        .isEqualTo(engine.query(count + "notice_1_code = 'OTHER'"))
                        .noneMatch(row -> row.containsValue(0L));
            }
        } finally {
            engine.execute("SET collation_connection = " + session);
        }
    }
}
