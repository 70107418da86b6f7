package dev.compileml4j.governance.fairness;

import dev.compileml4j.data.Problem;
import dev.compileml4j.data.Sentence;
import dev.compileml4j.data.Setting;
import dev.compileml4j.data.block.Header;
import dev.compileml4j.data.block.Records;
import dev.compileml4j.governance.scan.EvidenceCode;
import dev.compileml4j.governance.scan.EvidenceScan;
import dev.compileml4j.governance.scan.ScanEvidence;
import dev.compileml4j.runtime.spec.ArtifactContent;
import dev.compileml4j.scoring.scan.ScanCollector;
import dev.compileml4j.scoring.scan.ScoredBlock;
import dev.compileml4j.stats.read.RowOutcome;
import java.util.ArrayList;
import java.util.List;

/** Counts the decisions and outcomes of each group in one column of a table, and compares the groups. */
public final class GroupCollector implements ScanCollector {
    /** The default near margin is the display scale over this. */
    private static final int NEAR_DIVISOR = 50;

    private final EvidenceScan scan;
    private final FairnessSettings settings;
    private final long nearPoints;
    private final GroupLabels labels;
    private final GroupColumn members;

    public GroupCollector(EvidenceScan scan, FairnessSettings settings) {
        this.scan = scan;
        this.settings = settings;
        ArtifactContent content = scan.content();
        Header header = scan.table().header();
        int column = header.require(settings.groupColumn(), Setting.GROUP_COLUMN);
        nearPoints = settings.nearPoints().orElse(Math.max(1, content.scale() / NEAR_DIVISOR));
        labels = new GroupLabels(content, header, column, scan.source().holdsEncodedFeatures());
        members = new GroupColumn(
                header,
                column,
                labels,
                (name, unknown) -> new GroupCounts(name, unknown, content, settings.cutoff(), nearPoints));
        scan.requireOutcomes();
    }

    @Override
    public void add(ScoredBlock block) {
        for (int row = 0; row < block.size(); row++) {
            RowOutcome outcome = scan.outcome(block, row);
            members.groupOf(block, row).add(block.batch(), row, outcome);
        }
    }

    /** Pools the rare labels that training may have met. */
    public GroupDisparity finish(ScanEvidence evidence) {
        members.poolRareLabels(labels::isWithheld);
        return compare(evidence);
    }

    /** For a page that is handed on: pools every rare label that the artifact does not store itself. */
    public GroupDisparity finishForReport(ScanEvidence evidence) {
        members.poolRareLabels(label -> labels.stored(label).isEmpty());
        return compare(evidence);
    }

    private GroupDisparity compare(ScanEvidence evidence) {
        GroupCounts reference = members.reference(settings.referenceGroup());
        List<Group> groups =
                members.groups().stream().map(group -> group.against(reference)).toList();
        List<Problem> warnings = warnings(groups, labels.isModelInput());
        warnings.addAll(evidence.warnings());
        return new GroupDisparity(
                scan.decider().artifact().hash(),
                members.columnName(),
                settings.cutoff(),
                nearPoints,
                reference.name(),
                labels.isModelInput(),
                groups,
                evidence.broken(),
                warnings,
                scan.options().messages(warnings));
    }

    private List<Problem> warnings(List<Group> groups, boolean isInput) {
        String groupColumn = settings.groupColumn();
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
                    "a cutoff of " + settings.cutoff() + (none ? " declines" : " approves")
                            + " every row. A row is approved"
                            + " when its latent_int, which runs from 0 to "
                            + scan.content().scale()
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
