package dev.compileml4j.governance.report.chart;

import dev.compileml4j.governance.report.chart.Canvas.Anchor;
import dev.compileml4j.governance.report.markup.Numerals;
import dev.compileml4j.governance.report.markup.Tag;
import java.util.List;

/** The points of a pair of features, cell by cell. The first row is at the bottom, so values rise upwards. */
public final class HeatMap {
    private static final double WIDTH = 430;
    private static final double HEIGHT = 232;
    private static final double LEFT = 100;
    private static final double TOP = 4;
    private static final double BOTTOM = HEIGHT - 40;
    private static final double LINE = 13;
    private static final double COLUMN_LABEL_ROOM = 48;
    private static final double DARK = 0.7;

    /** One side of the grid, with a label for each cell. */
    public record Side(String title, List<String> labels) {}

    private HeatMap() {}

    /** A cell takes its full colour at the size {@code fullPoints}. */
    public static Tag draw(Side rows, Side columns, double[][] points, double fullPoints, boolean higherIsSafer) {
        Tag canvas = Canvas.picture(WIDTH, HEIGHT, rows.title() + " with " + columns.title());
        Scale x = new Scale(0, points[0].length, LEFT, WIDTH - 14);
        Scale y = new Scale(0, points.length, BOTTOM, TOP);
        for (int row = 0; row < points.length; row++) {
            for (int column = 0; column < points[row].length; column++) {
                double value = points[row][column];
                double strength = value == 0 ? 0 : Math.abs(value) / fullPoints;
                String fill = value == 0
                        ? Colour.WASH.hex()
                        : Colour.ofImpact(higherIsSafer ? -value : value).tint(0.08 + 0.92 * strength);
                canvas.add(Canvas.box(x.at(column), y.at(row), x.at(column + 1), y.at(row + 1), fill)
                        .with("stroke", Colour.PAPER.hex())
                        .with("stroke-width", 0.5));
                String figure = Numerals.signed(value, fullPoints < 10 ? 1 : 0);
                if (y.at(0) - y.at(1) >= LINE && x.at(1) - x.at(0) >= Canvas.width("+000")) {
                    Colour ink = strength > DARK ? Colour.PAPER : value == 0 ? Colour.MUTED : Colour.INK;
                    canvas.add(Canvas.text(x.at(column + 0.5), y.at(row + 0.5), Anchor.MIDDLE, ink, figure));
                }
            }
        }
        labelRows(canvas, rows, y);
        labelColumns(canvas, columns, x);
        return canvas;
    }

    private static void labelRows(Tag canvas, Side rows, Scale y) {
        int every = (int) Math.ceil(LINE / (y.at(0) - y.at(1)));
        for (int row = 0; row < rows.labels().size(); row += every) {
            String label = rows.labels().get(row);
            canvas.add(Canvas.label(LEFT - 6, y.at(row + 0.5), Anchor.END, Colour.MUTED, label, LEFT - 24));
        }
        double middle = (TOP + BOTTOM) / 2;
        Tag title = Canvas.label(7, middle, Anchor.MIDDLE, Colour.INK, rows.title(), BOTTOM - TOP);
        canvas.add(Canvas.upright(title, 7, middle));
    }

    private static void labelColumns(Tag canvas, Side columns, Scale x) {
        double cell = x.at(1) - x.at(0);
        double widest = Canvas.widest(columns.labels().stream());
        int every = (int) Math.ceil((Math.min(widest, COLUMN_LABEL_ROOM) + 4) / cell);
        for (int column = every / 2; column < columns.labels().size() - (every - 1) / 2; column += every) {
            String label = columns.labels().get(column);
            canvas.add(Canvas.label(
                    x.at(column + 0.5), BOTTOM + 13, Anchor.MIDDLE, Colour.MUTED, label, cell * every - 4));
        }
        canvas.add(
                Canvas.label((LEFT + WIDTH) / 2, HEIGHT - 8, Anchor.MIDDLE, Colour.INK, columns.title(), WIDTH - LEFT));
    }
}
