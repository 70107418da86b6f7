package dev.compileml4j.compiler;

import dev.compileml4j.compiler.input.NoticeWording;
import dev.compileml4j.compiler.policy.ActionLines;
import dev.compileml4j.compiler.policy.ApplicantSums;
import dev.compileml4j.compiler.policy.NoticeMaking;
import dev.compileml4j.compiler.policy.PolicySummary;
import dev.compileml4j.compiler.policy.ScoredApplicants;
import dev.compileml4j.compiler.problems.CompileCode;
import dev.compileml4j.compiler.problems.CompileRefusal;
import dev.compileml4j.data.Problem;
import dev.compileml4j.data.Sentence;
import dev.compileml4j.data.Setting;
import dev.compileml4j.data.TableSource;
import dev.compileml4j.data.block.Records;
import dev.compileml4j.model.design.ColumnWording;
import dev.compileml4j.model.notice.OwnWording;
import dev.compileml4j.model.notice.WordingGaps;
import dev.compileml4j.model.provenance.Provenance;
import dev.compileml4j.model.provenance.ProvenanceWriter;
import dev.compileml4j.model.provenance.Revision;
import dev.compileml4j.runtime.Artifact;
import dev.compileml4j.runtime.access.Artifacts;
import dev.compileml4j.runtime.spec.ArtifactContent;
import dev.compileml4j.runtime.spec.PolicyRules;
import dev.compileml4j.runtime.spec.PolicyWriter;
import java.util.ArrayList;
import java.util.List;
import java.util.Map;
import java.util.Optional;
import java.util.stream.Collectors;

/** Adds a policy. The document is edited, not written anew, so the model and even fields unknown to us stay as they were. */
final class PolicySealing {
    private static final int FEWEST_COMPARED = 30;
    private static final int COLUMNS_NAMED = 10;

    private final PolicyMaker options;
    private final Artifact old;
    private final ArtifactContent content;
    private final List<Problem> warnings = new ArrayList<>();
    private final Map<String, ColumnWording> wording;
    private final NoticeMaking notice;
    private final Optional<String> fifthCode;

    /** Refuses all that can be judged before the table is read. */
    PolicySealing(PolicyMaker options, Artifact artifact) {
        this.options = options;
        old = artifact;
        content = Artifacts.content(artifact);
        ActionLines.check(content, options.line, options.referral);
        wording = NoticeWording.of(content, options.reasons, warnings::add);
        notice = new NoticeMaking(content, wording);
        fifthCode = options.fifthReason.map(column -> notice.codeOf(column, Setting.FIFTH_REASON));
        List<String> hidden = notice.hiddenColumns();
        if (!hidden.isEmpty() && !options.allowSuppressed) {
            throw new CompileRefusal(CompileCode.REASON_HIDDEN.of(Sentence.of(
                            "The model scores " + Records.quote(hidden)
                                    + ", but the reason dictionary says \"suppress\", so a notice could leave out a principal reason. Compile again without \"suppress\", or keep the column out of the model with ")
                    .then(Setting.PROHIBITED)
                    .then(". If this is intended, give ")
                    .then(Setting.ALLOW_SUPPRESSED)));
        }
    }

    PolicyChoice seal(TableSource table) {
        ScoredApplicants applicants = ScoredApplicants.read(old, table, options.weights, warnings::add);
        ActionLines lines = ActionLines.of(content, applicants, options.line, options.referral, warnings::add);
        Optional<ApplicantSums> compared = switch (options.reference) {
            case AVERAGE -> Optional.of(applicants.all());
            case CUTOFF ->
                Optional.of(applicants.between(applicants.justApprovedFrom(lines.referFrom()), lines.referFrom()));
            case BEST -> Optional.empty();
        };
        compared.filter(sums -> sums.rows() < FEWEST_COMPARED)
                .ifPresent(few ->
                        warnings.add(CompileCode.TOO_FEW_ROWS.of("The references are the means of only " + few.rows()
                                + " applicants, so chance may decide the order of reasons. Give a larger table.")));
        PolicyRules rules = notice.rules(
                lines,
                PolicyRules.Reference.valueOf(options.reference.name()),
                compared,
                fifthCode,
                options.lastResort);
        Provenance.PolicyAdded origin = new Provenance.PolicyAdded(
                old.hash(),
                applicants.all().rows(),
                compared.map(ApplicantSums::rows).orElse(0L),
                applicants.weightColumn(),
                new Revision.Line(rules.referFrom(), rules.cutoff()));
        Artifact sealed = Artifacts.seal(Artifacts.internals(old)
                .document()
                .with(PolicyRules.FIELD, PolicyWriter.write(rules, content.features()))
                .with("metadata", ProvenanceWriter.with(OwnWording.recordedIn(content, wording), origin)));
        warnOfGeneratedText(WordingGaps.of(Artifacts.content(sealed)));
        PolicySummary summary = new PolicySummary(content, rules, applicants);
        return new PolicyChoice(
                sealed,
                warnings,
                summary.shares(),
                summary.text(notice.hiddenColumns()) + "\nPolicy added to " + old.hash() + "\nArtifact hash   "
                        + sealed.hash() + "\n");
    }

    private void warnOfGeneratedText(WordingGaps lacking) {
        List<WordingGaps.Gap> gaps = lacking.gaps();
        if (!gaps.isEmpty()) {
            String named = gaps.stream()
                    .limit(COLUMNS_NAMED)
                    .map(WordingGaps.Gap::describe)
                    .collect(Collectors.joining(", "));
            String more = gaps.size() > COLUMNS_NAMED ? " and " + (gaps.size() - COLUMNS_NAMED) + " more" : "";
            warnings.add(CompileCode.REASONS_MISSING.of(
                    Sentence.of("A notice can have generated text, which is not fit for a customer, for " + named + more
                                    + ". Give those sentences with ")
                            .then(Setting.REASONS)
                            .then(".")));
        }
        if (lacking.lastResort()) {
            warnings.add(CompileCode.REASONS_MISSING.of(Sentence.of(
                            "An applicant against whom only suppressed columns count gets a generated sentence. Give your own with ")
                    .then(Setting.LAST_RESORT)
                    .then(".")));
        }
    }
}
