package dev.compileml4j.spark;

import static org.assertj.core.api.Assertions.assertThat;

import dev.compileml4j.runtime.Decider;
import dev.compileml4j.runtime.Decision;
import dev.compileml4j.runtime.Reason;
import dev.compileml4j.testkit.LiteralPolicyColumns;
import java.util.ArrayList;
import java.util.Comparator;
import java.util.HashMap;
import java.util.List;
import java.util.Map;
import java.util.Objects;
import java.util.stream.IntStream;
import java.util.stream.Stream;
import org.apache.spark.sql.Dataset;
import org.apache.spark.sql.Row;
import org.apache.spark.sql.RowFactory;
import org.apache.spark.sql.SparkSession;
import org.apache.spark.sql.types.StructType;

/** Rows of features, and what the runtime decides for them outside Spark. */
record Parity(Decider decider, List<double[]> rows) {
    /** The column {@code id}, and the features with null for a missing one. */
    Dataset<Row> table(SparkSession spark) {
        StructType schema = new StructType().add("id", "int");
        for (String feature : decider.artifact().featureNames()) {
            schema = schema.add(feature, "double");
        }
        List<Row> table = new ArrayList<>();
        for (double[] features : rows) {
            List<Object> values = new ArrayList<>(List.of(table.size()));
            for (double value : features) {
                values.add(Double.isNaN(value) ? null : value);
            }
            table.add(RowFactory.create(values.toArray()));
        }
        return TestSpark.table(spark, schema, table);
    }

    /** Every row is there once, and equal in every decision column, contributions included. */
    void assertEqualTo(Dataset<Row> decisions) {
        List<Row> actual = decisions.collectAsList();
        assertThat(actual.stream().map(Parity::id).sorted().toList())
                .isNotEmpty()
                .isEqualTo(IntStream.range(0, rows.size()).boxed().toList());
        for (Row row : actual) {
            assertEqual(row, decider.decide(rows.get(id(row))), decider.topK());
        }
    }

    /** Every row is there once, and ends with the action and the notice of the literal specification. */
    void assertNoticesOf(Dataset<Row> decisions) {
        LiteralPolicyColumns literal =
                new LiteralPolicyColumns(decider.artifact().toJson());
        List<Map<String, String>> expected = rows.stream().map(literal::of).toList();
        String[] names = expected.get(0).keySet().toArray(String[]::new);
        assertThat(expected).map(row -> row.get("action")).contains("approve", "decline");
        assertThat(decisions.columns()).endsWith(names);
        assertThat(decisions.collectAsList().stream().sorted(Comparator.comparingInt(Parity::id)))
                .map(row -> Stream.of(names)
                        .map(name -> Objects.toString(row.getAs(name), null))
                        .toList())
                .isEqualTo(expected.stream()
                        .map(row -> new ArrayList<>(row.values()))
                        .toList());
    }

    static void assertEqual(Row row, Decision decision, int topK) {
        Map<String, Object> expected = columnsOf(decision, topK);
        Map<String, Object> found = new HashMap<>();
        expected.keySet().forEach(name -> found.put(name, row.getAs(name)));
        assertThat(found).as("row %s", row).isEqualTo(expected);
    }

    private static int id(Row row) {
        return Integer.parseInt(row.get(0).toString());
    }

    private static Map<String, Object> columnsOf(Decision decision, int topK) {
        Map<String, Object> columns = new HashMap<>(Map.of(
                "band", decision.score().band(),
                "latent_int", decision.score().latentInt(),
                "pd", decision.score().pd(),
                "pd_ppm", (long) decision.score().pdPpm(),
                "raw_micro", decision.score().rawMicro(),
                "artifact_hash", decision.artifactHash()));
        putReasons("reason_neg_", decision.adverseReasons(), topK, columns);
        putReasons("reason_pos_", decision.favorableReasons(), topK, columns);
        decision.contributions().forEach(each -> columns.put("impact_" + each.feature(), each.impactInt()));
        return columns;
    }

    private static void putReasons(String prefix, List<Reason> reasons, int topK, Map<String, Object> columns) {
        for (int rank = 1; rank <= topK; rank++) {
            boolean used = rank <= reasons.size();
            columns.put(prefix + rank + "_code", used ? reasons.get(rank - 1).code() : null);
            columns.put(prefix + rank + "_impact", used ? reasons.get(rank - 1).impactInt() : null);
        }
    }
}
