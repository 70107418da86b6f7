package dev.compileml4j.governance;

import dev.compileml4j.data.Problem;
import dev.compileml4j.data.Sentence;
import dev.compileml4j.data.Setting;
import dev.compileml4j.data.TableSource;
import dev.compileml4j.data.block.BadRows;
import dev.compileml4j.governance.audit.LineFaults;
import dev.compileml4j.governance.audit.LogReader;
import dev.compileml4j.governance.audit.LogReader.Entry;
import dev.compileml4j.governance.audit.NullTexts;
import dev.compileml4j.governance.audit.OmittedPoints;
import dev.compileml4j.governance.audit.OmittedPolicy;
import dev.compileml4j.governance.audit.PayloadArithmetic;
import dev.compileml4j.governance.audit.UnusualLists;
import dev.compileml4j.governance.scan.EvidenceCode;
import dev.compileml4j.governance.scan.EvidenceScan;
import dev.compileml4j.governance.scan.ScanEvidence;
import dev.compileml4j.governance.scan.ScanOptions;
import dev.compileml4j.runtime.Artifact;
import dev.compileml4j.runtime.Decider;
import dev.compileml4j.runtime.Unusual;
import dev.compileml4j.runtime.access.Artifacts;
import dev.compileml4j.runtime.json.Json;
import dev.compileml4j.runtime.json.JsonException;
import dev.compileml4j.runtime.json.JsonField;
import dev.compileml4j.runtime.spec.PolicyRules;
import dev.compileml4j.scoring.scan.ScoredBlock;
import dev.compileml4j.scoring.scan.ScoredTable;
import java.util.ArrayDeque;
import java.util.ArrayList;
import java.util.Deque;
import java.util.List;
import java.util.Optional;
import java.util.OptionalLong;
import java.util.function.Consumer;
import java.util.function.Function;

/** One run over a log, and over the table beside it. The two advance together, so neither is held in memory. */
final class AuditPass {
    private static final List<String> EXPLANATION_FIELDS = List.of(
            "baseline_micro",
            "attribution_sum_half_micro",
            "attribution_residual_half_micro",
            "reasons_negative",
            "reasons_positive",
            "contributions");

    private record BadRow(long index, Problem cause) {}

    private final Decider decider;
    private final Artifact artifact;
    private final PayloadArithmetic arithmetic;
    private final NullTexts nullTexts;
    private final UnusualLists unusualLists;
    private final OmittedPoints omittedPoints;
    private final OmittedPolicy omittedPolicy;
    private final List<Problem> warnings = new ArrayList<>();
    private final Function<Sentence.Mention, String> naming;
    private final LogReader log;
    private final Consumer<LogDifference> onDifference;
    private List<BrokenColumn> brokenFeed = List.of();
    private long decisions;
    private long withReasons;
    private long withContributions;
    private long replayed;
    private long differing;

    AuditPass(
            Decider decider,
            LogReader log,
            Function<Sentence.Mention, String> naming,
            Consumer<LogDifference> onDifference) {
        this.decider = decider;
        this.artifact = decider.artifact();
        this.omittedPolicy = new OmittedPolicy(
                Artifacts.content(artifact),
                late -> report(new LogDifference(OptionalLong.of(late.line()), late.row(), late.faults())));
        this.arithmetic = new PayloadArithmetic(decider, omittedPolicy);
        this.nullTexts = new NullTexts(artifact);
        this.unusualLists = new UnusualLists(
                Artifacts.content(artifact).features(),
                late -> report(
                        new LogDifference(OptionalLong.of(late.line()), OptionalLong.of(late.row()), late.faults())));
        this.omittedPoints = new OmittedPoints(Artifacts.content(artifact));
        this.naming = naming;
        this.log = log;
        this.onDifference = onDifference;
    }

    AuditResult run(Optional<TableSource> inputs) {
        inputs.ifPresent(this::replay);
        while (log.peek() != null) {
            takeUnmatched(inputs.map(table -> "the table has no row left for this line"));
        }
        if (decisions == 0) {
            warnings.add(Problem.of(EvidenceCode.EMPTY_LOG, "The log holds no decisions, so nothing was audited"));
        } else if (inputs.isEmpty()) {
            Sentence unproven = Sentence.of("Without ")
                    .then(Setting.REPLAY)
                    .then(", the audit shows that each line adds up, not that it belongs to its input");
            warnings.add(Problem.of(EvidenceCode.NOT_REPLAYED, unproven));
            if (withContributions < withReasons) {
                Sentence partial = Sentence.of(
                        (withReasons - withContributions) + " explained lines list no contributions, so their"
                                + " choice of reasons" + (artifact.policy().isPresent() ? ", notices" : "")
                                + " and display rounding could be checked only in part. Log with ");
                warnings.add(Problem.of(EvidenceCode.NO_CONTRIBUTIONS, partial.then(Setting.CONTRIBUTIONS)));
            }
        }
        omittedPoints.warning().ifPresent(warnings::add);
        omittedPolicy.warning().ifPresent(warnings::add);
        unusualLists.warning().ifPresent(warnings::add);
        return new AuditResult(
                artifact.hash(),
                decisions,
                withReasons,
                withContributions,
                replayed,
                differing,
                brokenFeed,
                List.copyOf(warnings),
                warnings.stream().map(warning -> warning.message(naming)).toList());
    }

