package dev.compileml4j.export.program;

import java.util.ArrayDeque;
import java.util.ArrayList;
import java.util.Arrays;
import java.util.Deque;
import java.util.HashMap;
import java.util.List;
import java.util.Locale;
import java.util.Map;
import java.util.regex.Matcher;
import java.util.regex.Pattern;
import java.util.stream.IntStream;
import java.util.stream.Stream;

/** One program or copybook in fixed format, read as far as {@link IbmRule} needs. */
final class CobolProgram {
    /** A word, a literal, a picture or a symbol. Lines and columns count from 1. */
    record Token(String text, int line, int column, boolean isPicture) {
        boolean is(String... words) {
            return Arrays.asList(words).contains(text);
        }

        boolean isLiteral() {
            return text.indexOf('\'') >= 0 || text.indexOf('"') >= 0;
        }

        boolean isNumber() {
            return !isPicture && NUMBER.matcher(text).matches();
        }

        boolean isWord() {
            return !isPicture
                    && !isLiteral()
                    && !isNumber()
                    && WORD.matcher(text).matches();
        }

        /** What stands between a literal's quotes. */
        String content() {
            String quote = text.substring(text.length() - 1);
            return text.substring(text.indexOf(quote) + 1, text.length() - 1).replace(quote + quote, quote);
        }

        int literalBytes() {
            return text.startsWith("X") ? content().length() / 2 : content().length();
        }
    }

    /** A data description entry. The picture is empty for a group. */
    record Item(int level, String name, String section, String picture, List<Token> clauses, List<Item> ancestors) {
        /** Whether it or a group that holds it has one of these clauses. */
        boolean inherits(String... words) {
            return lineage().anyMatch(item -> item.has(words));
        }

        boolean has(String... words) {
            for (Token clause : clauses) {
                if (clause.is(words)) {
                    return true;
                }
            }
            return false;
        }

        Stream<Item> lineage() {
            return Stream.concat(ancestors.stream(), Stream.of(this));
        }

        List<Token> after(String word) {
            return clauses.stream().dropWhile(token -> !token.is(word)).skip(1).toList();
        }

        long occurs() {
            return has("OCCURS") ? Long.parseLong(after("OCCURS").get(0).text()) : 1;
        }

        /** How many of these symbols the picture has, once it is written out. */
        long count(String symbols) {
            return SYMBOL.matcher(picture)
                    .results()
                    .filter(symbol -> symbols.contains(symbol.group(1)))
                    .mapToLong(symbol -> symbol.group(2) == null ? 1 : Long.parseLong(symbol.group(2)))
                    .sum();
        }

        /** The first of a run of signs holds no digit. */
        long digits() {
            return count("XA") > 0 ? 0 : count("9PZ*") + Math.max(0, count("+-$") - 1);
        }

        /** With every occurrence. A number is counted at a byte a digit, which is the most that it takes. */
        long mostBytes() {
            return lineage().mapToLong(Item::occurs).reduce(count("XA9Z*+-$.,S"), Math::multiplyExact);
        }
    }

    private static final Pattern NUMBER = Pattern.compile("[-+]?\\d*\\.?\\d+");
    private static final Pattern WORD = Pattern.compile("[\\w-]*\\w[\\w-]*");
    private static final Pattern SYMBOL = Pattern.compile("(.)(?:\\((\\d+)\\))?");
    private static final Pattern PICTURE = Pattern.compile("\\S+?(?=\\.?(\\s|$))");
    private static final Pattern TOKEN = Pattern.compile(
            "[A-Za-z]{0,2}(?:'(?:[^']|'')*+'|\"(?:[^\"]|\"\")*+\")|[-+]?\\d*\\.?\\d+(?![\\w-])|\\w[\\w-]*|[<>=*]+|\\S");

