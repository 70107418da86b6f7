package dev.compileml4j.formats.pmml;

import java.util.List;
import java.util.Random;
import java.util.function.Supplier;
import java.util.stream.Collectors;
import java.util.stream.IntStream;
import java.util.stream.Stream;

/** Random models over a few fields with few values, so that the rows land on every boundary. */
final class RandomPmml {
    private static final List<String> NUMBERS = List.of("-1", "0", "0.1", "1", "2", "2.5", "3", "7");
    private static final List<String> LABELS = List.of("A", "B", "C", "D", "?");
    private static final List<String> NUMBER_FIELDS = List.of("x", "f", "scaled", "narrowed", "mapped", "chosen");

    private final Random random;

    RandomPmml(long seed) {
        random = new Random(seed);
    }

    private String any(List<String> choices) {
        return choices.get(random.nextInt(choices.size()));
    }

    private String any(String... choices) {
        return any(List.of(choices));
    }

    private String some(int least, int most, Supplier<String> each) {
        return Stream.generate(each).limit(random.nextInt(least, most + 1)).collect(Collectors.joining("\n"));
    }

    String rows(int count) {
        Supplier<String> number = () -> random.nextInt(7) == 0 ? "" : any(NUMBERS);
        Supplier<String> row = () -> number.get() + "," + number.get() + "," + any("A", "B", "C", "D", "?", "new", "")
                + "," + any("true", "false", "") + ",1";
        return "x,f,s,b,id\n" + some(count, count, row) + "\n";
    }

    private PmmlText document(String element, String attributes, String core) {
        String fields = """
                <DataField name="x" optype="continuous" dataType="double">%s</DataField>
                <DataField name="f" optype="continuous" dataType="float"/>
                <DataField name="s" optype="categorical" dataType="string">%s</DataField>
                <DataField name="b" optype="categorical" dataType="boolean"/>
                """.formatted(
                        any(
                                "",
                                "<Value value=\"-1\" property=\"missing\"/>",
                                "<Interval closure=\"closedOpen\" leftMargin=\"0\" rightMargin=\"7\"/>"),
                        any(
                                "",
                                "<Value value=\"?\" property=\"missing\"/>",
                                "<Value value=\"A\"/><Value value=\"B\"/><Value value=\"C\"/>"));
        String schema = """
                <MiningSchema><MiningField name="x" %s/><MiningField name="f" %s/><MiningField name="s" %s %s/>
                <MiningField name="b"/><MiningField name="y" usageType="target"/></MiningSchema>
                """.formatted(
                        any(
                                "missingValueTreatment=\"returnInvalid\"",
                                any("", "missingValueReplacement=\"2\" ") + whenInvalid("1"),
                                whenInvalid("1")),
                        any(
                                "",
                                "outliers=\"asExtremeValues\" lowValue=\"0\" highValue=\"3\"",
                                "outliers=\"asMissingValues\" lowValue=\"0\" highValue=\"3\""),
                        any("", "", "missingValueReplacement=\"B\""),
                        any(whenInvalid("C"), whenInvalid("C"), "invalidValueTreatment=\"asIs\""));
        // Without this, the engine works out only the class.
        String output = attributes.contains("classification")
                ? "<Output><OutputField name=\"p\" dataType=\"double\" feature=\"probability\" value=\"1\"/></Output>"
                : "";
        return PmmlText.of(
                fields, "<%s %s>%s%s%s</%1$s>".formatted(element, attributes, schema + output, derivedFields(), core));
    }

    private String whenInvalid(String replacement) {
        return any(
                "",
                "invalidValueTreatment=\"asMissing\"",
                "invalidValueTreatment=\"asValue\" invalidValueReplacement=\"" + replacement + "\"");
    }

