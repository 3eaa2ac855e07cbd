package dpm.analyzer.settings;

import java.util.Collection;
import java.util.Comparator;
import java.util.Locale;
import java.util.Optional;
import org.apache.commons.text.similarity.LongestCommonSubsequence;

/** Suggests what a mistyped word was meant to be. */
public final class Spelling {
    private Spelling() {}

    /**
     * The known word with the fewest edits from this one, unless it is far off.
     * Only insertions and deletions count, so that a word is near a longer one that holds it.
     */
    public static Optional<String> nearest(String word, Collection<String> known) {
        return known.stream()
                .filter(other -> 2 * shared(word, other) > Math.min(word.length(), other.length()))
                .filter(other ->
                        other.contains(word) || 3 * shared(word, other) > Math.max(word.length(), other.length()))
                .min(Comparator.comparingInt(other -> other.length() - 2 * shared(word, other)));
    }

    private static int shared(String one, String other) {
        return new LongestCommonSubsequence().apply(one.toLowerCase(Locale.ROOT), other.toLowerCase(Locale.ROOT));
    }
}
