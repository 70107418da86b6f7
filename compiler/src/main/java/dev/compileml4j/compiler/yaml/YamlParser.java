package dev.compileml4j.compiler.yaml;

import dev.compileml4j.data.block.Records;
import java.nio.charset.StandardCharsets;
import java.util.ArrayList;
import java.util.HashMap;
import java.util.List;
import java.util.Locale;
import java.util.Map;
import java.util.Optional;
import org.snakeyaml.engine.v2.api.LoadSettings;
import org.snakeyaml.engine.v2.events.AliasEvent;
import org.snakeyaml.engine.v2.events.CollectionStartEvent;
import org.snakeyaml.engine.v2.events.Event;
import org.snakeyaml.engine.v2.events.NodeEvent;
import org.snakeyaml.engine.v2.events.ScalarEvent;
import org.snakeyaml.engine.v2.exceptions.Mark;
import org.snakeyaml.engine.v2.exceptions.MarkedYamlEngineException;
import org.snakeyaml.engine.v2.exceptions.ReaderException;
import org.snakeyaml.engine.v2.exceptions.YamlEngineException;
import org.snakeyaml.engine.v2.parser.Parser;
import org.snakeyaml.engine.v2.parser.ParserImpl;
import org.snakeyaml.engine.v2.scanner.StreamReader;

/** Builds one document's nodes from the library's events. The library's own composer has no limit on depth or on aliases' growth. */
final class YamlParser {
    private static final int MAX_DEPTH = 20;
    private static final int MAX_NODES = 1_000_000;

    private final Parser events;
    private final Map<String, YamlNode> anchors = new HashMap<>();

    private YamlParser(String text) {
        LoadSettings settings = LoadSettings.builder()
                .setCodePointLimit(Integer.MAX_VALUE)
                .setBufferSize(text.length() + 1)
                .build();
        events = new ParserImpl(settings, new StreamReader(settings, text));
    }

    static YamlNode parse(String text) {
        // JSON may be indented with tabs, which the library refuses. It has none inside its strings.
        String yaml = text.stripLeading().startsWith("{") ? text.replace('\t', ' ') : text;
        try {
            return new YamlParser(yaml).document();
        } catch (MarkedYamlEngineException e) {
            throw syntax(e);
        } catch (ReaderException e) {
            long breaks = yaml.codePoints()
                    .limit(e.getPosition())
                    .filter(c -> c == '\n')
                    .count();
            throw new YamlMistake(
                    (int) breaks + 1,
                    String.format(
                            Locale.ROOT, "the character U+%04X cannot stand in YAML. Remove it", e.getCodePoint()));
        } catch (YamlEngineException e) {
            throw new YamlMistake(0, "this is not valid YAML: " + e.getMessage());
        }
    }

    private static YamlMistake syntax(MarkedYamlEngineException e) {
        int line = line(e.getProblemMark());
        if (e.getProblem().contains("(TAB)")) {
            return new YamlMistake(line, "YAML allows no tab here. Use spaces");
        }
        int start = line(e.getContextMark());
        String context = start == 0 || start == line ? "" : ", " + e.getContext() + " that starts on line " + start;
        return new YamlMistake(
                line,
                "this is not valid YAML: " + e.getProblem() + context
                        + ". Check the indentation, the brackets, and the quotes around text with punctuation");
    }

    private YamlNode document() {
        events.next();
        if (events.next().getEventId() == Event.ID.StreamEnd) {
            throw new YamlMistake(0, "the recipe is empty");
        }
        YamlNode root = node(0);
        events.next();
        if (!events.checkEvent(Event.ID.StreamEnd)) {
            throw new YamlMistake(
                    line(events.next().getStartMark()), "a second document starts here, but a recipe is one");
        }
        return root;
    }

    private YamlNode node(int depth) {
        NodeEvent event = (NodeEvent) events.next();
        int line = line(event.getStartMark());
        if (event instanceof AliasEvent alias) {
            String name = alias.getAlias().getValue();
            return Optional.ofNullable(anchors.get(name))
                    .orElseThrow(() -> new YamlMistake(
                            line,
                            "no anchor before it defines " + Records.quote("*" + name) + ". Quote it if it is text"));
        }
        if (depth > MAX_DEPTH) {
            throw new YamlMistake(line, "this is nested more than " + MAX_DEPTH + " deep");
        }
        Optional<String> tag =
                event instanceof ScalarEvent scalar ? scalar.getTag() : ((CollectionStartEvent) event).getTag();
        if (tag.isPresent() && !tag.get().equals("tag:yaml.org,2002:str")) {
            throw new YamlMistake(line, "a recipe has no tags. Quote text that starts with an exclamation mark");
        }
        YamlNode node = event instanceof ScalarEvent scalar
                ? scalar(line, scalar)
                : collection(line, event.getEventId(), depth);
        event.getAnchor().ifPresent(anchor -> anchors.put(anchor.getValue(), node));
        return node;
    }

    private static YamlNode scalar(int line, ScalarEvent event) {
        if (!StandardCharsets.UTF_8.newEncoder().canEncode(event.getValue())) {
            throw new YamlMistake(line, "an escape gives half of a character");
        }
        return new YamlNode.Scalar(
                line, event.getValue(), !event.isPlain() || event.getTag().isPresent());
    }

    private YamlNode collection(int line, Event.ID start, int depth) {
        boolean list = start == Event.ID.SequenceStart;
        List<YamlNode> parts = new ArrayList<>();
        long size = 1;
        while (!events.checkEvent(list ? Event.ID.SequenceEnd : Event.ID.MappingEnd)) {
            YamlNode part = node(depth + 1);
            parts.add(part);
            size += part.size();
            if (size > MAX_NODES) {
                throw new YamlMistake(line, "this holds more than a million values, with its aliases written out");
            }
        }
        events.next();
        return list ? new YamlNode.Items(line, parts, size) : new YamlNode.Entries(line, entries(parts), size);
    }

    private static List<YamlNode.Entry> entries(List<YamlNode> keysAndValues) {
        List<YamlNode.Entry> entries = new ArrayList<>();
        for (int index = 0; index < keysAndValues.size(); index += 2) {
            if (!(keysAndValues.get(index) instanceof YamlNode.Scalar key)) {
                throw new YamlMistake(
                        keysAndValues.get(index).line(), "a key must be text. Quote it if it has brackets");
            }
            entries.add(new YamlNode.Entry(key, keysAndValues.get(index + 1)));
        }
        return entries;
    }

    private static int line(Optional<Mark> mark) {
        return mark.map(place -> place.getLine() + 1).orElse(0);
    }
}