    private String derivedFields() {
        return """
                <LocalTransformations>
                <DerivedField name="scaled" optype="continuous" dataType="double"><Apply function="/">
                  <Apply function="-"><FieldRef field="x"/><Constant dataType="double">1</Constant></Apply>
                  <Constant dataType="double">%s</Constant></Apply></DerivedField>
                <DerivedField name="narrowed" optype="continuous" dataType="float"><FieldRef field="x"/></DerivedField>
                <DerivedField name="binned" optype="categorical" dataType="string"><Discretize field="f" %s>
                  <DiscretizeBin binValue="A"><Interval closure="openClosed" rightMargin="1"/></DiscretizeBin>
                  <DiscretizeBin binValue="B"><Interval closure="openOpen" leftMargin="1" rightMargin="3"/></DiscretizeBin>
                </Discretize></DerivedField>
                <DerivedField name="mapped" optype="continuous" dataType="double">
                  <MapValues outputColumn="to" dataType="double" %s><FieldColumnPair field="s" column="from"/><InlineTable>
                  <row><from>A</from><to>1</to></row><row><from>C</from><to>2.5</to></row></InlineTable></MapValues>
                </DerivedField>
                <DerivedField name="chosen" optype="continuous" dataType="double"><Apply function="if" %s>
                  <Apply function="lessThan" mapMissingTo="false">
                    <FieldRef field="x"/><Constant dataType="double">2</Constant></Apply>
                  <FieldRef field="mapped"/><FieldRef field="x"/></Apply></DerivedField>
                </LocalTransformations>
                """.formatted(
                        any("0.5", "-2", "3"),
                        any("", "mapMissingTo=\"C\"", "defaultValue=\"D\""),
                        any("", "mapMissingTo=\"0\"", "defaultValue=\"3\""),
                        any("", "mapMissingTo=\"0\"", "defaultValue=\"3\""));
    }

    private String predicate(int depth) {
        String simple = "<SimplePredicate field=\"%s\" operator=\"%s\" value=\"%s\"/>";
        return switch (random.nextInt(depth == 0 ? 8 : 11)) {
            case 0 -> any("<True/>", "<False/>", simple.formatted("b", "equal", "true"));
            case 1 ->
                "<SimplePredicate field=\"%s\" operator=\"%s\"/>"
                        .formatted(any("x", "f", "s", "binned", "chosen"), any("isMissing", "isNotMissing"));
            case 2 -> simple.formatted(any("s", "binned"), any("equal", "notEqual"), any(LABELS));
            case 3 ->
                "<SimpleSetPredicate field=\"%s\" booleanOperator=\"%s\"><Array type=\"string\">%s</Array></SimpleSetPredicate>"
                        .formatted(any("s", "binned"), any("isIn", "isNotIn"), some(1, 3, () -> any(LABELS)));
            case 4, 5, 6, 7 ->
                simple.formatted(
                        any(NUMBER_FIELDS),
                        any("equal", "notEqual", "lessThan", "lessOrEqual", "greaterThan", "greaterOrEqual"),
                        any(NUMBERS));
            default ->
                "<CompoundPredicate booleanOperator=\"%s\">%s</CompoundPredicate>"
                        .formatted(any("and", "or", "xor", "surrogate"), some(2, 3, () -> predicate(depth - 1)));
        };
    }

    PmmlText scorecard() {
        Supplier<String> attribute = () -> random.nextInt(12) == 0
                ? "<Attribute>%s<ComplexPartialScore><FieldRef field=\"%s\"/></ComplexPartialScore></Attribute>"
                        .formatted(predicate(2), any(NUMBER_FIELDS))
                : "<Attribute partialScore=\"%d\">%s</Attribute>".formatted(random.nextInt(-50, 50), predicate(2));
        String rest = "<Attribute partialScore=\"5\"><True/></Attribute>";
        String characteristics = some(
                1, 3, () -> "<Characteristic>" + some(2, 6, attribute) + any("", rest, rest) + "</Characteristic>");
        return document(
                "Scorecard",
                "functionName=\"regression\" initialScore=\"600\" useReasonCodes=\"false\"",
                "<Characteristics>" + characteristics + "</Characteristics>");
    }

    PmmlText tree() {
        String attributes = "functionName=\"regression\" missingValueStrategy=\"%s\" noTrueChildStrategy=\"%s\""
                .formatted(
                        any("none", "defaultChild", "lastPrediction", "nullPrediction"),
                        any("returnNullPrediction", "returnLastPrediction", "returnLastPrediction"));
        return document("TreeModel", attributes, node("n", "<True/>", 4));
    }

