package dev.compileml4j.export.program;

import static java.nio.charset.StandardCharsets.ISO_8859_1;
import static java.nio.charset.StandardCharsets.UTF_8;
import static org.assertj.core.api.Assertions.assertThat;

import dev.compileml4j.export.ProgramExport;
import dev.compileml4j.export.ProgramExport.Language;
import dev.compileml4j.runtime.Artifact;
import dev.compileml4j.runtime.Decider;
import dev.compileml4j.runtime.Decision;
import dev.compileml4j.testkit.Toolchain;
import java.nio.charset.Charset;
import java.nio.file.Files;
import java.nio.file.Path;
import java.util.ArrayList;
import java.util.Arrays;
import java.util.HexFormat;
import java.util.List;
import java.util.Locale;
import java.util.regex.MatchResult;
import java.util.regex.Pattern;
import java.util.stream.IntStream;
import java.util.stream.Stream;
import org.junit.jupiter.api.Test;
import org.junit.jupiter.api.io.TempDir;
import org.junit.jupiter.params.ParameterizedTest;
import org.junit.jupiter.params.provider.CsvSource;

/**
 * As near to z/OS as GnuCOBOL comes. Each text literal of the program and its caller is given its bytes in EBCDIC, and
 * each hexadecimal one is left alone, as when the source is moved there. The digits of the tables stay as they are,
 * since GnuCOBOL reads them as numbers, and what it fills out itself has ASCII spaces.
 */
class EbcdicIT {
    /** American, open systems, German, Danish, Swedish, Italian, Spanish, British, French, international, and euro. */
    private static final List<Charset> CODE_PAGES = Stream.of(
                    "IBM037",
                    "IBM1047",
                    "IBM273",
                    "IBM277",
                    "IBM278",
                    "IBM280",
                    "IBM284",
                    "IBM285",
                    "IBM297",
                    "IBM500",
                    "IBM01140")
            .map(Charset::forName)
            .toList();

    private static final Charset SOURCE_PAGE = Charset.forName("IBM1047");
    private static final List<String> HOMES = List.of(
            "own", "Own House (50%)", "M\u00fcnchen", "M}nchen", "$5", "\u00a35", "\u039f\u03b4\u03cc\u03c2", "a[1]");
    private static final Pattern TEXT =
            Pattern.compile("(?:PIC X\\((\\d+)\\) VALUE\\s+)?(X?)'((?:[^']|'')*)'|\\bSPACES?\\b");
    private static final int LABEL_BYTES = 256;

    /** Each line of its input is a form and a label, as two letters a byte. */
    private static final String CALLER = """
            IDENTIFICATION DIVISION.
            PROGRAM-ID. CALLER.
            DATA DIVISION.
            WORKING-STORAGE SECTION.
            COPY CMLSCORE.
            01  LETTERS PIC X(514).
            01  GIVEN PIC X(257).
            01  N PIC 999.
            01  SHOWN PIC -(9)9.
            PROCEDURE DIVISION.
                SET CML-GIVEN-RECORD-DETAIL TO TRUE
                MOVE 'P' TO CML-FORM OF CML-1-INCOME CML-FORM OF CML-3-TERM
                MOVE 3.5 TO CML-PACKED OF CML-1-INCOME
                MOVE 36 TO CML-PACKED OF CML-3-TERM
                ACCEPT LETTERS
                PERFORM UNTIL LETTERS (1:1) = X'2E'
                    PERFORM VARYING N FROM 1 BY 1 UNTIL N > 257
                        MOVE FUNCTION CHAR (
                            16 * FUNCTION ORD (LETTERS (2 * N - 1:1))
                            + FUNCTION ORD (LETTERS (2 * N:1)) - 1121)
                            TO GIVEN (N:1)
                    END-PERFORM
                    MOVE GIVEN (1:1) TO CML-FORM OF CML-2-HOME
                    MOVE GIVEN (2:) TO CML-LABEL OF CML-2-HOME
                    CALL 'CMLSCORE' USING CML-REQUEST CML-RESULT CML-DETAIL
                    MOVE CML-RAW-MICRO TO SHOWN
                    IF CML-REJECTED AND CML-UNREADABLE-LABEL (2)
                        MOVE -1 TO SHOWN
                    END-IF
                    DISPLAY SHOWN
                    ACCEPT LETTERS
                END-PERFORM
                DISPLAY CML-BAND-FORM CML-BAND
                    CML-NOTICE-FORM (1) CML-NOTICE-MESSAGE (1)
                STOP RUN.
            """;

    @TempDir
    Path folder;

