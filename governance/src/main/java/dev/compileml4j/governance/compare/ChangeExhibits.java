package dev.compileml4j.governance.compare;

import static dev.compileml4j.governance.compare.Figures.NONE;
import static dev.compileml4j.governance.compare.Figures.bound;
import static dev.compileml4j.governance.compare.Figures.count;
import static dev.compileml4j.governance.compare.Figures.points;
import static dev.compileml4j.governance.compare.Figures.signed;
import static dev.compileml4j.governance.compare.Figures.words;

import dev.compileml4j.governance.change.ArtifactChanges;
import dev.compileml4j.governance.change.ProvenMove;
import dev.compileml4j.governance.change.SettingChange;
import dev.compileml4j.governance.change.TableChange;
import java.util.ArrayList;
import java.util.Comparator;
import java.util.DoubleSummaryStatistics;
import java.util.List;
import java.util.Locale;
import java.util.Optional;
import java.util.function.Function;
import java.util.function.Predicate;
import java.util.stream.Collectors;

/** What changed between two artifacts, in words and tables. */
final class ChangeExhibits {
    private static final int MOST_LINES_SHOWN_WHOLE = 16;
    private static final int MOST_COLUMNS_LISTED = 15;
    private static final int MOST_CELLS_OF_A_RECORD = 25;
    private static final int LONGEST_SETTING = 300;
    private static final Comparator<TableChange> LARGEST_FIRST = Comparator.comparingDouble(
            table -> moves(table).getMin() - moves(table).getMax());

    private final ArtifactChanges changes;

    ChangeExhibits(ArtifactChanges changes) {
        this.changes = changes;
    }

    List<String> verdict() {
        if (changes.sameFile()) {
            return List.of("IDENTICAL: the two artifacts have the same hash.");
        }
        if (changes.isNone()) {
            return List.of("IDENTICAL MODELS: the hashes differ, but no bin, pair, PD, band, policy or wording does.");
        }
        return List.of("CHANGED: " + summary() + ".", boundInWords());
    }

    private String summary() {
        List<String> parts = new ArrayList<>();
        if (!changes.tables().isEmpty()) {
            long bins = changes.tables().stream()
                    .mapToLong(table -> changed(table).size())
                    .sum();
            parts.add(count(bins, "bin") + " of "
                    + (changes.tables().size() == 1
                            ? changes.tables().get(0).column()
                            : count(changes.tables().size(), "column")));
        }
        changes.baseMove().filter(move -> move.amount() != 0).ifPresent(move -> parts.add("the base"));
        changes.settings().stream()
                .map(SettingChange::topic)
                .distinct()
                .map(ChangeExhibits::topic)
                .forEach(parts::add);
        return String.join(", ", parts);
    }

    private static String topic(SettingChange.Topic topic) {
        return switch (topic) {
            case SET_BY_HAND -> "hand edits";
            case INPUT -> "inputs";
            case PAIR -> "pairs";
            case BASELINE -> "baselines";
            case TRAINING_RANGE -> "training ranges";
            default -> topic.name().toLowerCase(Locale.ROOT).replace('_', ' ');
        };
    }

    String boundInWords() {
        if (changes.moves().isEmpty()) {
            return "No bound is proved, since " + changes.unproved().orElseThrow() + ".";
        }
        ProvenMove move = changes.moves().get(0);
        if (move.lowest().bound() == 0 && move.highest().bound() == 0) {
            return "Proved: no applicant's PD moves.";
        }
        return "Proved: every applicant's calibrated log-odds move by between "
                + bound(move.lowest().bound(), 3, false) + " and "
                + bound(move.highest().bound(), 3, true) + " (+ is riskier).";
    }

