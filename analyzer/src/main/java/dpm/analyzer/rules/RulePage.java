package dpm.analyzer.rules;

import dpm.analyzer.model.Phase;
import dpm.analyzer.model.Severity;
import java.util.List;
import java.util.Optional;

/**
 * A rule's documentation, from its Markdown page.
 *
 * @param severity the highest that it usually has
 * @param summary the page's first paragraph
 */
public record RulePage(String id, Phase phase, Severity severity, String summary, String markdown) {
    /** Every rule's page, prepare first. */
    public static List<RulePage> all() {
        throw new UnsupportedOperationException();
    }

    public static Optional<RulePage> find(String id) {
        return all().stream().filter(page -> page.id().equals(id)).findFirst();
    }
}
