package dev.compileml4j.formats.read;

import dev.compileml4j.formats.source.ModelLimit;
import dev.compileml4j.formats.source.ModelRefusal;
import java.util.Arrays;
import java.util.stream.DoubleStream;
import java.util.stream.IntStream;

/** An array from a model file. It grows as values arrive, never by a length that the file claims. */
public final class NumberList {
    private final String name;
    private double[] values = new double[8];
    private int size;

    /** The name says where in the file the array is. */
    public NumberList(String name) {
        this.name = name;
    }

    public void add(double value) {
        if (size == values.length) {
            ModelLimit.NODES.check(size + 1L);
            values = Arrays.copyOf(values, Math.min(size + size / 2, ModelLimit.NODES.max()));
        }
        values[size++] = value;
    }

    public int size() {
        return size;
    }

    public NumberList ofSize(long expected) {
        if (size != expected) {
            throw ModelRefusal.corrupt(name + " has " + size + " values, not " + expected);
        }
        return this;
    }

    public double number(int index) {
        if (index < 0 || index >= size) {
            throw ModelRefusal.corrupt(name + " has no entry " + index);
        }
        return values[index];
    }

    public int integer(int index) {
        double value = number(index);
        if (value != (int) value) {
            throw ModelRefusal.corrupt(name + " holds " + value + " where an index belongs");
        }
        return (int) value;
    }

    public boolean flag(int index) {
        return integer(index) != 0;
    }

    public DoubleStream stream() {
        return Arrays.stream(values, 0, size);
    }

    /** Each value as {@link #integer} reads it. */
    public IntStream integers() {
        return IntStream.range(0, size).map(this::integer);
    }

    public double[] slice(int from, int count) {
        if (from < 0 || count < 0 || count > size - from) {
            throw ModelRefusal.corrupt(name + " has no " + count + " entries from " + from);
        }
        return Arrays.copyOfRange(values, from, from + count);
    }
}
