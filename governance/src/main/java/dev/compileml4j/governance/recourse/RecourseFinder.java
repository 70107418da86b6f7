package dev.compileml4j.governance.recourse;

import dev.compileml4j.data.Problem;
import dev.compileml4j.data.Sentence;
import dev.compileml4j.data.Setting;
import dev.compileml4j.data.SettingException;
import dev.compileml4j.data.TableSource;
import dev.compileml4j.data.block.Records;
import dev.compileml4j.runtime.Artifact;
import dev.compileml4j.runtime.ArtifactException;
import dev.compileml4j.runtime.Decider;
import dev.compileml4j.runtime.Row;
import dev.compileml4j.runtime.Score;
import dev.compileml4j.runtime.access.Artifacts;
import dev.compileml4j.runtime.contract.Input;
import dev.compileml4j.runtime.contract.NumberRange;
import dev.compileml4j.runtime.json.ShortestDouble;
import dev.compileml4j.runtime.spec.ArtifactContent;
import dev.compileml4j.scoring.scan.ScoredBlock;
import dev.compileml4j.scoring.scan.ScoredTable;
import java.util.ArrayList;
import java.util.List;
import java.util.Map;
import java.util.Objects;
import java.util.Optional;
import java.util.stream.IntStream;

/** A request that has been checked against an artifact, and is ready for any number of records. Immutable and thread-safe. */
public final class RecourseFinder {
    private final Decider decider;
    private final ArtifactContent content;
    private final RecourseTarget target;
    private final LeverTables tables;
    private final List<ColumnMoves> columns;
    private final long searchLimit;
    private final int threads;
    private final List<Problem> warnings;

    /** {@code searched} is the table to be searched, if it may supply spreads that the artifact does not record. */
    public RecourseFinder(Artifact artifact, RecourseRequest request, Optional<TableSource> searched) {
        content = Artifacts.content(artifact);
        requireShallow(content);
        decider = Decider.of(artifact);
        target = request.target(content);
        searchLimit = request.searchLimit();
        threads = request.threads();
        List<Problem> noted = new ArrayList<>();
        List<ColumnFreedom> freedoms = request.freedoms(content, noted::add);
        List<Input> inputs = freedoms.stream().map(ColumnFreedom::input).toList();
        tables = new LeverTables(content, inputs);
        List<Input> numbers =
                inputs.stream().filter(Input.Numeric.class::isInstance).toList();
        Map<Input, ColumnScales.Scaled> scales = ColumnScales.of(decider, numbers, request, searched, noted::add);
        columns = freedoms.stream()
                .<ColumnMoves>map(freedom -> freedom.input() instanceof Input.Category category
                        ? LabelMoves.of(category, freedom.labels(), content.features())
                        : numberMoves(freedom, Objects.requireNonNull(scales.get(freedom.input()))))
                .toList();
        warnings = List.copyOf(noted);
    }

    private static void requireShallow(ArtifactContent content) {
        if (!content.model().exactAttribution()) {
            throw new ArtifactException("recourse needs a model of depth 2 or less, whose tables make the search exact."
                    + " This one has depth " + content.model().depth() + ". Compile it at depth 2");
        }
    }

    private NumberMoves numberMoves(ColumnFreedom freedom, ColumnScales.Scaled scaled) {
        Input input = freedom.input();
        NumberRange allowed = new NumberRange(
                freedom.least().orElse(scaled.range().least()),
                freedom.greatest().orElse(scaled.range().greatest()));
        double baseline = content.features().baseline().get(input.feature());
        NumberMoves moves = new NumberMoves(freedom, scaled.spread(), allowed, tables.thresholds(input), baseline);
        if (moves.isEmpty()) {
            throw new SettingException(Sentence.of(Records.quote(input.column()) + " has no value to take from "
                            + ShortestDouble.plain(allowed.least()) + " to " + ShortestDouble.plain(allowed.greatest())
                            + " in steps of "
                            + ShortestDouble.plain(
                                    freedom.step().orElse(scaled.spread().step()))
                            + ". Check ")
                    .then(Setting.CHANGE_LIMIT)
                    .then(" and ")
                    .then(Setting.STEP));
        }
        return moves;
    }

    public Decider decider() {
        return decider;
    }

    public RecourseTarget target() {
        return target;
    }

    /** About the request, and where its spreads came from. */
    public List<Problem> warnings() {
        return warnings;
    }

    /** Refuses a table of features, in which there is no record to change. */
    public ScoredTable open(TableSource table) {
        if (table.holdsEncodedFeatures()) {
            throw needsRecords();
        }
        return ScoredTable.open(decider, table, threads);
    }

    /** The refusal of numeric features. */
    public static SettingException needsRecords() {
        return new SettingException(Sentence.of("recourse changes a record's own columns, so it cannot take ")
                .then(Setting.ENCODED));
    }

    /** For a row of a table of records, scanned as far as its score. */
    public Finding find(ScoredBlock block, int row) {
        Finding finding = find(BlockRecord.of(block, row, content.features().inputs()));
        if (finding.before().rawMicro() != block.score(row).rawMicro()) {
            throw new IllegalStateException("row " + block.index(row) + " scores differently as a record");
        }
        return finding;
    }

    /** Throws a {@link dev.compileml4j.runtime.RowException} if the record cannot be decided. */
    public Finding find(Row record) {
        Score before = decider.score(record);
        if (target.isReachedBy(before)) {
            return new Finding(SearchStatus.ALREADY_THERE, before, List.of());
        }
        if (target.cutoff() < 1) {
            // A policy may approve nobody, and the score is held at 0 however low the raw one goes.
            return new Finding(SearchStatus.NONE, before, List.of());
        }
        double[] features = decider.encode(record);
        List<CurrentValue> current = columns.stream()
                .map(column -> CurrentValue.of(record, column.input(), features))
                .toList();
        List<List<Move>> moves = IntStream.range(0, columns.size())
                .mapToObj(column -> columns.get(column).from(current.get(column)))
                .toList();
        long highestMicro = target.highestRawMicro(content.ratio());
        MoveSearch.Outcome outcome =
                MoveSearch.run(tables.levers(features, moves), before.rawMicro() - highestMicro, searchLimit);
        if (outcome.answer().isEmpty()) {
            return new Finding(outcome.status(), before, List.of());
        }
        MoveSearch.Answer answer = outcome.answer().get();
        Finding finding = new Finding(outcome.status(), before, decided(record, current, moves, answer));
        Score after = finding.after().orElseThrow();
        if (!target.isReachedBy(after) || after.rawMicro() != highestMicro + answer.excessMicro()) {
            throw new IllegalStateException("the runtime does not confirm the changes " + finding.changes());
        }
        return finding;
    }

    /** Makes each change to the record itself, and has the runtime score it. */
    private List<Finding.ChangedValue> decided(
            Row record, List<CurrentValue> current, List<List<Move>> moves, MoveSearch.Answer answer) {
        Row.Builder changed = record.toBuilder();
        List<Finding.ChangedValue> changes = new ArrayList<>();
        for (int column = 0; column < columns.size(); column++) {
            if (answer.moveOfColumn()[column] != MoveSearch.STAYS) {
                Move move = moves.get(column).get(answer.moveOfColumn()[column]);
                Input input = columns.get(column).input();
                // The value goes in as it is printed, so what is confirmed is what the user reads.
                changed.category(input.column(), CurrentValue.text(move.value()));
                changes.add(new Finding.ChangedValue(
                        input,
                        current.get(column).shown(),
                        move.value(),
                        move.distanceMicro(),
                        decider.score(changed.build())));
            }
        }
        return List.copyOf(changes);
    }
}
