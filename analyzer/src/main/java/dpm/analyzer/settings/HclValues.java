package dpm.analyzer.settings;

import dpm.analyzer.model.Span;
import dpm.analyzer.source.Limits;
import dpm.analyzer.source.Node;
import dpm.analyzer.source.Node.Entry;
import dpm.analyzer.source.Node.Layout;
import java.util.ArrayList;
import java.util.Comparator;
import java.util.LinkedHashMap;
import java.util.List;
import java.util.Map;
import java.util.regex.Matcher;
import java.util.regex.Pattern;
import org.jspecify.annotations.Nullable;

/** Terraform's values as nodes. Numbers and booleans are their text, and a map with an unknown key may have any key. */
final class HclValues {
    /** What a map gives for a key that it certainly lacks, which {@code try} skips. */
    static final Node NO_SUCH_KEY = Unknown.node(Node.absent().at(), "a key that is not there");

    private static final Pattern ESCAPE =
            Pattern.compile("\\\\(?:u|U00(?=0\\p{XDigit}{5}))((?<=u)\\p{XDigit}{4}|\\p{XDigit}{6})|\\\\(.)");

    private HclValues() {}

    /** The text that the literal part of a quoted string stands for. */
    static String unescape(String literal) {
        return ESCAPE.matcher(literal.replace("$${", "${"))
                .replaceAll(escape -> Matcher.quoteReplacement(
                        escape.group(1) != null
                                ? Character.toString(Integer.parseInt(escape.group(1), 16))
                                : switch (escape.group(2)) {
                                    case "n" -> "\n";
                                    case "r" -> "\r";
                                    case "t" -> "\t";
                                    default -> escape.group(2);
                                }));
    }

    static Node text(Span at, Object value) {
        String text = value.toString();
        return text.length() > Limits.SETTING_LENGTH ? Unknown.node(at, Limits.TOO_LONG) : new Node.Scalar(at, text);
    }

    static Node list(Span at, List<Node> items) {
        return items.size() > Limits.SETTING_LENGTH ? Unknown.node(at, Limits.TOO_LONG) : new Node.Sequence(at, items);
    }

    static Entry entry(String key, Node value) {
        return new Entry(key, value.at(), value, value.at().end(), Layout.COMPUTED, List.of());
    }

    static Node map(Span at, List<Entry> entries) {
        Map<String, Entry> byKey = new LinkedHashMap<>();
        entries.forEach(entry -> byKey.merge(entry.key(), entry, (earlier, later) -> later.over(earlier)));
        return new Node.Mapping(at, byKey);
    }

    /** The same map, with other keys besides that are not known. */
    static Node open(Node map, String reference) {
        List<Entry> entries = new ArrayList<>(map.entries());
        entries.add(entry(Unknown.of(reference), Unknown.node(map.at(), reference)));
        return map(map.at(), entries);
    }

    static boolean isOpen(Node map) {
        return map.entries().stream().anyMatch(entry -> Unknown.in(entry.key()));
    }

    static boolean isUnknown(Node value) {
        return Unknown.in(value.text());
    }

    /** Null unless it is a string, number or boolean that is wholly known. */
    static @Nullable String known(Node value) {
        return isUnknown(value) ? null : value.text();
    }

    /** An attribute or element; null if it cannot be known. */
    static @Nullable Node select(Node from, Node selector) {
        String key = known(selector);
        if (key == null || from instanceof Node.Scalar) {
            // An unknown value is passed on, as it names what to supply.
            return isUnknown(from) ? from : isUnknown(selector) ? unknownLike(selector) : null;
        }
        if (from instanceof Node.Sequence) {
            int index = key.matches("\\d{1,6}") ? Integer.parseInt(key) : Integer.MAX_VALUE;
            return index < from.items().size() ? from.items().get(index) : NO_SUCH_KEY;
        }
        Entry entry = from.entry(key);
        return entry != null ? entry.value() : isOpen(from) ? null : NO_SUCH_KEY;
    }

    /** A wholly unknown value that depends on the same thing. */
    static Node unknownLike(Node value) {
        return Unknown.node(value.at(), Unknown.firstReference(String.valueOf(value.text())));
    }

    /** The keys and values that {@code for} and {@code for_each} go through; null if they are not known. */
    static @Nullable List<Entry> elements(Node collection) {
        if (collection instanceof Node.Sequence) {
            List<Entry> indexed = new ArrayList<>();
            collection.items().forEach(item -> indexed.add(entry(String.valueOf(indexed.size()), item)));
            return indexed;
        }
        return collection instanceof Node.Scalar || isOpen(collection)
                ? null
                : collection.entries().stream()
                        .sorted(Comparator.comparing(Entry::key))
                        .toList();
    }
}
