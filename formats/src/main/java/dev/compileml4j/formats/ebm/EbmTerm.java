package dev.compileml4j.formats.ebm;

import dev.compileml4j.formats.read.NumberList;
import dev.compileml4j.formats.source.ModelBuilder;
import dev.compileml4j.formats.source.ModelRefusal;
import dev.compileml4j.formats.source.SourceNode;
import dev.compileml4j.formats.source.SourceTree;
import dev.compileml4j.formats.source.Split;
import dev.compileml4j.formats.source.ValueSet;
import dev.compileml4j.runtime.json.Json;
import dev.compileml4j.runtime.json.JsonField;
import java.util.ArrayList;
import java.util.List;
import java.util.stream.IntStream;

/** A term's table of scores as a tree, which halves the bins of each feature in turn. Equal neighbours share a branch. */
final class EbmTerm {
    private final List<EbmAxis> axes;

    /** With the last axis running fastest. */
    private final NumberList scores;

    /**
     * The scores that are left to tell apart: a run of bins on one axis, and all bins of the later axes.
     *
     * @param offset the position of the scores at which the earlier axes have arrived
     * @param from the first index on the axis, where 0 is that of a gap
     * @param to the index after the last
     */
    private record Block(int axis, int offset, int from, int to) {}

    EbmTerm(List<EbmAxis> axes, JsonField table) {
        this.axes = axes;
        scores = new NumberList(table.path());
        flatten(table, 0);
    }

    private void flatten(JsonField table, int axis) {
        if (axis < axes.size()) {
            List<JsonField> items = table.items();
            if (items.size() != axes.get(axis).length()) {
                throw table.expected("as long as its feature's bins say");
            }
            items.forEach(item -> flatten(item, axis + 1));
        } else if (table.value() instanceof Json.Text text && text.value().matches("nan|[-+]?inf")) {
            throw ModelRefusal.unsupported(table.path() + " is a score of " + text.value());
        } else {
            scores.add(table.anyNumber());
        }
    }

    SourceTree tree(ModelBuilder builder) {
        return builder.tree(whole(0, 0), this::node);
    }

    private Block whole(int axis, int offset) {
        return new Block(
                axis, offset, 0, axis < axes.size() ? axes.get(axis).bins().size() + 1 : 0);
    }

    private SourceNode<Block> node(Block block) {
        if (block.axis == axes.size()) {
            return new SourceNode.Leaf<>(scores.number(block.offset));
        }
        int stride =
                axes.stream().skip(block.axis + 1L).mapToInt(EbmAxis::length).reduce(1, (a, b) -> a * b);
        List<Integer> changes = new ArrayList<>();
        for (int index = block.from + 1; index < block.to; index++) {
            int start = block.offset + index * stride;
            if (IntStream.range(start, start + stride)
                    .anyMatch(at -> scores.number(at) != scores.number(at - stride))) {
                changes.add(index);
            }
        }
        if (changes.isEmpty()) {
            return node(whole(block.axis + 1, block.offset + block.from * stride));
        }
        int middle = changes.get(changes.size() / 2);
        EbmAxis axis = axes.get(block.axis);
        return new SourceNode.Branch<>(
                new Split(axis.feature(), valuesBefore(axis, block.from, middle), block.from == 0),
                new Block(block.axis, block.offset, block.from, middle),
                new Block(block.axis, block.offset, middle, block.to));
    }

    private static ValueSet valuesBefore(EbmAxis axis, int from, int end) {
        return ValueSet.union(axis.bins().subList(Math.max((axis.ordered() ? end - 1 : from) - 1, 0), end - 1));
    }
}
