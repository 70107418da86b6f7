package dev.compileml4j.formats.pmml;

import static java.lang.Double.NaN;
import static org.assertj.core.api.Assertions.assertThat;
import static org.assertj.core.api.Assertions.assertThatThrownBy;

import dev.compileml4j.formats.ModelFileException;
import dev.compileml4j.formats.source.SourceFormula;
import dev.compileml4j.formats.source.SourceModel;
import dev.compileml4j.formats.source.SourceScorecard;
import dev.compileml4j.formats.source.ValueSet;
import dev.compileml4j.testkit.Repository;
import java.io.IOException;
import java.nio.file.Files;
import java.nio.file.Path;
import java.util.stream.Collectors;
import java.util.stream.IntStream;
import org.junit.jupiter.api.Test;
import org.junit.jupiter.api.io.TempDir;
import org.junit.jupiter.params.ParameterizedTest;
import org.junit.jupiter.params.provider.CsvSource;

class PmmlScorecardTest {
    private static final String HEADER = "utilization,months_at_job,home,inquiries\n";

    @TempDir
    Path folder;

    private static PmmlText scorecard() throws IOException {
        return PmmlText.fixture("pmml/scorecard.pmml");
    }

    private static PmmlText withCharacteristic(String characteristic) throws IOException {
        return scorecard().replace("</Characteristics>", characteristic + "</Characteristics>");
    }

    @Test
    void addsThePointsOfEachFirstMatch() throws Exception {
        assertThat(scorecard().predict(folder, HEADER + "0.1,60,own,0\n0.3,11,with parents,3\n,-999,rent,\n"))
                .containsExactly(500 + 90 + 61 + 45 + 40, 500 + 58 + 10 + 17 + 3, 500 + 35 + 20 + 17 + 40);
        String book = Files.readString(Repository.fixture("pmml/applicants.csv"));
        assertThat(scorecard().predict(folder, book))
                .doesNotContain(NaN)
                .containsExactly(scorecard().evaluate(book));
    }

    @Test
    void aRecordThatNoAttributeMatchesHasNoScore() throws IOException {
        assertThat(scorecard().predict(folder, HEADER + "0.1,60,boat,0\n0.1,60,,0\n0.1,60,Own,0\n"))
                .containsExactly(NaN, NaN, NaN);
    }

    @Test
    void keepsTheReasonCodesTheBaselinesAndTheDirection() throws IOException {
        SourceModel model = scorecard().read(folder);
        assertThat(model.formulas()).isEmpty();
        assertThat(model.notes()).isEmpty();
        assertThat(model.scorecard().higherIsSafer()).hasValue(true);
        SourceScorecard.Reason utilization = model.scorecard().reasons().get("utilization");
        assertThat(utilization.code()).hasValue("R10");
        assertThat(utilization.missingCode()).hasValue("R11");
        assertThat(utilization.baseline().isSameAs(ValueSet.below(0.3))).isTrue();
        assertThat(model.scorecard().reasons().get("months_at_job").missingCode())
                .isEmpty();

        assertThat(scorecard()
                        .replace("pointsBelow", "pointsAbove")
                        .read(folder)
                        .scorecard()
                        .higherIsSafer())
                .isEmpty();
        SourceScorecard silent = scorecard()
                .replace("baselineMethod", "useReasonCodes=\"false\" baselineMethod")
                .read(folder)
                .scorecard();
        assertThat(silent).isEqualTo(SourceScorecard.NONE);
    }

    @Test
    void anAttributesCodeCountsOnlyIfItCanBeAReason() throws IOException {
        PmmlText best = scorecard().replace("partialScore=\"90\"", "partialScore=\"90\" reasonCode=\"R12\"");
        assertThat(best.read(folder).scorecard().reasons().get("utilization").code())
                .hasValue("R10");

        SourceModel several = scorecard()
                .replace("partialScore=\"12\"", "partialScore=\"12\" reasonCode=\"R13\"")
                .read(folder);
        assertThat(several.scorecard().reasons().get("utilization").code()).hasValue("R10/R13");
        assertThat(several.notes()).singleElement().asString().contains("several reason codes", "'utilization'");
    }

