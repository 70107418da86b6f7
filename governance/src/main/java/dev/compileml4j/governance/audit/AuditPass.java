package dev.compileml4j.governance.audit;

import dev.compileml4j.data.RejectedRow;
import dev.compileml4j.data.TableSource;
import dev.compileml4j.governance.audit.DecisionLog.Entry;
import dev.compileml4j.runtime.Artifact;
import dev.compileml4j.runtime.Decider;
import dev.compileml4j.runtime.Score;
import dev.compileml4j.runtime.json.Json;
import dev.compileml4j.runtime.json.JsonException;
import dev.compileml4j.runtime.json.JsonField;
import dev.compileml4j.runtime.spec.ArtifactContent;
import dev.compileml4j.runtime.spec.Payload;
import dev.compileml4j.scoring.scan.ScoredBlock;
import dev.compileml4j.scoring.scan.ScoredTable;
import dev.compileml4j.scoring.scan.Tally;
import dev.compileml4j.scoring.scan.Work;
import java.io.IOException;
import java.io.UncheckedIOException;
import java.nio.file.Path;
import java.util.ArrayDeque;
import java.util.ArrayList;
import java.util.Deque;
import java.util.List;
import java.util.Objects;
import java.util.Optional;
import java.util.OptionalLong;
import java.util.function.Consumer;

/** One run over a log, and over the table beside it. The two advance together, so neither is held in memory. */
public final class AuditPass {
    private static final List<String> EXPLANATION_FIELDS = List.of(
            "baseline_micro",
            "attribution_sum_half_micro",
            "attribution_residual_half_micro",
            "reasons_negative",
            "reasons_positive",
            "contributions");

    private final Decider decider;
    private final Artifact artifact;
    private final ExplanationArithmetic explanations;
    private final DecisionLog log;
    private final Consumer<LogDifference> onDifference;
    private long decisions;
    private long withReasons;
    private long withContributions;
    private long replayed;
    private long differing;

    private AuditPass(Decider decider, DecisionLog log, Consumer<LogDifference> onDifference) {
        this.decider = decider;
        this.artifact = decider.artifact();
        this.explanations = new ExplanationArithmetic(decider);
        this.log = log;
        this.onDifference = onDifference;
    }

    public static AuditResult run(
            Decider decider, Path log, Optional<TableSource> inputs, Consumer<LogDifference> onDifference)
            throws IOException {
        try (DecisionLog lines = DecisionLog.open(log)) {
            return new AuditPass(decider, lines, onDifference).run(inputs);
        } catch (UncheckedIOException e) {
            throw Objects.requireNonNull(e.getCause());
        }
    }

    private AuditResult run(Optional<TableSource> inputs) {
        List<String> warnings = new ArrayList<>();
        inputs.ifPresent(table -> warnings.addAll(replay(table)));
        while (log.peek() != null) {
            takeUnmatched(inputs.map(table -> "the table has no row left for this line"));
        }
        if (decisions == 0) {
            warnings.add("The log holds no decisions, so nothing was audited");
        } else if (inputs.isEmpty()) {
            warnings.add("Without --csv, the audit shows that each line adds up, not that it belongs to its input");
            if (withContributions < withReasons) {
                warnings.add(
                        (withReasons - withContributions) + " explained lines list no contributions, so their choice"
                                + " of reasons and display rounding could be checked only in part. Log with --contributions");
            }
        }
        return new AuditResult(
                artifact.hash(), decisions, withReasons, withContributions, replayed, differing, warnings);
    }

    private List<String> replay(TableSource inputs) {
        // Reading the log takes far longer than scoring, so more threads would gain nothing.
        try (ScoredTable table = ScoredTable.open(decider, inputs, 1)) {
            Deque<RejectedRow> rejected = new ArrayDeque<>();
            List<String> firstCause = new ArrayList<>();
            table.onRejection((records, row, fault) -> {
                RejectedRow rejection = new RejectedRow(records.index(row), records.line(row), List.of(), List.of(), fault.problem());
                if (firstCause.isEmpty()) {
                    firstCause.add(rejection.cause().message());
                }
                rejected.add(rejection);
            });
            Tally tally = table.forEach(Work.EXPLAIN, block -> {
                for (int row = 0; row < block.size(); row++) {
                    passRejected(rejected, block.index(row));
                    replayRow(block, row);
                }
                passRejected(rejected, Long.MAX_VALUE);
            });
            List<String> warnings = new ArrayList<>(tally.notes().stream().map(Object::toString).toList());
            if (tally.rejected() > 0) {
                warnings.add(tally.rejected()
                        + " of the table's rows cannot be scored, and should have no decision. The first: "
                        + firstCause.get(0));
            }
            return warnings;
        }
    }

