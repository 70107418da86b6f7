package dev.compileml4j.governance.fairness;

import dev.compileml4j.data.TableSource;
import dev.compileml4j.data.read.Header;
import dev.compileml4j.data.read.Records;
import dev.compileml4j.governance.stats.OutcomeColumn;
import dev.compileml4j.governance.stats.OutcomeColumn.Outcome;
import dev.compileml4j.governance.stats.Scan;
import dev.compileml4j.runtime.Artifact;
import dev.compileml4j.runtime.Decider;
import dev.compileml4j.runtime.spec.ArtifactContent;
import dev.compileml4j.scoring.scan.ScoredTable;
import dev.compileml4j.scoring.scan.Tally;
import dev.compileml4j.scoring.scan.Work;
import java.util.ArrayList;
import java.util.List;
import java.util.Optional;
import java.util.OptionalInt;
import java.util.OptionalLong;
import java.util.stream.Stream;

/** Reads a table once, and compares the groups in one of its columns. */
public record FairnessPass(
        String groupColumn, long cutoff, Optional<String> referenceGroup, OptionalLong nearPoints, Scan scan) {
    /** The default near margin is the display scale over this. */
    private static final int NEAR_DIVISOR = 50;

    public ComparisonResult compare(Artifact artifact, TableSource source) {
        ArtifactContent content = ArtifactContent.of(artifact);
        long near = nearPoints.orElse(Math.max(1, content.scale() / NEAR_DIVISOR));
        try (ScoredTable table = ScoredTable.open(Decider.of(artifact), source, scan.threads())) {
            Header header = table.header();
            int column = header.require(groupColumn, "--group-col");
            GroupColumn members = new GroupColumn(
                    header, column, (name, unknown) -> new GroupTally(name, unknown, content, cutoff, near));
            Optional<OutcomeColumn> outcomes = scan.outcomes(header, content);
            Tally tally = table.forEach(Work.EXPLAIN, block -> {
                for (int row = 0; row < block.size(); row++) {
                    Outcome outcome = outcomes.isPresent() ? outcomes.get().read(block, row) : Outcome.UNKNOWN;
                    members.groupOf(block.records(), block.recordRow(row)).add(block.batch(), row, outcome);
                }
            });

            GroupTally reference = members.reference(referenceGroup);
            List<Group> groups = members.groups().stream()
                    .map(group -> group.against(reference))
                    .toList();
            boolean isInput = Stream.concat(artifact.inputNames().stream(), artifact.featureNames().stream())
                    .anyMatch(name -> header.find(name).equals(OptionalInt.of(column)));
            List<String> warnings = warnings(groups, isInput, content.scale());
            warnings.addAll(tally.notes().stream().map(Object::toString).toList());
            outcomes.flatMap(OutcomeColumn::warning).ifPresent(warnings::add);
            return new ComparisonResult(
                    artifact.hash(), header.name(column), cutoff, near, reference.name(), isInput, groups, warnings);
        }
    }

    private List<String> warnings(List<Group> groups, boolean isInput, long scale) {
        List<String> warnings = new ArrayList<>();
        if (isInput) {
            warnings.add("the group column " + Records.quote(groupColumn) + " is a model input, so the score can"
                    + " depend on it directly. To leave it out, compile with --ignore");
        }
        boolean none = groups.stream().allMatch(group -> group.approved().count() == 0);
        if (none || groups.stream().allMatch(group -> group.approved().count() == group.rows())) {
            warnings.add("a cutoff of " + cutoff + (none ? " declines" : " approves") + " every row. A row is approved"
                    + " when its latent_int, which runs from 0 to " + scale + " as risk rises, is under the cutoff");
        }
        List<String> small = groups.stream()
                .filter(group -> group.rows() < GroupColumn.FEW_ROWS)
                .map(Group::name)
                .toList();
        if (!small.isEmpty()) {
            warnings.add("groups of fewer than " + GroupColumn.FEW_ROWS + " rows say little: " + Records.quote(small));
        }
        return warnings;
    }
}
