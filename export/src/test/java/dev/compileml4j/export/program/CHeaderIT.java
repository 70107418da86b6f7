package dev.compileml4j.export.program;

import static org.assertj.core.api.Assertions.assertThat;

import dev.compileml4j.export.ProgramExport;
import dev.compileml4j.export.ProgramExport.Language;
import dev.compileml4j.runtime.Artifact;
import dev.compileml4j.runtime.Decider;
import dev.compileml4j.runtime.access.Artifacts;
import dev.compileml4j.runtime.json.JsonReader;
import dev.compileml4j.runtime.spec.MissingPolicy;
import dev.compileml4j.testkit.Prerequisite;
import dev.compileml4j.testkit.RandomArtifact;
import dev.compileml4j.testkit.Toolchain;
import java.io.IOException;
import java.nio.file.Files;
import java.nio.file.Path;
import java.util.List;
import java.util.stream.IntStream;
import org.junit.jupiter.api.Test;
import org.junit.jupiter.api.io.TempDir;
import org.junit.jupiter.params.ParameterizedTest;
import org.junit.jupiter.params.provider.ValueSource;

/** The header and its named inputs, from C and from C++. */
class CHeaderIT {
    private static final String STRICT = " -pedantic -Wall -Wextra -Wconversion -Wshadow -Werror ";

    @TempDir
    Path folder;

    private void save(ProgramExport export, String name) throws IOException {
        Files.writeString(folder.resolve(name + ".c"), export.withName(name).source());
        Files.writeString(
                folder.resolve(name + ".h"), export.withName(name).header().orElseThrow());
    }

    private List<String> run(String build) throws Exception {
        Prerequisite.require(Toolchain.C.shell("command -v g++", folder).exitCode() == 0, "g++");
        return Toolchain.C
                .succeeding(build + " -o program && ./program", folder)
                .lines()
                .toList();
    }

    /** In the last, g++ compiles the models themselves as C++. */
    @ParameterizedTest
    @ValueSource(
            strings = {
                "gcc -std=c99 -c old.c next.c && g++ -std=c++11 -Wold-style-cast" + STRICT + "caller.cpp old.o next.o",
                "gcc -std=c99 -shared -fPIC -o libboth.so old.c next.c && g++ -std=c++20" + STRICT
                        + "caller.cpp -L. -lboth -Wl,-rpath,.",
                "g++ -std=c++20" + STRICT + "caller.cpp old.c next.c"
            })
    void twoModelsLinkIntoOneProgramInCpp(String build) throws Exception {
        Artifact old = Retraining.model(1);
        Artifact next = Retraining.withPolicy(Retraining.model(2), "Low");
        save(ProgramExport.of(old, Language.C), "old");
        save(ProgramExport.of(next, Language.C).withReasons(2), "next");
        Files.writeString(folder.resolve("caller.cpp"), """
                #include "old.h"
                #include "next.h"
                #include "old.h"
                #include <iostream>
                #include <string>

                int main()
                {
                    std::string home = "Rent";
                    old_inputs first{};
                    first.in_income = OLD_NUMBER(3.5f);
                    first.in_home = old_text(home.c_str());
                    first.in_term = OLD_NUMBER(36);
                    old_result one;
                    auto decide = &old_decide_inputs;
                    std::cout << (decide(&first, &one) == OLD_SCORED) << ' ';
                    std::cout << one.raw_micro << ' ' << OLD_ARTIFACT_HASH << '\\n';

                    next_value second[] = {NEXT_NUMBER(3.5), next_text("rent"), NEXT_NUMBER(36L)};
                    next_result two;
                    std::cout << (next_decide_record(second, &two) == NEXT_SCORED) << ' ';
                    std::cout << two.raw_micro << ' ' << NEXT_ARTIFACT_HASH << '\\n';
                    std::cout << next_action_name(two.action) << ' ' << two.notice.at[0].message << '\\n';
                }
                """);
        assertThat(run(build)).containsExactly(scored(old), scored(next), "decline Low");
    }

