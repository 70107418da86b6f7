package dev.compileml4j.governance;

import dev.compileml4j.data.Sentence;
import dev.compileml4j.data.Setting;
import dev.compileml4j.data.SettingException;
import dev.compileml4j.data.TableSource;
import dev.compileml4j.formats.ModelReading;
import dev.compileml4j.formats.source.SourceModel;
import dev.compileml4j.governance.scan.EvidenceScan;
import dev.compileml4j.governance.scan.ScanOptions;
import dev.compileml4j.governance.validate.ChampionRows;
import dev.compileml4j.governance.validate.CheckResult;
import dev.compileml4j.runtime.Artifact;
import dev.compileml4j.runtime.ArtifactException;
import dev.compileml4j.runtime.Decider;
import java.io.IOException;
import java.nio.file.Path;
import java.util.ArrayList;
import java.util.EnumMap;
import java.util.List;
import java.util.Map;
import java.util.Objects;
import java.util.Optional;
import java.util.OptionalDouble;
import java.util.function.Consumer;
import java.util.function.Function;

/**
 * Runs the eleven checks. It is immutable, and gives the same result for any number of threads.
 *
 * <pre>{@code
 * Validation validation = Validator.builder()
 *         .table(TableSource.of(Path.of("holdout.csv")))
 *         .outcomeColumn("default")
 *         .build()
 *         .validate(Path.of("decision.json"));
 * validation.passed();
 * }</pre>
 *
 * <p>A check fails when a fault is both material and beyond chance, and is advisory when the rows are too few to tell.
 * One that lacks its input is skipped, and without outcomes the verdict is {@link GateVerdict#INCOMPLETE}. A table or a model that cannot be read is not a failed check: it gives a
 * {@code TableException} or a {@code ModelFileException}.
 */
public final class Validator {
    private final Optional<TableSource> table;
    private final ValidationSettings settings;

    private Validator(Optional<TableSource> table, ValidationSettings settings) {
        this.table = table;
        this.settings = settings;
    }

    /** Starts from the defaults. */
    public static Builder builder() {
        return new Builder();
    }

    /** Validates a file. One that is not a sound artifact fails the first check, and skips the others. */
    public Validation validate(Path artifact) throws IOException {
        Artifact loaded;
        try {
            loaded = Artifact.load(artifact);
        } catch (ArtifactException e) {
            CheckResult broken = CheckResult.failed(String.valueOf(e.getMessage()));
            return ValidationResult.withoutTable(
                    Optional.empty(),
                    Map.of(Check.Kind.INTEGRITY, broken),
                    "The artifact did not load.",
                    settings.strict());
        }
        return validate(loaded);
    }

    /** Validates an artifact that is loaded already. */
    public Validation validate(Artifact artifact) {
        if (table.isEmpty()) {
            return ValidationResult.withoutTable(
                    Optional.of(artifact.hash()),
                    ValidationCollector.checkAlone(artifact, settings),
                    "It needs a table: give " + settings.scan().nameOf(Setting.TABLE) + ".",
                    settings.strict());
        }
        Optional<SourceModel> model = settings.readModel(artifact, table.get());
        settings.onStage().accept("Scoring the table");
        try (EvidenceScan scan = new EvidenceScan(Decider.of(artifact), table.get(), settings.scan());
                ValidationCollector checks = new ValidationCollector(scan, settings, model)) {
            return checks.finish(scan.run(checks));
        }
    }

    /** Everything is optional. */
    public static final class Builder implements EvidenceBuilder<Builder> {
        private final Map<Limit, Double> limits = new EnumMap<>(Limit.class);
        private Optional<TableSource> table = Optional.empty();
        private ScanOptions options = ScanOptions.defaults();
        private Optional<Path> model = Optional.empty();
        private ModelReading modelReading = ModelReading.AS_SAVED;
        private boolean requireReasons;
        private OptionalDouble championGini = OptionalDouble.empty();
        private final Map<Setting, Function<EvidenceScan, ChampionRows>> champions = new EnumMap<>(Setting.class);
        private boolean strict;
        private long seed;
        private Consumer<String> onStage = stage -> {};

        private Builder() {}

        /** The rows to check on, best a holdout. Without them only checks 1, 8 and 9 run. */
        public Builder table(TableSource rows) {
            table = Optional.of(rows);
            return this;
        }

        /** The table's outcome, for checks 5, 10 and 11. */
        @Override
        public Builder outcomeColumn(String column) {
            options = options.withOutcomeColumn(column);
            return this;
        }

