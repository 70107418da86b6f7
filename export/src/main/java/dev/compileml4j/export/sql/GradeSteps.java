package dev.compileml4j.export.sql;

import dev.compileml4j.runtime.Action;
import dev.compileml4j.runtime.spec.ArtifactContent;
import dev.compileml4j.runtime.spec.Calibration;
import dev.compileml4j.runtime.spec.PolicyRules;
import java.util.ArrayList;
import java.util.List;
import java.util.Optional;

/** The steps from the raw score to the latent, the band and the probability of default, and the action that follows. */
record GradeSteps(SqlSyntax syntax, ArtifactContent content) {
    void addTo(WithClause steps) {
        String top = Long.toString(content.model().microScale());
        String clamped = Sql.ladder(List.of("raw_micro < 0", "raw_micro < " + top), List.of("0", "raw_micro", top));
        steps.select("latent", "The score, clamped (section 4).", List.of(clamped + " AS latent_micro"));
        steps.extend(
                "calibrated",
                "The score on the display scale, and the probability of default (section 6).",
                List.of(roundedQuotient("latent_micro", content.ratio()) + " AS latent_int", pdPpm() + " AS pd_ppm"));
        List<String> labels = content.bands().labels();
        List<String> below = content.bands().cutoffsInt().stream()
                .map(cutoff -> "latent_int < " + cutoff)
                .toList();
        steps.extend(
                "decisions",
                "The band (section 5).",
                List.of(
                        Sql.position(below) + " AS band_idx",
                        Sql.ladder(below, labels.stream().map(syntax::string).toList()) + " AS band",
                        "CAST(pd_ppm AS " + syntax.doubleType() + ") / " + Calibration.PPM + " AS pd"));
    }

    /** A last step, with the action and the columns of any notice, which are what users filter on. */
    void addPolicyTo(WithClause steps, PolicyRules policy, List<String> notice) {
        CaseSql action =
                new CaseSql().when("latent_int < " + policy.referFrom(), syntax.string(Action.APPROVE.spelling()));
        if (policy.referFrom() < policy.cutoff()) {
            action.when("latent_int < " + policy.cutoff(), syntax.string(Action.REFER.spelling()));
        }
        List<String> columns = new ArrayList<>(notice);
        columns.add(0, action.otherwise(syntax.string(Action.DECLINE.spelling())) + " AS " + PolicyRules.ACTION_FIELD);
        String purpose = "The action of the policy."
                + (notice.isEmpty() ? "" : " Unless it approves, the first reason, and others whose size is above 0.");
        steps.extend("policy", purpose, syntax.fencedColumns(columns));
    }

    /** Divides a numerator that is not negative, rounding a half up. */
    private String roundedQuotient(String numerator, long denominator) {
        return syntax.divide("(" + numerator + " * 2 + " + denominator + ")", 2 * denominator);
    }

    private String pdPpm() {
        return PdLookup.of(content).flatMap(this::lookedUp).orElseGet(this::searched);
    }

    private Optional<String> lookedUp(PdLookup table) {
        long width = table.stepMicro();
        String step = syntax.divide("latent_micro", width);
        String along = "(latent_micro % " + width + ") * ";
        return syntax.element(table.ppm(), step)
                .flatMap(low -> syntax.element(table.risesPpm(), step)
                        .map(rise -> low + " + " + roundedQuotient(along + rise, width)));
    }

    private String searched() {
        Calibration table = content.calibrationOrIdentity();
        List<Long> knots = table.fMicro();
        List<Long> ppm = table.pdPpm();
        List<String> values = new ArrayList<>(List.of(ppm.get(0).toString()));
        for (int lo = 0; lo < knots.size(); lo++) {
            boolean flat = lo == knots.size() - 1 || table.mode() == Calibration.Mode.STEP;
            long rise = flat ? 0 : ppm.get(lo + 1) - ppm.get(lo);
            String numerator = "(latent_micro - " + knots.get(lo) + ") * " + rise;
            values.add(ppm.get(lo)
                    + (rise == 0 ? "" : " + " + roundedQuotient(numerator, knots.get(lo + 1) - knots.get(lo))));
        }
        return Sql.ladder(knots.stream().map(knot -> "latent_micro < " + knot).toList(), values);
    }
}
