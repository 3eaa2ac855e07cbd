package dpm.analyzer.python;

import dpm.analyzer.model.Span;
import java.util.ArrayDeque;
import java.util.ArrayList;
import java.util.Deque;
import java.util.HashSet;
import java.util.List;
import java.util.Set;
import org.jspecify.annotations.Nullable;

/** Where a DataFrame's rows come from. Joining two takes constant time, however long a loop goes on doing so. */
final class Lineage {
    private static final int MAY_STREAM = 1;
    private static final int STREAMS = 2;
    private static final int EVENT_LOG = 4;

    static final Lineage NONE = new Lineage(0, null, null, null);
    static final Lineage STREAM = new Lineage(MAY_STREAM | STREAMS, null, null, null);
    static final Lineage UNSURE = new Lineage(MAY_STREAM, null, null, null);
    static final Lineage EVENTS = new Lineage(EVENT_LOG, null, null, null);

    /** One origin of rows. */
    interface Source {}

    /** Code that cannot be read; {@code call} is null when it is a variable of such code. */
    record Foreign(String name, @Nullable Span call) implements Source {}

    private final int traits;
    private final @Nullable Source source;
    private final @Nullable Lineage left;
    private final @Nullable Lineage right;

    private Lineage(int traits, @Nullable Source source, @Nullable Lineage left, @Nullable Lineage right) {
        this.traits = traits;
        this.source = source;
        this.left = left;
        this.right = right;
    }

    static Lineage of(Source source) {
        return new Lineage(source instanceof Foreign ? MAY_STREAM : 0, source, null, null);
    }

    Lineage and(Lineage other) {
        if (other == NONE || other == this) {
            return this;
        }
        return this == NONE ? other : new Lineage(traits | other.traits, null, this, other);
    }

    Lineage or(Lineage other) {
        int both = ((traits | other.traits) & ~STREAMS) | (traits & other.traits);
        return other == this ? this : new Lineage(both, null, this, other);
    }

    boolean streams() {
        return (traits & STREAMS) != 0;
    }

    boolean isBatch() {
        return (traits & MAY_STREAM) == 0;
    }

    boolean isEventLog() {
        return (traits & EVENT_LOG) != 0;
    }

    /** Whether it streams and is the event log, without its sources. */
    Lineage traitsOnly() {
        return new Lineage(traits, null, null, null);
    }

    List<Source> sources(Budget budget) {
        List<Source> sources = new ArrayList<>();
        Set<Lineage> seen = new HashSet<>();
        Deque<Lineage> open = new ArrayDeque<>(List.of(this));
        while (!open.isEmpty()) {
            budget.spend(1);
            Lineage next = open.pop();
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
