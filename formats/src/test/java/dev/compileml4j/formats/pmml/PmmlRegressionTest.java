package dev.compileml4j.formats.pmml;

import static java.lang.Double.NaN;
import static org.assertj.core.api.Assertions.assertThat;
import static org.assertj.core.api.Assertions.assertThatThrownBy;
import static org.assertj.core.api.Assertions.within;

import dev.compileml4j.formats.source.ModelClasses;
import java.io.IOException;
import java.nio.file.Path;
import java.util.stream.Collectors;
import java.util.stream.IntStream;
import org.junit.jupiter.api.Test;
import org.junit.jupiter.api.io.TempDir;

/** Logistic regressions in the shapes that their tools give them. */
class PmmlRegressionTest {
    private static final String FIELDS = """
            <DataField name="debt" optype="continuous" dataType="double"/>
            <DataField name="job" optype="categorical" dataType="string"/>""";

    private static final String SCHEMA = """
            <MiningSchema><MiningField name="debt"/><MiningField name="job"/>
            <MiningField name="y" usageType="predicted"/></MiningSchema>""";

    @TempDir
    Path folder;

    private static double logistic(double logOdds) {
        return 1 / (1 + Math.exp(-logOdds));
    }

    private static PmmlText regression(String before, String terms) {
        return PmmlText.of(FIELDS, """
                <RegressionModel functionName="classification" normalizationMethod="logit">%s%s
                <RegressionTable intercept="-1" targetCategory="1">%s</RegressionTable>
                <RegressionTable intercept="0" targetCategory="0"/></RegressionModel>""".formatted(SCHEMA, before, terms));
    }

    /** The classes are only in the Targets, the event comes first, and a label is cut short and put in upper case. */
    @Test
    void asSasEnterpriseMinerWritesOne() throws IOException {
        PmmlText pmml = regression("""
                        <Targets><Target field="y"><TargetValue value="1" priorProbability="0.2"/>
                          <TargetValue value="0" priorProbability="0.8"/></Target></Targets>
                        <LocalTransformations>
                        <DerivedField name="job+" optype="categorical" dataType="string"><Apply function="Normal">
                          <Constant>6</Constant><FieldRef field="job"/></Apply></DerivedField>
                        <DerivedField name="_1_0" optype="continuous" dataType="double"><MapValues outputColumn="To">
                          <FieldColumnPair field="job+" column="From"/><InlineTable>
                          <row><From>CLERK</From><To>1</To></row><row><From>MANAGE</From><To>-1</To></row>
                        </InlineTable></MapValues></DerivedField></LocalTransformations>""", """
                        <NumericPredictor name="debt" coefficient="2"/><NumericPredictor name="_1_0" coefficient="0.25"/>""")
                .replace("\"string\"><Value value=\"0\"/><Value value=\"1\"/>", "\"double\">")
                .replace("</DataDictionary>", """
                        </DataDictionary><TransformationDictionary>
                        <DefineFunction name="Unused" dataType="string"><Apply function="formatNumber"/></DefineFunction>
                        <DefineFunction name="Normal" dataType="string"><ParameterField name="WIDTH"/><ParameterField name="In"/>
                          <Apply function="trimBlanks"><Apply function="uppercase"><Apply function="substring">
                          <FieldRef field="In"/><Constant>1</Constant><Constant>WIDTH</Constant></Apply></Apply></Apply>
                        </DefineFunction></TransformationDictionary>""");
        double[] found = pmml.predict(folder, "debt,job\n1,Clerk\n1,manager\n1,Pilot\n,Clerk\n");
        assertThat(found).containsExactly(new double[] {logistic(1.25), logistic(0.75), NaN, NaN}, within(1e-12));
        assertThat(pmml.read(folder).notes()).singleElement().asString().contains("gives a default");
    }

