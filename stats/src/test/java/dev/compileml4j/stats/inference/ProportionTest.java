package dev.compileml4j.stats.inference;

import static org.assertj.core.api.Assertions.assertThat;
import static org.assertj.core.api.Assertions.within;

import org.junit.jupiter.api.Test;
import org.junit.jupiter.params.ParameterizedTest;
import org.junit.jupiter.params.provider.CsvSource;

class ProportionTest {
    /** The bounds are those of statsmodels 0.15.0, {@code proportion_confint(count, total, method="wilson")}. */
    @ParameterizedTest
    @CsvSource({
        "81,263,0.25528851988,0.36620957698",
        "15,148,0.06238639953,0.16048724172",
        "0,20,0,0.16112515805",
        "1,29,0.00611321429,0.17175521879"
    })
    void wilsonMatchesAnIndependentImplementation(long count, long total, double lower, double upper) {
        assertBounds(new Proportion(count, total).rate().orElseThrow(), lower, upper, 1e-9);
    }

    /** Found with SciPy's root finder, as the ratios R at which the interval of p1 − R · p2 touches 0. */
    @ParameterizedTest
    @CsvSource({
        "7,34,1,34,1.15366868923,41.97626167252",
        "12,40,48,80,0.29520304264,0.79533067565",
        "0,20,10,20,0,0.35183963951",
        "50,50,25,50,1.55964328217,2.72892141878"
    })
    void ratioMatchesAnIndependentSolution(long a, long m, long b, long n, double lower, double upper) {
        assertBounds(new Proportion(a, m).ratioTo(new Proportion(b, n)).orElseThrow(), lower, upper, 1e-9);
    }

    @Test
    void whatIsNotDefinedIsEmpty() {
        assertThat(new Proportion(3, 9).ratioTo(new Proportion(0, 9))).isEmpty();
        assertThat(new Proportion(0, 0).rate()).isEmpty();
    }

    private static void assertBounds(Interval interval, double lower, double upper, double tolerance) {
        assertThat(interval.lower()).isCloseTo(lower, within(tolerance));
        assertThat(interval.upper()).isCloseTo(upper, within(tolerance));
    }
}
