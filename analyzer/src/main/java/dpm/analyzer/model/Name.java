package dpm.analyzer.model;

import java.util.List;
import java.util.Locale;
import java.util.stream.Collectors;

/** A name of one or more parts, without quotes. Compare names by {@link #key()}: case does not count. */
public record Name(List<String> parts) {
    public Name {
        parts = List.copyOf(parts);
    }

    public static Name of(String... parts) {
        return new Name(List.of(parts));
    }

    public int size() {
        return parts.size();
    }

    public String last() {
        return parts.get(parts.size() - 1);
    }

    /** Whether {@code LIVE.} stands before at least one more part. */
    public boolean isLive() {
        return parts.size() > 1 && parts.get(0).equalsIgnoreCase("live");
    }

    public Name withoutFirst() {
        return new Name(parts.subList(1, parts.size()));
    }

    /** The parts joined by periods, without quotes. */
    public String plain() {
        return parts.size() == 1 ? parts.get(0) : String.join(".", parts);
    }

    public String key() {
        return plain().toLowerCase(Locale.ROOT);
    }

    /** One part as SQL, in backticks where it needs them. */
    public static String quote(String part) {
        boolean digitsOnly = true;
        for (int i = 0; i < part.length(); i++) {
            char c = part.charAt(i);
            if (c >= 128 || !(c == '_' || Character.isLetterOrDigit(c))) {
                return "`" + part.replace("`", "``") + "`";
            }
            digitsOnly &= Character.isDigit(c);
        }
        return digitsOnly ? "`" + part + "`" : part;
    }

    /** The name as SQL. A part with an unresolved placeholder stays as it is. */
    @Override
    public String toString() {
        return parts.stream()
                .map(part -> part.contains("${") ? part : quote(part))
                .collect(Collectors.joining("."));
    }
}