    final List<String> lines;
    final List<Token> tokens = new ArrayList<>();
    final List<Item> items = new ArrayList<>();
    /** Where the PROCEDURE DIVISION starts among the tokens, or their end. */
    final int procedure;

    private final Map<String, List<Item>> byName = new HashMap<>();

    CobolProgram(String text) {
        this.lines = text.lines().toList();
        for (int i = 0; i < lines.size(); i++) {
            if (lines.get(i).length() > 7 && lines.get(i).charAt(6) != '*') {
                addTokens(lines.get(i), i + 1);
            }
        }
        this.procedure = places("PROCEDURE").findFirst().orElse(tokens.size());
        addItems();
    }

    /** A file with a driver holds two. */
    static List<CobolProgram> allIn(String file) {
        int end = file.indexOf("\n       END PROGRAM ");
        int second = end < 0 ? file.length() : file.indexOf('\n', end + 1) + 1;
        return Stream.of(file.substring(0, second), file.substring(second))
                .filter(text -> !text.isBlank())
                .map(CobolProgram::new)
                .toList();
    }

    /** Beyond either end there are only periods. */
    Token at(int place) {
        return place >= 0 && place < tokens.size() ? tokens.get(place) : new Token(".", 0, 0, false);
    }

    IntStream places() {
        return IntStream.range(0, tokens.size());
    }

    IntStream places(String... words) {
        List<String> wanted = List.of(words);
        return places().filter(place -> wanted.contains(tokens.get(place).text()));
    }

    Stream<Token> following(String... words) {
        return places(words).mapToObj(place -> at(place + 1));
    }

    Stream<Item> named(Token name) {
        return byName.getOrDefault(name.text(), List.of()).stream();
    }

    /** What stands between the parenthesis here and its partner. */
    List<Token> enclosed(int open) {
        int close = open;
        for (int depth = 1; depth > 0 && close < tokens.size(); ) {
            close++;
            depth += at(close).is("(") ? 1 : at(close).is(")") ? -1 : 0;
        }
        return tokens.subList(open + 1, close);
    }

    boolean startsParagraph(int place) {
        return place > procedure
                && at(place - 1).is(".")
                && at(place).isWord()
                && at(place + 1).is(".")
                && !at(place).is("GOBACK", "EXIT", "CONTINUE");
    }

    private void addTokens(String line, int number) {
        for (int from = 7; from < line.length(); ) {
            boolean isPicture = at(tokens.size() - 1).is("PIC", "PICTURE");
            Matcher found = (isPicture ? PICTURE : TOKEN).matcher(line);
            if (!found.find(from)) {
                return;
            }
            Token token = new Token(found.group(), number, found.start() + 1, isPicture);
            tokens.add(
                    token.isLiteral()
                            ? token
                            : new Token(token.text().toUpperCase(Locale.ROOT), number, token.column(), isPicture));
            from = found.end();
        }
    }

    private void addItems() {
        Deque<Item> groups = new ArrayDeque<>();
        String section = "";
        for (int start = 0, end = 0; start < procedure; start = ++end) {
            while (!at(end).is(".")) {
                end++;
            }
            if (at(start + 1).is("SECTION")) {
                section = at(start).text();
            } else if (at(start).isNumber()) {
                int level = Integer.parseInt(at(start).text());
                while (!groups.isEmpty() && groups.getLast().level() >= level) {
                    groups.removeLast();
                }
                List<Token> clauses = tokens.subList(start + 1, end);
                String name = at(start + 1).is("PIC", "OCCURS", "FILLER", ".")
                        ? ""
                        : at(start + 1).text();
                String picture = clauses.stream()
                        .filter(Token::isPicture)
                        .map(Token::text)
                        .findFirst()
                        .orElse("");
                groups.addLast(new Item(level, name, section, picture, clauses, List.copyOf(groups)));
                items.add(groups.getLast());
                byName.computeIfAbsent(name, any -> new ArrayList<>()).add(groups.getLast());
            }
        }
    }
}
