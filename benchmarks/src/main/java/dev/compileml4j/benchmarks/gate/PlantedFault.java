package dev.compileml4j.benchmarks.gate;

/** What is wrong with a holdout, or with the source model that it is validated against. */
enum PlantedFault {
    NONE("None: a sound model"),
    SHUFFLED_KEY("The key column shuffled"),
    FLIPPED_KEY("The key column's sign flipped"),
    LOST_A_THIRD("Gini fallen by a third"),
    ODDS_DOUBLED("True odds twice the PDs'", 2, 1),
    ODDS_HALVED("True odds half the PDs'", 0.5, 1),
    ODDS_TRIPLED("True odds three times the PDs'", 3, 1),
    ODDS_A_THIRD("True odds a third of the PDs'", 1 / 3.0, 1),
    SLOPE_DOUBLED("True slope twice the PDs'", 1, 2),
    SLOPE_HALVED("True slope half the PDs'", 1, 0.5),
    REROUTED_GAPS("Import: gaps rerouted in 5% of rows"),
    OTHER_LEAF("Import: one leaf differs");

    final String title;
    final double oddsFactor;
    final double slopeFactor;

    PlantedFault(String title) {
        this(title, 1, 1);
    }

    PlantedFault(String title, double oddsFactor, double slopeFactor) {
        this.title = title;
        this.oddsFactor = oddsFactor;
        this.slopeFactor = slopeFactor;
    }

    boolean needsAnImport() {
        return this == REROUTED_GAPS || this == OTHER_LEAF;
    }
}
