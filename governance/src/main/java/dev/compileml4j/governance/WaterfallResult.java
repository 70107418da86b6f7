package dev.compileml4j.governance;

import dev.compileml4j.data.Problem;
import dev.compileml4j.governance.report.WaterfallPicture;
import java.util.List;

/** The public view of a {@link WaterfallPicture}. */
record WaterfallResult(WaterfallPicture picture) implements Waterfall {
    @Override
    public String toSvg() {
        return picture.svg();
    }

    @Override
    public List<String> warnings() {
        return problems().stream().map(Problem::message).toList();
    }

    @Override
    public List<Problem> problems() {
        return picture.problems();
    }
}
