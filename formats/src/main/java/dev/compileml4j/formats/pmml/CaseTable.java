package dev.compileml4j.formats.pmml;

import dev.compileml4j.formats.pmml.RecordRegion.Extent;
import dev.compileml4j.formats.source.ModelBuilder;
import dev.compileml4j.formats.source.SourceNode;
import dev.compileml4j.formats.source.SourceTree;
import dev.compileml4j.formats.source.Split;
import java.util.ArrayList;
import java.util.LinkedHashSet;
import java.util.List;
import java.util.Set;
import java.util.function.Supplier;

/** A calculation's result for every record: one number, or a case for each set of values of one input. */
sealed interface CaseTable {
    /** The same for every record; NaN where there is no result. */
    record Result(double number) implements CaseTable {}

    /** The cases do not overlap, and leave nothing out. */
    record Fork(InputField field, List<Case> cases, long size) implements CaseTable {
        static Fork of(InputField field, List<Case> cases) {
            double size =
                    cases.stream().mapToDouble(each -> each.next.size() + 1.0).sum() - 1;
            return new Fork(field, cases, (long) size);
        }
    }

    record Case(Extent extent, CaseTable next) {}

    /** How many nodes it has as a tree. */
    default long size() {
        return 1;
    }

    /** The inputs that it tests, in the order in which they come. */
    default Set<InputField> fields() {
        Set<InputField> fields = new LinkedHashSet<>();
        if (this instanceof Fork fork) {
            fields.add(fork.field);
            fork.cases.forEach(each -> fields.addAll(each.next.fields()));
        }
        return fields;
    }

    /** This table, with each result taken as the position of another table that then decides. */
    default CaseTable choosing(List<CaseTable> tables) {
        if (this instanceof Fork fork) {
            List<Case> cases = new ArrayList<>(fork.cases.size());
            for (Case each : fork.cases) {
                cases.add(new Case(each.extent, each.next.choosing(tables)));
            }
            return Fork.of(fork.field, cases);
        }
        double position = ((Result) this).number;
        return Double.isNaN(position) ? this : tables.get((int) position);
    }

    default SourceTree toTree(ModelBuilder builder) {
        return builder.<TreePlace>tree(() -> nodeOf(this), TreePlace::get);
    }

    /** A node of the binary tree, worked out when the builder gets to it. */
    interface TreePlace extends Supplier<SourceNode<TreePlace>> {}

    private static SourceNode<TreePlace> nodeOf(CaseTable table) {
        if (table instanceof Fork fork) {
            return nodeOf(fork.field, fork.cases);
        }
        double number = ((Result) table).number;
        return Double.isNaN(number) ? new SourceNode.NoPrediction<>() : new SourceNode.Leaf<>(number);
    }

    /** By halves, so that a thousand cases make a tree of depth ten. */
    private static SourceNode<TreePlace> nodeOf(InputField field, List<Case> cases) {
        if (cases.size() == 1) {
            return nodeOf(cases.get(0).next);
        }
        List<Case> left = cases.subList(0, cases.size() / 2);
        List<Case> right = cases.subList(cases.size() / 2, cases.size());
        Extent extent = union(left);
        return new SourceNode.Branch<>(
                new Split(field.index(), extent.values(), extent.missing(), field.asMissing()),
                () -> nodeOf(field, left),
                () -> nodeOf(field, right));
    }

    private static Extent union(List<Case> cases) {
        int middle = cases.size() / 2;
        return middle == 0
                ? cases.get(0).extent
                : union(cases.subList(0, middle)).or(union(cases.subList(middle, cases.size())));
    }
}
