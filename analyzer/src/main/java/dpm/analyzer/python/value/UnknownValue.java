package dpm.analyzer.python.value;

import dpm.analyzer.model.Doubt;
import java.util.List;
import org.jspecify.annotations.Nullable;

/** A value that cannot be worked out, or a member of a built-in object, which gets its meaning when it is called. */
public final class UnknownValue implements Value {
    /** What the value is known to be, though it is not known which. */
    public enum Nature {
        ANYTHING,
        /** Plain data, or an object of a library with an engine of its own. It is none of Spark's. */
        DATA,
        /** Words, such as the names and types of columns. */
        WORDS,
        /** A number or a truth value, or a column that an operator has made of unknown ones. */
        NUMBER,
        /** A date, a time or a span of time. */
        MOMENT;

        /** What the value is when it is written into a string. */
        public Doubt.Shape shape() {
            return switch (this) {
                case ANYTHING, DATA -> Doubt.Shape.ANYTHING;
                case WORDS -> Doubt.Shape.NAME_PART;
                case NUMBER, MOMENT -> Doubt.Shape.LITERAL;
            };
        }
    }

    public static final UnknownValue PLAIN = new UnknownValue(null, RowLineage.NONE, false, false, Nature.ANYTHING);
    public static final UnknownValue NUMBER = PLAIN.being(Nature.NUMBER);

    /** Chosen by a computed name or lost among too many choices, so that it may be any function of the sources. */
    public static final UnknownValue DYNAMIC = new UnknownValue(null, RowLineage.NONE, true, false, Nature.ANYTHING);

    /** What would make it known, if the user can supply that. */
    private final @Nullable Doubt doubt;

    private final RowLineage lineage;
    private final boolean dated;
    public final Nature nature;
    public final @Nullable Value receiver;
    public final String member;
    public final boolean dynamic;

    /** It is a method whose call matters, so it does not merge with other unknown values. */
    public final boolean keptApart;

    private UnknownValue(@Nullable Doubt doubt, RowLineage lineage, boolean dynamic, boolean dated, Nature nature) {
        this.doubt = doubt;
        this.lineage = lineage;
        this.dynamic = dynamic;
        this.dated = dated;
        this.nature = nature;
        this.receiver = null;
        this.member = "";
        this.keptApart = false;
    }

    private UnknownValue(UnknownValue like, @Nullable Value receiver, String member, boolean keptApart) {
        this.doubt = like.doubt;
        this.lineage = like.lineage;
        this.dynamic = like.dynamic;
        this.dated = like.dated;
        this.nature = like.nature == Nature.WORDS && member.equals("metadata") ? Nature.DATA : like.nature;
        this.receiver = receiver;
        this.member = member;
        this.keptApart = keptApart;
    }

    public static UnknownValue because(Doubt doubt) {
        return new UnknownValue(doubt, RowLineage.NONE, false, false, Nature.ANYTHING);
    }

    public static UnknownValue from(RowLineage lineage) {
        return new UnknownValue(null, lineage, false, false, Nature.ANYTHING);
    }

    public static UnknownValue from(Value origin) {
        return from(List.of(origin));
    }

    /**
     * Something computed from these values, which inherits their reads and the reason why they are unknown. What data
     * gives is data, unless more than data went in.
     */
    public static UnknownValue from(List<Value> origins) {
        Doubt doubt = null;
        RowLineage lineage = RowLineage.NONE;
        boolean dynamic = false;
        boolean dated = false;
        Nature first = origins.isEmpty() ? Nature.ANYTHING : natureOf(origins.get(0));
        Nature nature = first == Nature.DATA || first == Nature.WORDS ? first : Nature.ANYTHING;
        for (Value origin : origins) {
            Doubt next = origin.doubt();
            doubt = doubt == null || (doubt.key() == null && next != null && next.key() != null) ? next : doubt;
            lineage = lineage.and(origin.heldLineage());
            dynamic |= origin instanceof UnknownValue unknown && unknown.dynamic;
            dated |= origin.isDated();
            if (nature != Nature.ANYTHING && !isScalarOr(nature, origin)) {
                nature = origin.keepsMethods() && !(origin instanceof Holder) ? Nature.ANYTHING : Nature.DATA;
            }
        }
        return new UnknownValue(doubt, lineage, dynamic, dated, dynamic ? Nature.ANYTHING : nature);
    }

    private static boolean isScalarOr(Nature nature, Value value) {
        return value instanceof Constant || Text.known(value) != null || natureOf(value) == nature;
    }

    /** Any one of these values. */
    public static UnknownValue oneOf(List<Value> values) {
        Nature shared = values.isEmpty() ? Nature.ANYTHING : natureOf(values.get(0));
        for (Value value : values) {
            shared = natureOf(value) == shared ? shared : Nature.ANYTHING;
        }
        return from(values).being(shared);
    }

    public static Nature natureOf(Value value) {
        if (value instanceof Constant constant && constant.kind() != Constant.Kind.NONE) {
            return Nature.NUMBER;
        }
        return value instanceof UnknownValue unknown ? unknown.nature : Nature.ANYTHING;
    }

    /** A number or truth value that is computed from these. */
    public static UnknownValue number(Value... origins) {
        return from(List.of(origins)).resolved().being(Nature.NUMBER);
    }

    public UnknownValue being(Nature other) {
        return new UnknownValue(doubt, lineage, dynamic, dated, other);
    }

    /** What a call returns is no longer one of the functions that went into it. */
    public UnknownValue resolved() {
        return new UnknownValue(doubt, lineage, false, dated, nature);
    }

    public UnknownValue dated(boolean isDated) {
        return new UnknownValue(doubt, lineage, dynamic, isDated, nature);
    }

    public static UnknownValue member(Value receiver, String name) {
        return new UnknownValue(from(receiver), receiver, name, receiver.keepsMethods());
    }

    public UnknownValue keepingApart() {
        return new UnknownValue(this, receiver, member, true);
    }

    @Override
    public @Nullable Doubt doubt() {
        return doubt;
    }

    @Override
    public boolean isDated() {
        return dated || lineage.isDated();
    }

    @Override
    public RowLineage lineage() {
        return lineage;
    }

    @Override
    public boolean mayBeNone() {
        return true;
    }
}
