package dev.compileml4j.parity.sql;

import dev.compileml4j.export.SqlExport.Dialect;
import java.nio.file.Path;
import java.sql.DriverManager;
import org.junit.jupiter.api.Test;

class DuckDbIT extends SqlParity {
    DuckDbIT() {
        super(Dialect.DUCKDB);
    }

    /** This optimizer of DuckDB 2.0 takes minutes over so large a query. */
    @Test
    @Override
    void holdsTwoThousandTrees() throws Exception {
        engine.execute("SET disabled_optimizers = 'projection_placement'");
        try {
            super.holdsTwoThousandTrees();
        } finally {
            engine.execute("RESET disabled_optimizers");
        }
    }

    @Override
    Engine start(Path emptyFolder) throws Exception {
        return new JdbcEngine(DriverManager.getConnection("jdbc:duckdb:"));
    }
}
