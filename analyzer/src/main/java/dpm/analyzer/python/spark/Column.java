package dpm.analyzer.python.spark;

import dpm.analyzer.model.Name;
import dpm.analyzer.model.fact.Fact;
import dpm.analyzer.python.value.Condition;
import dpm.analyzer.python.value.EvaluationLimits;
import dpm.analyzer.python.value.RowLineage;
import dpm.analyzer.python.value.Text;
import dpm.analyzer.python.value.Value;
import dpm.analyzer.sql.FrameContext;
import java.util.ArrayList;
import java.util.List;
import java.util.function.Function;
import org.jspecify.annotations.Nullable;

/**
 * A column expression.
 *
 * @param name set while it is nothing but a column or one of its fields
 * @param mentions the names and SQL in it that get their meaning from the DataFrame that it is applied to
 * @param lineage says whether it is of the event log
 */
public record Column(@Nullable String name, List<Mention> mentions, RowLineage lineage) implements Value.Mergeable {
    /** Text that gives its facts once its DataFrame is known. */
    public static final class Mention {
        public final Text text;
        public final Function<FrameContext, List<Fact>> facts;
        public final List<Name> owners;
        public final Condition condition;
        public boolean bound;

        public Mention(Text text, Function<FrameContext, List<Fact>> facts, List<Name> owners, Condition condition) {
            this.condition = condition;
            this.text = text;
            this.facts = facts;
            this.owners = owners;
        }
    }

    public static final Column PLAIN = new Column(null, List.of(), RowLineage.NONE);

    private static final int LONGEST_NAME = 500;

    public static Column named(String name, boolean ofEventLog) {
        return new Column(name, List.of(), ofEventLog || isTelling(name) ? RowLineage.EVENTS : RowLineage.NONE);
    }

    /** A Python value within an expression. */
    public static Column parameter(Value value) {
        return value.isDated() ? new Column(null, List.of(), RowLineage.DATED) : PLAIN;
    }

    /** Whether only a query of the event log would say this. */
    private static boolean isTelling(String text) {
        if (text.length() < "flow_progress".length()) {
            return false;
        }
        return text.contains("flow_")
                ? text.contains("origin.flow_name")
                        || text.contains("flow_progress")
                        || text.contains("flow_definition")
                : text.contains("origin.dataset_name");
    }

    public Column field(String field) {
        if (name == null || name.length() > LONGEST_NAME) {
            return with(PLAIN);
        }
        Column inner = named(name + "." + field, false);
        return new Column(inner.name, mentions, lineage.and(inner.lineage));
    }

    public Column field(Value index) {
        return index instanceof Text key ? field(key.value) : with(index instanceof Column other ? other : PLAIN);
    }

    private boolean isPlain() {
        return lineage == RowLineage.NONE && mentions.isEmpty();
    }

    /** An expression made of both. */
    public Column with(Column other) {
        if (isPlain() && other.isPlain()) {
            return PLAIN;
        }
        List<Mention> both = mentions.isEmpty() ? other.mentions : mentions;
        if (!mentions.isEmpty() && !other.mentions.isEmpty()) {
            both = new ArrayList<>(mentions);
            both.addAll(other.mentions);
            // Those left out are still reported, as columns of an unknown DataFrame.
            both = both.size() > EvaluationLimits.ALTERNATIVES
                    ? both.stream().distinct().limit(1_000).toList()
                    : both;
        }
        RowLineage all = lineage.and(other.lineage);
        return both.isEmpty() && all == RowLineage.NONE ? PLAIN : new Column(null, both, all);
    }

    @Override
    public int rank() {
        return 1;
    }

    @Override
    public Mergeable merge(Mergeable other) {
        return with((Column) other);
    }

    @Override
    public boolean mayBeNone() {
        return true;
    }
}
