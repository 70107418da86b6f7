package dev.compileml4j.formats.stated;

import dev.compileml4j.data.Sentence;
import dev.compileml4j.data.Setting;
import dev.compileml4j.data.block.Records;
import dev.compileml4j.formats.ModelFileException;
import dev.compileml4j.formats.OneHotGroup;
import dev.compileml4j.formats.read.CategoryLabels;
import dev.compileml4j.formats.source.LabelDoubt;
import dev.compileml4j.formats.source.OneHotInput;
import dev.compileml4j.formats.source.OneHotInput.Dummy;
import dev.compileml4j.formats.source.ReadingFacts;
import dev.compileml4j.formats.source.SourceFeature;
import dev.compileml4j.formats.source.SourceModel;
import dev.compileml4j.formats.source.SourceModel.Naming;
import dev.compileml4j.formats.source.Split;
import dev.compileml4j.formats.source.TwoValuedFeatures;
import dev.compileml4j.formats.source.ValueSet;
import java.util.ArrayList;
import java.util.Arrays;
import java.util.HashMap;
import java.util.HashSet;
import java.util.List;
import java.util.Map;
import java.util.Optional;
import java.util.Set;
import java.util.SortedMap;
import java.util.TreeMap;
import java.util.stream.IntStream;
import java.util.stream.Stream;

/**
 * Puts one labelled feature in the place of a model's one-hot features. A label makes its own feature 1 and the others
 * 0. A gap or an unseen label makes them all 0, as pandas does, unless there is a feature for gaps.
 */
final class OneHotMerger {
    private static final String SEPARATORS = "_=.- ";

    /** What pandas and scikit-learn call the column of gaps. */
    private static final Set<String> GAP_LABELS = Set.of("nan", "<NA>");

    private final SourceModel model;
    private final OneHotGroup group;
    private final TwoValuedFeatures twoValued;

    /** By the feature's position in the saved model. */
    private final SortedMap<Integer, Dummy> dummies = new TreeMap<>();

    private final List<String> labels = new ArrayList<>();
    private final Map<Integer, ValueSet> codesOfDummy = new HashMap<>();

    OneHotMerger(SourceModel model, OneHotGroup group) {
        this.model = model;
        this.group = group;
        twoValued = new TwoValuedFeatures(model);
        if (position(group.input()).isPresent()) {
            throw misfit("the model already has a feature of that name");
        }
        if (group.members().isEmpty()) {
            findByName();
        }
        group.members().forEach(this::add);
        dummies.forEach((feature, dummy) -> codesOfDummy.put(
                feature,
                ValueSet.codes(dummy.label().stream()
                        .flatMap(label -> spellings(label, name(feature)))
                        .mapToDouble(this::newCode)
                        .toArray())));
        group.dropped().ifPresent(this::newCode);
        if (dummies.values().stream()
                .map(Dummy::feature)
                .anyMatch(model.scorecard().reasons()::containsKey)) {
            throw misfit("the scorecard has a reason code for each of its features, and they would be lost");
        }
        if (labels.isEmpty()) {
            throw misfit("none of its features stands for a label");
        }
    }

    /** A quantity with the same prefix, such as home_value beside home_rent, is left as it is. */
    private void findByName() {
        for (int feature = 0; feature < model.features().size(); feature++) {
            if (isSeparated(name(feature)) && isFlag(feature)) {
                dummies.put(feature, dummy(feature, labelInName(name(feature))));
            }
        }
        if (dummies.isEmpty()) {
            throw misfit("the model has no feature of 0 and 1 with a name such as "
                    + Records.quote(group.input() + "_LABEL") + ". Its features are " + allNames());
        }
    }

    private void add(OneHotGroup.Member member) {
        String quoted = Records.quote(member.feature());
        int feature = position(member.feature())
                .orElseThrow(() -> misfit("the model has no feature " + quoted + ". It has " + allNames()));
        if (!isFlag(feature)) {
            throw misfit("the model does not split " + quoted + " as a column of 0 and 1");
        }
        if (member.label().isEmpty() && !startsWithInput(member.feature())) {
            throw misfit("the name " + quoted + " does not show its label, so give the label too");
        }
        Dummy dummy = dummy(feature, member.label().orElseGet(() -> labelInName(member.feature())));
        if (dummies.put(feature, dummy) != null) {
            throw misfit("it lists " + quoted + " twice");
        }
    }

    private Dummy dummy(int feature, String label) {
        return new Dummy(name(feature), Optional.of(label).filter(text -> !GAP_LABELS.contains(text)));
    }

    private boolean isFlag(int feature) {
        return !model.features().get(feature).isLabelled() && twoValued.allowsWords(feature);
    }