    private static String scored(Artifact artifact) {
        return "1 " + Decider.of(artifact).score(Retraining.applicant("rent")).rawMicro() + " " + artifact.hash();
    }

    @Test
    void everyKindOfExportIsCppToo() throws Exception {
        save(ProgramExport.of(ContractArtifact.withoutInputs(), Language.C).withReasons(1), "empty");
        save(ProgramExport.of(AwkwardArtifact.of(MissingPolicy.REJECT), Language.C), "awkward");
        Artifact deep = Artifacts.seal(JsonReader.read(new RandomArtifact(3, 5, 4, 1000, true, 1).json()));
        save(ProgramExport.of(deep, Language.C).withDriver(), "deep");
        assertThat(run("exec < /dev/null; g++ -std=c++17" + STRICT + "empty.c awkward.c deep.c"))
                .isEmpty();
    }

    @ParameterizedTest
    @ValueSource(strings = {"gcc -std=gnu99" + STRICT + "caller.c scorer.o", "g++" + STRICT + "caller.c scorer.o"})
    void anyColumnHasANameAndOneThatIsNotSetRejectsTheRow(String build) throws Exception {
        List<String> columns =
                List.of("class", "errno", "linux", "NULL", "2nd", "a b", "A/B", "a_b_6", "__x__", "\u5e74\u53ce", "*/");
        List<String> members =
                List.of("class", "errno", "linux", "null", "2nd", "a_b", "a_b_6", "a_b_6_7", "x", "9", "10");
        String json = RandomArtifact.ordinary(columns.size(), 60, 1).json();
        StringBuilder assignments = new StringBuilder();
        for (int i = 0; i < columns.size(); i++) {
            json = json.replace("\"x" + i + "\"", '"' + columns.get(i) + '"');
            assignments.append("inputs.in_" + members.get(i) + " = SCORER_NUMBER((" + i + " - 5) / 4.0);\n");
        }
        Artifact artifact = Artifacts.seal(JsonReader.read(json));
        save(ProgramExport.of(artifact, Language.C), "scorer");
        Files.writeString(folder.resolve("caller.c"), """
                #include <errno.h>
                #include <stdio.h>
                #include <string.h>
                #include "scorer.h"

                int main(void)
                {
                    scorer_inputs inputs;
                    scorer_result result;
                    ASSIGNMENTS
                    if (scorer_decide_inputs(&inputs, &result) == SCORER_SCORED) printf("%d\\n", (int) result.raw_micro);
                    memset(&inputs.in_linux, 0, sizeof inputs.in_linux);
                    if (scorer_decide_inputs(&inputs, &result) == SCORER_REJECTED
                        && result.findings[SCORER_AT_LINUX] == SCORER_NOT_SET) puts(scorer_input_name(result.rejected_at));
                    return 0;
                }
                """.replace("ASSIGNMENTS", assignments));
        double[] values = IntStream.range(0, columns.size())
                .mapToDouble(i -> (i - 5) / 4.0)
                .toArray();

        assertThat(run("gcc -std=c99 -c scorer.c && " + build))
                .containsExactly("" + Decider.of(artifact).score(values).rawMicro(), "linux");
        assertThat(folder.resolve("scorer.h")).content().doesNotContainPattern("(in|AT)\\w*__");
    }

    @Test
    void aCallerThatLaysOutTheResultDifferentlyIsRefused() throws Exception {
        save(ProgramExport.of(Retraining.model(0), Language.C), "scorer");
        Files.writeString(folder.resolve("caller.c"), """
                #include <stdio.h>
                #include "scorer.h"

                int main(void)
                {
                    scorer_value record[] = {SCORER_NUMBER(1), scorer_text("own"), SCORER_NUMBER(36)};
                    scorer_result result;
                    printf("%d\\n", scorer_decide_record(record, &result) == SCORER_WRONG_LAYOUT);
                    return 0;
                }
                """);
        assertThat(run("gcc -c scorer.c && gcc caller.c scorer.o")).containsExactly("0");
        assertThat(run("gcc -fshort-enums caller.c scorer.o")).containsExactly("1");
    }
}
