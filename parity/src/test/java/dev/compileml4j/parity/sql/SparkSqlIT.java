package dev.compileml4j.parity.sql;

import dev.compileml4j.export.SqlExport.Dialect;
import java.nio.file.Path;
import org.junit.jupiter.api.BeforeEach;
import org.junit.jupiter.api.TestInfo;

class SparkSqlIT extends SqlParity {
    SparkSqlIT() {
        super(Dialect.SPARK);
    }

    /** Spark takes minutes to compile many small queries or one huge one, so it interprets those. */
    @BeforeEach
    void chooseCodeGeneration(TestInfo test) throws Exception {
        boolean interpret = test.getTags().contains(SLOW_TO_COMPILE);
        engine.execute("SET spark.sql.codegen.wholeStage = " + !interpret);
        engine.execute("SET spark.sql.subexpressionElimination.enabled = " + !interpret);
        engine.execute("SET spark.sql.codegen.factoryMode = " + (interpret ? "NO_CODEGEN" : "FALLBACK"));
    }

    @Override
    Engine start(Path emptyFolder) throws Exception {
        return new SparkEngine(emptyFolder);
    }
}
