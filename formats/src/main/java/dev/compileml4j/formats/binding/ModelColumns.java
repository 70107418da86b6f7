package dev.compileml4j.formats.binding;

import dev.compileml4j.data.Problem;
import dev.compileml4j.data.Sentence;
import dev.compileml4j.data.Setting;
import dev.compileml4j.data.TableException;
import dev.compileml4j.data.block.Header;
import dev.compileml4j.data.block.Records;
import dev.compileml4j.formats.ModelFileException;
import dev.compileml4j.formats.source.ModelCode;
import dev.compileml4j.formats.source.SourceFeature;
import dev.compileml4j.formats.source.SourceModel;
import dev.compileml4j.formats.source.SourceModel.Naming;
import java.util.HashSet;
import java.util.List;
import java.util.Locale;
import java.util.OptionalInt;
import java.util.Set;
import java.util.regex.Pattern;
import java.util.stream.Collectors;
import java.util.stream.IntStream;

/** Finds the column of each of a model's features. */
record ModelColumns(List<Integer> columns, boolean byPosition) {
    private static final Pattern NOT_A_FEATURE = Pattern.compile(
            "(?i:(.*[_ .-])?id|id[_ .-].*|index|row|y|target|label|outcome|default|bad|prediction)|.*[a-z](Id|ID)");
    private static final Pattern NUMBER = Pattern.compile("[-+]?[\\d.,]++([eE][-+]?\\d+)?");
    private static final int NAMES_LISTED = 30;

    /** {@code reserved} are columns with another role, which a model without names passes over. */
    static ModelColumns find(SourceModel model, Header header, Set<Integer> reserved) {
        List<String> names = model.features().stream().map(SourceFeature::name).toList();
        if (model.naming() == Naming.POSITIONAL
                && !names.stream().allMatch(name -> header.find(name).isPresent())) {
            if (!model.facts().oneHot().isEmpty()) {
                throw new ModelFileException(ModelCode.COLUMNS_DO_NOT_FIT_MODEL
                        .of(Sentence.of("the model has no feature names, and with ")
                                .then(Setting.ONE_HOT)
                                .then(" a column's position no longer shows its feature. Call the columns "
                                        + Records.quote(names)))
                        .inFile(header.table()));
            }
            return new ModelColumns(byPosition(names, header, reserved), true);
        }
        List<Integer> columns = names.stream()
                .map(name -> byName(name, names, model.naming(), header))
                .toList();
        Set<Integer> seen = new HashSet<>();
        for (int column : columns) {
            if (!seen.add(column)) {
                String sentence = "column " + Records.quote(header.name(column))
                        + " matches two of the model's features. Give each feature a column of exactly its name";
                throw ambiguity(header, header.name(column), sentence);
            }
        }
        return new ModelColumns(columns, false);
    }

    private static int byName(String name, List<String> features, Naming naming, Header header) {
        try {
            return ifPresent(name, naming, header).orElseGet(() -> header.require(name, "the model"));
        } catch (TableException absent) {
            throw header.names().stream()
                    .filter(column -> name.startsWith(column + "_") && !features.contains(column))
                    .findFirst()
                    .map(column -> Sentence.of(
                                    ". If it is a one-hot column of " + Records.quote(column) + ", say so with ")
                            .then(Setting.ONE_HOT, column))
                    .map(hint -> new TableException(absent.problems().get(0).then(hint)))
                    .orElse(absent);
        }
    }

    static OptionalInt ifPresent(String name, Naming naming, Header header) {
        if (naming != Naming.UNDERSCORES || header.find(name).isPresent()) {
            return header.find(name);
        }
        List<Integer> spaced = IntStream.range(0, header.size())
                .filter(column -> folded(header.name(column)).equals(folded(name)))
                .boxed()
                .toList();
        if (spaced.size() > 1) {
            String doubt = "the model's feature " + Records.quote(name) + " could be " + listing(header, spaced);
            throw ambiguity(header, name, doubt + ". Give one of them exactly that name");
        }
        return spaced.stream().mapToInt(Integer::intValue).findFirst();
    }

    private static ModelFileException ambiguity(Header header, String column, String sentence) {
        return new ModelFileException(
                header.problem(ModelCode.FEATURE_COLUMN_AMBIGUOUS, column, Sentence.of(sentence)));
    }

    private static String folded(String name) {
        return name.replace(' ', '_').toLowerCase(Locale.ROOT);
    }

    private static List<Integer> byPosition(List<String> names, Header header, Set<Integer> reserved) {
        List<Integer> columns = IntStream.range(0, header.size())
                .filter(column -> header.isNamed(column) && !reserved.contains(column))
                .boxed()
                .toList();
        String range = names.get(0) + " to " + names.get(names.size() - 1);
        Problem misfit = ModelCode.COLUMNS_DO_NOT_FIT_MODEL
                .of("the model has no feature names, so it takes its " + names.size() + " features by position, but ")
                .inFile(header.table());
        Sentence remedy = Sentence.of(". Name the columns that are not features with ")
                .then(Setting.IGNORE)
                .then(", or call the features " + range);
        if (columns.size() != names.size()) {
            Sentence offer = Sentence.of("the table offers " + columns.size() + ": " + listing(header, columns));
            throw new ModelFileException(misfit.then(offer).then(remedy));
        }
        List<String> offered = columns.stream().map(header::name).toList();
        if (looksLikeARecord(offered)) {
            throw new ModelFileException(misfit.then(Sentence.of(
                            "the first row holds numbers and not names, so it would be lost as the header. Add a header row,"
                                    + " such as " + range + ", or give the names with ")
                    .then(Setting.COLUMN_NAMES)));
        }
        Sentence shifts = Sentence.of(" looks like an identifier or an outcome, and would shift them")
                .then(remedy);
        List<Problem> strays = offered.stream()
                .filter(NOT_A_FEATURE.asMatchPredicate())
                .map(name -> misfit.inColumn(name)
                        .then(Sentence.of(Records.quote(name)).then(shifts)))
                .toList();
        if (!strays.isEmpty()) {
            throw new ModelFileException(strays);
        }
        return columns;
    }

    /** The names 0, 1, 2 and so on are what pandas gives to columns that have none. */
    private static boolean looksLikeARecord(List<String> names) {
        boolean counted =
                IntStream.range(0, names.size()).allMatch(i -> names.get(i).equals(String.valueOf(i)));
        return !counted && names.stream().filter(NUMBER.asMatchPredicate()).count() * 2 > names.size();
    }

    static String listing(Header header, List<Integer> columns) {
        return columns.stream()
                        .limit(NAMES_LISTED)
                        .map(column -> Records.quote(header.name(column)))
                        .collect(Collectors.joining(", "))
                + (columns.size() > NAMES_LISTED ? ", ..." : "");
    }
}
