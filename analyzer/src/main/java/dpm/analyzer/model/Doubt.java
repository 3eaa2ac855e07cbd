package dpm.analyzer.model;

/**
 * Why a piece of computed text cannot be relied on.
 *
 * @param guessed true when there is a likely value, such as the default of {@code spark.conf.get}; false when there is
 *     none, and the text holds a {@code ${...}} placeholder instead
 * @param remedy a sentence that says what the user can supply
 */
public record Doubt(boolean guessed, String remedy) {}
