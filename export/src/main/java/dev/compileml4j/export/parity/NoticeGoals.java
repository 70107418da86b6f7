package dev.compileml4j.export.parity;

import dev.compileml4j.export.parity.RecordSearch.Goal;
import dev.compileml4j.export.parity.RecordSearch.Trial;
import dev.compileml4j.runtime.contract.Input;
import dev.compileml4j.runtime.spec.ArtifactContent;
import dev.compileml4j.runtime.spec.NoticePart;
import dev.compileml4j.runtime.spec.NoticeRule;
import dev.compileml4j.runtime.spec.PolicyRules;
import java.util.ArrayList;
import java.util.Arrays;
import java.util.Comparator;
import java.util.LinkedHashSet;
import java.util.List;
import java.util.Random;
import java.util.Set;
import java.util.stream.IntStream;

/**
 * The notices that a kit should have. A shortfall is about the half micro units by which contributions must move. It
 * only steers the search: the expected answers are the runtime's.
 */
final class NoticeGoals {
    private static final int PRINCIPAL = PolicyRules.PRINCIPAL_REASONS;

    /** A part of a reason, with the sentence that each of its column's fields picks. */
    @SuppressWarnings("ArrayRecordComponent") // Parts are never compared.
    private record Part(int column, int[] features, long referenceHalfMicro, int[] sentences) {
        long size(Trial trial) {
            long size = -referenceHalfMicro;
            for (int feature : features) {
                size += trial.batch().impactHalfMicro(trial.row(), feature);
            }
            return size;
        }

        boolean speaks(Trial trial) {
            return sentences[trial.fields()[column]] != NoticePart.SILENT;
        }
    }

    private final PolicyRules policy;
    private final long ratio;
    private final List<List<ParityField>> columns;
    private final Part[][] reasons;

    NoticeGoals(ArtifactContent content, List<List<ParityField>> columns) {
        this.policy = content.policy().orElseThrow();
        this.ratio = content.ratio();
        this.columns = columns;
        this.reasons = policy.reasons().stream()
                .map(NoticeRule::parts)
                .map(parts -> parts.stream()
                        .map(part -> part(part, content.features().inputs()))
                        .toArray(Part[]::new))
                .toArray(Part[][]::new);
    }

    private Part part(NoticePart part, List<Input> inputs) {
        int column = inputs.indexOf(part.input());
        return new Part(
                column,
                part.features().stream().mapToInt(Integer::intValue).toArray(),
                part.referenceHalfMicro(),
                columns.get(column).stream()
                        .mapToInt(field -> field.sentenceIn(part))
                        .toArray());
    }

    List<Goal> all() {
        List<Goal> goals = new ArrayList<>();
        for (int reason = 0; reason < reasons.length; reason++) {
            for (int part = 0; part < reasons[reason].length; part++) {
                for (List<Integer> fields : tellingFields(reasons[reason][part])) {
                    goals.add(new Cited(reason, part, fields));
                }
            }
        }
        policy.fifth().ifPresent(fifth -> goals.add(trial -> shortOfFifth(fifth, trial)));
        goals.add(this::shortOfNothingAdverse);
        goals.add(this::shortOfLastResort);
        return goals;
    }

    /** All that pick one sentence; and alone, a gap, a special code, and each on either side of a change of sentence. */
    private Set<List<Integer>> tellingFields(Part part) {
        List<ParityField> fields = columns.get(part.column);
        List<Integer> rising = IntStream.range(0, fields.size())
                .boxed()
                .sorted(Comparator.comparingDouble(field -> fields.get(field).ownFeature()))
                .toList();
        Set<List<Integer>> telling = new LinkedHashSet<>();
        Arrays.stream(part.sentences)
                .distinct()
                .forEach(sentence -> telling.add(rising.stream()
                        .filter(field -> part.sentences[field] == sentence)
                        .toList()));
        int below = -1;
        for (int field : rising) {
            if (fields.get(field).isApart()) {
                telling.add(List.of(field));
                continue;
            }
            if (below >= 0 && part.sentences[below] != part.sentences[field]) {
                telling.addAll(List.of(List.of(below), List.of(field)));
            }
            below = field;
        }
        return telling;
    }

