package dpm.analyzer.python;

import dpm.analyzer.model.Doubt;
import java.util.List;
import org.jspecify.annotations.Nullable;

/** A value that cannot be worked out, or a member of a built-in object, which gets its meaning when it is called. */
final class Unknown implements Value {
    static final Unknown PLAIN = new Unknown(null, Lineage.NONE, null, "", false);

    /** Chosen by a computed name or lost among too many choices, so that it may be any function of the sources. */
    static final Unknown DYNAMIC = new Unknown(null, Lineage.NONE, null, "", true);

    /** What would make it known, if the user can supply that. */
    final @Nullable Doubt doubt;

    final Lineage lineage;
    final @Nullable Value receiver;
    final String member;
    final boolean dynamic;

    private Unknown(@Nullable Doubt doubt, Lineage lineage, @Nullable Value receiver, String member, boolean dynamic) {
        this.doubt = doubt;
        this.lineage = lineage;
        this.receiver = receiver;
        this.member = member;
        this.dynamic = dynamic;
    }

    static Unknown because(Doubt doubt) {
        return new Unknown(doubt, Lineage.NONE, null, "", false);
    }

    static Unknown from(Lineage lineage) {
        return new Unknown(null, lineage, null, "", false);
    }

    static Unknown from(Value origin) {
        return from(List.of(origin));
    }

    /** Something computed from these values, which inherits their reads and the reason why they are unknown. */
    static Unknown from(List<Value> origins) {
        Doubt doubt = null;
        Lineage lineage = Lineage.NONE;
        boolean dynamic = false;
        for (Value origin : origins) {
            doubt = doubt == null ? Values.doubt(origin) : doubt;
            lineage = lineage.and(Values.lineage(origin));
            dynamic |= origin instanceof Unknown unknown && unknown.dynamic;
        }
        return new Unknown(doubt, lineage, null, "", dynamic);
    }

    /** What a call returns is no longer one of the functions that went into it. */
    Unknown resolved() {
        return new Unknown(doubt, lineage, null, "", false);
    }

    static Unknown member(Value receiver, String name) {
        boolean dynamic = receiver instanceof Unknown unknown && unknown.dynamic;
        return new Unknown(Values.doubt(receiver), Values.lineage(receiver), receiver, name, dynamic);
    }
}
