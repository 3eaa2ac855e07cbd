package dpm.analyzer.python.value;

import java.util.ArrayDeque;
import java.util.ArrayList;
import java.util.Deque;
import java.util.HashSet;
import java.util.List;
import java.util.Set;
import org.jspecify.annotations.Nullable;

/** Where a DataFrame's rows come from. Joining two takes constant time, however long a loop goes on doing so. */
public final class RowLineage {
    private static final int MAY_STREAM = 1;
    private static final int STREAMS = 2;
    private static final int EVENT_LOG = 4;
    private static final int FOREIGN = 8;
    private static final int BY_DATE = 16;

    public static final RowLineage NONE = new RowLineage(0, null, null, null);
    public static final RowLineage STREAM = new RowLineage(MAY_STREAM | STREAMS, null, null, null);
    public static final RowLineage UNSURE = new RowLineage(MAY_STREAM, null, null, null);
    public static final RowLineage EVENTS = new RowLineage(EVENT_LOG, null, null, null);
    public static final RowLineage DATED = new RowLineage(BY_DATE, null, null, null);

    /** One origin of rows. */
    public interface Source {}

    /** Code that cannot be read. */
    public record Foreign(External code) implements Source {}

    private final int traits;
    private final @Nullable Source source;
    private final @Nullable RowLineage left;
    private final @Nullable RowLineage right;

    private RowLineage(int traits, @Nullable Source source, @Nullable RowLineage left, @Nullable RowLineage right) {
        this.traits = traits;
        this.source = source;
        this.left = left;
        this.right = right;
    }

    public static RowLineage of(Source source) {
        return new RowLineage(source instanceof Foreign ? MAY_STREAM | FOREIGN : 0, source, null, null);
    }

    public RowLineage and(RowLineage other) {
        if (other == NONE || other == this) {
            return this;
        }
        return this == NONE ? other : new RowLineage(traits | other.traits, null, this, other);
    }

    public RowLineage or(RowLineage other) {
        int both = ((traits | other.traits) & ~STREAMS) | (traits & other.traits);
        return other == this ? this : new RowLineage(both, null, this, other);
    }

    public boolean streams() {
        return (traits & STREAMS) != 0;
    }

    public boolean isBatch() {
        return (traits & MAY_STREAM) == 0;
    }

    /** Whether code that cannot be read has a part in it. */
    public boolean isForeign() {
        return (traits & FOREIGN) != 0;
    }

    /** Whether the present date or time has a say in which rows there are. */
    public boolean isDated() {
        return (traits & BY_DATE) != 0;
    }

    public boolean isEventLog() {
        return (traits & EVENT_LOG) != 0;
    }

    /** Whether it streams and is the event log, without its sources. */
    public RowLineage traitsOnly() {
        return new RowLineage(traits, null, null, null);
    }

    public List<Source> sources(StepBudget budget) {
        List<Source> sources = new ArrayList<>();
        Set<RowLineage> seen = new HashSet<>();
        Deque<RowLineage> open = new ArrayDeque<>(List.of(this));
        while (!open.isEmpty()) {
            budget.spend(1);
            RowLineage next = open.pop();
            if (!seen.add(next)) {
                continue;
            }
            if (next.source != null) {
                sources.add(next.source);
            } else if (next.left != null && next.right != null) {
                open.push(next.right);
                open.push(next.left);
            }
        }
        return sources;
    }
}
