package dev.compileml4j.runtime;

import dev.compileml4j.runtime.contract.Input;
import dev.compileml4j.runtime.json.ShortestDouble;
import java.lang.reflect.Type;
import java.util.List;
import java.util.Optional;

/** The one implementation of {@link InputColumn}: an input as the library's callers see it. */
record DescribedInput(Input input, List<String> featureNames, boolean required) implements InputColumn {
    public DescribedInput {
        featureNames = List.copyOf(featureNames);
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
        return numeric().map(number -> number.form().unit()).filter(unit -> !unit.isEmpty());
    }

    @Override
    public Optional<Range> range() {
        return numeric().flatMap(Input.Numeric::range).map(range -> new Range(range.least(), range.greatest()));
    }

    @Override
    public List<Double> specialValues() {
        return numeric().stream()
                .flatMap(number -> number.specialValues().stream())
                .map(Input.SpecialValue::value)
                .toList();
    }

    @Override
    public List<String> labels() {
        if (input instanceof Input.NumericCategory category) {
            return category.values().stream().map(ShortestDouble::plain).toList();
        }
        return input instanceof Input.TextCategory category ? category.labels() : List.of();
    }

    private Optional<Input.Numeric> numeric() {
        return input instanceof Input.Numeric number ? Optional.of(number) : Optional.empty();
    }
}