    @Test
    void aCharacteristicMayTestTwoFields() throws Exception {
        PmmlText pmml = withCharacteristic("""
                <Characteristic reasonCode="R50" baselineScore="0">
                  <Attribute partialScore="-25"><CompoundPredicate booleanOperator="and">
                    <SimplePredicate field="inquiries" operator="greaterThan" value="2"/>
                    <SimplePredicate field="home" operator="equal" value="rent"/></CompoundPredicate></Attribute>
                  <Attribute partialScore="0"><True/></Attribute></Characteristic>""");
        assertThat(pmml.predict(folder, HEADER + "0.1,60,rent,3\n0.1,60,with parents,3\n"))
                .containsExactly(646, 671);
        assertThat(pmml.read(folder).formulas()).isEmpty();
        assertThat(pmml.read(folder).notes()).hasSize(2).allMatch(note -> note.contains("over several fields"));
    }

    @Test
    void pointsThatRiseWithANumberAreAFormula() throws IOException {
        PmmlText pmml = withCharacteristic("""
                <Characteristic reasonCode="R40" baselineScore="0"><Attribute><True/><ComplexPartialScore>
                  <Apply function="*"><Constant>-1.5</Constant><FieldRef field="inquiries"/></Apply>
                </ComplexPartialScore></Attribute></Characteristic>""");
        assertThat(pmml.predict(folder, HEADER + "0.1,60,own,4\n")).containsExactly(699 - 6);
        assertThat(pmml.read(folder).formulas())
                .extracting(SourceFormula::obstacle)
                .containsExactly("it calculates with the value of inquiries");
    }

    @Test
    void aCharacteristicMayHaveMoreAttributesThanATreeHasLevels() throws IOException {
        String attributes = IntStream.range(0, 2000)
                .mapToObj(at -> "<Attribute partialScore=\"" + at
                        + "\"><SimplePredicate field=\"inquiries\" operator=\"equal\" value=\"" + at
                        + "\"/></Attribute>")
                .collect(Collectors.joining());
        assertThat(withCharacteristic("<Characteristic>" + attributes + "</Characteristic>")
                        .predict(folder, HEADER + "0.1,60,own,1999\n0.1,60,own,2000\n"))
                .containsExactly(699 + 1999, NaN);
    }

    @ParameterizedTest
    @CsvSource(delimiter = '|', textBlock = """
            </Output>          | </Output><Targets><Target max='850'/></Targets> | line 25: the Target has max=
            operator="lessThan"| operator='near'                                 | line 29: the SimplePredicate has operator='near'
            <True/>            | <Perhaps/>                                      | line 31: the element 'Perhaps' stands in Attribute
            <True/>            | <True/><False/>                                 | line 31: the file is cut short or corrupt: the False is one too many
            partialScore="58"  | partialScore='5B'                               | line 30: the file is cut short or corrupt: the Attribute has
            partialScore="58"  | reasonCode='R'                                  | line 30: the file is cut short or corrupt: the Attribute has no partialScore
            partialScore="58"  | partialScore='NaN'                              | line 30: the Attribute has 'NaN' where a number belongs, which cannot
            dataType="integer" | dataType='date'                                 | line 6: the DataField has dataType='date'
            field="home"       | field='score'                                   | line 46: the SimpleSetPredicate uses 'score'
            baselineMethod     | useReasonCodes='ja' baselineMethod              | line 13: the file is cut short or corrupt: useReasonCodes is 'ja'
            Scorecard          | RuleSetModel                                    | line 13: the RuleSetModel is not a tree model, a scorecard
            """)
    void whatCannotBeFollowedIsRefusedAtItsLine(String old, String other, String cause) {
        assertThatThrownBy(() -> scorecard().replace(old, other).read(folder))
                .isInstanceOf(ModelFileException.class)
                .hasMessageContaining(cause);
    }

    @ParameterizedTest
    @CsvSource(delimiter = '|', textBlock = """
            PMML-4_2" version="4.2             | PMML-3_2" version="3.2
            PMML-4_2" version="4.2             | PMML-4_4_1" version="4.4.1
            http://www.dmg                     | https://www.dmg
            xmlns="http://www.dmg.org/PMML-4_2"| xmlns:v='urn:vendor' v:version='9'
            <True/>                            | <Extension name='x'><Node><anything at='all'/>text</Node></Extension><True/>
            <Characteristic name               | <Characteristic x-colour='red' xmlns:v='urn:vendor' v:baselineScore='x' name
            baselineMethod="max"               | isScorable='TRUE'
            optype="continuous"                | optype='Continuous'
            optype="categorical" dataType="string"| optype='categorical'
            baselineMethod="max"               | baselineMethod='best'
            """)
    void otherVersionsAndVendorsExtensionsAreRead(String old, String other) throws IOException {
        assertThat(scorecard().replace(old, other).predict(folder, HEADER + "0.9,60,own,0\n"))
                .containsExactly(658);
    }
}
