package dev.compileml4j.formats.pmml;

import java.util.ArrayList;
import java.util.Arrays;
import java.util.List;
import java.util.Set;
import org.dmg.pmml.Model;
import org.dmg.pmml.True;
import org.dmg.pmml.mining.MiningModel;
import org.dmg.pmml.mining.Segment;
import org.dmg.pmml.mining.Segmentation;
import org.dmg.pmml.mining.Segmentation.MissingPredictionTreatment;
import org.dmg.pmml.mining.Segmentation.MultipleModelMethod;
import org.dmg.pmml.tree.TreeModel;

/** A MiningModel, whose segments have been read: their sum, average or vote, or the last of a chain. */
final class EnsembleReader {
    private static final Set<MultipleModelMethod> VOTES =
            Set.of(MultipleModelMethod.MAJORITY_VOTE, MultipleModelMethod.WEIGHTED_MAJORITY_VOTE);
    private static final Set<MultipleModelMethod> AVERAGES =
            Set.of(MultipleModelMethod.AVERAGE, MultipleModelMethod.WEIGHTED_AVERAGE);
    private static final Set<MultipleModelMethod> SUMS =
            Set.of(MultipleModelMethod.SUM, MultipleModelMethod.WEIGHTED_SUM);

    private EnsembleReader() {}

    static boolean isVote(Segmentation segmentation) {
        return VOTES.contains(methodOf(segmentation));
    }

    static boolean isChain(Segmentation segmentation) {
        return methodOf(segmentation) == MultipleModelMethod.MODEL_CHAIN;
    }

    private static MultipleModelMethod methodOf(Segmentation segmentation) {
        return Markup.required(segmentation, segmentation.getMultipleModelMethod(), "multipleModelMethod");
    }

    /** @param parts the prediction of each segment's model */
    static ModelSum read(MiningModel model, List<ModelSum> parts) {
        Segmentation segmentation = Markup.required(model, model.getSegmentation(), "Segmentation");
        if (segmentation.getMissingPredictionTreatment() == MissingPredictionTreatment.SKIP_SEGMENT) {
            throw Markup.unsupported(
                    segmentation, "missingPredictionTreatment", MissingPredictionTreatment.SKIP_SEGMENT);
        }
        List<Segment> segments = segmentation.getSegments();
        if (segments.isEmpty()) {
            throw Markup.corrupt(segmentation, "has no Segment");
        }
        segments.forEach(EnsembleReader::check);
        if (segments.size() != parts.size()) {
            throw Markup.corrupt(model, "has more than one Segmentation");
        }
        if (isChain(segmentation)) {
            requireSameTask(model, segments.get(segments.size() - 1).getModel());
            return parts.get(parts.size() - 1);
        }
        MultipleModelMethod method = methodOf(segmentation);
        if (!AVERAGES.contains(method) && !(ModelContext.isClassifier(model) ? VOTES : SUMS).contains(method)) {
            throw Markup.unsupported(segmentation, "multipleModelMethod", method);
        }
        boolean weighted = method.value().startsWith("weighted");
        double[] shares = segments.stream()
                .mapToDouble(segment -> weighted ? Markup.number(segment, segment.getWeight(), "weight") : 1)
                .toArray();
        double total = SUMS.contains(method) ? 1 : Arrays.stream(shares).reduce(0, Double::sum);
        List<ModelSum> scaled = new ArrayList<>();
        for (int i = 0; i < shares.length; i++) {
            Model part = segments.get(i).getModel();
            requireSameTask(model, part);
            if (isVote(segmentation) && !(part instanceof TreeModel)) {
                throw Markup.unsupported(part, "votes, and is not a single tree");
            }
            scaled.add(parts.get(i).times(segmentation, shares[i] / total));
        }
        return ModelSum.total(scaled);
    }

    private static void check(Segment segment) {
        Markup.required(segment, segment.getModel(), "model");
        if (!(Markup.required(segment, segment.getPredicate(), "predicate") instanceof True)) {
            throw Markup.unsupported(segment, "applies to only some rows");
        }
        if (segment.getVariableWeight() != null) {
            throw Markup.unsupported(segment, "has a weight that depends on the row");
        }
    }

    private static void requireSameTask(Model whole, Model part) {
        if (part.getMiningFunction() != whole.getMiningFunction()) {
            throw Markup.unsupported(part, "functionName", part.getMiningFunction());
        }
    }
}
