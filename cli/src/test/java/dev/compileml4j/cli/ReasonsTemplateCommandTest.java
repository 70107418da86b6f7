package dev.compileml4j.cli;

import static org.assertj.core.api.Assertions.assertThat;

import dev.compileml4j.runtime.json.JsonField;
import dev.compileml4j.runtime.json.JsonReader;
import dev.compileml4j.testkit.Repository;
import java.io.IOException;
import java.nio.file.Files;
import java.nio.file.Path;
import org.junit.jupiter.api.Test;
import org.junit.jupiter.api.io.TempDir;

class ReasonsTemplateCommandTest {
    private static final String COMPILE =
            "compile --csv book.csv --y-col bad --ignore id,sex,weight,teacher --trees 8 --depth 1 --out out.json ";

    @TempDir
    Path folder;

    private Workspace withBook() throws IOException {
        Files.writeString(folder.resolve("book.csv"), Workspace.book());
        return new Workspace(folder);
    }

    @Test
    void aTemplatePassesValidationOnlyOnceItIsFilledIn() throws IOException {
        Workspace space = withBook();
        Run.succeeding(space.arguments(COMPILE + "--reasons-template blank.json"));
        String blank = Files.readString(folder.resolve("blank.json"));
        assertThat(Run.succeeding(space.arguments("recipe out.json --reasons-template -"))
                        .out())
                .isEqualTo(blank);
        assertThat(Run.succeeding(space.arguments(COMPILE + "--reasons blank.json"))
                        .err())
                .contains("coverage is 0%", "--reasons-template");
        assertThat(space.run("validate out.json --require-reasons").exitCode()).isNotZero();

        Files.writeString(folder.resolve("filled.json"), blank.replace("\"\"", "\"Words\""));
        Run.succeeding(space.arguments(COMPILE + "--reasons filled.json"));
        Run.succeeding(space.arguments("validate out.json --require-reasons"));
    }

    @Test
    void itReplacesNoOtherFileOfTheCommand() throws IOException {
        Workspace space = withBook();
        Path words = Files.writeString(folder.resolve("words.json"), "{}");
        Files.writeString(folder.resolve("recipe.yaml"), "reasons: words.json");
        for (String flags : new String[] {
            "--reasons words.json --reasons-template words.json",
            "--recipe recipe.yaml --reasons-template words.json",
            "--reasons-template out.json"
        }) {
            assertThat(Run.failing(1, space.arguments(COMPILE + flags))).contains("is the same file");
        }
        assertThat(words).hasContent("{}");
        assertThat(folder.resolve("out.json")).doesNotExist();
    }

    @Test
    void aStoredArtifactGivesTheUsersWordsAndNoGeneratedOnes() {
        assertThat(template("v2"))
                .contains("The bureau score is low.", "\"-9\": \"\"", "\"suppress\": true")
                .doesNotContain("estimated risk", "INCOME_MISSING", "BUREAU_SPECIAL");
        assertThat(JsonField.root(JsonReader.read(template("v1")))
                        .get("bureau_score")
                        .get("missing")
                        .get("code")
                        .text())
                .isEqualTo("NO_BUREAU_SCORE");
    }

    private static String template(String version) {
        return Run.succeeding(
                        "recipe",
                        Repository.fixture("compatibility/" + version + "/decision.json"),
                        "--reasons-template",
                        "-")
                .out();
    }
}
