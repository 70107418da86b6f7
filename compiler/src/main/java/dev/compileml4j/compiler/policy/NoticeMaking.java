package dev.compileml4j.compiler.policy;

import dev.compileml4j.compiler.problems.CompileCode;
import dev.compileml4j.compiler.problems.CompileRefusal;
import dev.compileml4j.data.Sentence;
import dev.compileml4j.data.Setting;
import dev.compileml4j.data.block.Header;
import dev.compileml4j.data.block.Records;
import dev.compileml4j.model.card.Card;
import dev.compileml4j.model.design.ColumnWording;
import dev.compileml4j.model.notice.AdverseLines;
import dev.compileml4j.model.notice.NoticeDraft;
import dev.compileml4j.model.notice.Share;
import dev.compileml4j.runtime.contract.Input;
import dev.compileml4j.runtime.spec.ArtifactContent;
import dev.compileml4j.runtime.spec.NoticeRule;
import dev.compileml4j.runtime.spec.PolicyRules;
import java.util.LinkedHashMap;
import java.util.List;
import java.util.Locale;
import java.util.Map;
import java.util.Optional;
import java.util.Set;
import java.util.stream.Collectors;

/** Turns a model and the user's wording into the reasons of a policy, or refuses a notice that would not be true. */
public final class NoticeMaking {
    private static final String LAST_RESORT_CODE = "OVERALL_SCORE";
    private static final String LAST_RESORT_MESSAGE = "The application's overall score is not sufficient.";

    private final ArtifactContent content;
    private final Map<String, ColumnWording> wording;
    private final List<AdverseLines> columns;
    private final List<Share> shares;

    public NoticeMaking(ArtifactContent content, Map<String, ColumnWording> wording) {
        this.content = content;
        this.wording = wording;
        this.columns = AdverseLines.of(content).orElseThrow(() -> withoutTables(content));
        this.shares = Share.of(content, columns, wording);
    }

    private static CompileRefusal withoutTables(ArtifactContent content) {
        Sentence why = content.model().exactAttribution()
                ? Sentence.of(String.format(
                                Locale.ROOT,
                                "A notice is worked out from the model's tables, but its grids have over %,d cells. Compile with fewer ",
                                Card.MOST_GRID_CELLS))
                        .then(Setting.TREES)
                : Sentence.of("A notice needs contributions that add up exactly, but a tree has depth "
                                + content.model().depth() + ". Compile with ")
                        .then(Setting.DEPTH, "2");
        return new CompileRefusal(CompileCode.INEXACT_REASONS.of(why));
    }

    /** The columns that move the score, but of which some or all is in no reason. */
    public List<String> hiddenColumns() {
        Set<Integer> given =
                shares.stream().flatMap(share -> share.features().stream()).collect(Collectors.toSet());
        return columns.stream()
                .filter(column -> !given.containsAll(column.scoredFeatures()))
                .map(column -> column.input().column())
                .toList();
    }

    /** The code of a column, which is matched as a table's are. */
    public String codeOf(String column, Setting option) {
        List<Input> inputs = content.features().inputs();
        Input input = inputs.get(
                Header.of("the artifact", inputs.stream().map(Input::column).toList())
                        .require(column, option));
        return shares.stream()
                .filter(share -> share.features().contains(input.feature()))
                .findFirst()
                .orElseThrow(() -> new CompileRefusal(CompileCode.REASON_HIDDEN.of(Sentence.of(option)
                        .then(" names " + Records.quote(input.column())
                                + ", which is suppressed and so is never a reason"))))
                .code();
    }

    /** The references are the means of the applicants who are compared, or without any, each column's best. */
    public PolicyRules rules(
            ActionLines lines,
            PolicyRules.Reference reference,
            Optional<ApplicantSums> compared,
            Optional<String> fifthCode,
            Optional<String> lastResort) {
        Map<Share, Long> references = new LinkedHashMap<>();
        shares.forEach(share -> references.put(
                share,
                compared.map(sums -> sums.meanHalfMicro(share.features())).orElseGet(share::bestHalfMicro)));
        NoticeDraft draft = NoticeDraft.of(content, columns, wording, references, lines.referFrom());
        if (!draft.twoSided().isEmpty()) {
            throw twoSided(draft.twoSided());
        }
        List<String> codes = draft.reasons().stream().map(NoticeRule::code).toList();
        return new PolicyRules(
                lines.cutoff(),
                lines.referFrom(),
                reference,
                draft.reasons(),
                fifthCode.stream().mapToInt(codes::indexOf).findFirst(),
                new PolicyRules.LastResort(
                        LAST_RESORT_CODE, lastResort.orElse(LAST_RESORT_MESSAGE), lastResort.isEmpty()));
    }

    private static CompileRefusal twoSided(List<String> columns) {
        return new CompileRefusal(
                CompileCode.REASON_SIDE_UNCLEAR.of(Sentence.of("Both low and high values of " + Records.quote(columns)
                                + " count against applicants, but " + (columns.size() == 1 ? "it has" : "each has")
                                + " one sentence, which would be false for one side. In a dictionary for ")
                        .then(Setting.REASONS)
                        .then(
                                ", give the sentences \"low\" and \"high\", or give one as \"both\" if it is true of either side. Or compile again with a direction in ")
                        .then(Setting.MONOTONE)));
    }
}
