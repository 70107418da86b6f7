package dev.compileml4j.governance.validate;

import dev.compileml4j.data.Problem;
import dev.compileml4j.data.TableException;
import dev.compileml4j.governance.scan.EvidenceCode;
import java.io.EOFException;
import java.io.IOException;
import java.nio.ByteBuffer;
import java.nio.DoubleBuffer;
import java.nio.channels.FileChannel;
import java.nio.file.Files;
import java.nio.file.StandardOpenOption;
import java.util.ArrayList;
import java.util.Arrays;
import java.util.List;

/**
 * A table's features in a temporary file, so that checks can go over every row again without holding them in memory,
 * even if the table came down a pipe. Only its owner can read the file, and it is deleted on closing.
 */
final class FeatureSpool implements AutoCloseable {
    private final int features;
    private final FileChannel file;
    private final List<Integer> blockSizes = new ArrayList<>();
    private ByteBuffer buffer = ByteBuffer.allocate(0);
    private int capacity = 1;

    /** Takes consecutive rows: {@code columns[feature][0]} is row {@code first}. It may change the arrays. */
    interface Visitor {
        void visit(double[][] columns, int first, int rows);
    }

    /** Gives the values of consecutive rows. */
    interface Values {
        double at(int row, int feature);
    }

    FeatureSpool(int features) {
        this.features = features;
        try {
            file = FileChannel.open(
                    Files.createTempFile("compileml", ".features"),
                    StandardOpenOption.READ,
                    StandardOpenOption.WRITE,
                    StandardOpenOption.DELETE_ON_CLOSE);
        } catch (IOException e) {
            throw failure(e);
        }
    }

    void add(int rows, Values values) {
        blockSizes.add(rows);
        capacity = Math.max(capacity, rows);
        ByteBuffer bytes = room(rows);
        for (int feature = 0; feature < features; feature++) {
            for (int row = 0; row < rows; row++) {
                bytes.putDouble(values.at(row, feature));
            }
        }
        try {
            for (bytes.flip(); bytes.hasRemaining(); ) {
                file.write(bytes);
            }
        } catch (IOException e) {
            throw failure(e);
        }
    }

    /** The most rows that a visitor is given at once. */
    int capacity() {
        return capacity;
    }

    void forEach(Visitor visitor) {
        double[][] columns = new double[features][capacity];
        int first = 0;
        for (int rows : blockSizes) {
            DoubleBuffer values = read((long) first * features * Double.BYTES, rows);
            for (double[] column : columns) {
                values.get(column, 0, rows);
            }
            visitor.visit(columns, first, rows);
            first += rows;
        }
    }

    /** By feature, the values of these rows, which ascend. */
    double[][] select(int[] rows) {
        double[][] values = new double[features][rows.length];
        forEach((columns, first, size) -> {
            int found = Arrays.binarySearch(rows, first);
            for (int at = found < 0 ? -found - 1 : found; at < rows.length && rows[at] < first + size; at++) {
                for (int feature = 0; feature < features; feature++) {
                    values[feature][at] = columns[feature][rows[at] - first];
                }
            }
        });
        return values;
    }

    private DoubleBuffer read(long position, int rows) {
        ByteBuffer bytes = room(rows);
        try {
            while (bytes.hasRemaining()) {
                if (file.read(bytes, position + bytes.position()) < 0) {
                    throw new EOFException("it was cut short");
                }
            }
        } catch (IOException e) {
            throw failure(e);
        }
        return bytes.flip().asDoubleBuffer();
    }

    private ByteBuffer room(int rows) {
        int bytes = rows * features * Double.BYTES;
        if (buffer.capacity() < bytes) {
            buffer = ByteBuffer.allocate(bytes);
        }
        return buffer.clear().limit(bytes);
    }

    @Override
    public void close() {
        try {
            file.close();
        } catch (IOException e) {
            throw failure(e);
        }
    }

    private static TableException failure(IOException cause) {
        String fault = "cannot keep a temporary copy of the features here (" + cause.getMessage()
                + "). Free some space, or name another folder with JAVA_OPTS=-Djava.io.tmpdir=FOLDER";
        return new TableException(
                Problem.of(EvidenceCode.NO_TEMPORARY_FILE, fault).inFile(System.getProperty("java.io.tmpdir")), cause);
    }
}
