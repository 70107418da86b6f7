package dev.compileml4j.governance;

import dev.compileml4j.data.Sentence;
import dev.compileml4j.data.Setting;
import dev.compileml4j.data.TableSource;
import dev.compileml4j.formats.source.SourceModel;
import dev.compileml4j.governance.scan.ScanOptions;
import dev.compileml4j.governance.validate.FidelityCheck;
import dev.compileml4j.runtime.Artifact;
import java.nio.file.Path;
import java.util.Map;
import java.util.Optional;
import java.util.OptionalDouble;
import java.util.function.Consumer;

/** What a {@link Validator} was built with, apart from its table. */
record ValidationSettings(
        ScanOptions scan,
        Optional<Path> model,
        boolean requireReasons,
        OptionalDouble championGini,
        Map<Limit, Double> limits,
        long seed,
        Consumer<String> onStage) {
    /** With the default limits. */
    static ValidationSettings of(ScanOptions scan, Optional<Path> model) {
        return new ValidationSettings(scan, model, false, OptionalDouble.empty(), Map.of(), 0, stage -> {});
    }

    Optional<SourceModel> readModel(Artifact artifact, TableSource table) {
        return model.map(file -> FidelityCheck.readModel(file, artifact, table));
    }

    /** As the caller knows the option. */
    String nameOf(Limit limit) {
        return Sentence.of("").then(Setting.LIMIT, limit).text(scan.naming());
    }

    double limit(Limit limit) {
        return limits.getOrDefault(limit, limit.defaultValue());
    }
}
