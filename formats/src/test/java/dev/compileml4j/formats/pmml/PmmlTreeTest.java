package dev.compileml4j.formats.pmml;

import static java.lang.Double.NaN;
import static org.assertj.core.api.Assertions.assertThat;
import static org.assertj.core.api.Assertions.assertThatThrownBy;
import static org.assertj.core.api.Assertions.within;

import dev.compileml4j.testkit.Repository;
import java.io.IOException;
import java.nio.file.Files;
import java.nio.file.Path;
import java.util.stream.Collectors;
import java.util.stream.Stream;
import org.junit.jupiter.api.Test;
import org.junit.jupiter.api.io.TempDir;
import org.junit.jupiter.params.ParameterizedTest;
import org.junit.jupiter.params.provider.ValueSource;

class PmmlTreeTest {
    private static final String X = "<DataField name=\"x\" optype=\"continuous\" dataType=\"double\"/>";

    @TempDir
    Path folder;

    private static PmmlText fault(String path) throws IOException {
        return PmmlText.fixture("faults/models/" + path);
    }

    @Test
    void aVoteGivesItsShares() throws IOException {
        PmmlText forest = fault("pmml_vote_forest/model.pmml");
        String rows = Files.readString(Repository.fixture("faults/models/pmml_vote_forest/rows.csv"));
        assertThat(forest.predict(folder, rows)).containsExactly(0, 0.25, 0.75);

        PmmlText weighted = new PmmlText(forest.replace("majorityVote", "weightedMajorityVote")
                .xml()
                .replaceFirst("<Segment>", "<Segment weight=\"5\">"));
        assertThat(weighted.predict(folder, rows)).containsExactly(0, 0.625, 0.875);
    }

    @Test
    void aDefaultChildIsTakenAlthoughItsPredicateIsFalse() throws Exception {
        PmmlText pmml = fault("pmml_small/false_default_child.pmml");
        String rows = "x,n,s\n,1,A\n2.5,,B\n-1,3,\n5,0,C\n5,2,D\n";
        double[] ours = pmml.predict(folder, rows);
        assertThat(ours[0]).isCloseTo((6.68 + 2 * 8.4 + 1) / 2, within(1e-12));
        assertThat(ours).containsExactly(pmml.evaluate(rows), within(1e-12));
    }

    @Test
    void aWordMayBeDeclaredMissingInANumber() throws IOException {
        PmmlText pmml = fault("pmml_small/missing_text.pmml");
        assertThat(pmml.predict(folder, "x\n-1\n1\nN/A\n")).containsExactly(1, 2, 1);
        assertThat(pmml.read(folder).notes()).isEmpty();

        PmmlText unknownWord = pmml.replace("N/A", "?");
        assertThat(unknownWord.predict(folder, "x\n1\n?\n")).containsExactly(2, NaN);
        assertThat(unknownWord.read(folder).notes())
                .singleElement()
                .asString()
                .contains("'?'", "leave such a cell empty");
    }

    @Test
    void aGapThatIsDeclaredInvalidGetsNoPrediction() throws IOException {
        assertThat(fault("pmml_small/returnInvalid.pmml").predict(folder, "x,id\n-1,1\n1,2\n,3\n"))
                .containsExactly(1, 2, NaN);
    }

    @Test
    void catBoostsClassifierIsRefusedWithItsRemedy() {
        assertThatThrownBy(() -> fault("cat_bin_pmml/model.pmml").read(folder))
                .hasMessageContainingAll("CatBoost", "only the class", "format=\"json\"")
                .hasMessageNotContaining("corrupt");
    }

    @ParameterizedTest
    @ValueSource(
            strings = {
                "<ScoreDistribution value='0' recordCount='0'/><ScoreDistribution value='1' recordCount='0'/>",
                "<ScoreDistribution value='0' recordCount='0' confidence='NaN'/>",
                "<ScoreDistribution value='0' recordCount='0' probability='NaN'/>",
                "<ScoreDistribution value='1' recordCount='0' probability='0'/>",
                ""
            })
    void aLeafThatNoRecordReachedRefusesOnlyTheRowsThatReachIt(String distribution) throws IOException {
        PmmlText pmml = PmmlText.of(X, """
                <TreeModel functionName="classification">
                <MiningSchema><MiningField name="x"/><MiningField name="y" usageType="target"/></MiningSchema>
                <Node><True/>
                  <Node score="0" recordCount="0"><SimplePredicate field="x" operator="lessThan" value="0"/>%s</Node>
                  <Node score="0"><True/>
                    <ScoreDistribution value="0" recordCount="3"/><ScoreDistribution value="1" recordCount="1"/></Node>
                </Node></TreeModel>""".formatted(distribution));
        assertThat(pmml.predict(folder, "x\n1\n-1\n")).containsExactly(0.25, NaN);
        assertThat(pmml.read(folder).notes()).singleElement().asString().contains("no training record reached");
    }

    /** As R's rpart writes a tree. Written out, this one would have billions of nodes. */
    @Test
    void aTreeWithManySurrogatesTeaches() throws Exception {
        String fields = X + X.replace("\"x\"", "\"u\"") + X.replace("\"x\"", "\"v\"");
        String node = "<Node score=\"-1\"><True/></Node>";
        for (int level = 30; level > 0; level--) {
            String tests = Stream.of("x", "u", "v")
                    .map("<SimplePredicate field=\"%s\" operator=\"greaterThan\" value=\"LEVEL\"/>"::formatted)
                    .collect(Collectors.joining())
                    .replace("LEVEL", String.valueOf(level));
            node = "<Node><CompoundPredicate booleanOperator=\"surrogate\">%s</CompoundPredicate>%s</Node>"
                            .formatted(tests, node)
                    + "<Node score=\"%d\"><True/></Node>".formatted(level);
        }
        PmmlText pmml = PmmlText.of(fields, """
                <TreeModel functionName="regression"><MiningSchema><MiningField name="x"/><MiningField name="u"/>
                <MiningField name="v"/><MiningField name="y" usageType="target"/></MiningSchema>
                <Node><True/>%s</Node></TreeModel>""".formatted(node));
        String rows = "x,u,v,id\n4.5,9,9,1\n,7.5,9,2\n,,20.5,3\n,,,4\n99,,,5\n";
        assertThat(pmml.predict(folder, rows)).containsExactly(5, 8, 21, 1, -1).containsExactly(pmml.evaluate(rows));
        assertThat(pmml.read(folder).formulas()).hasSize(1);
    }
}
