package dev.compileml4j.model.notice;

import dev.compileml4j.model.card.CardLine;
import dev.compileml4j.model.card.Characteristic;
import dev.compileml4j.model.design.ColumnWording;
import dev.compileml4j.model.design.ColumnWording.Part;
import dev.compileml4j.model.design.LabelSentence;
import dev.compileml4j.runtime.contract.Encoder;
import dev.compileml4j.runtime.contract.Input;
import dev.compileml4j.runtime.contract.Reading;
import dev.compileml4j.runtime.json.ShortestDouble;
import dev.compileml4j.runtime.spec.Features;
import dev.compileml4j.runtime.spec.NoticePart;
import dev.compileml4j.runtime.spec.NoticeSentence;
import java.util.ArrayList;
import java.util.HashMap;
import java.util.LinkedHashMap;
import java.util.List;
import java.util.Map;
import java.util.Optional;
import java.util.Set;
import java.util.stream.Collectors;
import java.util.stream.IntStream;
import java.util.stream.Stream;

/** Gives each of a share's values the user's sentence for it, or else a generated one. */
final class ShareWording {
    private final Share share;
    private final AdverseLines column;
    private final ColumnWording words;
    private final boolean aboveBaseline;
    private final Set<Subject> adverseSides;
    private final Map<Integer, String> messageOfCode;
    private final Map<NoticeSentence, Integer> positions = new LinkedHashMap<>();

    ShareWording(Share share, Features features, ColumnWording words, Reach reach) {
        this.share = share;
        this.column = share.column();
        this.words = words;
        this.aboveBaseline = reach.isAboveBaseline(share);
        this.adverseSides = column.lines()
                .filter(reach.lines(share).or(Reach.fromBaseline().lines(share)))
                .mapToObj(this::subject)
                .flatMap(Optional::stream)
                .flatMap(subject ->
                        subject == Subject.TURNING ? Stream.of(Subject.LOW, Subject.HIGH) : Stream.of(subject))
                .filter(Subject::isSide)
                .collect(Collectors.toSet());
        this.messageOfCode = messageOfCode(features, column.input(), words);
    }

    private Optional<Subject> subject(int line) {
        return share.subject(line)
                .flatMap(subject -> aboveBaseline ? column.subjectAboveBaseline(line) : Optional.of(subject));
    }

    /** The labels go through the runtime's encoder, so they match as a record's do. */
    private static Map<Integer, String> messageOfCode(Features features, Input input, ColumnWording words) {
        Map<Integer, String> messages = new HashMap<>();
        if (input instanceof Input.Category && !words.groups().isEmpty()) {
            Encoder encoder = features.encoder(input);
            double[] row = new double[features.count()];
            for (LabelSentence group : words.groups()) {
                for (String label : group.labels()) {
                    if (encoder.putText(label, row) == Reading.PRESENT) {
                        messages.put((int) row[input.feature()], group.message());
                    }
                }
            }
        }
        return messages;
    }

    /** Whether both sides count against applicants, and the user wrote one sentence without saying that it serves both. */
    boolean hasOneSentenceForTwoSides() {
        boolean anySentence = Stream.of(Part.NEGATIVE, Part.LOW, Part.HIGH)
                .anyMatch(part -> words.part(part).isPresent());
        return adverseSides.size() == 2
                && anySentence
                && (own(Subject.LOW).isEmpty() || own(Subject.HIGH).isEmpty());
    }

    NoticePart part(long referenceHalfMicro) {
        Input input = column.input();
        Characteristic table = column.table();
        List<Double> cuts = new ArrayList<>();
        List<Integer> ranges = new ArrayList<>();
        int count = input instanceof Input.Category category ? Math.max(1, category.codes()) : table.ranges();
        for (int range = 0; range < count; range++) {
            int position = position(sentenceOfRange(range));
            if (range == 0 || position != ranges.get(ranges.size() - 1)) {
                ranges.add(position);
                if (range > 0) {
                    cuts.add(cutBelow(range));
                }
            }
        }
        List<Integer> special = IntStream.range(0, input.specialValues().size())
                .mapToObj(code -> position(sentence(table.ranges() + code, Optional.empty())))
                .toList();
        int missing = column.missingLine().stream()
                .map(line -> position(sentence(line, Optional.empty())))
                .findFirst()
                .orElse(NoticePart.SILENT);
        return new NoticePart(
                input,
                share.features(),
                referenceHalfMicro,
                List.copyOf(positions.keySet()),
                cuts,
                ranges,
                special,
                missing);
    }

    private double cutBelow(int range) {
        return column.input() instanceof Input.Category
                ? range - 0.5
                : column.table().lines().get(range).bin().range().orElseThrow().above();
    }

    private int position(Optional<NoticeSentence> sentence) {
        return sentence.map(said -> positions.computeIfAbsent(said, unused -> positions.size()))
                .orElse(NoticePart.SILENT);
    }

    /** A category has one range for each code. */
    private Optional<NoticeSentence> sentenceOfRange(int range) {
        return column.input() instanceof Input.Category
                ? sentence(column.table().lineOf(range), Optional.ofNullable(messageOfCode.get(range)))
                : sentence(range, Optional.empty());
    }

    private Optional<NoticeSentence> sentence(int line, Optional<String> ofItsLabel) {
        CardLine values = column.table().lines().get(line);
        return subject(line).map(subject -> {
            Optional<String> own = subject == Subject.SPECIAL
                    ? Optional.ofNullable(
                            words.special().get(values.bin().numbers().get(0)))
                    : ofItsLabel.or(() -> own(subject));
            String about = subject == Subject.SPECIAL ? "special " + specialCode(values) : subject.spelling();
            return new NoticeSentence(about, own.orElseGet(() -> generated(subject, values)), own.isEmpty());
        });
    }

    /** A sentence that names no side is taken to be about the one side that is adverse. */
    private Optional<String> own(Subject subject) {
        List<Part> parts = switch (subject) {
            case LOW, HIGH -> {
                Part side = subject == Subject.LOW ? Part.LOW : Part.HIGH;
                yield adverseSides.equals(Set.of(subject))
                        ? List.of(side, Part.BOTH, Part.NEGATIVE)
                        : List.of(side, Part.BOTH);
            }
            case TURNING, NUMBER -> List.of(Part.BOTH);
            case LABEL -> List.of(Part.NEGATIVE, Part.BOTH);
            case OTHER -> List.of(Part.OTHER, Part.NEGATIVE, Part.BOTH);
            case MISSING -> List.of(Part.MISSING);
            case SPECIAL -> List.of();
        };
        return parts.stream().flatMap(part -> words.part(part).stream()).findFirst();
    }

    private String generated(Subject subject, CardLine values) {
        String label = column.table().label();
        return switch (subject) {
            case LOW -> label + " is low.";
            case HIGH -> label + " is high.";
            case TURNING, NUMBER, LABEL, OTHER -> "The value of " + label + " counted against the application.";
            case SPECIAL ->
                label + values.name().map(name -> ": " + name).orElse(" has the special code " + specialCode(values))
                        + ".";
            case MISSING -> "No value was given for " + label + ".";
        };
    }

    private static String specialCode(CardLine values) {
        return ShortestDouble.brief(values.bin().numbers().get(0));
    }
}
