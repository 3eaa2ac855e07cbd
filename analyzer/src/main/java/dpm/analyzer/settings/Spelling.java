package dpm.analyzer.settings;

import java.util.Collection;
import java.util.Collections;
import java.util.Comparator;
import java.util.Locale;

/** Suggests what a mistyped word was meant to be. */
public final class Spelling {
    private Spelling() {}

    /** The known word with the fewest edits from this one. There must be at least one. */
    public static String nearest(String word, Collection<String> known) {
        String typed = word.toLowerCase(Locale.ROOT);
        return Collections.min(
                known, Comparator.comparingInt(other -> distance(typed, other.toLowerCase(Locale.ROOT))));
    }

    /** Counts insertions and deletions only, so that a word is near a longer one that holds it. */
    private static int distance(String a, String b) {
        int[] common = new int[b.length() + 1];
        for (int i = 0; i < a.length(); i++) {
            int diagonal = 0;
            for (int j = 1; j <= b.length(); j++) {
                int above = common[j];
                common[j] = a.charAt(i) == b.charAt(j - 1) ? diagonal + 1 : Math.max(above, common[j - 1]);
                diagonal = above;
            }
        }
        return a.length() + b.length() - 2 * common[b.length()];
    }
}
