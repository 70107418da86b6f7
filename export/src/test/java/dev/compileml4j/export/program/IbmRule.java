package dev.compileml4j.export.program;

import static java.util.stream.Collectors.joining;
import static java.util.stream.Collectors.toSet;

import dev.compileml4j.export.program.CobolProgram.Item;
import dev.compileml4j.export.program.CobolProgram.Token;
import java.util.List;
import java.util.Locale;
import java.util.Set;
import java.util.function.IntPredicate;
import java.util.function.Predicate;
import java.util.regex.Pattern;
import java.util.stream.IntStream;
import java.util.stream.Stream;

/**
 * The rules of IBM Enterprise COBOL 6 for z/OS under its default options, for the part of the language that exports use.
 * GnuCOBOL lets most of them pass. Where IBM allows more than an export needs, a rule is stricter than IBM's.
 */
enum IbmRule {
    /** Text beyond column 72 is dropped, and a tab or an accent moves the columns. */
    COLUMN_72,
    /** Exports continue no line, so every literal closes on its own, and column 7 holds only a comment's mark. */
    CONTINUATION,
    AREA_A,
    AREA_B,
    /** A comma is followed by a space, and an operator has one on each side. */
    SPACING,
    NESTED_SUBSCRIPT,
    /** A subscript is an integer or a name, with at most an integer added or taken away. */
    SUBSCRIPT_FORM,
    /** Only an item of usage DISPLAY has substrings. */
    REFERENCE_MODIFICATION,
    PICTURE_DIGITS,
    PICTURE_LENGTH,
    NUMBER_DIGITS,
    /** An intermediate result keeps 30 digits. How many a power needs is not known until it is computed. */
    INTERMEDIATE_DIGITS,
    /** COMP-1 and COMP-2 are not IEEE there. */
    FLOATING_POINT,
    LITERAL_LENGTH,
    VALUE_FITS,
    /** It would be ignored, and the item would hold what the caller left there. */
    VALUE_IN_LINKAGE,
    /** A literal of the subprogram has the same bytes whichever EBCDIC code page its source is converted to. */
    VARIANT_CHARACTER,
    WORD_FORM,
    RESERVED_WORD,
    /** Each word is IBM's or is declared, and each symbol, level and kind of literal is IBM's. */
    FOREIGN_SYNTAX,
    FOREIGN_FUNCTION,
    /** A file or a copybook is named as a ddname or a member is. */
    EXTERNAL_NAME,
    PROGRAM_NAME,
    /** At most seven levels deep, never at level 01, and never empty. */
    TABLE_SHAPE,
    ITEM_SIZE,
    RECORD_SIZE,
    PROGRAM_LINES,
    TOTAL_OF_LITERALS;

    private static final Pattern HEX = Pattern.compile("(\\p{XDigit}{2})+");
    private static final String[] OPERATORS = {"=", "<", ">", "<=", ">=", "+", "-", "*", "/", "**"};

    /** Each breach in a file, as the rule's name and what breaks it. */
    static List<String> breachesIn(String file) {
        return breachesIn(file, values());
    }

    static List<String> breachesIn(String file, IbmRule... rules) {
        return CobolProgram.allIn(file).stream()
                .flatMap(program ->
                        Stream.of(rules).flatMap(rule -> rule.breaches(program).map(what -> rule + ": " + what)))
                .toList();
    }

