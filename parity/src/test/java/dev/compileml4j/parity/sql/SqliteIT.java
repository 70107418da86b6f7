package dev.compileml4j.parity.sql;

import dev.compileml4j.export.SqlExport.Dialect;
import java.nio.file.Path;
import java.sql.DriverManager;

class SqliteIT extends SqlParity {
    SqliteIT() {
        super(Dialect.SQLITE);
    }

    @Override
    Engine start(Path emptyFolder) throws Exception {
        return new JdbcEngine(DriverManager.getConnection("jdbc:sqlite::memory:"));
    }
}
