package dev.compileml4j.testkit;

import static org.assertj.core.api.Assertions.assertThat;

import com.fasterxml.jackson.databind.JsonNode;
import java.io.IOException;
import java.lang.reflect.Constructor;
import java.lang.reflect.Field;
import java.lang.reflect.Member;
import java.lang.reflect.Method;
import java.lang.reflect.Modifier;
import java.lang.reflect.Type;
import java.nio.file.DirectoryStream;
import java.nio.file.Files;
import java.nio.file.Path;
import java.util.ArrayList;
import java.util.Collection;
import java.util.List;
import java.util.Locale;
import java.util.Set;
import java.util.TreeSet;
import java.util.stream.Collectors;
import java.util.stream.Stream;
import picocli.CommandLine.Model.ArgSpec;
import picocli.CommandLine.Model.CommandSpec;
import picocli.CommandLine.Model.OptionSpec;

/** Lists what a release promises, a line for each promise, and holds it to a file in {@code fixtures/compatibility}. */
public final class Surface {
    private static final Set<String> ON_EVERY_TYPE = Set.of("equals", "hashCode", "toString", "values", "valueOf");

    private Surface() {}

    /**
     * A line that has gone is a broken promise. One that is not listed is a new promise, to be made on purpose, by
     * copying the file of this name that is left in the module's {@code target} folder.
     */
    public static void assertListed(String file, Collection<String> found) throws IOException {
        Files.write(Path.of("target", file), new TreeSet<>(found));
        List<String> listed = Files.readAllLines(Repository.fixture("compatibility/" + file));
        assertThat(String.join("\n", without(listed, found)))
                .as("Removed or changed, though %s promises it", file)
                .isEmpty();
        assertThat(String.join("\n", without(found, listed)))
                .as("New and permanent: hide it, or add these lines to fixtures/compatibility/%s", file)
                .isEmpty();
    }

    private static Set<String> without(Collection<String> lines, Collection<String> others) {
        Set<String> rest = new TreeSet<>(lines);
        rest.removeAll(Set.copyOf(others));
        return rest;
    }

    /** The public types of one package of a built module, with their members. */
    public static List<String> javaApi(String module, String packageName) throws IOException, ClassNotFoundException {
        Path folder = Repository.root().resolve(module + "/target/classes/" + packageName.replace('.', '/'));
        List<String> lines = new ArrayList<>();
        try (DirectoryStream<Path> files = Files.newDirectoryStream(folder, "*.class")) {
            for (Path file : files) {
                String name = packageName + "." + file.getFileName().toString().replace(".class", "");
                Class<?> type = Class.forName(name, false, Surface.class.getClassLoader());
                if (isPublic(type)) {
                    signatures(type)
                            .map(line -> line.replaceAll("java\\.(lang|util)\\.(?=[A-Z])", ""))
                            .forEach(lines::add);
                }
            }
        }
        return lines;
    }

    private static boolean isPublic(Class<?> type) {
        return Modifier.isPublic(type.getModifiers())
                && (type.getEnclosingClass() == null || isPublic(type.getEnclosingClass()));
    }

    private static Stream<String> signatures(Class<?> type) {
        String parents = Stream.concat(
                        Stream.ofNullable(type.getGenericSuperclass()), Stream.of(type.getGenericInterfaces()))
                .map(Type::getTypeName)
                .collect(Collectors.joining(", ", " (", ")"));
        String kind = (type.isSealed() ? "sealed " : "") + Modifier.toString(type.getModifiers());
        Stream<String> members = Stream.of(
                        visible(type.getDeclaredConstructors()).map(Constructor::toGenericString),
                        visible(type.getDeclaredMethods()).map(Method::toGenericString),
                        visible(type.getDeclaredFields()).map(Field::toGenericString))
                .flatMap(lines -> lines)
                .map(line -> line.replace(type.getName() + ".", "").replaceFirst("^public ", ""));
        return Stream.concat(Stream.of(kind + parents), members).map(line -> type.getName() + ": " + line);
    }

    private static <T extends Member> Stream<T> visible(T[] members) {
        return Stream.of(members)
                .filter(member ->
                        Modifier.isPublic(member.getModifiers()) || Modifier.isProtected(member.getModifiers()))
                .filter(member -> !member.isSynthetic() && !ON_EVERY_TYPE.contains(member.getName()));
    }

    /** A command's arguments, and each value of those that take one of a fixed set. */
    public static List<String> flags(String name, CommandSpec command) {
        List<String> lines = new ArrayList<>();
        for (ArgSpec argument : command.args()) {
            String flag = name + " "
                    + (argument instanceof OptionSpec option
                            ? String.join(" ", option.names())
                            : argument.paramLabel());
            boolean takesValue = argument.isOption() && argument.arity().max() > 0;
            lines.add(flag
                    + (takesValue ? argument.isMultiValue() ? " VALUES" : " VALUE" : "")
                    + (argument.required() ? " (required)" : ""));
            if (argument.type().isEnum()) {
                argument.completionCandidates()
                        .forEach(value -> lines.add(flag + " " + value.toLowerCase(Locale.ROOT)));
            } else if (argument.paramLabel().contains("|")) {
                List.of(argument.paramLabel().split("\\|")).forEach(value -> lines.add(flag + " " + value));
            }
        }
        return lines;
    }

    /** The path of every field of a JSON document. */
    public static Set<String> fields(String path, JsonNode json) {
        Set<String> paths = new TreeSet<>();
        if (json.isObject()) {
            json.properties().forEach(field -> paths.addAll(fields(path + "." + field.getKey(), field.getValue())));
        } else if (json.path(0).isObject()) {
            json.forEach(item -> paths.addAll(fields(path + "[]", item)));
        } else if (!json.isNull()) {
            paths.add(path + (json.isArray() ? "[]" : ""));
        }
        return paths;
    }
}
