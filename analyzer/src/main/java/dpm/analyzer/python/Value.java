package dpm.analyzer.python;

import java.util.List;

/** What is known of a Python object. Code that meets a kind it has no meaning for treats it as unknown. */
interface Value {
    /** One of several values, as after an {@code if} that cannot be decided. Made by {@link Values#either}. */
    record OneOf(List<Value> choices) implements Value {}

    /**
     * A module that is not among the sources, or something in it.
     *
     * @param presumed nothing binds the name, and an {@code import *} of this module may have
     */
    record External(String path, String last, boolean presumed) implements Value {
        External(String path) {
            this(path, false);
        }

        External(String path, boolean presumed) {
            this(path, path.substring(path.lastIndexOf('.') + 1), presumed);
        }
    }

    /** A method with its receiver, or a {@code functools.partial}. */
    record Bound(Value function, List<Call.Argument> arguments) implements Value {}

    /** What {@code staticmethod}, {@code classmethod} or {@code property} makes of a function. */
    record Descriptor(String kind, Value function, Value setter) implements Value {
        Descriptor(String kind, Value function) {
            this(kind, function, Constant.NONE);
        }
    }

    /** What {@code super()} gives in a method of {@code after}. */
    record Super(Value self, ClassObject after) implements Value {}

    /** A {@code pathlib} path, or the file opened at it. */
    record FilePath(String path) implements Value {}

    /** A number as a format writes it, on its way into a string. */
    record Rendered(String digits) implements Value {}

    /** A function that the evaluator supplies, such as the decorator that {@code dlt.table(...)} returns. */
    @FunctionalInterface
    interface Native extends Value {
        Value apply(Call call);
    }
}
