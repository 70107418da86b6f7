package dev.compileml4j.governance;

import dev.compileml4j.data.Problem;
import dev.compileml4j.data.Sentence;
import dev.compileml4j.data.Setting;
import dev.compileml4j.data.TableException;
import dev.compileml4j.data.block.Records;
import dev.compileml4j.governance.fairness.FairnessSettings;
import dev.compileml4j.governance.fairness.GroupCollector;
import dev.compileml4j.governance.fairness.GroupDisparity;
import dev.compileml4j.governance.scan.ApprovalLine;
import dev.compileml4j.governance.scan.EvidenceCode;
import dev.compileml4j.governance.scan.EvidenceScan;
import dev.compileml4j.governance.scan.ScanEvidence;
import dev.compileml4j.scoring.scan.ScanCollector;
import dev.compileml4j.scoring.scan.ScoredBlock;
import java.util.ArrayList;
import java.util.List;
import java.util.Optional;
import java.util.OptionalLong;
import java.util.Set;

/**
 * Collects a report's groups: those of the column that the user names, or else of the artifact's one prohibited column.
 * Nobody asked for the latter, so if it cannot be compared the report warns and goes on.
 */
final class ReportGroups implements ScanCollector {
    private static final Set<String> NO_GROUPS =
            Set.of(EvidenceCode.TOO_MANY_GROUPS.name(), EvidenceCode.TOO_FEW_GROUPS.name());

    private final boolean named;
    private final List<Problem> warnings = new ArrayList<>();
    private Optional<GroupCollector> collector = Optional.empty();

    ReportGroups(EvidenceScan scan, Optional<String> namedColumn, Optional<ApprovalLine> line) {
        named = namedColumn.isPresent();
        List<String> prohibited = scan.provenance().recipe().prohibited();
        if (line.isEmpty()) {
            return;
        }
        Optional<String> column = namedColumn.or(() -> prohibited.stream()
                .filter(only -> prohibited.size() == 1
                        && scan.table().header().find(only).isPresent())
                .findFirst());
        collector = column.map(name -> new GroupCollector(
                scan, new FairnessSettings(name, line.get(), Optional.empty(), OptionalLong.empty())));
        if (column.isEmpty() && !prohibited.isEmpty()) {
            String cause = prohibited.size() == 1
                    ? "the table lacks the prohibited column "
                    : "the artifact has several prohibited columns: ";
            warnings.add(Problem.of(
                    EvidenceCode.NO_GROUPS_COMPARED,
                    Sentence.of("No groups are compared, since " + cause + Records.quote(prohibited)
                                    + ". Name a column with ")
                            .then(Setting.GROUP_COLUMN)));
        }
    }

    @Override
    public void add(ScoredBlock block) {
        try {
            collector.ifPresent(groups -> groups.add(block));
        } catch (TableException fault) {
            giveUp(fault);
        }
    }

    Optional<GroupDisparity> finish(ScanEvidence evidence) {
        try {
            return collector.map(groups -> groups.finishForReport(evidence));
        } catch (TableException fault) {
            giveUp(fault);
            return Optional.empty();
        }
    }

    private void giveUp(TableException fault) {
        Problem cause = fault.problems().get(0);
        if (named || !NO_GROUPS.contains(cause.code())) {
            throw fault;
        }
        collector = Optional.empty();
        warnings.add(cause.then(Sentence.of(". No groups are compared")));
    }

    /** Why no groups are compared, where a reader might expect some. */
    List<Problem> warnings() {
        return List.copyOf(warnings);
    }
}
