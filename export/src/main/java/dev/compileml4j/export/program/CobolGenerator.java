package dev.compileml4j.export.program;

import static java.util.stream.Collectors.joining;

import dev.compileml4j.data.Sentence;
import dev.compileml4j.data.Setting;
import dev.compileml4j.export.problems.ExportCode;
import dev.compileml4j.runtime.contract.Input;
import java.util.ArrayList;
import java.util.List;
import java.util.Locale;
import java.util.Map;
import java.util.Optional;
import java.util.stream.Stream;

/** A fixed-format subprogram that compares the bytes of IEEE doubles, since COMP-2 compares with a tolerance. */
public final class CobolGenerator extends ProgramGenerator {
    private static final int LONGEST_WORD = 30;
    /** Beyond the longest label, so that a longer text, cut short by MOVE, cannot pass for a known one. */
    private static final int SPARE_LABEL_BYTES = 32;
    /** A field with fewer spaces than these at its end may hold text that was cut between two words. */
    private static final int END_SPACES = 8;
    /** A harness line's room for a number and the space after it. */
    private static final int NUMBER_CHARS = 21;

    private static final String MAIN_ID = "CMLMAIN";

    private final String programId;
    private final String copybook;
    private final int labelBytes;

    public CobolGenerator(ProgramTables tables, String programId) {
        super(tables);
        if (!programId.matches("[A-Za-z]([A-Za-z0-9-]{0,28}[A-Za-z0-9])?") || programId.equalsIgnoreCase(MAIN_ID)) {
            throw ExportCode.BAD_PROGRAM_ID.refusal(
                    "\"" + programId + "\" cannot name the subprogram. Give up to 30 letters, digits and inner hyphens,"
                            + " starting with a letter, and not " + MAIN_ID);
        }
        List<String> codes = Stream.of("adverse", "favorable")
                .flatMap(side -> tables.texts("reason", side).stream())
                .toList();
        List<String> noticeCodes = tables.texts("sentence", "code");
        codes.forEach(CobolGenerator::requireAscii);
        noticeCodes.forEach(CobolGenerator::requireAscii);
        tables.keys().forEach(CobolGenerator::requireNoZeroByte);
        this.labelBytes = labelBytes(tables.inputs());
        int bandBytes = Utf8.longest(tables.artifact().bandLabels());
        int textBytes = Math.max(Math.max(Utf8.longest(codes), Utf8.longest(noticeCodes)), bandBytes);
        int messageBytes = Utf8.longest(tables.texts("sentence", "message"));
        int fieldChars = Math.max(NUMBER_CHARS, 3 * labelBytes + 2);
        // Indexes of one width compare as bytes, which is several times faster than as numbers.
        int mostRows =
                tables.withFloats().stream().mapToInt(ConstantTable::size).reduce(0, Math::max);
        int indexDigits = Integer.toString(mostRows + 1).length();
        this.programId = programId;
        values.put("name", programId);
        values.put("main", MAIN_ID);
        values.put("hash_start", tables.artifact().hash().substring(0, 32));
        values.put("hash_end", tables.artifact().hash().substring(32));
        values.put("index", "9(" + indexDigits + ")");
        values.put("label_bytes", labelBytes);
        values.put("end_spaces_at", labelBytes - END_SPACES + 1);
        values.put("band_bytes", bandBytes);
        values.put("code_bytes", Utf8.longest(codes));
        values.put("notice_code_bytes", Utf8.longest(noticeCodes));
        values.put("message_bytes", messageBytes);
        values.put("text_bytes", textBytes);
        values.put("answer_chars", answerChars(textBytes) + policyChars(textBytes, messageBytes));
        values.put("field_chars", fieldChars);
        values.put("line_chars", lineChars(fieldChars));
        values.put("inputs", namedInputs(tables.inputs(), labelBytes));
        Stream<CobolTable> data = tables.withFloats().stream().map(table -> new CobolTable(table, indexDigits));
        values.put("tables", data.map(CobolTable::write).collect(joining("\n\n")));
        values.put("build", "${COBC:-cobc} -x -std=ibm-strict -o harness " + MAIN_ID + ".cob " + programId + ".cob");
        values.put("run", "./harness");
        this.copybook = render("copybook.cpy", Map.of());
        values.put("copybook", copybook.stripTrailing());
    }

    @Override
    public Optional<String> copybook() {
        return Optional.of(copybook);
    }

    @Override
    public String source(boolean driver) {
        // The first program in a file is the one that runs.
        return (driver ? main(false) + "\n" : "") + render("scorer.cob", Map.of());
    }

