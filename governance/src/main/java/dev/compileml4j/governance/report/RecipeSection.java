package dev.compileml4j.governance.report;

import dev.compileml4j.governance.documentation.RecipeChoices;
import dev.compileml4j.governance.report.markup.FactList;
import dev.compileml4j.governance.report.markup.HtmlTable;
import dev.compileml4j.governance.report.markup.Numerals;

/** Where a person's judgement entered the model. */
final class RecipeSection {
    private RecipeSection() {}

    static Section of(RecipeChoices recipe) {
        Section section = new Section("recipe", "Recipe and hand edits");
        if (recipe.options().isEmpty() && recipe.edits().isEmpty()) {
            return section.lead(
                    "The artifact does not record how it was compiled, or whether anything was set by hand.");
        }
        long columns = recipe.edits().stream()
                .map(RecipeChoices.Edit::column)
                .distinct()
                .count();
        section.lead(
                columns == 0
                        ? "No cut, group, direction, point or treatment was set by hand."
                        : "The modeller made " + Numerals.count(recipe.edits().size(), "choice") + " by hand, in "
                                + Numerals.count(columns, "column") + ". Everything else was fitted around them.");
        if (columns > 0) {
            HtmlTable table = new HtmlTable("<Column", "<Choice", "<Set to");
            recipe.edits().forEach(edit -> table.row(edit.column(), edit.choice(), edit.value()));
            section.table(table);
        }
        FactList options = new FactList();
        recipe.options().forEach(option -> options.add(option.name(), option.text()));
        options.add("Recipe’s SHA-256", recipe.digest().orElse("No recipe file was used"));
        return section.add(Section.figure(
                "Options", "By their keys in a recipe. The record includes some defaults", options.toTag()));
    }
}
