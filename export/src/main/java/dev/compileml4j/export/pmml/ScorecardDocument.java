package dev.compileml4j.export.pmml;

import dev.compileml4j.export.problems.ExportCode;
import dev.compileml4j.runtime.Artifact;
import dev.compileml4j.runtime.access.Artifacts;
import dev.compileml4j.runtime.contract.Input;
import dev.compileml4j.runtime.spec.ArtifactContent;
import dev.compileml4j.runtime.spec.Calibration;
import dev.compileml4j.runtime.spec.Features;
import dev.compileml4j.runtime.tables.ModelTables;
import java.util.ArrayList;
import java.util.List;
import java.util.stream.Collectors;
import java.util.stream.IntStream;
import org.dmg.pmml.Annotation;
import org.dmg.pmml.Application;
import org.dmg.pmml.DataDictionary;
import org.dmg.pmml.DataField;
import org.dmg.pmml.DataType;
import org.dmg.pmml.Header;
import org.dmg.pmml.LocalTransformations;
import org.dmg.pmml.MiningField;
import org.dmg.pmml.MiningFunction;
import org.dmg.pmml.MiningSchema;
import org.dmg.pmml.MissingValueTreatmentMethod;
import org.dmg.pmml.ModelVerification;
import org.dmg.pmml.OpType;
import org.dmg.pmml.PMML;
import org.dmg.pmml.Version;
import org.dmg.pmml.scorecard.Scorecard;

/** An artifact as a PMML document with one {@code Scorecard}, whose predicted value is the raw score. */
public final class ScorecardDocument {
    private static final List<String> NOTES = List.of(
            "Scores are in micro units, and higher is riskier. The predicted value is raw_micro.",
            "Each half of a pair is a characteristic under the reason code of one of its two features.",
            "Read the reasons from the outputs reason_neg_1_code and so on. They are not an adverse action notice.");

    private final Artifact artifact;
    private final int topK;
    private final DataDictionary dictionary = new DataDictionary();
    private final Scorecard scorecard = new Scorecard();
    private final DecisionOutputs outputs;
    private final List<ColumnLines> columns;

    /** The document ranks up to {@code topK} adverse reasons. */
    public ScorecardDocument(Artifact artifact, int topK) {
        this.artifact = artifact;
        this.topK = topK;
        ArtifactContent content = Artifacts.content(artifact);
        check(content);
        ModelTables tables = ModelTables.of(content);
        DistinctNames names = new DistinctNames(artifact.inputNames());
        RankedCodes codes = new RankedCodes(content);
        outputs = new DecisionOutputs(artifact, codes, topK, names);
        columns = addFields(content.features(), tables, names);
        scorecard
                .setModelName("compileml4j")
                .setMiningFunction(MiningFunction.REGRESSION)
                .setInitialScore(PmmlMarkup.whole(tables.baseMicro()))
                .setUseReasonCodes(true)
                .setReasonCodeAlgorithm(Scorecard.ReasonCodeAlgorithm.POINTS_ABOVE)
                .setBaselineMethod(Scorecard.BaselineMethod.OTHER)
                .addExtensions(
                        PmmlMarkup.extension(
                                "micro_scale", Long.toString(content.model().microScale())),
                        PmmlMarkup.extension("pd_table", knots(content.calibrationOrIdentity())))
                .setOutput(outputs.output())
                .setCharacteristics(FeatureCharacteristics.of(content, tables, columns, codes));
    }

    /** Such as {@code linear_int 0:500 1000000:900000}. */
    private static String knots(Calibration table) {
        return IntStream.range(0, table.fMicro().size())
                .mapToObj(knot -> table.fMicro().get(knot) + ":" + table.pdPpm().get(knot))
                .collect(Collectors.joining(" ", table.mode().spelling() + " ", ""));
    }

    private static void check(ArtifactContent content) {
        if (!content.model().exactAttribution()) {
            throw ExportCode.SCORECARD_NOT_EXACT.refusal("this artifact has trees of depth "
                    + content.model().depth() + ", and a PMML scorecard holds only single features and pairs."
                    + " Compile with trees of depth 2 or less, or export to SQL, C, Java or COBOL");
        }
        for (Input input : content.features().inputs()) {
            if (XmlText.checked("the column", input.column()).isEmpty()) {
                throw ExportCode.PMML_TEXT_UNSUPPORTED.refusal(
                        "a column has no name, and a PMML field needs one. Name it, and compile again");
            }
        }
        content.features().names().forEach(name -> XmlText.checked("the feature", name));
    }

    private List<ColumnLines> addFields(Features features, ModelTables tables, DistinctNames names) {
        List<ColumnLines> added = new ArrayList<>();
        MiningSchema schema = new MiningSchema();
        LocalTransformations labels = new LocalTransformations();
        for (Input input : features.inputs()) {
            ColumnLines column = input instanceof Input.Numeric number
                    ? new NumberLines(
                            features,
                            number,
                            tables.features().get(input.feature()).thresholds())
                    : new CategoryLines(features, (Input.Category) input, names);
            added.add(column);
            dictionary.addDataFields(column.dataField());
            column.derivedFields().forEach(labels::addDerivedFields);
            MiningField field = new MiningField(input.column());
            if (features.requires(input)) {
                field.setMissingValueTreatment(MissingValueTreatmentMethod.RETURN_INVALID);
            }
            schema.addMiningFields(field);
        }
        String target = names.claim("raw_score");
        dictionary.addDataFields(new DataField(target, OpType.CONTINUOUS, DataType.DOUBLE));
        scorecard.setMiningSchema(
                schema.addMiningFields(new MiningField(target).setUsageType(MiningField.UsageType.TARGET)));
        if (labels.hasDerivedFields()) {
            scorecard.setLocalTransformations(labels);
        }
        return added;
    }

    /** The XML, which is to be stored as UTF-8. */
    public String xml() {
        Header header = new Header()
                .setDescription("The decision artifact " + artifact.hash())
                .setModelVersion(artifact.hash())
                .setApplication(new Application("compileml4j"));
        NOTES.forEach(note -> header.addAnnotations(new Annotation().addContent(note)));
        return XmlText.of(new PMML(Version.PMML_4_4.getVersion(), header, dictionary).addModels(scorecard));
    }

    /** The same, with records and their answers for an engine to check as it loads the file. */
    String xmlWith(ModelVerification verification) {
        scorecard.setModelVerification(verification);
        String xml = xml();
        scorecard.setModelVerification(null);
        return xml;
    }

    Artifact artifact() {
        return artifact;
    }

    int topK() {
        return topK;
    }

    /** In the order of the inputs. */
    List<ColumnLines> columns() {
        return columns;
    }

    DecisionOutputs outputs() {
        return outputs;
    }
}
