package dev.compileml4j.compiler.table;

import java.util.ArrayList;
import java.util.BitSet;
import java.util.List;

/** A growing list of doubles, in chunks, so that growing never copies and never holds much spare room. */
final class Doubles {
    private static final int CHUNK = 1024;

    private final List<double[]> chunks = new ArrayList<>();
    private int size;

    void add(double value) {
        if (size % CHUNK == 0) {
            chunks.add(new double[CHUNK]);
        }
        chunks.get(size / CHUNK)[size % CHUNK] = value;
        size++;
    }

    int size() {
        return size;
    }

    double get(int index) {
        return chunks.get(index / CHUNK)[index % CHUNK];
    }

    /** A copy without the values at these positions. */
    double[] without(BitSet skipped) {
        double[] values = new double[size - skipped.cardinality()];
        for (int index = 0, at = 0; at < values.length; index++) {
            if (!skipped.get(index)) {
                values[at++] = get(index);
            }
        }
        return values;
    }

    void clear() {
        chunks.clear();
        size = 0;
    }
}