    private void replay(TableSource inputs) {
        // Reading the log takes far longer than scoring, so more threads would gain nothing.
        try (EvidenceScan scan =
                new EvidenceScan(decider, inputs, ScanOptions.defaults().withThreads(1))) {
            ScoredTable table = scan.table();
            Deque<BadRow> rejected = new ArrayDeque<>();
            List<Problem> firstCause = new ArrayList<>();
            BadRows setAside = new BadRows(inputs);
            // A row that cannot be scored never stops an audit, since its log may rightly have no line for it.
            table.onRejection((records, row, fault) -> {
                if (table.setsRowsAside()) {
                    setAside.reject(records, row, fault);
                }
                if (firstCause.isEmpty()) {
                    firstCause.add(fault.problem());
                }
                rejected.add(new BadRow(records.index(row), fault.problem()));
            });
            ScanEvidence evidence = scan.run(block -> {
                for (int row = 0; row < block.size(); row++) {
                    passRejected(rejected, block.index(row));
                    replayRow(block, row, inputs.holdsEncodedFeatures());
                }
                passRejected(rejected, Long.MAX_VALUE);
            });

            brokenFeed = BrokenColumn.of(evidence.broken());
            warnings.addAll(evidence.warnings());
            setAside.finish(evidence.summary().rows()).ifPresent(warnings::add);
            for (Problem first : firstCause) {
                warnings.add(Problem.of(
                        EvidenceCode.ROWS_WITHOUT_DECISION,
                        evidence.summary().rejected()
                                + " of the table's rows cannot be scored, and should have no decision. The first: "
                                + first.message(naming)));
            }
        }
    }

    /** A log that does not number its rows is taken to leave the rejected ones out. */
    private void passRejected(Deque<BadRow> rejected, long beforeRow) {
        while (!rejected.isEmpty() && rejected.getFirst().index() < beforeRow) {
            BadRow rejection = rejected.removeFirst();
            passStrays(rejection.index());
            Entry entry = log.peek();
            if (entry != null && entry.row().equals(OptionalLong.of(rejection.index()))) {
                takeUnmatched(Optional.of(
                        "its row cannot be scored: " + rejection.cause().message(naming)));
            }
        }
    }

    private void passStrays(long row) {
        for (Entry entry = log.peek(); entry != null && entry.row().orElse(row) < row; entry = log.peek()) {
            takeUnmatched(Optional.of("its row, " + entry.row().getAsLong() + ", is repeated or out of order"));
        }
    }

    private void replayRow(ScoredBlock block, int row, boolean encoded) {
        long index = block.index(row);
        passStrays(index);
        Entry next = log.peek();
        if (next == null || next.row().orElse(index) > index) {
            report(new LogDifference(
                    OptionalLong.empty(), OptionalLong.of(index), List.of("the log has no decision for this row")));
            return;
        }
        Entry entry = log.take();
        LineFaults faults = new LineFaults();
        reAdd(entry, faults).ifPresent(logged -> {
            Json.Obj expected = isExplained(entry)
                    ? Artifacts.internals(artifact).payload(block.batch().toDecision(row), entry.has("contributions"))
                    : Artifacts.internals(artifact).payload(block.batch().toScore(row));
            faults.compare("", omittedPolicy.owed(expected), logged, LineFaults.REPLAY);
            Unusual unusual = block.unusual(row);
            unusualLists.compare(
                    entry, index, encoded ? unusualLists.withLoggedLabels(unusual, entry) : unusual, faults);
            replayed++;
        });
        report(entry, OptionalLong.of(index), faults);
    }

    private void takeUnmatched(Optional<String> fault) {
        Entry entry = log.take();
        LineFaults faults = new LineFaults();
        reAdd(entry, faults).ifPresent(logged -> unusualLists.checkAlone(logged, faults));
        fault.ifPresent(text -> faults.add("row", text));
        report(entry, OptionalLong.empty(), faults);
    }

    /** Returns the payload, unless it is unreadable or another artifact's. */
    private Optional<Json.Obj> reAdd(Entry entry, LineFaults faults) {
        decisions++;
        if (entry.payload().isEmpty()) {
            faults.add("", entry.problem());
            return Optional.empty();
        }
        Json.Obj logged =
                omittedPoints.fillIn(nullTexts.withFallbacks(entry.payload().get()));
        faults.compare(
                "artifact_hash", Json.of(artifact.hash()), logged.members().get("artifact_hash"), "the artifact");
        if (!faults.isEmpty()) {
            return Optional.empty();
        }
        omittedPolicy.meet(logged);
        try {
            JsonField payload = JsonField.root(logged);
            long rawMicro = payload.get("raw_micro").integer();
            arithmetic.checkScore(logged, rawMicro, faults);
            if (isExplained(entry)) {
                withReasons++;
                withContributions += entry.has("contributions") ? 1 : 0;
                arithmetic.checkExplanation(payload, rawMicro, faults);
            }
        } catch (JsonException e) {
            faults.add("", String.valueOf(e.getMessage()));
        } catch (ArithmeticException e) {
            faults.add("", "its integers are too large to add up in 64 bits");
        }
        return Optional.of(logged);
    }

    /** Without a policy, a field named as the notice is the log's own. */
    private boolean isExplained(Entry entry) {
        return EXPLANATION_FIELDS.stream().anyMatch(entry::has)
                || (artifact.policy().isPresent() && entry.has(PolicyRules.NOTICE_FIELD));
    }

    private void report(Entry entry, OptionalLong row, LineFaults faults) {
        if (faults.isEmpty()) {
            omittedPolicy.pass(entry.line(), row);
        } else {
            report(new LogDifference(OptionalLong.of(entry.line()), row, faults.list()));
        }
    }

    private void report(LogDifference difference) {
        differing++;
        onDifference.accept(difference);
    }
}