    /** A notice that has a part's sentence for one of these fields, or would have if the part were not silent there. */
    private final class Cited implements Goal {
        private final int reason;
        private final int leader;
        private final List<Integer> fields;

        Cited(int reason, int leader, List<Integer> fields) {
            this.reason = reason;
            this.leader = leader;
            this.fields = fields;
        }

        /** The part's own column matters most, so it changes in every other record. */
        @Override
        public void restrict(int[] record, Random random) {
            int column = reasons[reason][leader].column;
            if (random.nextBoolean() || !fields.contains(record[column])) {
                record[column] = fields.get(random.nextInt(fields.size()));
            }
        }

        @Override
        public double shortfall(Trial trial) {
            Part[] parts = reasons[reason];
            double shortfall = shortOfNotice(trial);
            for (int part = 0; part < parts.length; part++) {
                if (parts[part].speaks(trial)) {
                    long lead = parts[part].size(trial) - parts[leader].size(trial);
                    shortfall += Math.max(0, lead + (part < leader ? 1 : 0));
                }
            }
            long size = size(reason, trial);
            long[] leads = leadsOver(reason, trial);
            // A reason that is not above 0 is given only if it is the largest.
            double asLargest = sumOfPositive(leads, leads.length);
            double asPrincipal = Math.max(0, 1 - size) + sumOfPositive(leads, leads.length - (PRINCIPAL - 1));
            boolean isFifth = policy.fifth().orElse(-1) == reason;
            return shortfall + Math.min(asLargest, isFifth ? Math.max(0, 1 - size) : asPrincipal);
        }
    }

    private double shortOfFifth(int fifth, Trial trial) {
        long[] leads = leadsOver(fifth, trial);
        if (!speaks(fifth, trial) || leads.length < PRINCIPAL) {
            return Double.MAX_VALUE;
        }
        double shortfall = shortOfNotice(trial) + Math.max(0, 1 - size(fifth, trial));
        for (int rival = leads.length - PRINCIPAL; rival < leads.length; rival++) {
            shortfall += Math.max(0, 1 - leads[rival]);
        }
        return shortfall;
    }

    private double shortOfNothingAdverse(Trial trial) {
        long[] sizes = spoken(trial).mapToLong(reason -> size(reason, trial)).toArray();
        return sizes.length == 0 ? Double.MAX_VALUE : shortOfNotice(trial) + sumOfPositive(sizes, sizes.length);
    }

    private double shortOfLastResort(Trial trial) {
        // Each reason that speaks weighs as much as the whole scale.
        return shortOfNotice(trial)
                + 2.0 * ratio * (policy.cutoff() + 1) * spoken(trial).count();
    }

    private double shortOfNotice(Trial trial) {
        boolean approved = trial.batch().latentInt(trial.row()) < policy.referFrom();
        return approved
                ? 2.0 * Math.max(1, policy.referFrom() * ratio - trial.batch().rawMicro(trial.row()))
                : 0;
    }

    /** In rising order, for each other reason that speaks: how far it ranks above this one, if it is above 0. */
    private long[] leadsOver(int reason, Trial trial) {
        long size = size(reason, trial);
        long[] leads = new long[reasons.length];
        int count = 0;
        for (int rival = 0; rival < reasons.length; rival++) {
            if (rival != reason && speaks(rival, trial)) {
                leads[count++] = size(rival, trial) - size + (rival < reason ? 1 : 0);
            }
        }
        Arrays.sort(leads, 0, count);
        return Arrays.copyOf(leads, count);
    }

    private static double sumOfPositive(long[] values, int first) {
        double sum = 0;
        for (int i = 0; i < first; i++) {
            sum += Math.max(0, values[i]);
        }
        return sum;
    }

    private IntStream spoken(Trial trial) {
        return IntStream.range(0, reasons.length).filter(reason -> speaks(reason, trial));
    }

    private boolean speaks(int reason, Trial trial) {
        for (Part part : reasons[reason]) {
            if (part.speaks(trial)) {
                return true;
            }
        }
        return false;
    }

    private long size(int reason, Trial trial) {
        long size = 0;
        for (Part part : reasons[reason]) {
            size += part.size(trial);
        }
        return size;
    }
}
