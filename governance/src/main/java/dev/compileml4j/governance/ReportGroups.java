package dev.compileml4j.governance;

import dev.compileml4j.data.Problem;
import dev.compileml4j.data.Sentence;
import dev.compileml4j.data.Setting;
import dev.compileml4j.data.TableException;
import dev.compileml4j.data.block.Records;
import dev.compileml4j.governance.fairness.AgeFinding;
import dev.compileml4j.governance.fairness.AgeProof;
import dev.compileml4j.governance.fairness.FairLendingOptions;
import dev.compileml4j.governance.fairness.FairnessSettings;
import dev.compileml4j.governance.fairness.GroupCollector;
import dev.compileml4j.governance.fairness.GroupDisparity;
import dev.compileml4j.governance.fairness.ProxyScreens;
import dev.compileml4j.governance.report.FairnessSection;
import dev.compileml4j.governance.report.Section;
import dev.compileml4j.governance.scan.ApprovalLine;
import dev.compileml4j.governance.scan.EvidenceCode;
import dev.compileml4j.governance.scan.EvidenceScan;
import dev.compileml4j.governance.scan.ScanEvidence;
import dev.compileml4j.runtime.Artifact;
import dev.compileml4j.scoring.scan.ScanCollector;
import dev.compileml4j.scoring.scan.ScoredBlock;
import java.util.ArrayList;
import java.util.List;
import java.util.Optional;
import java.util.OptionalLong;
import java.util.Set;
import java.util.stream.Stream;

/**
 * Collects a report's groups: those of the column that the user names, or else of the artifact's one prohibited column.
 * Nobody asked for the latter, so if it cannot be compared the report warns and goes on. The screens for proxies and
 * the age rule need no cutoff.
 */
final class ReportGroups implements ScanCollector {
    private static final Set<String> NO_GROUPS =
            Set.of(EvidenceCode.TOO_MANY_GROUPS.name(), EvidenceCode.TOO_FEW_GROUPS.name());

    private final Artifact artifact;
    private final Optional<AgeFinding> age;
    private final ProxyScreens proxies;
    private final boolean named;
    private final List<Problem> warnings = new ArrayList<>();
    private Optional<GroupCollector> collector = Optional.empty();

    ReportGroups(
            EvidenceScan scan, Optional<String> namedColumn, Optional<ApprovalLine> line, FairLendingOptions options) {
        this.artifact = scan.decider().artifact();
        age = options.ageRule(artifact);
        named = namedColumn.isPresent();
        line.ifPresent(drawn -> chooseGroups(scan, namedColumn, drawn, options));
        proxies = new ProxyScreens(scan, named ? collector : Optional.empty(), options.proxyThreshold());
    }

    private void chooseGroups(
            EvidenceScan scan, Optional<String> namedColumn, ApprovalLine line, FairLendingOptions options) {
        List<String> prohibited = scan.provenance().recipe().prohibited();
        Optional<String> column = namedColumn.or(() -> prohibited.stream()
                .filter(only -> prohibited.size() == 1
                        && scan.table().header().find(only).isPresent())
                .findFirst());
        collector = column.map(name -> new GroupCollector(
                scan, new FairnessSettings(name, line, Optional.empty(), OptionalLong.empty(), options)));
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
        proxies.add(block);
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

    /** Empty if there are no groups, no screens and no input of age. */
    Optional<Section> section(Optional<GroupDisparity> groups) {
        return FairnessSection.of(
                groups, proxies.finish(), proxies.absentColumns(), age, AgeProof.suggestedColumns(artifact));
    }

    /** Why no groups are compared or screened, where a reader might expect some. */
    List<Problem> warnings() {
        return Stream.concat(warnings.stream(), proxies.warnings().stream()).toList();
    }
}