    private Stream<?> breaches(CobolProgram p) {
        return switch (this) {
            case COLUMN_72 ->
                p.lines.stream()
                        .filter(line -> line.length() > 72 || line.chars().anyMatch(c -> c < ' ' || c > '~'));
            case CONTINUATION ->
                Stream.concat(
                        p.lines.stream()
                                .filter(line ->
                                        !line.isEmpty() && !line.startsWith("       ") && !line.startsWith("      *")),
                        tokens(p, token -> token.is("'", "\"")));
            case AREA_A -> places(p, i -> belongsInAreaA(p, i) && p.at(i).column() > 11);
            case AREA_B -> places(p, i -> p.at(i).column() < 12 && !belongsInAreaA(p, i) && !isAreaASecond(p, i));
            case SPACING ->
                places(
                        p,
                        i -> (p.at(i).is(",") && touch(p, i))
                                || (p.at(i).is(OPERATORS) && (touch(p, i - 1) || touch(p, i))));
            case NESTED_SUBSCRIPT -> subscripts(p).filter(text -> text.contains("("));
            case SUBSCRIPT_FORM ->
                subscripts(p).filter(text -> !text.matches("((\\d+|[A-Z][\\w-]*( [-+] \\d+)?)( ,)?( |$))+"));
            case REFERENCE_MODIFICATION ->
                places(
                        p,
                        i -> p.at(i + 1).is("(")
                                && isSubstring(p, i + 1)
                                && p.named(p.at(i))
                                        .anyMatch(item -> item.inherits("COMP", "COMP-3", "COMP-5", "BINARY")));
            case PICTURE_DIGITS -> items(p, item -> item.digits() > 18);
            case PICTURE_LENGTH -> items(p, item -> item.picture().length() > 50);
            case NUMBER_DIGITS -> tokens(p, token -> token.isNumber() && digits(p, token) > 18);
            case INTERMEDIATE_DIGITS ->
                places(
                        p,
                        i -> p.at(i).is("**")
                                || (p.at(i).is("*") && digits(p, operandBefore(p, i)) + digits(p, p.at(i + 1)) > 30));
            case FLOATING_POINT -> tokens(p, token -> token.is("COMP-1", "COMP-2"));
            case LITERAL_LENGTH ->
                literals(p)
                        .filter(literal -> literal.literalBytes() < 1
                                || literal.literalBytes() > 160
                                || (literal.text().startsWith("X")
                                        && !HEX.matcher(literal.content()).matches()));
            case VALUE_FITS -> items(p, IbmRule::valueIsTooLong);
            case VALUE_IN_LINKAGE ->
                items(p, item -> item.section().equals("LINKAGE") && item.level() != 88 && item.has("VALUE"));
            case VARIANT_CHARACTER -> {
                // A main program prints brackets, as do the expected answers that travel with it.
                String variant = "!#$@\\^`{|}~" + (p.places("DISPLAY").count() > 0 ? "" : "[]");
                yield literals(p).filter(literal -> literal.text().chars().anyMatch(c -> variant.indexOf(c) >= 0));
            }
            case WORD_FORM ->
                declared(p).filter(word -> !word.matches("(?=.*[A-Z])[A-Z0-9]([A-Z0-9-]{0,28}[A-Z0-9])?"));
            case RESERVED_WORD -> declared(p).filter(IbmWords.RESERVED::contains);
            case FOREIGN_SYNTAX -> {
                Set<String> declared = declared(p).collect(toSet());
                yield Stream.concat(
                        places(
                                p,
                                i -> !isIbms(p, i) && !declared.contains(p.at(i).text())),
                        items(p, item -> item.level() > 49 && item.level() != 77 && item.level() != 88));
            }
            case FOREIGN_FUNCTION -> p.following("FUNCTION").filter(name -> !IbmWords.FUNCTIONS.contains(name.text()));
            case EXTERNAL_NAME ->
                places(p, i -> isExternalName(p, i) && !name(p.at(i)).matches("[A-Z][A-Z0-9]{0,7}"));
            case PROGRAM_NAME ->
                p.places("PROGRAM-ID").mapToObj(i -> p.at(i + 2)).filter(name -> !isProgramName(p, name));
            case TABLE_SHAPE ->
                items(
                        p,
                        item -> item.has("OCCURS")
                                && (item.level() == 1
                                        || item.occurs() < 1
                                        || item.lineage()
                                                        .filter(outer -> outer.has("OCCURS"))
                                                        .count()
                                                > 7));
            case ITEM_SIZE -> beyond(bytes(p, item -> true), 999_999_999);
            case RECORD_SIZE -> beyond(bytes(p, item -> item.section().equals("FILE")), 1_048_575);
            case PROGRAM_LINES -> beyond(p.lines.size(), 999_999);
            case TOTAL_OF_LITERALS ->
                beyond(literals(p).mapToLong(Token::literalBytes).sum(), 4_194_303);
        };
    }

    private static Stream<Token> tokens(CobolProgram p, Predicate<Token> breach) {
        return p.tokens.stream().filter(breach);
    }

    private static Stream<Token> places(CobolProgram p, IntPredicate breach) {
        return p.places().filter(breach).mapToObj(p::at);
    }

    private static Stream<Token> items(CobolProgram p, Predicate<Item> breach) {
        return p.items.stream().filter(breach).map(item -> item.clauses().get(0));
    }

    private static Stream<Token> literals(CobolProgram p) {
        return tokens(p, token -> token.isLiteral() && token.text().length() > 1);
    }

    private static Stream<Long> beyond(long size, long limit) {
        return Stream.of(size).filter(found -> found > limit);
    }

