package dpm.analyzer.model;

import org.jspecify.annotations.Nullable;

/**
 * Why a piece of computed text cannot be relied on.
 *
 * @param guessed true when there is a likely value, such as the default of {@code spark.conf.get}; false when there is
 *     none, and the text holds a {@code ${...}} placeholder instead
 * @param remedy a sentence that says what the user can supply
 * @param key the configuration key whose value would settle it, if there is one
 * @param dated the text is made from the present date or time
 */
public record Doubt(
        boolean guessed,
        String remedy,
        Shape shape,
        @Nullable String key,
        boolean dated) {
    /** What the text is known to be, whatever its value. */
    public enum Shape {
        /** A number, a truth value or a whole quoted string: in SQL it is one literal. */
        LITERAL,
        /** Letters, digits and underscores: at most one part of a name. */
        NAME_PART,
        /** Any text: in SQL, several parts of a name or a subquery. */
        ANYTHING
    }

    public Doubt(boolean guessed, String remedy) {
        this(guessed, remedy, Shape.ANYTHING, null, false);
    }

    /** About the value of a configuration key that the settings do not give. */
    public static Doubt ofKey(String key, boolean guessed) {
        return new Doubt(
                guessed,
                "Give the value of `" + key + "` with `--conf " + key + "=VALUE`.",
                Shape.ANYTHING,
                key,
                false);
    }

    public Doubt shaped(Shape other) {
        return new Doubt(guessed, remedy, other, key, dated);
    }
}
