package dev.compileml4j.compiler.yaml;

import dev.compileml4j.data.SettingException;
import dev.compileml4j.data.block.NearestName;
import dev.compileml4j.data.block.Records;
import dev.compileml4j.runtime.json.Json;
import java.math.BigDecimal;
import java.util.HashMap;
import java.util.List;
import java.util.Locale;
import java.util.Map;
import java.util.Optional;
import java.util.TreeMap;
import java.util.TreeSet;
import java.util.function.BiConsumer;
import java.util.function.Consumer;
import java.util.function.Function;
import java.util.regex.Pattern;
import java.util.stream.IntStream;
import java.util.stream.Stream;

/**
 * A place in a {@link YamlDocument}, read as the type that is expected there. A mismatch ends the reading of the nearest
 * key only, so that one run shows every mistake.
 */
public final class YamlField {
    /** A leading zero is refused, since it is what is left of 1,000 or 1,050 in a list. */
    private static final Pattern NUMBER =
            Pattern.compile("[-+]?((0|[1-9]\\d{0,400})(\\.\\d{0,400})?|\\.\\d{1,400})([eE][-+]?\\d{1,3})?");

    private final YamlDocument document;
    private final List<String> path;
    private final String name;
    private final int line;
    private final YamlNode node;

    YamlField(YamlDocument document, List<String> path, String name, int line, YamlNode node) {
        this.document = document;
        this.path = path;
        this.name = name;
        this.line = line;
        this.node = node;
    }

    /** What messages call it: its key, or that of its list. */
    public String name() {
        return name;
    }

    public int line() {
        return line;
    }

    public boolean isMapping() {
        return node instanceof YamlNode.Entries;
    }

    public boolean isList() {
        return node instanceof YamlNode.Items;
    }

    public boolean isNumber() {
        return node instanceof YamlNode.Scalar scalar
                && NUMBER.matcher(scalar.text()).matches();
    }

    public boolean isNothing() {
        return node instanceof YamlNode.Scalar scalar && scalar.isNothing();
    }

    /** Whether it is this word, in any letter case. */
    public boolean is(String word) {
        return node instanceof YamlNode.Scalar scalar && scalar.text().equalsIgnoreCase(word);
    }

    public String text() {
        if (!(node instanceof YamlNode.Scalar scalar) || scalar.isNothing()) {
            throw expected("text");
        }
        document.note(path, Json.of(scalar.text()));
        return scalar.text();
    }

    public double number() {
        double number = decimal("a number").doubleValue() + 0.0;
        if (!Double.isFinite(number)) {
            throw expected("a finite number");
        }
        document.note(path, Json.of(number));
        return number;
    }

    public long wideInteger() {
        try {
            long number = decimal("a whole number").longValueExact();
            document.note(path, Json.of(number));
            return number;
        } catch (ArithmeticException e) {
            throw expected("a whole number");
        }
    }

    public int integer() {
        long number = wideInteger();
        if (number != (int) number) {
            throw expected("a smaller number");
        }
        return (int) number;
    }

    private BigDecimal decimal(String description) {
        if (!isNumber()) {
            // In a list, 20,000 is read as 20 and 000.
            boolean thousands =
                    node instanceof YamlNode.Scalar scalar && scalar.text().equals("000");
            throw expected(description + (thousands ? " without a separator of thousands" : ""));
        }
        return new BigDecimal(((YamlNode.Scalar) node).text());
    }

    public boolean bool() {
        return word(List.of("true", "false"), "").equals("true");
    }

    /** The constant of this name in lower case. */
    public <T extends Enum<T>> T constant(Class<T> type) {
        return constant(type, "");
    }

    /** The same, where a mistake also offers {@code otherwise}, which the caller has ruled out. */
    public <T extends Enum<T>> T constant(Class<T> type, String otherwise) {
        List<String> words = Stream.of(type.getEnumConstants())
                .map(constant -> constant.name().toLowerCase(Locale.ROOT))
                .toList();
        return type.getEnumConstants()[words.indexOf(word(words, otherwise))];
    }

    private String word(List<String> words, String otherwise) {
        String word = words.stream().filter(this::is).findAny().orElseThrow(() -> {
            String hint = node instanceof YamlNode.Scalar scalar
                    ? nearest(words, scalar.text()).orElse("")
                    : "";
            return mistake(mismatch(String.join(" or ", words) + otherwise) + hint);
        });
        document.note(path, Json.of(word));
        return word;
    }

