package dev.compileml4j.formats.pmml;

import dev.compileml4j.formats.source.ModelBuilder;
import org.dmg.pmml.MiningFunction;
import org.dmg.pmml.Model;

/** What the reader of one model needs from the file around it. */
record ModelContext(FieldScope fields, TargetClasses classes, Tabulator tabulator, ModelBuilder builder) {
    ModelContext within(Model model) {
        return new ModelContext(fields.within(model), classes, tabulator, builder);
    }

    /** A calculation as a tree where one can hold it, so that a model of bins can be compiled directly. */
    ModelSum term(Calculation calculation) {
        try {
            return tree(tabulator.tabulate(calculation));
        } catch (Halt.NoTable e) {
            return ModelSum.of(new ModelSum.FormulaTerm(calculation, e.obstacle()));
        }
    }

    ModelSum tree(CaseTable table) {
        return ModelSum.of(new ModelSum.TreeTerm(table.toTree(builder)));
    }

    static boolean isClassifier(Model model) {
        return model.getMiningFunction() == MiningFunction.CLASSIFICATION;
    }
}
