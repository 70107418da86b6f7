package dev.compileml4j.runtime.engine;

/** {@link DisplayRounding} for columns: every row bisects for its own bar, in step with the others. */
final class ColumnRounding {
    private final DisplayRounding rule;
    private final int[] deficit;
    private final int[] bar;
    private final int[] shortfall;
    /** Zeros, which are above no bar. */
    private final int[] lowestKeys;

    ColumnRounding(DisplayRounding rule, int capacity) {
        this.rule = rule;
        this.deficit = new int[capacity];
        this.bar = new int[capacity];
        this.shortfall = new int[capacity];
        this.lowestKeys = new int[capacity];
    }

    void round(int[][] halfMicro, int[] totalHalfMicro, int[][] impacts, int[][] keys, int rows) {
        startDeficit(totalHalfMicro, rows);
        for (int j = 0; j < keys.length; j++) {
            floor(rule.unit, halfMicro[j], impacts[j], rows);
            remainderKeys(halfMicro[j], impacts[j], rule.tieBreak(j), keys[j], rows);
        }
        System.arraycopy(lowestKeys, 0, bar, 0, rows);
        for (int bit = 1 << (rule.keyBits - 1); bit > 0; bit >>= 1) {
            settleBit(keys, bit, rows);
        }
        for (int j = 0; j < keys.length; j++) {
            raiseImpacts(keys[j], bar, impacts[j], rows);
        }
    }

    private void startDeficit(int[] totalHalfMicro, int rows) {
        for (int r = 0; r < rows; r++) {
            deficit[r] = (int) rule.unit.divRha(totalHalfMicro[r]);
        }
    }

    private void settleBit(int[][] keys, int bit, int rows) {
        System.arraycopy(deficit, 0, shortfall, 0, rows);
        for (int j = 0; j < keys.length; j += 4) {
            countReaching(keys, j, bit - 1, rows);
        }
        raiseBar(shortfall, bit, bar, rows);
    }

    private static void floor(Divisor unit, int[] halfMicro, int[] floors, int rows) {
        for (int r = 0; r < rows; r++) {
            floors[r] = unit.floorDivSmall(halfMicro[r]);
        }
    }

    /** Also takes the floors from the deficit. */
    private void remainderKeys(int[] halfMicro, int[] floors, int tieBreak, int[] keys, int rows) {
        // Multiplying is vectorised, where a shift of the remainder is not. The parts may overflow, but the key fits.
        int scale = 1 << rule.indexBits;
        int scaledUnit = (int) rule.unitHalfMicro * scale;
        for (int r = 0; r < rows; r++) {
            int floor = floors[r];
            keys[r] = (halfMicro[r] * scale - floor * scaledUnit) | tieBreak;
            deficit[r] -= floor;
        }
    }

    /** Takes 1 from the shortfall for each of the next four features' keys that is above {@code bar + margin}. */
    private void countReaching(int[][] keys, int from, int margin, int rows) {
        int[] keys0 = keys[from];
        int[] keys1 = from + 1 < keys.length ? keys[from + 1] : lowestKeys;
        int[] keys2 = from + 2 < keys.length ? keys[from + 2] : lowestKeys;
        int[] keys3 = from + 3 < keys.length ? keys[from + 3] : lowestKeys;
        for (int r = 0; r < rows; r++) {
            int below = bar[r] | margin;
            shortfall[r] = shortfall[r]
                    + ((below - keys0[r]) >> 31)
                    + ((below - keys1[r]) >> 31)
                    + ((below - keys2[r]) >> 31)
                    + ((below - keys3[r]) >> 31);
        }
    }

    private static void raiseBar(int[] shortfall, int bit, int[] bar, int rows) {
        for (int r = 0; r < rows; r++) {
            bar[r] |= bit & ((shortfall[r] - 1) >> 31);
        }
    }

    private static void raiseImpacts(int[] keys, int[] bar, int[] impacts, int rows) {
        for (int r = 0; r < rows; r++) {
            impacts[r] += 1 + ((keys[r] - bar[r]) >> 31);
        }
    }
}