    private String node(String id, String predicate, int depth) {
        int count = depth == 0 ? 0 : random.nextInt(2, 4);
        String children = IntStream.range(0, count)
                .mapToObj(at -> node(id + at, predicate(1), random.nextInt(depth)))
                .collect(Collectors.joining("\n"));
        String defaultChild = count == 0 ? "" : " defaultChild=\"" + id + random.nextInt(count) + "\"";
        return "<Node id=\"%s\" score=\"%d\"%s>%s%s</Node>"
                .formatted(id, random.nextInt(1000), defaultChild, predicate, children);
    }

    private String coefficient() {
        return String.valueOf(random.nextInt(-99, 100) / 400.0);
    }

    PmmlText regression() {
        Supplier<String> terms = () -> some(
                        1,
                        2,
                        () -> "<NumericPredictor name=\"%s\" exponent=\"%s\" coefficient=\"%s\"/>"
                                .formatted(any(NUMBER_FIELDS), any("1", "1", "2"), coefficient()))
                + LABELS.stream()
                        .filter(label -> random.nextBoolean())
                        .map(label -> "<CategoricalPredictor name=\"%s\" value=\"%s\" coefficient=\"%s\"/>"
                                .formatted(any("s", "binned"), label, coefficient()))
                        .collect(Collectors.joining())
                + some(
                        0,
                        1,
                        () ->
                                "<PredictorTerm coefficient=\"%s\"><FieldRef field=\"x\"/><FieldRef field=\"f\"/></PredictorTerm>"
                                        .formatted(coefficient()));
        String method = any("logit", "logit", "softmax", "probit", "cloglog", "loglog", "cauchit");
        int first = random.nextInt(2);
        String table = "<RegressionTable intercept=\"%s\" targetCategory=\"%d\">%s</RegressionTable>";
        return document(
                "RegressionModel",
                "functionName=\"classification\" normalizationMethod=\"" + method + "\"",
                table.formatted(coefficient(), first, terms.get())
                        + (method.equals("softmax")
                                ? table.formatted(coefficient(), 1 - first, terms.get())
                                : table.formatted("0", 1 - first, "")));
    }

    PmmlText generalRegression() {
        int modelled = random.nextInt(2);
        String contrast = """
                <Categories><Category value="A"/><Category value="B"/><Category value="C"/><Category value="D"/></Categories>
                <Matrix><Array type="real">1 0 0.5</Array><Array type="real">0 1 0.5</Array>
                <Array type="real">0 0 -2</Array><Array type="real">-1 -1 1</Array></Matrix>""";
        StringBuilder parameters = new StringBuilder();
        StringBuilder cells = new StringBuilder();
        StringBuilder betas = new StringBuilder();
        String cell = "<PPCell parameterName=\"p%d\" predictorName=\"%s\" value=\"%s\"/>";
        for (int at = 0; at < 5; at++) {
            // The engine stops at a factor of 0, before it would see that another is missing. So there are no products.
            parameters.append("<Parameter name=\"p%d\"/>".formatted(at));
            if (at == 1 || (at > 0 && random.nextBoolean())) {
                cells.append(cell.formatted(at, any("x", "scaled"), any("1", "2")));
            } else if (at > 0) {
                cells.append(cell.formatted(at, any("s", "binned"), any("A", "B", "C")));
            }
            betas.append("<PCell parameterName=\"p%d\" targetCategory=\"%d\" beta=\"%s\"/>"
                    .formatted(at, modelled, coefficient()));
        }
        String type = any(
                "modelType=\"multinomialLogistic\"",
                "modelType=\"generalizedLinear\" linkFunction=\"logit\" offsetValue=\"0.25\"",
                "modelType=\"generalizedLinear\" linkFunction=\"" + any("logit", "probit", "cloglog", "loglog") + "\"");
        return document(
                "GeneralRegressionModel",
                "functionName=\"classification\" " + type + " targetReferenceCategory=\"" + (1 - modelled) + "\"",
                """
                <ParameterList>%s</ParameterList>
                <FactorList><Predictor name="s"/><Predictor name="binned">%s</Predictor></FactorList>
                <CovariateList><Predictor name="x"/><Predictor name="scaled"/></CovariateList>
                <PPMatrix>%s</PPMatrix><ParamMatrix>%s</ParamMatrix>
                """.formatted(parameters, any("", contrast), cells, betas));
    }
}
