package dev.compileml4j.benchmarks.speed;

import java.io.IOException;
import java.io.Writer;
import java.nio.charset.StandardCharsets;
import java.nio.file.Files;
import java.nio.file.Path;
import java.util.Locale;
import java.util.Random;
import java.util.SplittableRandom;

/**
 * Writes a table like a credit bureau's, of any size, for timing a compile. Its columns come in correlated groups of ten, a
 * third of them bear on the outcome {@code bad}, and about one row in ten is bad. The model depends only on the number of
 * columns, so another seed gives a holdout.
 */
public final class BureauTable {
    private static final int GROUP = 10;
    private static final int INFORMATIVE_EVERY = 3;
    private static final int INTERACTIONS = 4;
    private static final int TRIAL_ROWS = 20_000;

    /** These two give a bad rate near 10%, and a true Gini near 0.65. */
    private static final double MEAN_LOG_ODDS = -2.8;

    private static final double SPREAD_OF_LOG_ODDS = 1.35;

    /** How a column shows its hidden value, which is a standard normal. */
    private enum Kind {
        COUNT,
        MONEY,
        RATIO,
        /** With 16 decimals, so that no two rows are alike. */
        INDEX,
        MONTHS;

        void write(double hidden, StringBuilder line) {
            switch (this) {
                case COUNT -> line.append((long) StrictMath.exp(0.9 * hidden));
                case MONEY -> decimal(3000 * StrictMath.exp(1.2 * hidden), 2, line);
                case RATIO -> decimal(1.2 / (1 + StrictMath.exp(0.5 - 1.5 * hidden)), 4, line);
                case INDEX -> decimal(hidden, 16, line);
                case MONTHS -> line.append(Math.max(0, Math.round(120 + 60 * hidden)));
            }
        }

        private static void decimal(double value, int decimals, StringBuilder line) {
            long one = 1;
            for (int place = 0; place < decimals; place++) {
                one *= 10;
            }
            long units = Math.round(Math.abs(value) * one);
            line.append(value < 0 ? "-" : "").append(units / one);
            int point = line.length();
            // The leading 1 keeps the fraction's zeros, and gives its place to the point.
            line.append(one + units % one).setCharAt(point, '.');
        }
    }

    private final Kind[] kinds;
    private final double[] gapShares;
    private final double[] strengths;
    private final double[] hidden;

    private BureauTable(int columns) {
        Kind[] all = Kind.values();
        Random model = new Random(0);
        kinds = new Kind[columns];
        gapShares = new double[columns];
        strengths = new double[columns];
        hidden = new double[columns];
        for (int column = 0; column < columns; column++) {
            kinds[column] = all[column % all.length];
            gapShares[column] = model.nextInt(3) == 0 ? 0.3 * model.nextDouble() : 0;
            strengths[column] = (model.nextBoolean() ? 1 : -1) * (0.3 + model.nextDouble()) / (1 + column / 30.0);
        }
    }

    public static void main(String[] arguments) throws IOException {
        if (arguments.length < 3 || arguments.length > 4) {
            System.err.println("usage: benchmarks/run bureau ROWS COLUMNS FILE [SEED]");
            System.exit(2);
        }
        long seed = arguments.length == 4 ? Long.parseLong(arguments[3]) : 1;
        try (Writer out = Files.newBufferedWriter(Path.of(arguments[2]), StandardCharsets.US_ASCII)) {
            new BureauTable(Integer.parseInt(arguments[1])).write(Integer.parseInt(arguments[0]), seed, out);
        }
    }

    private void write(int rows, long seed, Writer out) throws IOException {
        SplittableRandom trial = new SplittableRandom(0);
        double sum = 0;
        double squares = 0;
        for (int row = 0; row < TRIAL_ROWS; row++) {
            double risk = draw(trial);
            sum += risk;
            squares += risk * risk;
        }
        double mean = sum / TRIAL_ROWS;
        double spread = Math.sqrt(squares / TRIAL_ROWS - mean * mean);

        StringBuilder line = new StringBuilder();
        for (int column = 0; column < kinds.length; column++) {
            line.append(String.format(Locale.ROOT, "%s_%03d,", kinds[column], column));
        }
        out.append(line.toString().toLowerCase(Locale.ROOT)).append("bad\n");
        SplittableRandom random = new SplittableRandom(seed);
        for (int row = 0; row < rows; row++) {
            double logOdds = MEAN_LOG_ODDS + SPREAD_OF_LOG_ODDS * (draw(random) - mean) / spread;
            line.setLength(0);
            for (int column = 0; column < kinds.length; column++) {
                if (!Double.isNaN(hidden[column])) {
                    kinds[column].write(hidden[column], line);
                }
                line.append(',');
            }
            out.append(line.append(random.nextDouble() * (1 + StrictMath.exp(-logOdds)) < 1 ? "1\n" : "0\n"));
        }
    }

    /** Draws a row's hidden values, with NaN for a gap, and gives its risk on no particular scale. */
    private double draw(SplittableRandom random) {
        double shared = 0;
        for (int column = 0; column < hidden.length; column++) {
            shared = column % GROUP == 0 ? random.nextGaussian() : shared;
            hidden[column] = 0.6 * shared + 0.8 * random.nextGaussian();
        }
        double risk = 0;
        for (int pair = 0; pair < INTERACTIONS && (pair + 1) * 15 < hidden.length; pair++) {
            risk += 0.6 * hidden[pair * 3] * hidden[(pair + 1) * 15];
        }
        for (int column = 0; column < hidden.length; column++) {
            hidden[column] = random.nextDouble() < gapShares[column] ? Double.NaN : hidden[column];
            if (column % INFORMATIVE_EVERY == 0) {
                risk += strengths[column] * effect(column / INFORMATIVE_EVERY, hidden[column]);
            }
        }
        return risk;
    }

    /** A line, a hinge, a line that levels off, a step or a U. A gap carries some risk of its own. */
    private static double effect(int which, double value) {
        if (Double.isNaN(value)) {
            return 0.5;
        }
        return switch (which % 7) {
            case 0, 1 -> value;
            case 2, 3 -> 1.5 * Math.max(0, value);
            case 4 -> 2 * value / (1 + Math.abs(value));
            case 5 -> value > 0.7 ? 1.5 : 0;
            default -> 0.5 * Math.min(6, value * value);
        };
    }
}
