package dev.compileml4j.governance.change;

import dev.compileml4j.data.block.Header;
import dev.compileml4j.runtime.contract.Input;
import dev.compileml4j.runtime.spec.Features;
import java.util.ArrayList;
import java.util.BitSet;
import java.util.HashMap;
import java.util.List;
import java.util.Map;
import java.util.OptionalInt;
import java.util.Set;
import java.util.stream.Collectors;
import java.util.stream.IntStream;

/** One column of a record, and its position among the inputs of each artifact that reads it. */
public record ColumnMatch(String name, OptionalInt oldInput, OptionalInt newInput) {
    /** The new artifact's inputs, and then those that it dropped. Names match as they do in a table's header. */
    public static List<ColumnMatch> of(Features was, Features now) {
        Set<String> newNames = now.inputs().stream().map(Input::column).collect(Collectors.toSet());
        Map<String, Integer> exact = new HashMap<>();
        Map<String, Integer> folded = new HashMap<>();
        for (int input = 0; input < was.inputs().size(); input++) {
            String name = was.inputs().get(input).column();
            exact.put(name, input);
            if (!newNames.contains(name)) {
                folded.putIfAbsent(Header.fold(name), input);
            }
        }
        List<ColumnMatch> matches = new ArrayList<>();
        BitSet kept = new BitSet();
        for (Input input : now.inputs()) {
            String name = input.column();
            Integer old = exact.containsKey(name) ? exact.get(name) : folded.remove(Header.fold(name));
            OptionalInt oldInput = old == null ? OptionalInt.empty() : OptionalInt.of(old);
            oldInput.ifPresent(kept::set);
            matches.add(new ColumnMatch(name, oldInput, OptionalInt.of(matches.size())));
        }
        IntStream.range(0, was.inputs().size())
                .filter(input -> !kept.get(input))
                .forEach(input -> matches.add(
                        new ColumnMatch(was.inputs().get(input).column(), OptionalInt.of(input), OptionalInt.empty())));
        return List.copyOf(matches);
    }
}
