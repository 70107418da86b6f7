package dev.compileml4j.governance.validate;

import dev.compileml4j.data.Setting;
import dev.compileml4j.data.block.Header;
import dev.compileml4j.data.block.Records;
import dev.compileml4j.governance.scan.EvidenceScan;
import dev.compileml4j.runtime.Artifact;
import dev.compileml4j.runtime.Decider;
import dev.compileml4j.runtime.access.Artifacts;
import dev.compileml4j.runtime.contract.Reading;
import dev.compileml4j.runtime.spec.Features;
import dev.compileml4j.scoring.scan.Binding;
import dev.compileml4j.scoring.scan.ScanCollector;
import dev.compileml4j.scoring.scan.ScoredBlock;
import java.util.Optional;
import java.util.function.ToDoubleBiFunction;
import java.util.stream.DoubleStream;

/** A champion's score for each row of a scan, from a column or from another artifact. */
public final class ChampionRows implements ScanCollector {
    private final DoubleStream.Builder scores = DoubleStream.builder();
    private final ToDoubleBiFunction<Records, Integer> scoreOfRecord;

    /** The column, whose direction is not known. An artifact's score always rises with risk. */
    private final Optional<String> column;

    private ChampionRows(ToDoubleBiFunction<Records, Integer> scoreOfRecord, Optional<String> column) {
        this.scoreOfRecord = scoreOfRecord;
        this.column = column;
    }

    public static ChampionRows ofColumn(EvidenceScan scan, String name) {
        int column = scan.table().numberColumn(name, Setting.CHAMPION_COLUMN);
        ToDoubleBiFunction<Records, Integer> score =
                (records, row) -> records.isMissing(row, column) ? Double.NaN : records.number(row, column);
        scan.table().checkRows(score::applyAsDouble);
        return new ChampionRows(score, Optional.of(name));
    }

    public static ChampionRows ofArtifact(EvidenceScan scan, Artifact artifact) {
        Features features = Artifacts.content(artifact).features();
        Header header = scan.table().header();
        Binding binding = new Binding(features, header, scan.source().holdsEncodedFeatures());
        binding.numberColumns().forEach(column -> scan.table().numberColumn(header.name(column), Setting.CHAMPION));
        scan.table().checkRows((records, row) -> read(binding, records, row));
        Decider decider = Decider.of(artifact);
        return new ChampionRows(
                (records, row) ->
                        (double) decider.score(read(binding, records, row)).latentMicro(),
                Optional.empty());
    }

    private static double[] read(Binding binding, Records records, int row) {
        double[] values = new double[binding.features().count()];
        binding.read(
                records, row, values, new Reading[binding.features().inputs().size()], 0);
        return values;
    }

    @Override
    public void add(ScoredBlock block) {
        for (int row = 0; row < block.size(); row++) {
            scores.add(scoreOfRecord.applyAsDouble(block.records(), block.recordRow(row)));
        }
    }

    /** Call it once, after the scan has ended. Empty, with an advisory, if the two cannot be compared. */
    Optional<GiniGap> compare(ValidationRows table, CheckResult.Builder evidence) {
        double[] byRow = scores.build().toArray();
        long unscored =
                table.rowsWithOutcome().filter(row -> Double.isNaN(byRow[row])).count();
        evidence.figure("rows", (double) (table.rowsWithOutcome().count() - unscored));
        Optional<GiniGap> gap = table.behind(row -> byRow[row]);
        if (gap.isEmpty()) {
            evidence.advise("The champion was not compared: the rows that it scores are not both good and bad.");
            return gap;
        }
        if (unscored > 0) {
            evidence.finding(
                    "The champion has no score for %,d of the rows, which are left out. On the others, the artifact's Gini is %.3f.",
                    unscored, gap.get().gini());
        }
        if (column.isPresent() && gap.get().reference() < 0) {
            // Read the wrong way round, any champion would be easy to beat.
            evidence.finding(
                    "A higher %s is read as safer, since that is how it ranks these rows.",
                    Records.quote(column.get()));
            return table.behind(row -> -byRow[row]);
        }
        return gap;
    }
}
