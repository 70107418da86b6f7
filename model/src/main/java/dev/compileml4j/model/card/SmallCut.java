package dev.compileml4j.model.card;

import java.util.ArrayList;
import java.util.Arrays;
import java.util.BitSet;
import java.util.Comparator;
import java.util.List;
import java.util.Optional;
import java.util.stream.IntStream;

/**
 * Looks for a way to part a graph that cuts edges of some weight, but only a little. It is Stoer and Wagner's search,
 * which here also joins at once all nodes that it finds no such cut can part.
 */
final class SmallCut {
    private SmallCut() {}

    /** The nodes on one side of a cut that weighs more than 0 and less than the limit. The symmetric graph is used up. */
    static Optional<BitSet> find(double[][] graph, double limit) {
        BitSet[] members = new BitSet[graph.length];
        List<Integer> nodes = new ArrayList<>();
        for (int node = 0; node < graph.length; node++) {
            members[node] = new BitSet();
            members[node].set(node);
            nodes.add(node);
        }
        while (!nodes.isEmpty()) {
            double[] attached = new double[graph.length];
            int[] order = mostAttachedFirst(graph, nodes, attached);
            nodes.clear();
            for (int position = 0; position < order.length; position++) {
                int node = order[position];
                boolean endsComponent = position + 1 == order.length || attached[order[position + 1]] == 0;
                if (attached[node] >= limit) {
                    // No cut between a node and the one before it weighs less than its attachment.
                    int kept = nodes.get(nodes.size() - 1);
                    members[kept].or(members[node]);
                    join(graph, kept, node);
                } else if (!endsComponent) {
                    nodes.add(node);
                } else if (attached[node] > 0) {
                    return Optional.of(members[node]);
                }
            }
        }
        return Optional.empty();
    }

    /**
     * Whether every cut between nodes that have edges plainly weighs at least the limit. It does if they can be taken in an
     * order in which each has that much with those before it. False means only that this search found no such order.
     */
    static boolean isRuledOut(double[][] graph, double limit) {
        double[] weights = Arrays.stream(graph).mapToDouble(SmallCut::sum).toArray();
        List<Integer> heaviestFirst = IntStream.range(0, graph.length)
                .filter(node -> weights[node] > 0)
                .boxed()
                .sorted(Comparator.comparingDouble(node -> -weights[node]))
                .toList();
        double[] attached = new double[graph.length];
        int[] order = mostAttachedFirst(graph, heaviestFirst, attached);
        return Arrays.stream(order).skip(1).allMatch(node -> attached[node] >= limit);
    }

    private static double sum(double[] edges) {
        double sum = 0;
        for (double edge : edges) {
            sum += edge;
        }
        return sum;
    }

    /** Also notes the weight that joins each node to those before it. */
    private static int[] mostAttachedFirst(double[][] graph, List<Integer> nodes, double[] attached) {
        int[] order = nodes.stream().mapToInt(Integer::intValue).toArray();
        for (int next = 0; next < order.length; next++) {
            int best = next;
            for (int other = next + 1; other < order.length; other++) {
                best = attached[order[other]] > attached[order[best]] ? other : best;
            }
            int node = order[best];
            order[best] = order[next];
            order[next] = node;
            for (int other = next + 1; other < order.length; other++) {
                attached[order[other]] += graph[node][order[other]];
            }
        }
        return order;
    }

    private static void join(double[][] graph, int kept, int gone) {
        for (int other = 0; other < graph.length; other++) {
            graph[kept][other] += graph[gone][other];
            graph[other][kept] = graph[kept][other];
        }
    }
}