    private boolean startsWithInput(String feature) {
        return feature.length() > group.input().length() && saved(feature).startsWith(saved(group.input()));
    }

    private boolean isSeparated(String feature) {
        int end = group.input().length();
        return startsWithInput(feature) && feature.length() > end + 1 && SEPARATORS.indexOf(feature.charAt(end)) >= 0;
    }

    private String labelInName(String feature) {
        return feature.substring(group.input().length() + (isSeparated(feature) ? 1 : 0));
    }

    /** Where the library saved spaces as underscores, a label that was taken from a saved name may have had either. */
    private Stream<String> spellings(String label, String feature) {
        boolean doubtful = model.naming() == Naming.UNDERSCORES
                && feature.endsWith(label)
                && group.members().stream().noneMatch(member -> member.label().equals(Optional.of(label)));
        return doubtful ? Stream.of(label, label.replace('_', ' ').strip()).distinct() : Stream.of(label);
    }

    private int newCode(String label) {
        if (labels.contains(label)) {
            throw misfit("it has the label " + Records.quote(label) + " twice");
        }
        labels.add(label);
        return labels.size() - 1;
    }

    SourceModel merged() {
        int first = dummies.firstKey();
        int[] moved = new int[model.features().size()];
        List<SourceFeature> features = new ArrayList<>();
        List<Integer> monotone = new ArrayList<>();
        for (int old = 0; old < moved.length; old++) {
            boolean member = dummies.containsKey(old);
            moved[old] = member ? first : features.size();
            if (old == first) {
                features.add(CategoryLabels.attachWritten(SourceFeature.number(group.input(), false), labels));
                monotone.add(0);
            } else if (!member) {
                features.add(model.features().get(old));
                monotone.add(model.monotone().get(old));
            }
        }
        return model.withFeatures(
                        features,
                        monotone,
                        split -> onMerged(split, moved[split.feature()]),
                        row -> asSaved(row, moved))
                .withFacts(facts());
    }

    private Split onMerged(Split split, int feature) {
        Dummy dummy = dummies.get(split.feature());
        if (dummy == null) {
            return new Split(feature, split.left(), split.missingLeft(), split.asMissing());
        }
        ValueSet hot = hotCodes(split.feature());
        ValueSet left = (split.goesLeft(0) ? ValueSet.ALL : ValueSet.NONE).overriding(hot, split.goesLeft(1));
        return new Split(feature, left, split.goesLeft(dummy.label().isEmpty() ? 1 : 0));
    }

    private double[] asSaved(double[] row, int[] moved) {
        double[] saved =
                Arrays.stream(moved).mapToDouble(feature -> row[feature]).toArray();
        dummies.forEach((feature, dummy) -> {
            double code = saved[feature];
            boolean hot = Double.isNaN(code)
                    ? dummy.label().isEmpty()
                    : hotCodes(feature).contains(code);
            saved[feature] = hot ? 1 : 0;
        });
        return saved;
    }

    private ValueSet hotCodes(int feature) {
        return codesOfDummy.getOrDefault(feature, ValueSet.NONE);
    }

    private ReadingFacts facts() {
        ReadingFacts facts = model.facts();
        List<OneHotInput> inputs = new ArrayList<>(facts.oneHot());
        inputs.add(new OneHotInput(group.input(), List.copyOf(dummies.values()), group.dropped()));
        Map<String, LabelDoubt> doubts = new HashMap<>(facts.labelDoubts());
        if (model.naming() == Naming.UNDERSCORES) {
            Set<String> known = new HashSet<>(labels);
            Sentence complaint = Sentence.of("may be a label whose spaces the model saved as underscores. Give its"
                            + " feature and this label in ")
                    .then(Setting.ONE_HOT);
            doubts.put(group.input(), new LabelDoubt(cell -> known.contains(cell.replace(' ', '_')), complaint));
        }
        return new ReadingFacts(facts.stated(), facts.classes(), facts.missingValueUnknown(), doubts, inputs);
    }

    private Optional<Integer> position(String feature) {
        return IntStream.range(0, model.features().size())
                .filter(at -> saved(name(at)).equals(saved(feature)))
                .boxed()
                .findFirst();
    }

    private String saved(String name) {
        return model.naming() == Naming.UNDERSCORES ? name.replace(' ', '_') : name;
    }

    private String name(int feature) {
        return model.features().get(feature).name();
    }

    private String allNames() {
        return Records.quote(model.features().stream().map(SourceFeature::name).toList());
    }

    private ModelFileException misfit(String fault) {
        return StatedModel.misfit(Setting.ONE_HOT, "names " + Records.quote(group.input()) + ", but " + fault);
    }
}
