package dev.compileml4j.governance.report;

import java.util.ArrayList;
import java.util.Comparator;
import java.util.List;
import java.util.Map;
import java.util.stream.Stream;

/** The sections of one page in reading order, which opens with their findings. */
public final class Contents {
    /** Every section's id: what the model is, then whether it works, then how it decides, then reference. */
    private static final List<String> ORDER = List.of(
            "summary",
            "documentation",
            "validation",
            "performance",
            "backtest",
            "comparison",
            "monitoring",
            "fairness",
            "cutoffs",
            "drivers",
            "effects",
            "pairs",
            "decisions",
            "recipe",
            "lineage",
            "notices",
            "scorecard");

    /** What goes unexamined when a section is absent. */
    private static final Map<String, String> IF_ABSENT = Map.of(
            "backtest", "the supervisory back-tests",
            "comparison", "how it compares with another model",
            "monitoring", "change over time",
            "fairness", "how groups of applicants fare");

    private final List<Section> sections;

    Contents(List<Section> inAnyOrder) {
        this.sections = inAnyOrder.stream()
                .sorted(Comparator.comparingInt(Contents::place))
                .toList();
    }

    private static int place(Section section) {
        int place = ORDER.indexOf(section.id());
        if (place < 0) {
            throw new IllegalArgumentException("the section " + section.id() + " has no place in the page");
        }
        return place;
    }

    /** The most severe first. */
    public List<SectionFinding> findings() {
        return FindingsSection.gather(sections);
    }

    /** Phrases for what the findings say nothing about. */
    public List<String> unexamined() {
        List<String> present = sections.stream().map(Section::id).toList();
        Stream<String> absent = ORDER.stream()
                .filter(id -> IF_ABSENT.containsKey(id) && !present.contains(id))
                .map(IF_ABSENT::get);
        return Stream.concat(sections.stream().flatMap(section -> section.unexamined().stream()), absent)
                .toList();
    }

    List<Section> sections() {
        List<Section> all = new ArrayList<>(sections);
        all.add(0, FindingsSection.of(findings(), unexamined()));
        return all;
    }
}
