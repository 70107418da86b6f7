package dev.compileml4j.runtime;

import dev.compileml4j.runtime.contract.Input;
import dev.compileml4j.runtime.json.ShortestDouble;
import dev.compileml4j.runtime.spec.Features;
import java.lang.reflect.Type;
import java.util.List;
import java.util.Optional;
import java.util.stream.Stream;

/** The one implementation of {@link InputColumn}: an input as the library's callers see it. */
record DescribedInput(Input input, List<String> featureNames, boolean required) implements InputColumn {
    static InputColumn of(Input input, Features features) {
        List<String> names = Stream.concat(Stream.of(input.feature()), input.flags().stream())
                .map(features.names()::get)
                .toList();
        return new DescribedInput(input, names, features.requires(input));
    }

    @Override
    public String name() {
        return input.column();
    }

    @Override
    public Type type() {
        if (input instanceof Input.TextCategory text && text.isBoolean()) {
            return Type.BOOLEAN;
        }
        return input instanceof Input.Category ? Type.CATEGORY : Type.NUMBER;
    }

    @Override
    public Optional<String> unit() {
        return Optional.of(input.form().unit()).filter(unit -> !unit.isEmpty());
    }

    @Override
    public Optional<Range> range() {
        return input.range().map(range -> new Range(range.least(), range.greatest()));
    }

    @Override
    public List<Double> specialValues() {
        return input.specialValues().stream().map(Input.SpecialValue::value).toList();
    }

    @Override
    public List<String> labels() {
        if (input instanceof Input.NumericCategory category) {
            return category.values().stream().map(ShortestDouble::plain).toList();
        }
        return input instanceof Input.TextCategory category ? category.labels() : List.of();
    }
}