    @Test
    void aNumberThatSasFormatsIsMatchedByValue() throws IOException {
        PmmlText pmml = regression("", "<CategoricalPredictor name=\"debt+\" value=\"2\" coefficient=\"3\"/>")
                .replace("</DataDictionary>", """
                        </DataDictionary><TransformationDictionary>
                        <DefineFunction name="Best" dataType="string"><ParameterField name="WIDTH"/><ParameterField name="In"/>
                          <Apply function="formatNumber"><FieldRef field="In"/><Constant>WIDTH</Constant></Apply></DefineFunction>
                        <DerivedField name="debt+" dataType="string"><Apply function="trimBlanks"><Apply function="Best">
                          <Constant>12</Constant><FieldRef field="debt"/></Apply></Apply></DerivedField>
                        </TransformationDictionary>""");
        assertThat(pmml.predict(folder, "debt,job\n2.0,a\n3,a\n,a\n"))
                .containsExactly(new double[] {logistic(2), logistic(-1), logistic(-1)}, within(1e-12));
    }

    @Test
    void aChainMayTurnAScorecardIntoAProbability() throws Exception {
        PmmlText pmml = PmmlText.of(FIELDS, """
                <MiningModel functionName="classification">%s<Segmentation multipleModelMethod="modelChain">
                <Segment><True/><Scorecard functionName="regression" useReasonCodes="false">
                  <MiningSchema><MiningField name="debt"/></MiningSchema>
                  <Output><OutputField name="points" optype="continuous" dataType="double" feature="predictedValue"/>
                    <OutputField name="odds" optype="continuous" dataType="double" feature="transformedValue">
                    <Apply function="*"><Constant>0.25</Constant><Apply function="-"><Constant>600</Constant>
                    <FieldRef field="points"/></Apply></Apply></OutputField></Output>
                  <Characteristics><Characteristic>
                    <Attribute partialScore="608"><SimplePredicate field="debt" operator="lessThan" value="3"/></Attribute>
                    <Attribute partialScore="596"><True/></Attribute></Characteristic></Characteristics></Scorecard></Segment>
                <Segment><True/><RegressionModel functionName="classification" normalizationMethod="logit">
                  <MiningSchema><MiningField name="odds"/><MiningField name="y" usageType="target"/></MiningSchema>
                  <RegressionTable intercept="-1" targetCategory="1"><NumericPredictor name="odds" coefficient="2"/>
                  </RegressionTable><RegressionTable intercept="0" targetCategory="0"/></RegressionModel></Segment>
                </Segmentation></MiningModel>""".formatted(SCHEMA));
        assertThat(pmml.predict(folder, "debt,job\n1,a\n5,a\n"))
                .containsExactly(new double[] {logistic(-5), logistic(1)}, within(1e-12));
        assertThat(pmml.read(folder).formulas()).isEmpty();
    }

    /** No reference class is stated, and the labels are words. */
    @Test
    void asRWritesAGlm() throws IOException {
        PmmlText pmml = PmmlText.of(FIELDS, """
                        <GeneralRegressionModel functionName="classification" modelType="generalizedLinear"
                          distribution="binomial" linkFunction="logit">%s
                        <ParameterList><Parameter name="p0"/><Parameter name="p1"/><Parameter name="p2"/></ParameterList>
                        <FactorList><Predictor name="job"/></FactorList><CovariateList><Predictor name="debt"/></CovariateList>
                        <PPMatrix><PPCell value="1" predictorName="debt" parameterName="p1"/>
                          <PPCell value="clerk" predictorName="job" parameterName="p2"/></PPMatrix>
                        <ParamMatrix><PCell targetCategory="late" parameterName="p0" df="1" beta="-1"/>
                          <PCell targetCategory="late" parameterName="p1" df="1" beta="2"/>
                          <PCell targetCategory="late" parameterName="p2" df="1" beta="0.5"/></ParamMatrix>
                        </GeneralRegressionModel>""".formatted(SCHEMA))
                .replace("<Value value=\"0\"/><Value value=\"1\"/>", "<Value value=\"fine\"/><Value value=\"late\"/>");
        String both = "<PPCell value=\"2\" predictorName=\"debt\" parameterName=\"p2\"/></PPMatrix>";
        assertThat(pmml.replace("</PPMatrix>", both).predict(folder, "debt,job\n2,clerk\n2,pilot\n"))
                .containsExactly(new double[] {logistic(3 + 0.5 * 4), logistic(3)}, within(1e-12));
        assertThat(pmml.predict(folder, "debt,job\n1,clerk\n0,pilot\n"))
                .containsExactly(new double[] {logistic(1.5), logistic(-1)}, within(1e-12));
        assertThat(pmml.read(folder).facts().classes()).hasValue(new ModelClasses("late", "fine"));
    }

