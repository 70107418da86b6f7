package dev.compileml4j.export.sql;

import dev.compileml4j.export.problems.ExportCode;
import dev.compileml4j.runtime.spec.ArtifactContent;
import dev.compileml4j.runtime.spec.ReasonText;
import dev.compileml4j.scoring.output.DecisionColumns;
import dev.compileml4j.scoring.output.DecisionColumns.Column;
import java.util.ArrayList;
import java.util.List;
import java.util.Locale;
import java.util.Optional;
import java.util.function.Function;

/**
 * Contributions, the raw score that they add up to, and the reasons with their display impacts, which are rounded as
 * {@code docs/attribution.md} describes.
 *
 * <p>With n features, feature j's tie-break is {@code n - 1 - j}. Its key {@code k} is its contribution's size times n
 * plus the tie-break, with the contribution's sign. So keys are distinct, the reasons are the greatest and least keys,
 * and a key alone gives both feature and contribution. Its remainder key {@code r} is made likewise.
 */
final class ReasonSteps {
    /** A step has two columns a feature, of PostgreSQL's 1,664. This also keeps a reason's key inside 64 bits. */
    private static final int MAX_FEATURES = 700;

    /** Each rank is a step, of MariaDB's 64. */
    private static final int MAX_RANKS = 40;

    private enum Side {
        NEG(" < "),
        POS(" > ");

        private final String weakerThan;

        Side(String weakerThan) {
            this.weakerThan = weakerThan;
        }

        /** The column of the key of this reason, which is 0 if there is none. */
        String key(int rank) {
            return name().toLowerCase(Locale.ROOT) + "_" + rank;
        }
    }

    private final SqlSyntax syntax;
    private final ModelSql model;
    private final ArtifactContent content;
    private final List<ReasonText> texts;
    private final List<Integer> features;
    private final List<Integer> eligible;

    /** The most reasons that a row can have on one side. */
    private final int ranks;

    private final int n;
    private final long unitHalfMicro;

    ReasonSteps(SqlSyntax syntax, ModelSql model, ArtifactContent content, int topK) {
        this.syntax = syntax;
        this.model = model;
        this.content = content;
        this.texts = content.reasonTexts();
        this.features = model.testedFeatures();
        this.eligible =
                features.stream().filter(j -> !texts.get(j).suppressed()).toList();
        this.ranks = Math.min(topK, eligible.size());
        this.n = features.size();
        this.unitHalfMicro = 2 * content.ratio();
        if (!content.model().exactAttribution()) {
            int depth = content.model().depth();
            throw ExportCode.EXPLAIN_NOT_EXACT.refusal("the artifact has trees of depth " + depth
                    + ", and reasons are exact only up to depth 2. Export without reasons, or compile at depth 2");
        }
        int mostRanks = MAX_RANKS - (content.policy().isPresent() ? NoticeSteps.STEPS : 0);
        if (n > MAX_FEATURES || ranks > mostRanks) {
            throw ExportCode.SQL_TOO_LARGE.refusal(
                    "a query can give " + mostRanks + " reasons a side among " + MAX_FEATURES + " features, not "
                            + ranks + " among " + n + ". Ask for fewer reasons, or for none");
        }
    }

    /** Ends with a step that has {@code raw_micro} and the outputs that belong to reasons, all carried. */
    void addTo(WithClause steps, DecisionColumns outputs, Optional<NoticeSteps> notice) {
        if (ranks == 0 && notice.isEmpty()) {
            model.addScoreTo(steps, "The raw score (section 4).");
        } else {
            contributions(
                    steps, notice.map(given -> given.sentences().columns()).orElse(List.of()));
            notice.ifPresent(given -> given.addRanksTo(steps));
            rank(steps);
        }
        List<Column> reasons = outputs.list().stream()
                .filter(output -> output.field().isOfAReason())
                .toList();
        List<String> values = each(reasons, output -> valueOf(output) + " AS " + output.name());
        steps.select("reasons", "Codes, and impacts rounded down or, for the largest remainders, up.", values);
        reasons.forEach(output -> steps.carry(output.name()));
    }

    private void contributions(WithClause steps, List<String> kept) {
        List<String> names = content.features().names();
        List<String> columns = new ArrayList<>(kept);
        columns.addAll(each(features, j -> Sql.comment(names.get(j)) + model.halfMicro(j) + " AS c" + j));
        steps.select(
                "contributions",
                "In half-micro units: twice the main effect, plus each interaction (section 7.2).",
                columns);
    }

