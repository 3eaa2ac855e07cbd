package dpm.analyzer.python;

import java.util.ArrayList;
import java.util.List;
import org.jspecify.annotations.Nullable;

/**
 * A column expression.
 *
 * @param name set while it is nothing but a column or one of its fields
 * @param mentions the names and SQL in it that get their meaning from the DataFrame that it is applied to
 * @param lineage says whether it is of the event log, and which unreadable function it may in truth come from
 */
record Column(@Nullable String name, List<Columns.Mention> mentions, Lineage lineage) implements Value {
    static final Column PLAIN = new Column(null, List.of(), Lineage.NONE);

    private static final int LONGEST_NAME = 500;

    static Column named(String name, boolean ofEventLog) {
        return new Column(
                name, List.of(), ofEventLog || EventLogColumns.isTelling(name) ? Lineage.EVENTS : Lineage.NONE);
    }

    Column field(String field) {
        if (name == null || name.length() > LONGEST_NAME) {
            return with(PLAIN);
        }
        Column inner = named(name + "." + field, false);
        return new Column(inner.name, mentions, lineage.and(inner.lineage));
    }

    Column field(Value index) {
        return index instanceof Text key ? field(key.value) : with(index instanceof Column other ? other : PLAIN);
    }

    private boolean isPlain() {
        return lineage == Lineage.NONE && mentions.isEmpty();
    }

    /** An expression made of both. */
    Column with(Column other) {
        if (isPlain() && other.isPlain()) {
            return PLAIN;
        }
        List<Columns.Mention> both = mentions.isEmpty() ? other.mentions : mentions;
        if (!mentions.isEmpty() && !other.mentions.isEmpty()) {
            both = new ArrayList<>(mentions);
            both.addAll(other.mentions);
            // Those left out are still reported, as columns of an unknown DataFrame.
            both = both.size() > Limits.ALTERNATIVES
                    ? both.stream().distinct().limit(1_000).toList()
                    : both;
        }
        Lineage all = lineage.and(other.lineage);
        return both.isEmpty() && all == Lineage.NONE ? PLAIN : new Column(null, both, all);
    }
}
