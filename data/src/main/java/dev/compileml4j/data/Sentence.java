package dev.compileml4j.data;

import java.io.Serializable;
import java.util.List;
import java.util.Locale;
import java.util.Optional;
import java.util.function.Function;
import java.util.stream.Collectors;
import java.util.stream.Stream;

/**
 * Words for a user, in which the options are kept apart from the text so that each front end can spell them. Immutable.
 *
 * <pre>{@code
 * Sentence.of("Say which is the bad outcome with ").then(Setting.BAD_VALUE)
 * }</pre>
 */
public final class Sentence implements Serializable {
    private static final long serialVersionUID = 1L;

    private sealed interface Part extends Serializable {}

    private record Words(String text) implements Part {}

    /**
     * An option where a sentence names it.
     *
     * @param value what to set it to, as a user would type it; empty if the sentence gives no value
     * @param javaValue the same, as Java would have it
     */
    public record Mention(Setting setting, String value, String javaValue) implements Part {
        /** As a caller of the Java libraries knows it. */
        public String inJava() {
            return setting.javaName() + "(" + javaValue + ")";
        }
    }

    @SuppressWarnings("serial") // An unmodifiable list is serializable.
    private final List<Part> parts;

    private Sentence(List<Part> parts) {
        this.parts = parts;
    }

    /** Starts with plain words. */
    public static Sentence of(String text) {
        return new Sentence(List.of(new Words(text)));
    }

    /** Starts with an option. */
    public static Sentence of(Setting setting) {
        return new Sentence(List.of()).then(setting);
    }

    /** Goes on with plain words. */
    public Sentence then(String text) {
        return then(of(text));
    }

    /** Goes on with an option. */
    public Sentence then(Setting setting) {
        return then(setting, "");
    }

    /** Goes on with an option and the value to give it. */
    public Sentence then(Setting setting, String value) {
        return then(new Sentence(List.of(new Mention(setting, value, value))));
    }

    /** Goes on with an option and the choice to give it, which users type in lower case. */
    public Sentence then(Setting setting, Enum<?> choice) {
        String typed = choice.name().toLowerCase(Locale.ROOT);
        return then(new Sentence(List.of(new Mention(setting, typed, choice.name()))));
    }

    /** Goes on with another sentence, or a part of one. */
    public Sentence then(Sentence more) {
        return new Sentence(Stream.concat(parts.stream(), more.parts.stream()).toList());
    }

    /** The same sentence, with plain words in place of each option for which {@code naming} has some. */
    public Sentence replacing(Function<Mention, Optional<String>> naming) {
        return new Sentence(parts.stream()
                .map(part -> part instanceof Mention mention
                        ? naming.apply(mention).<Part>map(Words::new).orElse(part)
                        : part)
                .toList());
    }

    /** The options that it names, in order and each once. */
    public List<Setting> settings() {
        return parts.stream()
                .flatMap(part -> part instanceof Mention mention ? Stream.of(mention.setting()) : Stream.empty())
                .distinct()
                .toList();
    }

    /** The words, with each option spelt by {@code naming}. */
    public String text(Function<Mention, String> naming) {
        return parts.stream()
                .map(part -> part instanceof Mention mention ? naming.apply(mention) : ((Words) part).text())
                .collect(Collectors.joining());
    }

    @Override
    public boolean equals(Object other) {
        return other instanceof Sentence sentence && parts.equals(sentence.parts);
    }

    @Override
    public int hashCode() {
        return parts.hashCode();
    }

    /** The words for a caller of the Java libraries. */
    @Override
    public String toString() {
        return text(Mention::inJava);
    }
}