    @Test
    void aRegressionOnBinsIsTreesAlone() throws IOException {
        PmmlText pmml = regression("""
                <LocalTransformations><DerivedField name="woe" optype="continuous" dataType="double">
                  <Discretize field="debt" mapMissingTo="0.5">
                  <DiscretizeBin binValue="-1"><Interval closure="openOpen" rightMargin="3"/></DiscretizeBin>
                  <DiscretizeBin binValue="2"><Interval closure="closedOpen" leftMargin="3"/></DiscretizeBin>
                </Discretize></DerivedField></LocalTransformations>""", """
                <NumericPredictor name="woe" coefficient="0.5"/>
                <CategoricalPredictor name="job" value="clerk" coefficient="0.125"/>""");
        assertThat(pmml.predict(folder, "debt,job\n2.9,clerk\n3,\n,pilot\n"))
                .containsExactly(new double[] {logistic(-1.375), logistic(0), logistic(-0.75)}, within(1e-12));
        assertThat(pmml.read(folder).formulas()).isEmpty();
    }

    @Test
    void threeClassesAndALogLinkAreRefused() {
        PmmlText pmml = regression("", "<NumericPredictor name=\"debt\" coefficient=\"2\"/>");
        String third = "<RegressionTable intercept=\"0\" targetCategory=\"2\"/></RegressionModel>";
        assertThatThrownBy(() -> pmml.replace("</RegressionModel>", third).read(folder))
                .hasMessageContaining("3 classes");
        assertThatThrownBy(() -> pmml.replace("logit", "exp").read(folder))
                .hasMessageContaining("normalizationMethod='exp'");
    }

    @Test
    void fieldsThatDoubleEachOtherAreWorkedOutOnce() throws IOException {
        String doubling =
                "<DerivedField name=\"d%d\" dataType=\"double\"><Apply function=\"+\"><FieldRef field=\"%s\"/>"
                        + "<FieldRef field=\"%2$s\"/></Apply></DerivedField>";
        String fields = IntStream.range(0, 60)
                .mapToObj(at -> doubling.formatted(at, at == 0 ? "debt" : "d" + (at - 1)))
                .collect(Collectors.joining("", "<LocalTransformations>", "</LocalTransformations>"));
        PmmlText pmml = regression(fields, "<NumericPredictor name=\"d59\" coefficient=\"" + 0x1p-60 + "\"/>");
        assertThat(pmml.predict(folder, "debt,job\n1,clerk\n")).containsExactly(0.5);
        assertThatThrownBy(() -> pmml.replace("field=\"debt\"", "field=\"d59\"").read(folder))
                .hasMessageContaining("levels of nesting");
    }

    @Test
    void functionsThatDoubleEachOtherAreRefused() {
        String doubling =
                "<DefineFunction name=\"f%d\" dataType=\"double\"><Apply function=\"+\">%s%2$s</Apply></DefineFunction>";
        String functions = IntStream.range(0, 40)
                .mapToObj(at -> doubling.formatted(
                        at, at == 0 ? "<Constant>1.5</Constant>" : "<Apply function=\"f" + (at - 1) + "\"/>"))
                .collect(Collectors.joining());
        PmmlText pmml = regression("", "<NumericPredictor name=\"d\" coefficient=\"1\"/>")
                .replace(
                        "</DataDictionary>",
                        "</DataDictionary><TransformationDictionary>" + functions
                                + "<DerivedField name=\"d\"><Apply function=\"f39\"/></DerivedField></TransformationDictionary>");
        assertThatThrownBy(() -> pmml.read(folder)).hasMessageContaining("which is the limit");
    }
}