    /** In full if that takes at most so many lines, and otherwise by column. */
    List<Exhibit> exhibits(int mostLines) {
        List<Exhibit> exhibits = new ArrayList<>();
        if (changes.isNone()) {
            return exhibits;
        }
        boolean whole = changes.settings().size()
                        + changes.tables().stream()
                                .mapToLong(table -> shown(table).size() + 3L)
                                .sum()
                <= mostLines;
        if (whole) {
            settings().ifPresent(exhibits::add);
            if (!changes.tables().isEmpty()) {
                exhibits.add(legend());
            }
            changes.tables().stream().sorted(LARGEST_FIRST).forEach(table -> exhibits.add(bins(table)));
        } else {
            exhibits.add(byColumn());
        }
        if (!changes.moves().isEmpty()) {
            exhibits.add(bounds(whole));
        }
        return exhibits;
    }

    private static List<TableChange.Line> changed(TableChange table) {
        return table.lines().stream().filter(TableChange.Line::changed).toList();
    }

    private static List<TableChange.Line> shown(TableChange table) {
        return table.lines().size() <= MOST_LINES_SHOWN_WHOLE ? table.lines() : changed(table);
    }

    private Exhibit legend() {
        String points =
                "The challenger's points are higher for " + (changes.unit().pointsPerMicro() < 0 ? "safer" : "riskier")
                        + ", and " + changes.unit().name() + " are higher for riskier.";
        return Exhibit.ofWords(
                "",
                List.of(points
                        + (changes.samePoints()
                                ? ""
                                : " The champion's points are on another scale, so a change in points is the other change on the challenger's scale.")
                        + " The tables that changed most come first."));
    }

    private Exhibit bins(TableChange table) {
        List<List<String>> rows = new ArrayList<>();
        for (TableChange.Line line : shown(table)) {
            Function<Optional<TableChange.Worth>, String> amount =
                    worth -> worth.map(known -> signed(known.amount(), 3))
                            .orElse(line.move().isEmpty() ? "refused" : NONE);
            Function<Optional<TableChange.Worth>, String> points =
                    worth -> worth.map(known -> points(known.points())).orElse(NONE);
            Optional<TableChange.Worth> move = line.move().filter(by -> line.changed());
            rows.add(List.of(
                    line.bin(),
                    points.apply(line.was()),
                    points.apply(line.now()),
                    move.map(by -> points(by.points())).orElse(""),
                    amount.apply(line.was()),
                    amount.apply(line.now()),
                    move.map(by -> signed(by.amount(), 3)).orElse("")));
        }
        List<String> notes = new ArrayList<>();
        if (rows.size() < table.lines().size()) {
            notes.add("Unchanged and not shown: " + count(table.lines().size() - rows.size(), "bin") + ".");
        }
        if (table.shift() != 0) {
            notes.add(
                    "The whole table also moved by " + inBothUnits(table.shift()) + ", which is counted in the base.");
        }
        String unit = changes.unit().logOdds() ? "log-odds" : "latent";
        return new Exhibit(
                "Bins of " + table.column(),
                List.of("<Bin", "Old points", "New", "Change", "Old " + unit, "New", "Change"),
                rows,
                notes);
    }

    private String inBothUnits(double amount) {
        return points(changes.unit().inPoints(amount)) + " points (" + signed(amount, 3) + " "
                + changes.unit().name() + ")";
    }

    private Optional<Exhibit> settings() {
        List<String> lines = new ArrayList<>();
        changes.baseMove()
                .filter(move -> move.amount() != 0)
                .ifPresent(move -> lines.add("Base: every applicant moves by " + inBothUnits(move.amount())
                        + ", besides any change in their bins."));
        for (SettingChange change : changes.settings()) {
            String topic = topic(change.topic());
            String was = Exhibit.shortened(change.was(), LONGEST_SETTING);
            String now = Exhibit.shortened(change.now(), LONGEST_SETTING);
            boolean ofASet = change.topic() == SettingChange.Topic.CUTS || change.topic() == SettingChange.Topic.GROUPS;
            lines.add(topic.substring(0, 1).toUpperCase(Locale.ROOT) + topic.substring(1) + ", " + change.subject()
                    + ": " + (ofASet ? "removed " + was + "; added " + now : was + " -> " + now));
        }
        return lines.isEmpty()
                ? Optional.empty()
                : Optional.of(Exhibit.ofWords(
                        changes.tables().isEmpty() ? "What changed" : "What changed, besides the bins", lines));
    }

