package dev.compileml4j.benchmarks.speed;

import dev.compileml4j.runtime.spec.Model;
import dev.compileml4j.runtime.spec.Tree;
import java.io.IOException;
import java.nio.ByteBuffer;
import java.nio.ByteOrder;
import java.nio.DoubleBuffer;
import java.nio.LongBuffer;
import java.nio.file.Files;
import java.nio.file.Path;
import java.util.Arrays;
import java.util.stream.Collectors;

/**
 * A model's trees as plain C, one nest of {@code if} for each, built by {@code gcc -O3 -march=native}. It gives raw scores
 * only, and does not look for missing values. A JVM can load one model.
 */
final class NativeTrees {
    private static final Path FOLDER = Path.of("benchmarks/target").toAbsolutePath();
    private static final String SOURCE = """
            #include <jni.h>
            #include <stdint.h>

            static int64_t raw_micro(const double *x) {
                int64_t sum = BASE;
            TREES
                return sum;
            }

            JNIEXPORT void JNICALL Java_dev_compileml4j_benchmarks_speed_NativeTrees_scoreRows(
                    JNIEnv *env, jclass type, jobject values, jint width, jint from, jint count, jobject results) {
                const double *restrict rows = (*env)->GetDirectBufferAddress(env, values);
                int64_t *restrict raw = (*env)->GetDirectBufferAddress(env, results);
                for (jint r = 0; r < count; r++) {
                    raw[r] = raw_micro(rows + (from + r) * width);
                }
            }
            """;

    private final int width;
    private final DoubleBuffer values;
    private final LongBuffer rawMicro;

    /** Builds and loads the C, and copies the rows to where it can read them. */
    NativeTrees(Model model, double[][] rows) throws IOException, InterruptedException {
        System.load(build(source(model)).toString());
        width = rows[0].length;
        values = nativeBytes(rows.length * width * Double.BYTES).asDoubleBuffer();
        Arrays.stream(rows).forEach(values::put);
        rawMicro = nativeBytes(rows.length * Long.BYTES).asLongBuffer();
    }

    /** The buffer starts with the raw scores of these rows, until the next call. */
    LongBuffer score(int from, int count) {
        scoreRows(values, width, from, count, rawMicro);
        return rawMicro;
    }

    private static native void scoreRows(DoubleBuffer values, int width, int from, int count, LongBuffer results);

    private static ByteBuffer nativeBytes(int size) {
        return ByteBuffer.allocateDirect(size).order(ByteOrder.nativeOrder());
    }

    private static String source(Model model) {
        String trees = model.trees().stream()
                .map(tree -> "    " + statement(tree.folded(model.inputPrecision()), 0))
                .collect(Collectors.joining("\n"));
        return SOURCE.replace("BASE", Long.toString(model.baseMicro())).replace("TREES", trees);
    }

    private static String statement(Tree tree, int node) {
        if (tree.isLeaf(node)) {
            return "sum += " + tree.valueMicro(node) + ";";
        }
        return "if (x[" + tree.feature(node) + "] <= " + Double.toHexString(tree.threshold(node)) + ") { "
                + statement(tree, tree.left(node)) + " } else { " + statement(tree, tree.right(node)) + " }";
    }

    private static Path build(String source) throws IOException, InterruptedException {
        Path file = Files.writeString(FOLDER.resolve("trees.c"), source);
        Path library = FOLDER.resolve("trees.so");
        Path headers = Path.of(System.getProperty("java.home"), "include");
        Process gcc = new ProcessBuilder(
                        "gcc",
                        "-O3",
                        "-march=native",
                        "-shared",
                        "-fPIC",
                        "-I" + headers,
                        "-I" + headers.resolve("linux"),
                        "-o",
                        library.toString(),
                        file.toString())
                .inheritIO()
                .start();
        Workload.require(gcc.waitFor() == 0, "gcc could not build " + file);
        return library;
    }
}
