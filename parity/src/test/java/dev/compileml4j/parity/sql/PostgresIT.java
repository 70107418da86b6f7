package dev.compileml4j.parity.sql;

import dev.compileml4j.export.SqlExport.Dialect;
import java.nio.file.Path;

class PostgresIT extends SqlParity {
    PostgresIT() {
        super(Dialect.POSTGRESQL);
    }

    @Override
    Engine start(Path emptyFolder) throws Exception {
        return LocalServer.postgres(emptyFolder);
    }
}