    @Override
    Map<String, String> kitSources() {
        return Map.of(programId + ".cob", source(false), programId + ".cpy", copybook, MAIN_ID + ".cob", main(true));
    }

    @Override
    boolean padsText() {
        return true;
    }

    @Override
    boolean hasRoomFor(String label) {
        return Utf8.length(label) <= labelBytes - END_SPACES;
    }

    private String main(boolean harness) {
        return render("main.cob", Map.of("harness", harness));
    }

    private static void requireAscii(String code) {
        if (code.chars().anyMatch(c -> c > 0x7F)) {
            throw ExportCode.REASON_CODE_NOT_ASCII.refusal(
                    Sentence.of("the reason code \"" + code + "\" is not ASCII, so it would not survive a change of"
                                    + " code page. Give its feature an ASCII code in the ")
                            .then(Setting.REASONS)
                            .then(" file and compile again"));
        }
    }

    private static void requireNoZeroByte(String key) {
        if (key.indexOf('\0') >= 0) {
            throw ExportCode.TEXT_HAS_NUL.refusal(
                    "the label \"" + key.replace("\0", "\\0") + "\" has a zero byte, which in COBOL is a field that"
                            + " was never set. Rename it and compile again");
        }
    }

    /** Callers are compiled with this width, so for one artifact it must be the same in every release. */
    private static int labelBytes(List<Input> inputs) {
        List<String> labels = inputs.stream()
                .flatMap(input -> input instanceof Input.TextCategory text ? text.labels().stream() : Stream.empty())
                .map(label -> label.replaceAll("^ +| +\\z", ""))
                .toList();
        return inputs.stream().anyMatch(InputTables::takesText) ? Utf8.longest(labels) + SPARE_LABEL_BYTES : 0;
    }

    /** Room for a line of features or of inputs, and to spare, so that a line that is too long shows as one. */
    private long lineChars(int labelChars) {
        long labelColumns =
                tables.inputs().stream().filter(InputTables::takesText).count();
        return (tables.content().features().count() + 4L) * NUMBER_CHARS + labelColumns * labelChars;
    }

    /** Room for the grades, every impact and finding, the band and the reasons. */
    private long answerChars(int textBytes) {
        return (2L * tables.content().features().count() + (tables.artifact().hasPoints() ? 7 : 6)) * NUMBER_CHARS
                + (2L * tables.ranks() + 1) * (textBytes + 2L * NUMBER_CHARS);
    }

    /** Room for the action, and for a notice in which every byte of a message is written as %XX. */
    private long policyChars(int textBytes, int messageBytes) {
        long reasonChars = textBytes + 3L * messageBytes + 2L * NUMBER_CHARS;
        return tables.hasPolicy() ? NUMBER_CHARS + tables.noticeRanks() * reasonChars : 0;
    }

    /** Every column has the same layout, but only the fields that it can be given in have names. */
    private static String namedInputs(List<Input> inputs, int labelBytes) {
        if (inputs.isEmpty()) {
            return CobolTable.comment("There are no columns.") + "\n" + " ".repeat(15) + "10  PIC X(19).";
        }
        List<String> lines = new ArrayList<>();
        String field = " ".repeat(19) + "15  ";
        for (int i = 0; i < inputs.size(); i++) {
            Input input = inputs.get(i);
            lines.add(CobolTable.comment(InputComment.of(input)));
            lines.add(" ".repeat(15) + "10  " + dataName(i + 1, input.column()) + ".");
            lines.add(field + "CML-FORM PIC X.");
            if (input instanceof Input.TextCategory category && !category.isBoolean()) {
                lines.add(field + "PIC X(18).");
            } else {
                lines.add(field + "CML-IMAGE PIC X(8).");
                lines.add(field + "CML-PACKED PIC S9(10)V9(8) COMP-3.");
            }
            if (labelBytes > 0) {
                lines.add(field + (InputTables.takesText(input) ? "CML-LABEL " : "") + "PIC X(" + labelBytes + ").");
            }
        }
        return String.join("\n", lines);
    }

    /** The position makes it unique, and no reserved word or work field starts this way. */
    private static String dataName(int position, String column) {
        String name = ("CML-" + position + "-" + column).replaceAll("[^A-Za-z0-9]+", "-");
        return name.substring(0, Math.min(name.length(), LONGEST_WORD))
                .replaceFirst("-$", "")
                .toUpperCase(Locale.ROOT);
    }
}
