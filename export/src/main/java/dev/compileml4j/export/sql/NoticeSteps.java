package dev.compileml4j.export.sql;

import dev.compileml4j.export.problems.ExportCode;
import dev.compileml4j.export.sql.SentenceSql.NumberedPart;
import dev.compileml4j.runtime.spec.ArtifactContent;
import dev.compileml4j.runtime.spec.PolicyRules;
import dev.compileml4j.scoring.output.DecisionColumns.Column;
import java.util.ArrayList;
import java.util.List;
import java.util.stream.IntStream;

/**
 * Chooses the notice, as "The notice" in {@code docs/policy.md} defines it.
 *
 * <p>A size is shifted, so that it is positive. A reason's key {@code n} is that, times the count of {@linkplain
 * SentenceSql sentences}, plus the number of its own; or 0 if it is silent. So the notice is the greatest keys, and a key
 * alone gives code, message and impact. A part's key is made likewise.
 */
final class NoticeSteps {
    /** On SQLite a step has three columns a feature, of 2,000. */
    private static final int MAX_FEATURES = 600;

    private static final int PRINCIPAL = PolicyRules.PRINCIPAL_REASONS;

    /** How many steps a notice adds to a query. */
    static final int STEPS = PRINCIPAL + 2;

    private final SqlSyntax syntax;
    private final ModelSql model;
    private final PolicyRules policy;
    private final SentenceSql sentences;
    private final List<Integer> tested;
    private final long ratio;
    private final long shiftHalfMicro;

    NoticeSteps(SqlSyntax syntax, ModelSql model, ArtifactContent content, PolicyRules policy) {
        this.syntax = syntax;
        this.model = model;
        this.policy = policy;
        this.sentences = new SentenceSql(syntax, policy);
        this.tested = model.testedFeatures();
        this.ratio = content.ratio();
        this.shiftHalfMicro = 1
                + sentences.reasons().stream()
                        .mapToLong(this::boundHalfMicro)
                        .max()
                        .orElse(0);
        int features = content.features().count();
        if (features > MAX_FEATURES) {
            throw ExportCode.SQL_TOO_LARGE.refusal("a query can give a notice among " + MAX_FEATURES + " features, not "
                    + features + ". Export without reasons, which still gives the action");
        }
        if (shiftHalfMicro > Long.MAX_VALUE / 2 / sentences.count()) {
            throw ExportCode.SQL_TOO_LARGE.refusal("the sizes of the policy's reasons are too large for a query to rank"
                    + " in 64 bits. Export without reasons, which still gives the action");
        }
    }

    /** Neither the reason's size nor that of one of its parts is further from 0. */
    private long boundHalfMicro(List<NumberedPart> reason) {
        return reason.stream()
                .map(NumberedPart::part)
                .mapToLong(part -> Math.abs(part.referenceHalfMicro())
                        + part.features().stream()
                                .mapToLong(model::boundHalfMicro)
                                .sum())
                .sum();
    }

    SentenceSql sentences() {
        return sentences;
    }

    /** Follows a step that has the contributions and the sentences. It keeps the contributions, and carries each rank's key. */
    void addRanksTo(WithClause steps) {
        List<String> contributions = tested.stream().map(j -> "c" + j).toList();
        List<String> columns = new ArrayList<>(contributions);
        for (int reason = 0; reason < policy.reasons().size(); reason++) {
            String code = policy.reasons().get(reason).code();
            columns.add(Sql.comment(code) + key(sentences.reasons().get(reason)) + " AS n" + reason);
        }
        steps.select(
                "notice_keys",
                "For each reason of the policy: (size + " + shiftHalfMicro + ") times " + sentences.count()
                        + ", plus its sentence. 0 is silent.",
                columns);
        for (int rank = 0; rank < PRINCIPAL; rank++) {
            steps.extend(
                    "notice_rank_" + (rank + 1),
                    "The key of the largest reason" + (rank == 0 ? ", or of the last resort." : " after that, or 0."),
                    rank == 0 && policy.fifth().isPresent()
                            ? List.of(largest(rank), "n" + policy.fifth().getAsInt() + " AS " + keyAt(PRINCIPAL))
                            : List.of(largest(rank)));
        }
        IntStream.range(0, policy.ranks()).forEach(rank -> steps.carry(keyAt(rank)));
    }

