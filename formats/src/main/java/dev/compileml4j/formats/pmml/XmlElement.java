package dev.compileml4j.formats.pmml;

import dev.compileml4j.formats.ModelFileException;
import dev.compileml4j.formats.source.ModelRefusal;
import java.util.ArrayList;
import java.util.List;
import java.util.Map;
import java.util.Optional;
import java.util.Set;
import org.jspecify.annotations.Nullable;

/** An XML element, as far as it has been read. Its refusals name it and its line. */
final class XmlElement {
    private final String name;
    private final int line;
    private final Map<String, String> attributes;
    private final @Nullable XmlElement parent;
    private final List<XmlElement> children = new ArrayList<>(0);
    private String text = "";

    XmlElement(String name, int line, Map<String, String> attributes, @Nullable XmlElement parent) {
        this.name = name;
        this.line = line;
        this.attributes = Map.copyOf(attributes);
        this.parent = parent;
    }

    String name() {
        return name;
    }

    boolean is(String wanted) {
        return name.equals(wanted);
    }

    @Nullable
    XmlElement parent() {
        return parent;
    }

    String text() {
        return text;
    }

    void setText(String text) {
        this.text = text;
    }

    /** The list itself, which the reader fills. */
    List<XmlElement> children() {
        return children;
    }

    List<XmlElement> children(String wanted) {
        return children.stream().filter(child -> child.is(wanted)).toList();
    }

    /** The children of the child {@code container}; none if that is absent. */
    List<XmlElement> within(String container) {
        return find(container).map(XmlElement::children).orElse(List.of());
    }

    Optional<XmlElement> find(String wanted) {
        List<XmlElement> found = children(wanted);
        if (found.size() > 1) {
            throw corrupt("has more than one " + wanted);
        }
        return found.stream().findFirst();
    }

    XmlElement child(String wanted) {
        return find(wanted).orElseThrow(() -> corrupt("has no " + wanted));
    }

    boolean has(String attribute) {
        return attributes.containsKey(attribute);
    }

    String get(String attribute) {
        String value = attributes.get(attribute);
        if (value == null) {
            throw corrupt("has no " + attribute);
        }
        return value;
    }

    String get(String attribute, String absent) {
        return attributes.getOrDefault(attribute, absent);
    }

    double number(String attribute, double absent) {
        return has(attribute) ? number(attribute) : absent;
    }

    double number(String attribute) {
        return parse(get(attribute));
    }

    double parse(String number) {
        try {
            return Double.parseDouble(number.replace("INF", "Infinity"));
        } catch (NumberFormatException e) {
            throw corrupt("has " + ModelRefusal.quote(number) + " where a number belongs");
        }
    }

    /** Refuses any child but these, so that nothing which could change a prediction is passed over. */
    void allowChildren(Set<String> names) {
        for (XmlElement child : children) {
            if (!names.contains(child.name)) {
                throw child.unsupported("stands in " + name);
            }
        }
    }

    /** Refuses each of these attributes. */
    void forbid(String... names) {
        for (String attribute : names) {
            if (has(attribute)) {
                throw unsupportedValue(attribute);
            }
        }
    }

    /** An attribute that must be one of these values. The first is its default. */
    String oneOf(String attribute, String... values) {
        String value = get(attribute, values[0]);
        if (!List.of(values).contains(value)) {
            throw unsupportedValue(attribute);
        }
        return value;
    }

    ModelFileException unsupportedValue(String attribute) {
        return unsupported("has " + attribute + "=" + ModelRefusal.quote(get(attribute)));
    }

    ModelFileException unsupported(String what) {
        return ModelRefusal.unsupported("the " + name + " " + what, line);
    }

    ModelFileException corrupt(String what) {
        return ModelRefusal.corrupt("the " + name + " " + what, line);
    }
}
