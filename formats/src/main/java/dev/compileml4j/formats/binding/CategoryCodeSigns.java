package dev.compileml4j.formats.binding;

import dev.compileml4j.data.Problem;
import dev.compileml4j.data.Sentence;
import dev.compileml4j.data.Setting;
import dev.compileml4j.data.block.Records;
import dev.compileml4j.formats.source.ModelCode;
import dev.compileml4j.formats.source.NamedCodes;
import dev.compileml4j.formats.source.SourceFeature;
import dev.compileml4j.formats.source.SourceModel;
import java.util.HashSet;
import java.util.List;
import java.util.Optional;
import java.util.Set;
import java.util.function.Predicate;
import java.util.stream.IntStream;

/** Looks for signs that a column holds labels such as 1 to 5, where the model's file knows only the codes 0 to 4. */
final class CategoryCodeSigns {
    static final Sentence GIVE_LABELS = Sentence.of(
                    "Give the labels, in the order of df[column].cat.categories in training, with ")
            .then(Setting.CATEGORY_LABELS);

    /** With fewer rows for each code than this, a code may well be absent by chance. */
    private static final int ROWS_PER_CODE = 20;

    private final int feature;
    private final String name;
    private final NamedCodes named;

    /** XGBoost is nearly always given pandas' codes. LightGBM is often given whole numbers that start anywhere. */
    private final boolean startsAtZero;

    private final Set<Long> namedSeen = new HashSet<>();
    private long rows;
    private long rowsBeyond;
    private boolean zero;
    private boolean negativeOrFraction;

    private CategoryCodeSigns(SourceModel model, int feature) {
        this.feature = feature;
        name = model.features().get(feature).name();
        named = NamedCodes.of(model, feature);
        startsAtZero = model.format().startsWith("XGBoost");
    }

    /** One for each feature that the trees take by code, and of which the user has said nothing. */
    static List<CategoryCodeSigns> of(SourceModel model) {
        Set<String> stated = model.facts().stated().categoryLabels().keySet();
        return IntStream.range(0, model.features().size())
                .filter(feature -> model.features().get(feature).kind() == SourceFeature.Kind.CODE)
                .mapToObj(feature -> new CategoryCodeSigns(model, feature))
                .filter(column -> column.named.count() > 0 && !stated.contains(column.name))
                .toList();
    }

    synchronized void add(double[] row) {
        double value = row[feature];
        if (Double.isNaN(value)) {
            return;
        }
        rows++;
        zero |= value == 0;
        if (value > named.highest()) {
            rowsBeyond++;
        } else if (value < 0 || value != Math.rint(value)) {
            negativeOrFraction = true;
        } else if (named.set().contains(value)) {
            namedSeen.add((long) value);
        }
    }

    private synchronized boolean looksLikeLabels() {
        if (rows < ROWS_PER_CODE * (named.highest() + 1)) {
            return rows >= ROWS_PER_CODE && rowsBeyond == rows;
        }
        boolean lacksZero = !zero && (named.set().contains(0) || (startsAtZero && rowsBeyond > 0));
        boolean manyBeyond = rowsBeyond * ROWS_PER_CODE >= rows;
        return lacksZero || (manyBeyond && namedSeen.size() < named.count());
    }

    private synchronized boolean isInDoubt() {
        boolean looksLikeCodes = !negativeOrFraction && namedSeen.size() == named.count() && (zero || rowsBeyond == 0);
        return rows > 0 && !looksLikeCodes && !looksLikeLabels();
    }

    private synchronized boolean mayCountFromOne() {
        return !zero && isInDoubt();
    }

    /** What to ask about the rows so far, if anything. */
    static Optional<Problem> question(List<CategoryCodeSigns> columns) {
        return about(
                columns,
                CategoryCodeSigns::looksLikeLabels,
                "but the cells do not look like them: codes that the model knows never occur. If the cells are labels,"
                        + " each is read as another category. ");
    }

    /** One warning for all the columns whose rows do not settle the matter. */
    static Optional<Problem> warning(List<CategoryCodeSigns> columns) {
        return about(
                columns,
                CategoryCodeSigns::isInDoubt,
                "so the cells are read as df[column].cat.codes, with an empty cell for a gap. That is wrong if they are labels. ");
    }

    /** Those of them that lack the code 0. LightGBM saves any labels that it was given, so this is for XGBoost. */
    static Optional<Problem> doubtOfUnsavedLabels(List<CategoryCodeSigns> columns) {
        return about(
                columns.stream().filter(column -> column.startsAtZero).toList(),
                CategoryCodeSigns::mayCountFromOne,
                "and these rows lack the code 0, so the cells may be labels. ");
    }

    private static Optional<Problem> about(
            List<CategoryCodeSigns> columns, Predicate<CategoryCodeSigns> sign, String finding) {
        List<String> names =
                columns.stream().filter(sign).map(column -> column.name).toList();
        if (names.isEmpty()) {
            return Optional.empty();
        }
        Sentence sentence = Sentence.of("the model's file holds only codes for the categories of "
                        + Records.quote(names) + ", " + finding)
                .then(GIVE_LABELS)
                .then(". If the cells are the codes, confirm that with ")
                .then(Setting.CATEGORY_CODES);
        return Optional.of(ModelCode.CATEGORY_LABELS_UNKNOWN.of(sentence).inColumn(names.get(0)));
    }
}
