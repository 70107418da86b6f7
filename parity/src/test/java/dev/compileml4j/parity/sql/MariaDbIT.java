package dev.compileml4j.parity.sql;

import dev.compileml4j.export.SqlExport.Dialect;
import java.nio.file.Path;

class MariaDbIT extends SqlParity {
    MariaDbIT() {
        super(Dialect.MYSQL);
    }

    @Override
    Engine start(Path emptyFolder) throws Exception {
        return LocalServer.mariaDb(emptyFolder);
    }
}