    public <T> List<T> list(Function<YamlField, T> reader) {
        if (!(node instanceof YamlNode.Items list)) {
            throw expected("a list in square brackets");
        }
        document.note(path, Json.of("list"));
        return IntStream.range(0, list.items().size())
                .mapToObj(index -> {
                    YamlNode item = list.items().get(index);
                    return reader.apply(
                            new YamlField(document, below(Integer.toString(index)), name, item.line(), item));
                })
                .toList();
    }

    /** Texts whose order means nothing, each with its line. One alone needs no brackets. */
    public Map<String, Integer> names() {
        List<YamlNode> items = node instanceof YamlNode.Items list ? list.items() : List.of(node);
        Map<String, Integer> lines = new TreeMap<>();
        for (YamlNode item : items) {
            if (!(item instanceof YamlNode.Scalar scalar) || scalar.text().isEmpty()) {
                throw new YamlField(document, path, name, item.line(), item).expected("names, as in [a, b]");
            }
            lines.putIfAbsent(scalar.text(), item.line());
        }
        document.note(path, Json.array(lines.keySet(), Json::of));
        return lines;
    }

    /** Gives each entry to the reader of its key. Any other key is a mistake. */
    public void keys(Map<String, Consumer<YamlField>> readers) {
        entries((key, value) -> {
            List<String> valid = List.copyOf(new TreeSet<>(readers.keySet()));
            Consumer<YamlField> reader = readers.get(key);
            if (reader == null) {
                throw value.mistake(Records.quote(key) + " is no key of " + name
                        + nearest(valid, key).orElse(". Its keys are " + String.join(", ", valid)));
            }
            reader.accept(value);
        });
    }

    public void entries(BiConsumer<String, YamlField> reader) {
        entries(YamlNode.Scalar::text, reader);
    }

    /** The entries of a mapping whose keys are numbers. */
    public void byNumber(BiConsumer<Double, YamlField> reader) {
        entries(
                key -> {
                    if (!NUMBER.matcher(key.text()).matches()) {
                        throw new YamlMistake(
                                key.line(),
                                "the keys of " + name + " are numbers, but one is " + Records.quote(key.text()));
                    }
                    return Double.parseDouble(key.text()) + 0.0;
                },
                reader);
    }

    private <K> void entries(Function<YamlNode.Scalar, K> keyOf, BiConsumer<K, YamlField> reader) {
        if (!isMapping() && !isNothing()) {
            throw expected("keys with values, as in {key: value}");
        }
        document.note(path, Json.of("mapping"));
        Map<K, Integer> lines = new HashMap<>();
        for (YamlNode.Entry entry :
                node instanceof YamlNode.Entries mapping ? mapping.entries() : List.<YamlNode.Entry>of()) {
            document.attempt(() -> {
                K key = keyOf.apply(entry.key());
                String step =
                        key instanceof Double code ? Long.toString(Double.doubleToLongBits(code)) : key.toString();
                YamlField value = new YamlField(
                        document, below(step), entry.key().text(), entry.key().line(), entry.value());
                Integer earlier = lines.putIfAbsent(key, value.line);
                if (earlier != null) {
                    throw value.mistake(Records.quote(value.name) + " is given twice, here and on line " + earlier);
                }
                try {
                    reader.accept(key, value);
                } catch (SettingException e) {
                    throw value.mistake(e.problems().get(0).sentence().text(option -> value.name));
                }
            });
        }
    }

    private List<String> below(String step) {
        return Stream.concat(path.stream(), Stream.of(step)).toList();
    }

    private static Optional<String> nearest(List<String> valid, String given) {
        return NearestName.among(valid, given).map(name -> ". Did you mean " + Records.quote(name) + "?");
    }

    public YamlMistake expected(String description) {
        return mistake(mismatch(description));
    }

    private String mismatch(String description) {
        String found = node instanceof YamlNode.Scalar scalar
                ? Records.quote(scalar.text())
                : isList() ? "a list" : "keys with values";
        return name + " takes " + description + ", but has " + (isNothing() ? "nothing" : found);
    }

    public YamlMistake mistake(String sentence) {
        return new YamlMistake(line, sentence);
    }
}
