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
import dev.compileml4j.governance.validate.FidelityCheck;
import dev.compileml4j.governance.validate.GateLimits;
import dev.compileml4j.runtime.Artifact;
import java.nio.file.Path;
import java.util.Map;
import java.util.Optional;
import java.util.OptionalDouble;
import java.util.function.Consumer;
import java.util.function.Function;

/** What a {@link Validator} was built with, apart from its table. */
record ValidationSettings(
        ScanOptions scan,
        Optional<Path> model,
        ModelReading modelReading,
        boolean requireReasons,
        boolean strict,
        OptionalDouble championGini,
        Optional<Function<EvidenceScan, ChampionRows>> champion,
        Map<Limit, Double> limits,
        long seed,
        Consumer<String> onStage) {
    ValidationSettings {
        if (model.isEmpty() && !modelReading.equals(ModelReading.AS_SAVED)) {
            throw new SettingException(
                    Sentence.of(Setting.MODEL_READING).then(" needs ").then(Setting.MODEL));
        }
    }

    /** With the default limits. */
    static ValidationSettings of(ScanOptions scan, Optional<Path> model, ModelReading modelReading) {
        return new ValidationSettings(
                scan,
                model,
                modelReading,
                false,
                false,
                OptionalDouble.empty(),
                Optional.empty(),
                Map.of(),
                0,
                stage -> {});
    }

    ValidationSettings against(Optional<Function<EvidenceScan, ChampionRows>> rival) {
        return new ValidationSettings(
                scan, model, modelReading, requireReasons, strict, championGini, rival, limits, seed, onStage);
    }

    Optional<SourceModel> readModel(Artifact artifact, TableSource table) {
        return model.map(file -> FidelityCheck.readModel(file, modelReading, artifact, table));
    }

    /** As the caller knows the option. */
    String nameOf(Limit limit) {
        return Sentence.of("").then(Setting.LIMIT, limit).text(scan.naming());
    }

    GateLimits gateLimits() {
        return new GateLimits(
                limit(Limit.SIGNIFICANCE),
                limit(Limit.MAX_DIFFERING_SHARE),
                limit(Limit.MIN_RANK_AGREEMENT),
                limit(Limit.MIN_RETENTION),
                limit(Limit.MAX_TIE_SHARE),
                limit(Limit.MAX_GINI_LOSS),
                limit(Limit.MAX_RATE_FALL),
                limit(Limit.MAX_CHURN),
                limit(Limit.MAX_PSI),
                limit(Limit.NOISE),
                limit(Limit.MIN_JACCARD),
                limit(Limit.MIN_GINI),
                limit(Limit.MAX_GINI_DROP),
                limit(Limit.MAX_ROUGH_GINI_DROP),
                limit(Limit.MAX_CHAMPION_GAP),
                limit(Limit.MAX_ODDS_RATIO),
                limit(Limit.MAX_BAND_ODDS_RATIO),
                limit(Limit.MAX_MISPLACED_BADS));
    }

    private double limit(Limit limit) {
        return limits.getOrDefault(limit, limit.defaultValue());
    }
}
