package dev.compileml4j.governance;

import dev.compileml4j.runtime.Artifact;
import dev.compileml4j.runtime.access.Artifacts;
import dev.compileml4j.runtime.json.JsonReader;
import java.util.ArrayList;
import java.util.Collections;
import java.util.List;

/**
 * A policy on the {@link PlantedBook}'s model, whose scores are 100, 150, 200, 250, 300, 350, 500 and 550. It refers from
 * 200 and declines from 350. Debt is measured from 50 points, late from 20 and home from 10.
 */
public final class PlantedPolicy {
    public static final String MARKUP = "<b>You rent & \"own\" nothing.";

    private static final String POLICY = """
            {"compileml4j_policy": 1, "cutoff": 350, "refer_from": 200, "reference": "average", "fifth": null,
             "last_resort": {"code": "SCORE", "message": "The score is short.", "generated": true},
             "reasons": [
              {"code": "DEBT", "parts": [{"column": "debt", "features": ["debt"], "reference_half_micro": 100000,
                "sentences": [{"subject": "high", "message": "Debt is high.", "generated": false},
                              {"subject": "missing", "message": "No debt was given.", "generated": true}],
                "cuts": [0.0], "ranges": [null, 0], "special": [], "missing": 1}]},
              {"code": "LATE", "parts": [{"column": "late", "features": ["late"], "reference_half_micro": 40000,
                "sentences": [{"subject": "high", "message": "late is high.", "generated": true}],
                "cuts": [0.0], "ranges": [null, 0], "special": [], "missing": null}]},
              {"code": "HOME", "parts": [{"column": "home", "features": ["home"], "reference_half_micro": 20000,
                "sentences": [{"subject": "label", "message": "<b>You rent & \\"own\\" nothing.", "generated": false}],
                "cuts": [0.5], "ranges": [null, 0], "special": [], "missing": null}]}]}
            """;

    private PlantedPolicy() {}

    public static Artifact artifact() {
        return with(PlantedBook.artifact(), "policy", POLICY);
    }

    /** The artifact with one more field, or another in its place. */
    public static Artifact with(Artifact artifact, String field, String json) {
        return Artifacts.seal(Artifacts.internals(artifact).document().with(field, JsonReader.read(json)));
    }

    /**
     * Each of the eight scores in two groups: ten times in "a", and in "b" five times if it is under 300 and otherwise
     * fifteen. The rows that score 500 or more are bad.
     */
    public static List<PlantedBook.Applicant> applicants() {
        List<PlantedBook.Applicant> rows = new ArrayList<>();
        for (int kind = 0; kind < 8; kind++) {
            int debt = kind / 4;
            int late = kind / 2 % 2;
            boolean rents = kind % 2 == 1;
            rows.addAll(Collections.nCopies(10, new PlantedBook.Applicant(debt, late, rents, 40, "a", kind >= 6)));
            rows.addAll(Collections.nCopies(
                    5 + 10 * debt, new PlantedBook.Applicant(debt, late, rents, 40, "b", kind >= 6)));
        }
        return rows;
    }
}