    private String key(List<NumberedPart> parts) {
        if (parts.isEmpty()) {
            return "0";
        }
        List<String> numbers = parts.stream().map(NumberedPart::column).toList();
        String sentence = parts.size() == 1
                ? numbers.get(0)
                : syntax.greatest(parts.stream().map(part -> key(List.of(part))).toList()) + " % " + sentences.count();
        String isSilent = syntax.greatest(numbers) + " = " + SentenceSql.NONE;
        return Sql.choice(isSilent, "0", shiftedSize(parts) + " * " + sentences.count() + " + " + sentence);
    }

    private String shiftedSize(List<NumberedPart> parts) {
        long reference = parts.stream()
                .mapToLong(numbered -> numbered.part().referenceHalfMicro())
                .sum();
        List<String> terms = new ArrayList<>(List.of(Long.toString(shiftHalfMicro - reference)));
        parts.stream()
                .flatMap(numbered -> numbered.part().features().stream())
                .filter(tested::contains)
                .forEach(j -> terms.add("c" + j));
        return Sql.sum(syntax, terms);
    }

    private static String keyAt(int rank) {
        return "notice_key_" + (rank + 1);
    }

    private String largest(int rank) {
        List<String> keys = new ArrayList<>(List.of(Integer.toString(rank == 0 ? SentenceSql.LAST_RESORT : 0)));
        for (int reason = 0; reason < policy.reasons().size(); reason++) {
            String key = "n" + reason;
            keys.add(rank == 0 ? key : Sql.choice(key + " < " + keyAt(rank - 1), key, "0"));
        }
        return syntax.toLong(syntax.greatest(keys)) + " AS " + keyAt(rank);
    }

    /** The sentence and the size at each rank, from a step that has {@code latent_int}. */
    List<String> givenColumns() {
        List<String> columns = new ArrayList<>();
        for (int rank = 0; rank < policy.ranks(); rank++) {
            String key = keyAt(rank);
            String size = syntax.divide(key, sentences.count()) + " - " + shiftHalfMicro;
            String number = key + " % " + sentences.count();
            String ownSize = rank == 0 ? Sql.choice(key + " = " + SentenceSql.LAST_RESORT, "0", size) : size;
            columns.add(
                    Sql.choice(isGiven(rank), number, Integer.toString(SentenceSql.NONE)) + " AS " + sentenceAt(rank));
            columns.add(new CaseSql().when(isGiven(rank), ownSize).end() + " AS " + sizeAt(rank));
        }
        return columns;
    }

    private String isGiven(int rank) {
        String notApproved = "latent_int >= " + policy.referFrom();
        if (rank == 0) {
            return notApproved;
        }
        String isAdverse = notApproved + " AND " + keyAt(rank) + " >= " + (shiftHalfMicro + 1) * sentences.count();
        return rank < PRINCIPAL ? isAdverse : isAdverse + " AND " + keyAt(rank) + " < " + keyAt(rank - 1);
    }

    private static String sentenceAt(int rank) {
        return "notice_sentence_" + (rank + 1);
    }

    private static String sizeAt(int rank) {
        return "notice_size_" + (rank + 1);
    }

    /** One of the notice's outputs, from the last step. */
    String valueOf(String step, Column output) {
        String sentence = step + "." + sentenceAt(output.index());
        String size = "(" + step + "." + sizeAt(output.index()) + ")";
        return switch (output.field()) {
            case NOTICE_CODE -> sentences.code(sentence);
            case NOTICE_MESSAGE -> sentences.message(sentence);
            case NOTICE_IMPACT ->
                syntax.toLong("SIGN" + size) + " * (" + syntax.divide("(ABS" + size + " + " + ratio + ")", 2 * ratio)
                        + ")";
            default -> throw new IllegalArgumentException(output.name() + " is no part of a notice");
        };
    }
}
