package dev.compileml4j.parity.sql;

import java.nio.file.Path;

class MySqlIT extends MySqlFamilyParity {
    @Override
    Engine start(Path emptyFolder) throws Exception {
        return LocalServer.mySql(emptyFolder);
    }
}
