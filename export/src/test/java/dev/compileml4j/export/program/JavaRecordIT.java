package dev.compileml4j.export.program;

import static org.assertj.core.api.Assertions.assertThat;
import static org.assertj.core.api.Assertions.assertThatThrownBy;

import dev.compileml4j.export.ProgramExport;
import dev.compileml4j.export.ProgramExport.Language;
import dev.compileml4j.runtime.Artifact;
import dev.compileml4j.runtime.Decider;
import dev.compileml4j.runtime.Row;
import dev.compileml4j.runtime.RowException;
import dev.compileml4j.runtime.Score;
import dev.compileml4j.runtime.json.ShortestDouble;
import dev.compileml4j.runtime.spec.MissingPolicy;
import dev.compileml4j.testkit.Toolchain;
import java.io.IOException;
import java.lang.reflect.InvocationTargetException;
import java.lang.reflect.Method;
import java.math.BigDecimal;
import java.math.BigInteger;
import java.net.URL;
import java.net.URLClassLoader;
import java.nio.CharBuffer;
import java.nio.file.Path;
import java.util.HashMap;
import java.util.List;
import java.util.Map;
import java.util.Random;
import java.util.concurrent.atomic.AtomicLong;
import java.util.stream.Collectors;
import java.util.stream.IntStream;
import org.junit.jupiter.api.AfterAll;
import org.junit.jupiter.api.BeforeAll;
import org.junit.jupiter.api.Test;
import org.junit.jupiter.api.io.TempDir;

/** The exported class takes every Java type as the runtime's {@link Row#of} does. */
class JavaRecordIT {
    private static final Artifact ARTIFACT = ContractArtifact.of(MissingPolicy.BASELINE);

    private enum Home {
        OWN
    }

    private static URLClassLoader loader;
    private static Class<?> scorer;

    @BeforeAll
    static void compile(@TempDir Path folder) throws Exception {
        Toolchain.JAVA.build(ProgramExport.of(ARTIFACT, Language.JAVA).source(), folder);
        loader = new URLClassLoader(new URL[] {folder.toUri().toURL()}, null);
        scorer = loader.loadClass("Scorer");
    }

    @AfterAll
    static void close() throws IOException {
        loader.close();
    }

    @Test
    void everyTypeInEveryColumnGetsTheRuntimesAnswer() throws Exception {
        List<Object> values = List.of(
                true,
                false,
                'y',
                'X',
                Home.OWN,
                CharBuffer.wrap("Rent"),
                0,
                1,
                2L,
                -3,
                (short) 1,
                (byte) 36,
                new AtomicLong(2),
                BigInteger.TEN.pow(400),
                new BigDecimal("1.10"),
                new BigDecimal("1.1"),
                new BigDecimal("2.00"),
                new BigDecimal("1e-999999999"),
                new BigDecimal("22.2"),
                1.1,
                1.0,
                -0.0,
                2.5,
                Double.parseDouble("1e23"),
                22.2f,
                0.1f,
                2.5f,
                Float.NaN,
                Double.NEGATIVE_INFINITY,
                "36.0",
                "+3.6E1",
                ".1",
                "1e999",
                "-INF",
                "60d",
                "0x1p3",
                "1,5",
                "\u0661",
                "NaN",
                "#N/A",
                "-",
                "own\0");
        Decider decider = Decider.of(ARTIFACT);
        for (String column : ARTIFACT.inputNames()) {
            for (Object value : values) {
                Map<String, Object> record = gaps();
                record.put(column, value);
                record.put("rate_missing", 0);
                assertThat(exported(record)).as("%s = %s", column, value).isEqualTo(expected(decider, record));
            }
        }
    }

    @Test
    void aFloatsDecimalIsTheRuntimes() throws Exception {
        Method meaning = scorer.getDeclaredMethod("meaning", Number.class);
        meaning.setAccessible(true);
        IntStream powersOfTwo = IntStream.range(0, 255).map(exponent -> exponent << 23);
        for (int bits : IntStream.concat(
                        IntStream.concat(powersOfTwo, IntStream.range(1, 99)), new Random(1).ints(20_000))
                .toArray()) {
            float single = Float.intBitsToFloat(bits);
            assertThat(meaning.invoke(null, single)).isEqualTo(ShortestDouble.decimalOf(single));
        }
    }

    @Test
    void aRejectionNamesEveryColumnAtFault() {
        Map<String, Object> record = gaps();
        record.putAll(Map.of("owner", "maybe", "income", "$5"));
        assertThatThrownBy(() -> decide(record))
                .cause()
                .isInstanceOf(IllegalArgumentException.class)
                .hasMessageStartingWith("\"owner\" is neither true nor false")
                .hasMessageContaining("\n\"income\" must be a number");
    }

    @Test
    void anAbsentKeyOrAnOddTypeIsTheProgramsMistakeAndNoRejection() {
        Map<String, Object> record = gaps();
        record.put("term", List.of(36));
        assertThatThrownBy(() -> decide(record))
                .cause()
                .isExactlyInstanceOf(IllegalArgumentException.class)
                .hasMessageStartingWith("\"term\" has the type");
        record.remove("home");
        assertThatThrownBy(() -> decide(record))
                .cause()
                .isExactlyInstanceOf(IllegalArgumentException.class)
                .hasMessage("the record must give \"home\", if only as null");
    }

    private static Map<String, Object> gaps() {
        Map<String, Object> record = new HashMap<>();
        ARTIFACT.inputNames().forEach(column -> record.put(column, null));
        return record;
    }

    private static Object decide(Map<String, Object> record) throws ReflectiveOperationException {
        return scorer.getMethod("decide", Map.class).invoke(null, record);
    }

    private static String exported(Map<String, Object> record) throws ReflectiveOperationException {
        try {
            Object result = decide(record);
            StringBuilder text = new StringBuilder();
            for (String field : List.of("rawMicro", "missingInputs", "unseenCategories", "outOfRange")) {
                text.append(result.getClass().getField(field).get(result));
            }
            return text.toString();
        } catch (InvocationTargetException thrown) {
            Throwable rejection = thrown.getCause();
            return rejection.getClass().getMethod("faults").invoke(rejection).toString();
        }
    }

    private static String expected(Decider decider, Map<String, Object> record) {
        try {
            Score score = decider.score(Row.of(record));
            return score.rawMicro() + "" + score.unusual().missing()
                    + score.unusual().unseen() + score.unusual().outOfRange();
        } catch (RowException refusal) {
            return refusal.faults().stream()
                    .map(fault -> fault.field() + "=" + fault.code())
                    .collect(Collectors.joining(", ", "{", "}"));
        }
    }
}
