package dpm.analyzer.source;

import dpm.analyzer.model.Span;
import java.util.Collection;
import java.util.List;
import java.util.Map;
import org.jspecify.annotations.Nullable;

/** A JSON or YAML value that knows where it is written. Asking a value for what it does not have gives nothing. */
public sealed interface Node {
    Node ABSENT = new Scalar(Span.startOf(""), null);

    Span at();

    default @Nullable String text() {
        return null;
    }

    default List<Node> items() {
        return List.of();
    }

    default Collection<Entry> entries() {
        return List.of();
    }

    default @Nullable Entry entry(String key) {
        return null;
    }

    default Node get(String key) {
        Entry entry = entry(key);
        return entry == null ? ABSENT : entry.value();
    }

    /** Whether it is null or not there at all. */
    default boolean isAbsent() {
        return this instanceof Scalar && text() == null;
    }

    /** A string, number or boolean as text, or null. */
    record Scalar(Span at, @Nullable String text) implements Node {}

    /** A list. */
    record Sequence(Span at, List<Node> items) implements Node {}

    /** An object, with its keys in the order of the file. */
    record Mapping(Span at, Map<String, Entry> byKey) implements Node {
        @Override
        public Collection<Entry> entries() {
            return byKey.values();
        }

        @Override
        public @Nullable Entry entry(String key) {
            return byKey.get(key);
        }
    }

    /**
     * A key and its value.
     *
     * @param at the key, with its quotes
     * @param end where the entry ends in the key's file; an alias has its value elsewhere
     * @param flow it stands between braces, with commas around it
     */
    record Entry(String key, Span at, Node value, int end, boolean flow) {
        public Entry with(Node other) {
            return new Entry(key, at, other, end, flow);
        }
    }
}
