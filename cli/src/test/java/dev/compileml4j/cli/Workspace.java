package dev.compileml4j.cli;

import dev.compileml4j.testkit.Repository;
import java.io.IOException;
import java.nio.file.Files;
import java.nio.file.Path;
import java.util.ArrayList;
import java.util.Arrays;
import java.util.List;
import java.util.Random;

/** A folder with one small file of every kind that a command reads. */
record Workspace(Path folder) {
    static final List<String> INPUTS = List.of("book.csv", "decision.json", "model.json", "reasons.json", "log.jsonl");

    /** Has the features of the model, a text column, gaps, and a column for every other role. */
    static String book() {
        Random random = new Random(1);
        List<String> lines = new ArrayList<>();
        lines.add("id,utilization,income,age,late_payments,balance_change,debt_ratio,home,sex,weight,teacher,bad");
        for (int row = 0; row < 80; row++) {
            int risk = 10 + random.nextInt(80);
            lines.add(String.join(
                    ",",
                    "00" + row,
                    "0." + risk,
                    1 + random.nextInt(90) + "000",
                    row % 9 == 0 ? "" : "" + (20 + row % 40),
                    "" + risk / 30,
                    "-" + row + ".5",
                    "0.2",
                    risk % 3 == 0 ? "own" : "rent",
                    row % 2 == 0 ? "F" : "M",
                    row % 3 + 1 + ".5",
                    "0." + risk,
                    random.nextInt(130) < risk ? "1" : "0"));
        }
        return String.join("\n", lines) + "\n";
    }

    static Workspace create(Path folder) throws IOException {
        Workspace space = new Workspace(folder);
        Files.writeString(folder.resolve("book.csv"), book());
        Files.writeString(folder.resolve("reasons.json"), "{\"home\": {\"code\": \"=HOME\"}}");
        Files.copy(Repository.fixture("models/xgb2_reg_d2/model.json"), folder.resolve("model.json"));
        Run.succeeding(space.arguments("compile --csv book.csv --y-col bad --ignore id,sex,weight,teacher --trees 8"
                + " --depth 1 --reasons reasons.json --out decision.json"));
        Run.succeeding(space.arguments("score decision.json --csv book.csv --out log.jsonl"));
        return space;
    }

    /** A word with a point in it is a file of the folder. */
    Object[] arguments(String command) {
        return Arrays.stream(command.split(" "))
                .map(word -> word.contains(".") ? folder.resolve(word) : word)
                .toArray();
    }

    Run run(String command) {
        return Run.of(arguments(command));
    }
}
