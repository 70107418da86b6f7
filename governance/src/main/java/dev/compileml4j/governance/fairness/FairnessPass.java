package dev.compileml4j.governance.fairness;

import dev.compileml4j.data.Problem;
import dev.compileml4j.data.Sentence;
import dev.compileml4j.data.Setting;
import dev.compileml4j.data.read.Header;
import dev.compileml4j.data.read.Records;
import dev.compileml4j.governance.stats.EvidenceCode;
import dev.compileml4j.governance.stats.Feed;
import dev.compileml4j.governance.stats.OutcomeColumn;
import dev.compileml4j.governance.stats.OutcomeColumn.Outcome;
import dev.compileml4j.governance.stats.Scan;
import dev.compileml4j.governance.stats.TableRows;
import dev.compileml4j.runtime.Artifact;
import dev.compileml4j.runtime.Decider;
import dev.compileml4j.runtime.spec.ArtifactContent;
import dev.compileml4j.scoring.scan.ScoredTable;
import dev.compileml4j.scoring.scan.Work;
import java.util.ArrayList;
import java.util.List;
import java.util.Optional;
import java.util.OptionalLong;
import java.util.function.BiPredicate;

/** Reads a table once, and compares the groups in one of its columns. */
public record FairnessPass(
        String groupColumn, long cutoff, Optional<String> referenceGroup, OptionalLong nearPoints, Scan scan) {
    /** The default near margin is the display scale over this. */
    private static final int NEAR_DIVISOR = 50;

    /** Pools the rare labels that training may have met. */
    public ComparisonResult compare(Artifact artifact, TableRows rows) {
        return compare(artifact, rows, GroupLabels::isWithheld);
    }

    /** For a page that is handed on: pools every rare label that the artifact does not store itself. */
    public ComparisonResult compareForReport(Artifact artifact, TableRows rows) {
        return compare(artifact, rows, (labels, label) -> labels.stored(label).isEmpty());
    }

    private ComparisonResult compare(
            Artifact artifact, TableRows rows, BiPredicate<GroupLabels, String> isPooledIfRare) {
        ArtifactContent content = ArtifactContent.of(artifact);
        long near = nearPoints.orElse(Math.max(1, content.scale() / NEAR_DIVISOR));
        try (ScoredTable table = scan.open(Decider.of(artifact), rows)) {
            Header header = table.header();
            int column = header.require(groupColumn, Setting.GROUP_COLUMN);
            GroupLabels labels =
                    new GroupLabels(content, header, column, rows.source().holdsEncodedFeatures());
            GroupColumn members = new GroupColumn(
                    header, column, labels, (name, unknown) -> new GroupTally(name, unknown, content, cutoff, near));
            Optional<OutcomeColumn> outcomes = scan.outcomes(table, content);
            Feed feed = Feed.read(table, content.features(), Work.EXPLAIN, block -> {
                for (int row = 0; row < block.size(); row++) {
                    Outcome outcome = outcomes.isPresent() ? outcomes.get().read(block, row) : Outcome.UNKNOWN;
                    members.groupOf(block, row).add(block.batch(), row, outcome);
                }
            });

            members.poolRareLabels(label -> isPooledIfRare.test(labels, label));
            GroupTally reference = members.reference(referenceGroup);
            List<Group> groups = members.groups().stream()
                    .map(group -> group.against(reference))
                    .toList();
            boolean isInput = labels.isModelInput();
            List<Problem> warnings = warnings(groups, isInput, content.scale());
            warnings.addAll(feed.notes());
            outcomes.flatMap(OutcomeColumn::finish).ifPresent(warnings::add);
            return new ComparisonResult(
                    artifact.hash(),
                    header.name(column),
                    cutoff,
                    near,
                    reference.name(),
                    isInput,
                    groups,
                    feed.broken(),
                    warnings,
                    scan.messages(warnings));
        }
    }

    private List<Problem> warnings(List<Group> groups, boolean isInput, long scale) {
        List<Problem> warnings = new ArrayList<>();
        if (isInput) {
            Sentence direct = Sentence.of("the group column " + Records.quote(groupColumn) + " is a model input, so the"
                            + " score can depend on it directly. To leave it out, compile with ")
                    .then(Setting.IGNORE);
            warnings.add(Problem.of(EvidenceCode.GROUP_IS_INPUT, direct).inColumn(groupColumn));
        }
        boolean none = groups.stream().allMatch(group -> group.approved().count() == 0);
        if (none || groups.stream().allMatch(group -> group.approved().count() == group.rows())) {
            warnings.add(Problem.of(
                    EvidenceCode.CUTOFF_DECIDES_NOTHING,
                    "a cutoff of " + cutoff + (none ? " declines" : " approves") + " every row. A row is approved"
                            + " when its latent_int, which runs from 0 to " + scale
                            + " as risk rises, is under the cutoff"));
        }
        List<String> small = groups.stream()
                .filter(group -> group.rows() < GroupColumn.FEW_ROWS)
                .map(Group::name)
                .toList();
        if (!small.isEmpty()) {
            String few = "groups of fewer than " + GroupColumn.FEW_ROWS + " rows say little: " + Records.quote(small);
            warnings.add(Problem.of(EvidenceCode.SMALL_GROUPS, few).inColumn(groupColumn));
        }
        return warnings;
    }
}