        /** The bad outcome, where it is not {@linkplain dev.compileml4j.governance the default}. */
        @Override
        public Builder badValue(String value) {
            options = options.withBadValue(value);
            return this;
        }

        @Override
        public Builder weightColumn(String column) {
            options = options.withWeightColumn(column);
            return this;
        }

        @Override
        public Builder unweighted(boolean eachRowOnce) {
            options = options.withUnweighted(eachRowOnce);
            return this;
        }

        /** How the result's text spells an option, for a front end. By default, as the methods here are named. */
        public Builder naming(Function<Sentence.Mention, String> spelling) {
            options = options.withNaming(spelling);
            return this;
        }

        /** All cores by default. The result does not depend on it. */
        @Override
        public Builder threads(int count) {
            options = options.withThreads(count);
            return this;
        }

        /** The model file that the artifact was compiled from, for check 3. */
        public Builder model(Path file) {
            model = Optional.of(file);
            return this;
        }

        /** What the {@link #model}'s file does not say. By default it is read as the artifact records. */
        public Builder modelReading(ModelReading reading) {
            modelReading = Objects.requireNonNull(reading);
            return this;
        }

        /** Whether an unsuppressed feature with no reason entry fails check 8. Otherwise it is advisory. */
        public Builder requireReasons(boolean required) {
            requireReasons = required;
            return this;
        }

        /** Whether an advisory, or a broken feed, makes the verdict {@link GateVerdict#FAILED}. Each check keeps its status. */
        public Builder strict(boolean advisoriesFail) {
            strict = advisoriesFail;
            return this;
        }

        /** The Gini to beat in check 10, in place of a logistic model's. */
        public Builder championGini(double gini) {
            require(
                    gini >= 0 && gini <= 1,
                    Sentence.of(Setting.CHAMPION_GINI).then(" must be from 0 to 1, such as 0.55, not " + gini));
            championGini = OptionalDouble.of(gini);
            return this;
        }

        /** The artifact to beat in check 10. It scores the same rows, so the table needs its inputs too. */
        public Builder champion(Artifact artifact) {
            Objects.requireNonNull(artifact);
            champions.put(Setting.CHAMPION, scan -> ChampionRows.ofArtifact(scan, artifact));
            return this;
        }

        /** The column of scores to beat in check 10. They may rise or fall with risk. A row without one is not compared. */
        public Builder championColumn(String column) {
            Objects.requireNonNull(column);
            champions.put(Setting.CHAMPION_COLUMN, scan -> ChampionRows.ofColumn(scan, column));
            return this;
        }

        /** Replaces a threshold. */
        public Builder limit(Limit limit, double value) {
            require(
                    limit.allows(value),
                    Sentence.of("").then(Setting.LIMIT, limit).then(" must be " + limit.range() + ", not " + value));
            limits.put(limit, value);
            return this;
        }

        /** Seeds the bootstrap, the noise and the folds. It is 0 by default. */
        public Builder seed(long seed) {
            this.seed = seed;
            return this;
        }

        /** Is told of each stage as it starts, in a few words. */
        public Builder onStage(Consumer<String> listener) {
            onStage = Objects.requireNonNull(listener);
            return this;
        }

        /** Refuses an option that would be ignored for want of another. */
        public Validator build() {
            require(
                    table.isPresent() || (options.outcomeColumn().isEmpty() && model.isEmpty()),
                    Sentence.of(Setting.OUTCOME_COLUMN)
                            .then(" and ")
                            .then(Setting.MODEL)
                            .then(" need ")
                            .then(Setting.TABLE));
            List<Setting> given = new ArrayList<>(champions.keySet());
            championGini.ifPresent(gini -> given.add(Setting.CHAMPION_GINI));
            if (given.size() > 1) {
                throw new SettingException(Sentence.of(given.get(0))
                        .then(" and ")
                        .then(given.get(1))
                        .then(" each name a champion. Give one"));
            }
            given.forEach(champion -> require(
                    options.outcomeColumn().isPresent(),
                    Sentence.of(champion).then(" needs ").then(Setting.OUTCOME_COLUMN)));
            return new Validator(
                    table,
                    new ValidationSettings(
                            options.checked(),
                            model,
                            modelReading,
                            requireReasons,
                            strict,
                            championGini,
                            champions.values().stream().findFirst(),
                            Map.copyOf(limits),
                            seed,
                            onStage));
        }

        private static void require(boolean condition, Sentence otherwise) {
            if (!condition) {
                throw new SettingException(otherwise);
            }
        }
    }
}
