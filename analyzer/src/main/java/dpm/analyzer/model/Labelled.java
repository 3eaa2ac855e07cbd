package dpm.analyzer.model;

import java.util.Locale;

/** An enum whose constants appear in reports and flags as {@code lower-case-words}. */
public interface Labelled {
    String name();

    default String label() {
        return name().toLowerCase(Locale.ROOT).replace('_', '-');
    }
}
