package dev.compileml4j.spark;

import dev.compileml4j.data.TableSource;
import dev.compileml4j.runtime.Decider;
import dev.compileml4j.scoring.scan.ScanDepth;
import dev.compileml4j.scoring.scan.ScoredTable;
import dev.compileml4j.testkit.Repository;
import java.io.IOException;
import java.nio.file.Path;
import java.util.ArrayList;
import java.util.Arrays;
import java.util.List;
import org.apache.spark.sql.Dataset;
import org.apache.spark.sql.Row;

/** One of the stored artifacts that the {@code policy} command made, and the applicants that go with them. */
record StoredPolicy(String file) {
    static final Path APPLICANTS = Repository.fixture("compatibility/policy/applicants.csv");

    Path artifact() {
        return APPLICANTS.resolveSibling(file);
    }

    /** The applicants' numeric features, in the file's order. */
    Parity features() throws IOException {
        Decider decider = Decider.load(artifact());
        List<double[]> rows = new ArrayList<>();
        try (ScoredTable table = ScoredTable.open(decider, TableSource.of(APPLICANTS), 1)) {
            table.forEach(ScanDepth.PARSE, block -> {
                for (int row = 0; row < block.size(); row++) {
                    int at = row;
                    double[] features =
                            new double[decider.artifact().featureNames().size()];
                    Arrays.setAll(features, feature -> block.feature(at, feature));
                    rows.add(features);
                }
            });
        }
        return new Parity(decider, rows);
    }

    /** The decisions of the applicants, whose ids are L0, L1 and so on, end with the literal notices. */
    void assertNoticesOf(Dataset<Row> decisions) throws IOException {
        features().assertNoticesOf(decisions.selectExpr("substr(loan_id, 2) AS id", "*"));
    }
}
