package dev.compileml4j.governance.validate;

import dev.compileml4j.data.Sentence;
import dev.compileml4j.data.Setting;
import dev.compileml4j.data.TableSource;
import dev.compileml4j.governance.Limit;
import dev.compileml4j.governance.stats.Scan;
import java.nio.file.Path;
import java.util.Map;
import java.util.Optional;
import java.util.OptionalDouble;
import java.util.function.Consumer;

/** What a {@link Validator} was built with. */
public record Settings(
        Optional<TableSource> table,
        Scan scan,
        Optional<Path> model,
        boolean requireReasons,
        OptionalDouble championGini,
        Map<Limit, Double> limits,
        long seed,
        Consumer<String> onStage) {
    /** With the default limits. */
    public static Settings of(TableSource table, Scan scan, Optional<Path> model) {
        return new Settings(Optional.of(table), scan, model, false, OptionalDouble.empty(), Map.of(), 0, stage -> {});
    }

    /** As the caller knows the option. */
    String nameOf(Setting setting) {
        return scan.text(Sentence.of(setting));
    }

    String nameOf(Limit limit) {
        return scan.text(Sentence.of("").then(Setting.LIMIT, limit));
    }

    double limit(Limit limit) {
        return limits.getOrDefault(limit, limit.defaultValue());
    }
}