    /** Whichever page the data is in. The source is the same in all of them. */
    @Test
    void aLabelIsMatchedRightlyOrRefused() throws Exception {
        Artifact artifact = build("B", "Low");
        List<String> labels = new ArrayList<>(HOMES);
        HOMES.forEach(home -> labels.add("  " + home.toUpperCase(Locale.ROOT)));
        labels.addAll(List.of("Mu\u0308nchen", "boat", "N/A", "", "own\u00a0"));
        IntStream.rangeClosed(' ', 0xFF).forEach(c -> labels.add("ow" + (char) c));
        List<String> lines = new ArrayList<>();
        List<String> expected = new ArrayList<>();
        for (String label : labels) {
            String raw =
                    "" + Decider.of(artifact).score(Retraining.applicant(label)).rawMicro();
            lines.add(line("U", label.getBytes(UTF_8), 0x20));
            expected.add(raw);
            // What a MOVE leaves: UTF-8, filled out with the spaces of EBCDIC.
            lines.add(line("U", label.getBytes(UTF_8), 0x40));
            expected.add("-1");
            for (Charset page : CODE_PAGES) {
                if (page.newEncoder().canEncode(label)) {
                    lines.add(line("T", label.getBytes(page), 0x40));
                    expected.add(label.matches("[A-Za-z \"%-?_]*") ? raw : "-1");
                }
            }
        }
        assertThat(expected.stream().distinct()).hasSizeGreaterThan(HOMES.size());
        assertThat(run(lines).lines().limit(lines.size()).map(String::strip)).containsExactlyElementsOf(expected);
    }

    @ParameterizedTest
    @CsvSource({"Prime (A+), T, Income below $500, U", "M\u00e9dium, U, 'Debt: 40% \"high\"', T"})
    void aTextComesBackAllInEbcdicOrAllInUtf8(String band, String bandForm, String message, String messageForm)
            throws Exception {
        Decision decision = Decider.of(build(band, message)).decide(Retraining.applicant("own"));
        assertThat(decision.score().band()).isEqualTo(band);
        String output = run(List.of(line("T", "own".getBytes(SOURCE_PAGE), 0x40)));
        String fields = output.substring(output.indexOf('\n') + 1);
        assertField(fields.substring(0, 65), bandForm, band);
        assertField(fields.substring(65, 4066), messageForm, message);
    }

    private static void assertField(String field, String form, String text) {
        byte[] bytes = field.getBytes(ISO_8859_1);
        assertThat(new String(bytes, 0, 1, SOURCE_PAGE)).isEqualTo(form);
        for (Charset page : form.equals("U") ? List.of(UTF_8) : CODE_PAGES) {
            String read = new String(bytes, 1, bytes.length - 1, page);
            assertThat(form.equals("U") ? read : read.replace('\u0080', ' ')).matches(Pattern.quote(text) + " *");
        }
    }

    private Artifact build(String band, String message) throws Exception {
        Artifact artifact = Retraining.withPolicy(Retraining.model(1, "income", "", HOMES, band), message);
        ProgramExport export = ProgramExport.of(artifact, Language.COBOL).withReasons(2);
        String source = converted(export.source(), SOURCE_PAGE);
        assertThat(CODE_PAGES).allMatch(page -> converted(export.source(), page).equals(source));
        Files.writeString(folder.resolve("CMLSCORE.cob"), source);
        Files.writeString(
                folder.resolve("CMLSCORE.cpy"), converted(export.copybook().orElseThrow(), SOURCE_PAGE));
        Files.writeString(folder.resolve("CALLER.cob"), converted(CALLER.indent(7), SOURCE_PAGE));
        Toolchain.COBOL.succeeding("cobc -x -free -debug -o program CALLER.cob CMLSCORE.cob", folder);
        return artifact;
    }

    /** In free format, since the literals grow. */
    private static String converted(String source, Charset page) {
        String code = source.replaceAll("(?m)^ {6}\\*.*\n", "");
        return TEXT.matcher(code).replaceAll(found -> converted(found, page));
    }

    private static String converted(MatchResult found, Charset page) {
        if (found.group(3) == null) {
            return "ALL X'40'";
        }
        String text = found.group(3).replace("''", "'");
        if (!found.group(2).isEmpty() || text.equals("CMLSCORE") || text.matches("( [-+]?\\d+)+")) {
            return found.group();
        }
        int width = found.group(1) == null ? text.length() : Integer.parseInt(found.group(1));
        String hex = HexFormat.of().formatHex((text + " ".repeat(width - text.length())).getBytes(page));
        return (found.group(1) == null ? "" : "PIC X(" + width + ") VALUE ") + "X'" + hex + "'";
    }

    private static String line(String form, byte[] label, int filling) {
        byte[] bytes = new byte[1 + LABEL_BYTES];
        Arrays.fill(bytes, (byte) filling);
        bytes[0] = form.getBytes(SOURCE_PAGE)[0];
        System.arraycopy(label, 0, bytes, 1, label.length);
        StringBuilder letters = new StringBuilder();
        for (byte b : bytes) {
            letters.append((char) ('A' + ((b >> 4) & 15))).append((char) ('A' + (b & 15)));
        }
        return letters.toString();
    }

    /** The output, a character a byte. */
    private String run(List<String> lines) throws Exception {
        Files.writeString(folder.resolve("labels.txt"), String.join("\n", lines) + "\n.\n");
        Toolchain.COBOL.succeeding("./program < labels.txt > answers", folder);
        return Files.readString(folder.resolve("answers"), ISO_8859_1);
    }
}
