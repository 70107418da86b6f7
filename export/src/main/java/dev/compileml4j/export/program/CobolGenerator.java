package dev.compileml4j.export.program;

import static java.util.stream.Collectors.joining;

import dev.compileml4j.data.Sentence;
import dev.compileml4j.data.Setting;
import dev.compileml4j.export.problems.ExportCode;
import dev.compileml4j.export.program.CallerLayout.Room;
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
    private static final int USUAL_LABEL_BYTES = 256;
    private static final int USUAL_BAND_BYTES = 64;
    private static final int USUAL_CODE_BYTES = 128;
    /** Beyond the longest label, so that a longer text, cut short by MOVE, cannot pass for a known one. */
    private static final int SPARE_LABEL_BYTES = 32;
    /** A field with fewer spaces than these at its end may hold text that was cut between two words. */
    private static final int END_SPACES = 8;
    /** A harness line's room for a number and the space after it. */
    private static final int NUMBER_CHARS = 21;

    // The limits of IBM Enterprise COBOL, less an allowance for the code, which is the same for every model.
    private static final int MOST_LINES = 999_999 - 2_000;
    private static final int MOST_LITERAL_BYTES = 4_194_303 - 8_000;
    private static final int LONGEST_RECORD = 1_048_575;

    private static final String MAIN_ID = "CMLMAIN";

    private final String programId;
    private final String copybook;
    private final int labelBytes;
    private final CallerLayout layout;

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
        int bandBytes = Utf8.longest(tables.artifact().bandLabels());
        Room labels =
                new Room("bytes in a label", USUAL_LABEL_BYTES, longestLabel(tables.inputs()) + SPARE_LABEL_BYTES);
        Room band = new Room("bytes in a band's label", USUAL_BAND_BYTES, bandBytes);
        Room code = new Room(
                "bytes in a reason code", USUAL_CODE_BYTES, Math.max(Utf8.longest(codes), Utf8.longest(noticeCodes)));
        this.layout = new CallerLayout(tables, labels, band, code);
        this.labelBytes = labels.size();
        int textBytes = Math.max(band.needed(), code.needed());
        int messageBytes = Utf8.longest(tables.texts("sentence", "message"));
        int fieldChars = Math.max(NUMBER_CHARS, 3 * labelBytes + 2);
        // Indexes of one width compare as bytes, which is several times faster than as numbers.
        int mostRows =
                tables.forNativeCode().stream().mapToInt(ConstantTable::size).reduce(0, Math::max);
        int indexDigits = Integer.toString(mostRows + 1).length();
        this.programId = programId;
        values.put("name", programId);
        values.put("main", MAIN_ID);
        values.put("hash_start", tables.artifact().hash().substring(0, 32));
        values.put("hash_end", tables.artifact().hash().substring(32));
        values.put("index", "9(" + indexDigits + ")");
        values.put("label_bytes", labelBytes);
        values.put("end_spaces_at", labelBytes - END_SPACES + 1);
        values.putAll(layout.templateValues());
        values.put("band_slot", band.size());
        values.put("code_slot", code.size());
        values.put("message_slot", PolicyTables.MOST_MESSAGE_BYTES);
        values.put("explanation_bytes", explanationBytes(code.size()));
        values.put("notice_bytes", noticeBytes(code.size()));
        values.put("band_bytes", bandBytes);
        values.put("adverse_bytes", Utf8.longest(tables.texts("reason", "adverse")));
        values.put("favorable_bytes", Utf8.longest(tables.texts("reason", "favorable")));
        values.put("notice_code_bytes", Utf8.longest(noticeCodes));
        values.put("message_bytes", messageBytes);
        values.put("text_bytes", Math.max(textBytes, messageBytes));
        values.put("code_bytes", code.needed());
        values.put("answer_chars", answerChars(textBytes) + policyChars(textBytes, messageBytes));
        values.put("field_chars", fieldChars);
        values.put("line_chars", Math.min(lineChars(fieldChars), LONGEST_RECORD));
        values.put("inputs", namedInputs(tables.inputs(), labelBytes));
        values.put("build", "${COBC:-cobc} -x -std=ibm-strict -o harness " + MAIN_ID + ".cob " + programId + ".cob");
        values.put("run", "DD_KEYBOARD=/dev/stdin ./harness");
        this.copybook = render("copybook.cpy", Map.of());
        values.put("copybook", copybook.stripTrailing());
        values.put("tables", writtenTables(indexDigits));
    }

    private String writtenTables(int indexDigits) {
        List<CobolTable> data = tables.forNativeCode().stream()
                .map(table -> new CobolTable(table, indexDigits))
                .toList();
        String text = data.stream().map(CobolTable::write).collect(joining("\n\n"));
        long lines = text.lines().count() + copybook.lines().count();
        long literalBytes = data.stream().mapToLong(CobolTable::literalBytes).sum();
        if (lines > MOST_LINES || literalBytes > MOST_LITERAL_BYTES) {
            throw ExportCode.PROGRAM_TOO_LARGE.refusal("the tables need " + lines + " lines and " + literalBytes
                    + " bytes of literals, and IBM's COBOL compiler has room for " + MOST_LINES + " and "
                    + MOST_LITERAL_BYTES + ". Use fewer or shallower trees, or export to C");
        }
        return text;
    }

    @Override
    public List<String> warnings() {
        List<String> warnings = new ArrayList<>(layout.warnings());
        String linked = programId.substring(0, Math.min(programId.length(), 8)).replace('-', '0');
        if (!linked.equals(programId)) {
            warnings.add("On z/OS, " + programId + " is linked as " + linked.toUpperCase(Locale.ROOT)
                    + " unless it is compiled with PGMNAME(LONGUPPER). See that no other program has that name");
        }
        return warnings;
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

    private static int longestLabel(List<Input> inputs) {
        List<String> labels = inputs.stream()
                .flatMap(input -> input instanceof Input.TextCategory text ? text.labels().stream() : Stream.empty())
                .map(label -> label.replaceAll("^ +| +\\z", ""))
                .toList();
        return Utf8.longest(labels);
    }

    /** The copybook's fields from CML-FEATURE-COUNT to CML-SIDE, whose room an export without them keeps. */
    private long explanationBytes(int codeBytes) {
        long impacts = layout.features.size() + Math.max(tables.inputs().size(), 1L);
        long side = Integer.BYTES + layout.reasons.size() * (1L + codeBytes + Long.BYTES);
        return Integer.BYTES + impacts * Long.BYTES + 2 * side;
    }

    /** Likewise for CML-NOTICE-COUNT and CML-NOTICE. */
    private static long noticeBytes(int codeBytes) {
        long reason = 1L + codeBytes + Long.BYTES + 1 + Integer.BYTES + PolicyTables.MOST_MESSAGE_BYTES;
        return Integer.BYTES + CallerLayout.NOTICE_REASONS * reason;
    }

    /** Room for a line of features or of inputs, and to spare, so that a line that is too long shows as one. */
    private long lineChars(int labelChars) {
        long labelColumns =
                tables.inputs().stream().filter(InputTables::takesText).count();
        return (tables.content().features().count() + 4L) * NUMBER_CHARS + labelColumns * labelChars;
    }

    /** Room for the grades, every impact and finding, the band and the reasons, with each byte of text as %XX. */
    private long answerChars(int textBytes) {
        return (2L * tables.content().features().count() + (tables.artifact().hasPoints() ? 7 : 6)) * NUMBER_CHARS
                + (2L * tables.ranks() + 1) * (3L * textBytes + 2L * NUMBER_CHARS);
    }

    /** Room for the action, and for a notice in which every byte of a message is written as %XX. */
    private long policyChars(int textBytes, int messageBytes) {
        long reasonChars = 3L * (textBytes + messageBytes) + 2L * NUMBER_CHARS;
        return tables.hasPolicy() ? NUMBER_CHARS + tables.noticeRanks() * reasonChars : 0;
    }

    /** Every column has the same layout, but only the fields that it can be given in have names. */
    private static String namedInputs(List<Input> inputs, int labelBytes) {
        if (inputs.isEmpty()) {
            return CobolTable.comment("There are no columns.") + "\n" + " ".repeat(15) + "10  PIC X("
                    + (19 + labelBytes) + ").";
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
            lines.add(field + (InputTables.takesText(input) ? "CML-LABEL " : "") + "PIC X(" + labelBytes + ").");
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
