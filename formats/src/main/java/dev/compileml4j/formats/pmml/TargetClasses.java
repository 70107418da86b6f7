package dev.compileml4j.formats.pmml;

import dev.compileml4j.formats.source.ModelRefusal;
import java.util.ArrayList;
import java.util.List;
import java.util.Objects;
import java.util.stream.Stream;
import org.dmg.pmml.PMMLObject;
import org.jspecify.annotations.Nullable;

/** A classifier's two classes. Many tools leave them out of the DataDictionary, and then the model names them. */
final class TargetClasses {
    private final List<String> classes = new ArrayList<>();

    /** Takes these as the classes, unless the file has named them already. */
    void learn(Stream<?> labels) {
        if (classes.isEmpty()) {
            classes.addAll(labels.filter(Objects::nonNull)
                    .map(TargetClasses::spelt)
                    .distinct()
                    .toList());
        }
    }

    boolean areKnown() {
        return !classes.isEmpty();
    }

    /** One file may write the same class as 1 and as 1.0. */
    private static String spelt(Object label) {
        return label.toString().replaceFirst("^(-?\\d+)\\.0+$", "$1");
    }

    /** The class whose probability is the prediction: 1 if the other is 0, and otherwise the second. */
    String positive() {
        if (classes.size() < 2) {
            throw ModelRefusal.unsupported("the classifier does not name two classes");
        }
        if (classes.size() > 2) {
            throw ModelRefusal.wrongCount(classes.size(), "classes");
        }
        return classes.equals(List.of("1", "0")) ? "1" : classes.get(1);
    }

    String negative() {
        return classes.get(1 - classes.indexOf(positive()));
    }

    /** Whether a class that an element names is the positive one. */
    boolean isPositive(PMMLObject owner, @Nullable Object label) {
        String positive = positive();
        String named = spelt(Markup.required(owner, label, "class"));
        if (!classes.contains(named)) {
            throw Markup.corrupt(owner, "is of a class that the target does not have");
        }
        return named.equals(positive);
    }
}