    /** All of them together, which no single record or table can exceed. */
    private static long bytes(CobolProgram p, Predicate<Item> which) {
        return p.items.stream().filter(which).mapToLong(Item::mostBytes).sum();
    }

    private static boolean belongsInAreaA(CobolProgram p, int i) {
        Token token = p.at(i);
        return p.at(i + 1).is("DIVISION", "SECTION")
                || token.is("PROGRAM-ID", "FILE-CONTROL", "FD")
                || (token.is("END") && p.at(i + 1).is("PROGRAM"))
                || (token.is("01", "77") && p.at(i - 1).is("."))
                || p.startsParagraph(i);
    }

    /** The period of a very short name. */
    private static boolean isAreaASecond(CobolProgram p, int i) {
        return p.at(i).is(".") && p.startsParagraph(i - 1);
    }

    /** Whether nothing parts this token from the next. */
    private static boolean touch(CobolProgram p, int i) {
        return p.at(i).line() == p.at(i + 1).line()
                && p.at(i).column() + p.at(i).text().length() == p.at(i + 1).column();
    }

    private static boolean isSubstring(CobolProgram p, int open) {
        return p.enclosed(open).stream().anyMatch(token -> token.is(":"));
    }

    private static Stream<String> subscripts(CobolProgram p) {
        return p.places("(")
                .filter(i -> p.named(p.at(i - 1)).findAny().isPresent() && !isSubstring(p, i))
                .mapToObj(i -> p.enclosed(i).stream().map(Token::text).collect(joining(" ")));
    }

    private static Token operandBefore(CobolProgram p, int operator) {
        int open = operator - 1;
        if (!p.at(open).is(")")) {
            return p.at(open);
        }
        while (!p.at(open).is("(")) {
            open--;
        }
        return p.at(open - 1);
    }

    /** An operand that is neither a number nor an item may have any number of them. */
    private static long digits(CobolProgram p, Token operand) {
        return operand.isNumber()
                ? operand.text().chars().filter(Character::isDigit).count()
                : p.named(operand).mapToLong(Item::digits).max().orElse(31);
    }

    private static boolean valueIsTooLong(Item item) {
        Item holder = item.level() == 88 ? item.ancestors().get(item.ancestors().size() - 1) : item;
        return item.after("VALUE").stream()
                .anyMatch(value ->
                        value.isLiteral() && value.text().length() > 1 && value.literalBytes() > holder.count("X"));
    }

    private static Stream<String> declared(CobolProgram p) {
        IntStream others =
                p.places().filter(i -> p.startsParagraph(i) || p.at(i - 1).is("SELECT"));
        return Stream.concat(
                p.items.stream().map(Item::name).filter(name -> !name.isEmpty()),
                others.mapToObj(i -> p.at(i).text()));
    }

    private static boolean isExternalName(CobolProgram p, int i) {
        return p.at(i - 2).is("ASSIGN") || p.at(i - 1).is("COPY");
    }

    private static boolean isIbms(CobolProgram p, int i) {
        Token token = p.at(i);
        if (token.isLiteral()) {
            return Stream.of("'", "\"", "X'", "X\"").anyMatch(token.text()::startsWith);
        } else if (p.at(i - 1).is("UPON")) {
            return IbmWords.OUTPUT_DEVICES.contains(token.text());
        }
        return token.isNumber()
                || token.isPicture()
                || token.is(OPERATORS)
                || token.is(".", ",", "(", ")", ":")
                || IbmWords.RESERVED.contains(token.text())
                // These names have rules of their own.
                || p.at(i - 1).is("FUNCTION", "PROGRAM")
                || p.at(i - 2).is("PROGRAM-ID")
                || isExternalName(p, i);
    }

    private static String name(Token token) {
        return token.isLiteral() ? token.content() : token.text();
    }

    /** It must also differ from each program that it calls, once both are cut to eight characters for the linker. */
    private static boolean isProgramName(CobolProgram p, Token token) {
        String name = name(token);
        return name.matches("(?=.*[A-Za-z])\\w([\\w-]{0,28}\\w)?")
                && (token.isLiteral() || !IbmWords.RESERVED.contains(name))
                && p.following("PROGRAM").allMatch(end -> name(end).equals(name))
                && p.following("CALL").noneMatch(called -> linked(name(called)).equals(linked(name)));
    }

    private static String linked(String name) {
        return name.substring(0, Math.min(8, name.length())).replace('-', '0').toUpperCase(Locale.ROOT);
    }
}