    private void rank(WithClause steps) {
        if (ranks == 0) {
            steps.select("score", "The raw score (section 4).", List.of(rawMicro()));
            steps.carry("raw_micro");
            return;
        }
        keys(steps);
        for (int rank = 1; rank <= ranks; rank++) {
            steps.extend(
                    "rank_" + rank,
                    "The keys of adverse and favorable reason " + rank + ", or 0 (section 7.6).",
                    List.of(strongest(Side.NEG, rank), strongest(Side.POS, rank)));
        }
        remainders(steps);
    }

    private String rawMicro() {
        return model.baseMicro() + " + " + div(Sql.sum(syntax, each(features, j -> "c" + j)), 2) + " AS raw_micro";
    }

    private String valueOf(Column output) {
        int rank = output.index() + 1;
        return switch (output.field()) {
            case ADVERSE_CODE -> code(Side.NEG, rank);
            case ADVERSE_IMPACT -> impact(Side.NEG, rank);
            case FAVORABLE_CODE -> code(Side.POS, rank);
            case FAVORABLE_IMPACT -> impact(Side.POS, rank);
            default -> throw new IllegalArgumentException(output.name() + " is no part of a reason");
        };
    }

    private static <T> List<String> each(List<T> items, Function<T, String> sql) {
        return items.stream().map(sql).toList();
    }

    private int tieBreak(int feature) {
        return n - 1 - features.indexOf(feature);
    }

    private String div(String dividend, long divisor) {
        return syntax.divide(dividend, divisor);
    }

    private String remainder(String halfMicro) {
        return "(" + halfMicro + " % " + unitHalfMicro + " + " + unitHalfMicro + ") % " + unitHalfMicro;
    }

    private void keys(WithClause steps) {
        List<String> columns = new ArrayList<>(List.of(rawMicro()));
        for (int j : eligible) {
            String sign = syntax.toLong("SIGN(c" + j + ")");
            columns.add("c" + j + " * " + n + " + " + sign + " * " + tieBreak(j) + " AS k" + j);
        }
        columns.addAll(each(features, j -> remainder("c" + j) + " * " + n + " + " + tieBreak(j) + " AS r" + j));
        steps.select(
                "keys",
                "The raw score. Contributions (k) and their remainders (r) with a tie-break for the earlier feature.",
                columns);
        steps.carry("raw_micro");
    }

    private String strongest(Side side, int rank) {
        List<String> keys = new ArrayList<>(List.of("0"));
        keys.addAll(each(
                eligible,
                j -> rank == 1 ? "k" + j : Sql.choice("k" + j + side.weakerThan + side.key(rank - 1), "k" + j, "0")));
        return (side == Side.NEG ? syntax.greatest(keys) : syntax.least(keys)) + " AS " + side.key(rank);
    }

    private void remainders(WithClause steps) {
        long ratio = content.ratio();
        String movement = "(raw_micro - " + model.baseMicro() + ")";
        String target = syntax.toLong("SIGN" + movement) + " * ("
                + div("(2 * ABS" + movement + " + " + ratio + ")", unitHalfMicro) + ")";
        String remainders = Sql.sum(syntax, each(features, j -> div("r" + j, n)));
        String floors = div("(2 * " + movement + " - " + remainders + ")", unitHalfMicro);
        List<String> columns = new ArrayList<>(List.of(target + " - " + floors + " AS deficit"));
        columns.add(String.join(", ", each(features, j -> "r" + j)));
        for (Side side : Side.values()) {
            for (int rank = 1; rank <= ranks; rank++) {
                String key = side.key(rank);
                columns.add(key + ", " + remainder("(" + div(key, n) + ")") + " * " + n + " + ABS(" + key + ") % " + n
                        + " AS " + key + "_r");
            }
        }
        steps.select(
                "remainders", "How many impacts round up, and the remainder of each reason (section 7.5).", columns);
    }

    private String code(Side side, int rank) {
        if (rank > ranks) {
            return "NULLIF('', '')";
        }
        CaseSql code = new CaseSql("ABS(NULLIF(" + side.key(rank) + ", 0)) % " + n);
        for (int j : eligible) {
            ReasonText text = texts.get(j);
            String written = syntax.string(side == Side.NEG ? text.adverseCode() : text.favorableCode());
            code.when(Integer.toString(tieBreak(j)), written);
        }
        return code.end();
    }

    private String impact(Side side, int rank) {
        if (rank > ranks) {
            return syntax.toLong("NULL");
        }
        String key = side.key(rank);
        String floor = div("(" + div("NULLIF(" + key + ", 0)", n) + " - " + div(key + "_r", n) + ")", unitHalfMicro);
        String larger = Sql.sum(syntax, each(features, j -> Sql.choice("r" + j + " > " + key + "_r", "1", "0")));
        return floor + " + " + Sql.choice(larger + " < deficit", "1", "0");
    }
}
