package dev.compileml4j.parity.sql;

import static org.assertj.core.api.Assertions.assertThat;

import dev.compileml4j.export.SqlExport.Dialect;
import dev.compileml4j.runtime.Artifact;
import dev.compileml4j.runtime.spec.MissingPolicy;
import java.nio.file.Path;
import java.util.List;
import org.junit.jupiter.api.Test;

class MariaDbIT extends SqlParity {
    MariaDbIT() {
        super(Dialect.MYSQL);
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

    @Override
    Engine start(Path emptyFolder) throws Exception {
        return LocalServer.mariaDb(emptyFolder);
    }
}