    private Exhibit byColumn() {
        List<List<String>> rows = changes.tables().stream()
                .sorted(LARGEST_FIRST)
                .limit(MOST_COLUMNS_LISTED)
                .map(table -> List.of(
                        table.column(),
                        changed(table).size() + " of " + table.lines().size(),
                        signed(moves(table).getMin(), 3),
                        signed(moves(table).getMax(), 3)))
                .toList();
        List<String> notes = new ArrayList<>(List.of("In all: " + summary() + "."
                + (rows.isEmpty() ? "" : " Changes are in " + changes.unit().name() + ".")));
        subjects("Set by hand in another way", change -> change.topic() == SettingChange.Topic.SET_BY_HAND)
                .ifPresent(notes::add);
        subjects("Inputs added", change -> change.was().equals(SettingChange.NO_INPUT))
                .ifPresent(notes::add);
        subjects("Inputs dropped", change -> change.now().equals(SettingChange.NO_INPUT))
                .ifPresent(notes::add);
        notes.add("Comparing the two artifacts without a table shows every change, bin by bin.");
        return new Exhibit(
                "What changed most",
                List.of("<Column", "Bins changed", "Lowest change", "Highest change"),
                rows,
                notes);
    }

    private Optional<String> subjects(String lead, Predicate<SettingChange> which) {
        List<String> names = changes.settings().stream()
                .filter(which)
                .map(SettingChange::subject)
                .toList();
        return names.isEmpty() ? Optional.empty() : Optional.of(lead + ": " + String.join(", ", names) + ".");
    }

    private static DoubleSummaryStatistics moves(TableChange table) {
        return table.lines().stream()
                .flatMap(line -> line.move().stream())
                .mapToDouble(TableChange.Worth::amount)
                .summaryStatistics();
    }

    private Exhibit bounds(boolean withRecords) {
        List<List<String>> rows = new ArrayList<>();
        for (ProvenMove move : changes.moves()) {
            int decimals = move.figure() == ProvenMove.Figure.POINTS ? 0 : 3;
            String name = switch (move.figure()) {
                case CALIBRATED_LOG_ODDS -> "Calibrated log-odds, of the PD";
                case MODEL_LOG_ODDS -> "The model's own log-odds";
                case POINTS -> "Points (+ is safer)";
            };
            rows.add(List.of(
                    name,
                    bound(move.lowest().bound(), decimals, false),
                    bound(move.highest().bound(), decimals, true),
                    move.lowest().isExact() && move.highest().isExact()
                            ? "exact: records reach both ends"
                            : "records reach " + signed(move.lowest().attained(), decimals) + " and "
                                    + signed(move.highest().attained(), decimals)));
        }
        List<String> notes =
                new ArrayList<>(List.of("It holds for every record that both artifacts decide, however unlikely."));
        ProvenMove ofPd = changes.moves().get(0);
        if (Double.isInfinite(ofPd.lowest().bound())
                || Double.isInfinite(ofPd.highest().bound())) {
            notes.add("A PD of exactly 0 or 1 has infinite log-odds, so a move to or from one has no finite bound.");
        }
        if (withRecords && ofPd.lowest().attained() < 0) {
            notes.add(record("down", ofPd.lowest()));
        }
        if (withRecords && ofPd.highest().attained() > 0) {
            notes.add(record("up", ofPd.highest()));
        }
        return new Exhibit(
                "How far any applicant can move, new less old",
                List.of("<Figure", "At least", "At most", "<"),
                rows,
                notes);
    }

    private static String record(String way, ProvenMove.End end) {
        String cells = end.record().size() > MOST_CELLS_OF_A_RECORD
                ? "the JSON has the record"
                : end.record().entrySet().stream()
                        .map(cell -> cell.getKey() + "=" + (cell.getValue().isEmpty() ? "(missing)" : cell.getValue()))
                        .collect(Collectors.joining(", "));
        return words(
                "Furthest %s, from a PD of %.4f%% to %.4f%%: %s.",
                way, end.oldPdPpm() / 1e4, end.newPdPpm() / 1e4, cells);
    }
}
