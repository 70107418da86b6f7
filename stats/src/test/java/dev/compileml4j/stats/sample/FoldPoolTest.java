package dev.compileml4j.stats.sample;

import static org.assertj.core.api.Assertions.assertThat;
import static org.assertj.core.api.Assertions.assertThatThrownBy;

import java.util.List;
import org.junit.jupiter.params.ParameterizedTest;
import org.junit.jupiter.params.provider.ValueSource;

class FoldPoolTest {
    @ParameterizedTest
    @ValueSource(ints = {1, 2, 16})
    void workWithinWorkComesBackInOrder(int threads) {
        try (FoldPool pool = new FoldPool(threads)) {
            List<List<Integer>> sums = pool.map(
                    List.of(10, 20),
                    tens -> pool.start(() -> pool.map(List.of(1, 2, 3), ones -> tens + ones))
                            .get());

            assertThat(sums).containsExactly(List.of(11, 12, 13), List.of(21, 22, 23));
        }
    }

    @ParameterizedTest
    @ValueSource(ints = {1, 2, 16})
    void aFailureWithinReachesTheCaller(int threads) {
        try (FoldPool pool = new FoldPool(threads)) {
            assertThatThrownBy(() -> pool.each(Folds.ALL, fold -> pool.map(Folds.ALL, other -> 1 / (fold + other))))
                    .isInstanceOf(ArithmeticException.class);
        }
    }
}
