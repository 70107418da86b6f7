package dev.compileml4j.compiler.table;

import java.util.ArrayList;
import java.util.List;

/** A growing list of doubles, in chunks, so that growing never copies and never holds much spare room. */
final class DoubleList {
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

    void clear() {
        chunks.clear();
        size = 0;
    }
}
