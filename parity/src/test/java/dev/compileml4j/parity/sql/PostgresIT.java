package dev.compileml4j.parity.sql;

import dev.compileml4j.export.SqlExport.Dialect;
import dev.compileml4j.runtime.Artifact;
import java.nio.file.Path;
import java.util.List;
import java.util.Map;
import org.junit.jupiter.api.Test;

class PostgresIT extends SqlParity {
    PostgresIT() {
        super(Dialect.POSTGRESQL);
    }

    @Test
    void stopsWhereASettingWouldCutAFloatsDigits() throws Exception {
        Artifact artifact = LoanArtifact.only("ratio");
        engine.execute("CREATE DOMAIN share AS DOUBLE PRECISION");
        engine.execute("SET extra_float_digits = 0");
        try {
            store("ratio", "share", "22.2");
            assertStops(artifact, "a floating-point column", "SET extra_float_digits = 1");
            store("ratio", "NUMERIC", "22.2");
            assertDecides(artifact, List.of(Map.of("ratio", 22.2)));
        } finally {
            engine.execute("RESET extra_float_digits");
        }
    }

    @Test
    void readsItsOwnMoney() throws Exception {
        Artifact artifact = LoanArtifact.only("amount");
        store("amount", "MONEY", "7.25", "-20");
        assertDecides(artifact, List.of(Map.of("amount", 7.25), Map.of("amount", -20)));
    }

    @Override
    Engine start(Path emptyFolder) throws Exception {
        Engine postgres = LocalServer.postgres(emptyFolder);
        postgres.execute("CREATE COLLATION loose (provider = icu, locale = 'und-u-ks-level1', deterministic = false)");
        return postgres;
    }
}
