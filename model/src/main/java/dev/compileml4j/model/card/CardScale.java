package dev.compileml4j.model.card;

import dev.compileml4j.runtime.spec.ArtifactContent;
import dev.compileml4j.runtime.spec.Points;
import java.math.BigDecimal;
import java.math.RoundingMode;
import java.util.Optional;

/**
 * The points in which a card is read: the lender's, which are higher for safer, or else those of the latent score.
 *
 * @param decimals enough to state each entry of the card exactly
 */
public record CardScale(long microPerPoint, Optional<Points> lender, int decimals) {
    public static CardScale of(ArtifactContent content, Card card) {
        int decimals = card.hasWholePoints(content.ratio())
                ? 0
                : Long.toString(content.ratio() - 1).length();
        return new CardScale(content.ratio(), content.points(), decimals);
    }

    /** Of a line or a cell. */
    public BigDecimal points(long rawMicro) {
        return BigDecimal.valueOf(lender.isPresent() ? -rawMicro : rawMicro)
                .divide(BigDecimal.valueOf(microPerPoint), decimals, RoundingMode.HALF_UP);
    }

    public BigDecimal basePoints(Card card) {
        return points(card.baseMicro())
                .add(BigDecimal.valueOf(lender.map(Points::offset).orElse(0L)));
    }
}
