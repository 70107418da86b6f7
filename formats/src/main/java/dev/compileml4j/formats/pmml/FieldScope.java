package dev.compileml4j.formats.pmml;

import dev.compileml4j.formats.source.ModelRefusal;
import java.util.HashMap;
import java.util.List;
import java.util.Map;
import java.util.Objects;
import java.util.Optional;
import org.dmg.pmml.DefineFunction;
import org.dmg.pmml.DerivedField;
import org.dmg.pmml.Model;
import org.dmg.pmml.PMMLObject;
import org.dmg.pmml.TransformationDictionary;
import org.jspecify.annotations.Nullable;

/**
 * The fields that a model can name: the inputs, and those derived in it or around it. A derived field is read when it
 * is first used, so one that no prediction needs may be of any kind.
 */
final class FieldScope {
    private final @Nullable FieldScope outer;
    private final ExpressionBudget budget;
    private final Map<String, DefineFunction> functions;
    private final Map<String, DerivedField> derived = new HashMap<>();
    private final Map<String, ReadField> read = new HashMap<>();
    private final Map<String, ChainOutputs.ScaledOutput> outputs = new HashMap<>();

    /** @param height how deep its expressions nest, through the fields that they name */
    private record ReadField(Operand operand, int height) {}

    /** The outermost scope. */
    FieldScope(List<InputField> inputs, @Nullable TransformationDictionary dictionary) {
        outer = null;
        budget = new ExpressionBudget();
        functions = new HashMap<>();
        inputs.forEach(input -> read.put(input.name(), new ReadField(input.prepared(), 0)));
        if (dictionary != null) {
            dictionary.getDefineFunctions().forEach(function -> functions.put(function.getName(), function));
            define(dictionary.getDerivedFields());
        }
    }

    private FieldScope(FieldScope outer) {
        this.outer = outer;
        budget = outer.budget;
        functions = outer.functions;
    }

    /** The scope inside a model. */
    FieldScope within(Model model) {
        FieldScope inner = new FieldScope(this);
        if (model.getLocalTransformations() != null) {
            inner.define(model.getLocalTransformations().getDerivedFields());
        }
        return inner;
    }

    /** The scope inside a function. */
    FieldScope withArguments(Map<String, Operand> arguments, int height) {
        FieldScope inner = new FieldScope(this);
        arguments.forEach((name, operand) -> inner.read.put(name, new ReadField(operand, height)));
        return inner;
    }

    private void define(List<DerivedField> fields) {
        for (DerivedField field : fields) {
            String name = Markup.required(field, field.getName(), "name");
            if (ownerOf(name) != null) {
                throw Markup.unsupported(field, "reuses the name of another field");
            }
            derived.put(name, field);
        }
    }

    private @Nullable FieldScope ownerOf(String name) {
        FieldScope scope = this;
        while (scope != null && !scope.read.containsKey(name) && !scope.derived.containsKey(name)) {
            scope = scope.outer;
        }
        return scope;
    }

    boolean has(String name) {
        return ownerOf(name) != null;
    }

    Operand resolve(PMMLObject asker, @Nullable String field) {
        String name = Markup.required(asker, field, "field");
        FieldScope owner = ownerOf(name);
        if (owner == null) {
            String what = outputNamed(name).isPresent()
                    ? "the result of an earlier model, other than as a term of a RegressionModel"
                    : "a field that is not an input of the model";
            throw Markup.unsupported(asker, "uses " + ModelRefusal.quote(name) + ", " + what);
        }
        ReadField known = owner.read.get(name);
        if (known == null) {
            known = owner.readDerived(name);
            owner.read.put(name, known);
        }
        budget.reach(known.height);
        return known.operand;
    }

    private ReadField readDerived(String name) {
        DerivedField field = Objects.requireNonNull(derived.get(name));
        int mark = budget.startMeasuring();
        Operand operand = new ExpressionReader(this).derive(field);
        return new ReadField(operand.with(operand.value().remembered()), budget.heightSince(mark));
    }

    ExpressionBudget budget() {
        return budget;
    }

    Optional<DefineFunction> function(String name) {
        return Optional.ofNullable(functions.get(name));
    }

    /** Lets the later models of a chain use an earlier one's prediction. */
    void addOutput(String name, ChainOutputs.ScaledOutput prediction) {
        outputs.put(name, prediction);
    }

    Optional<ChainOutputs.ScaledOutput> outputNamed(String name) {
        ChainOutputs.ScaledOutput own = outputs.get(name);
        return own != null || outer == null ? Optional.ofNullable(own) : outer.outputNamed(name);
    }
}