    /** A log that does not number its rows is taken to leave the rejected ones out. */
    private void passRejected(Deque<RejectedRow> rejected, long beforeRow) {
        while (!rejected.isEmpty() && rejected.getFirst().index() < beforeRow) {
            RejectedRow rejection = rejected.removeFirst();
            passStrays(rejection.index());
            Entry entry = log.peek();
            if (entry != null && entry.row().equals(OptionalLong.of(rejection.index()))) {
                takeUnmatched(Optional.of(
                        "its row cannot be scored: " + rejection.cause().message()));
            }
        }
    }

    private void passStrays(long row) {
        for (Entry entry = log.peek(); entry != null && entry.row().orElse(row) < row; entry = log.peek()) {
            takeUnmatched(Optional.of("its row, " + entry.row().getAsLong() + ", is repeated or out of order"));
        }
    }

    private void replayRow(ScoredBlock block, int row) {
        long index = block.index(row);
        passStrays(index);
        Entry next = log.peek();
        if (next == null || next.row().orElse(index) > index) {
            report(new LogDifference(
                    OptionalLong.empty(), OptionalLong.of(index), List.of("the log has no decision for this row")));
            return;
        }
        Entry entry = log.take();
        Problems problems = new Problems();
        reAdd(entry, problems).ifPresent(logged -> {
            Json.Obj expected = isExplained(entry)
                    ? Payload.of(artifact, block.batch().toDecision(row), entry.has("contributions"))
                    : Payload.of(artifact, block.batch().toScore(row));
            problems.compare("", expected, logged, "replaying the row");
            replayed++;
        });
        report(entry, OptionalLong.of(index), problems);
    }

    private void takeUnmatched(Optional<String> fault) {
        Entry entry = log.take();
        Problems problems = new Problems();
        reAdd(entry, problems);
        fault.ifPresent(text -> problems.add("row", text));
        report(entry, OptionalLong.empty(), problems);
    }

    /** Returns the payload, unless it is unreadable or another artifact's. */
    private Optional<Json.Obj> reAdd(Entry entry, Problems problems) {
        decisions++;
        if (entry.payload().isEmpty()) {
            problems.add("", entry.problem());
            return Optional.empty();
        }
        Json.Obj logged = entry.payload().get();
        problems.compare(
                "artifact_hash", Json.of(artifact.hash()), logged.members().get("artifact_hash"), "the artifact");
        if (!problems.isEmpty()) {
            return Optional.empty();
        }
        try {
            JsonField payload = JsonField.root(logged);
            long rawMicro = payload.get("raw_micro").integer();
            Score score = ScoreArithmetic.grade(ArtifactContent.of(artifact), rawMicro);
            problems.compare("", Payload.of(artifact, score), logged, ExplanationArithmetic.AUTHORITY);
            if (isExplained(entry)) {
                withReasons++;
                withContributions += entry.has("contributions") ? 1 : 0;
                explanations.check(payload, rawMicro, problems);
            }
        } catch (JsonException e) {
            problems.add("", String.valueOf(e.getMessage()));
        } catch (ArithmeticException e) {
            problems.add("", "its integers are too large to add up in 64 bits");
        }
        return entry.payload();
    }

    private static boolean isExplained(Entry entry) {
        return EXPLANATION_FIELDS.stream().anyMatch(entry::has);
    }

    private void report(Entry entry, OptionalLong row, Problems problems) {
        if (!problems.isEmpty()) {
            report(new LogDifference(OptionalLong.of(entry.line()), row, problems.list()));
        }
    }

    private void report(LogDifference difference) {
        differing++;
        onDifference.accept(difference);
    }
}
