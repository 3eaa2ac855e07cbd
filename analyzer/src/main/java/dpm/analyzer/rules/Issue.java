package dpm.analyzer.rules;

import dpm.analyzer.model.Fix;
import dpm.analyzer.model.Name;
import dpm.analyzer.model.Severity;
import dpm.analyzer.model.Span;
import dpm.analyzer.model.WrittenName;
import org.jspecify.annotations.Nullable;

/**
 * What a rule says about one place in one pipeline. All issues of a rule at one place become one finding.
 *
 * @param severity null when nothing is wrong here, but a fix for another pipeline would have to equal {@code fix}
 * @param computed the reference is a computed value, so the code at the place identifies it better
 * @param dataset the key of the dataset that it belongs to, or empty
 */
public record Issue(
        Rule rule,
        @Nullable Severity severity,
        Span at,
        String reference,
        boolean computed,
        String dataset,
        String message,
        @Nullable String cause,
        @Nullable Fix fix) {

    public static Issue of(Rule rule, Span at, String reference, String message) {
        return new Issue(rule, rule.severity(), at, reference, false, "", message, null, null);
    }

    static Issue of(Rule rule, WrittenName name, @Nullable Name dataset, String message) {
        return new Issue(
                rule,
                rule.severity(),
                name.at(),
                name.text().text(),
                name.text().isComputed(),
                dataset == null ? "" : dataset.key(),
                message,
                null,
                null);
    }

    public Issue as(@Nullable Severity other) {
        return new Issue(rule, other, at, reference, computed, dataset, message, cause, fix);
    }

    public Issue withFix(@Nullable Fix other) {
        return new Issue(rule, severity, at, reference, computed, dataset, message, cause, other);
    }

    public Issue withCause(@Nullable String other) {
        return new Issue(rule, severity, at, reference, computed, dataset, message, other, fix);
    }

    /** Adds a sentence to the message. */
    public Issue adding(String sentence) {
        return new Issue(rule, severity, at, reference, computed, dataset, message + " " + sentence, cause, fix);
    }

    /** A name for a message: in backticks, with none inside. */
    static String code(Object name) {
        return "`" + name.toString().replace("`", "") + "`";
    }
}
