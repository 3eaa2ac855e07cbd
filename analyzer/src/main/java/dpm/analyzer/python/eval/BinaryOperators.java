package dpm.analyzer.python.eval;

import dpm.analyzer.python.syntax.SyntaxTree.Expr;
import dpm.analyzer.python.value.Activation;
import dpm.analyzer.python.value.Call;
import dpm.analyzer.python.value.Constant;
import dpm.analyzer.python.value.Dict;
import dpm.analyzer.python.value.Instance;
import dpm.analyzer.python.value.Items;
import dpm.analyzer.python.value.Text;
import dpm.analyzer.python.value.UnknownValue;
import dpm.analyzer.python.value.UnknownValue.Nature;
import dpm.analyzer.python.value.Value;
import dpm.analyzer.python.value.Values;
import java.util.List;
import java.util.Map;
import java.util.Set;
import java.util.function.LongBinaryOperator;
import java.util.stream.Collectors;
import org.jspecify.annotations.Nullable;

/** The binary operators. */
public final class BinaryOperators {
    private static final Map<String, String> SPECIAL_METHODS = Map.of(
            "+",
            "__add__",
            "-",
            "__sub__",
            "*",
            "__mul__",
            "/",
            "__truediv__",
            "%",
            "__mod__",
            "@",
            "__matmul__",
            "|",
            "__or__",
            "&",
            "__and__",
            ">>",
            "__rshift__",
            "<<",
            "__lshift__");

    private static final int LONGEST_REPETITION = 200;

    private final Interpreter run;

    public BinaryOperators(Interpreter run) {
        this.run = run;
    }

    public static boolean follows(String specialMethod) {
        return SPECIAL_METHODS.containsValue(specialMethod);
    }

    public Value apply(Expr.Binary operation, Value left, Value right, Activation in) {
        if (!(left instanceof Value.OneOf || right instanceof Value.OneOf)) {
            return single(operation, left, right, false, in);
        }
        run.budget.spend(Values.choices(left).size() * Values.choices(right).size());
        return Values.across(left, right, (one, other) -> single(operation, one, other, false, in));
    }

    /** As in {@code left += right}, where nothing can be written before the left side. */
    public Value inPlace(Expr.Binary operation, Value left, Value right, Activation in) {
        run.budget.spend(Values.choices(right).size());
        return Values.across(right, other -> single(operation, left, other, true, in));
    }

    private Value single(Expr.Binary operation, Value left, Value right, boolean inPlace, Activation in) {
        String operator = operation.operator();
        if (right instanceof Instance object && operator.endsWith("in") && object.type.find("__contains__") != null) {
            Value found = run.calls.method(
                    object, "__contains__", new Call(in, operation, List.of(), null, false).passing(List.of(left)));
            return negatedIf(operator.equals("not in"), found.truth(), left, found);
        }
        if (left instanceof Instance object && SPECIAL_METHODS.containsKey(operator)) {
            String plain = SPECIAL_METHODS.get(operator);
            String augmented = "__i" + plain.substring(2);
            String method = inPlace && object.type.find(augmented) != null ? augmented : plain;
            if (object.type.find(method) != null) {
                return run.calls.method(
                        object, method, new Call(in, operation, List.of(), null, false).passing(List.of(right)));
            }
        }
        if (right instanceof Instance object && SPECIAL_METHODS.containsKey(operator)) {
            String reflected = "__r" + SPECIAL_METHODS.get(operator).substring(2);
            if (object.type.find(reflected) != null) {
                return run.calls.method(
                        object, reflected, new Call(in, operation, List.of(), null, false).passing(List.of(left)));
            }
        }
        if (operator.startsWith("is")) {
            Boolean same = (left instanceof Text && right instanceof Text) ? null : Values.equal(left, right);
            if (right instanceof Constant other
                    && (left instanceof Instance || (left instanceof Constant one && one.kind() != other.kind()))) {
                same = false;
            }
            return same == null
                    ? UnknownValue.number(left, right).dated(left.hasDatedTruth() || right.hasDatedTruth())
                    : Constant.of(same != operator.equals("is not"));
        }
        Value claimed = run.libraries.claim(library -> library.binary(operation, left, right, in));
        if (claimed != null) {
            return claimed;
        } else if (operator.equals("+") && (left instanceof Text || right instanceof Text)) {
            return run.strings.concatenate(operation, left, right, inPlace, in);
        }
        switch (operator) {
            case "==", "!=" -> {
                return negatedIf(operator.equals("!="), Values.equal(left, right), left, right);
            }
            case "in", "not in" -> {
                return negatedIf(operator.equals("not in"), contains(right, left), left, right);
            }
            default -> {
                if (left instanceof Constant one && right instanceof Constant other) {
                    return arithmetic(operator, one.number(), other.number());
                }
                if (operator.equals("*")
                        && left instanceof Text text
                        && right instanceof Constant times
                        && times.number() <= LONGEST_REPETITION) {
                    return text.hasValue() && text.value.length() <= LONGEST_REPETITION
                            ? text.becoming(text.value.repeat((int) Math.max(0, times.number())))
                            : UnknownValue.from(text);
                }
                return collections(operator, left, right);
            }
        }
    }

    private static Value negatedIf(boolean negate, @Nullable Boolean truth, Value left, Value right) {
        return truth == null ? UnknownValue.number(left, right) : Constant.of(truth != negate);
    }

    private @Nullable Boolean contains(Value container, Value item) {
        if (container instanceof Dict dict) {
            return dict.contains(item);
        } else if (container instanceof Text text && item instanceof Text part) {
            int at = text.value.indexOf(part.value);
            if (at >= 0) {
                run.strings.matched(text, at, at + part.value.length());
            }
            return (text.isKnown() && part.isKnown()) ? text.value.contains(part.value) : null;
        } else if (container instanceof Items given) {
            Items items = given.view == null ? given : given.view.get();
            run.budget.spend(items.values.size() / 8);
            boolean absent = true;
            for (Value held : items.values) {
                Boolean equal = Values.equal(held, item);
                if (items.exact && Boolean.TRUE.equals(equal)) {
                    return true;
                }
                absent &= Boolean.FALSE.equals(equal);
            }
            return absent ? false : null;
        }
        return null;
    }

    private static Value arithmetic(String operator, long left, long right) {
        return switch (operator) {
            case "<" -> Constant.of(left < right);
            case "<=" -> Constant.of(left <= right);
            case ">" -> Constant.of(left > right);
            case ">=" -> Constant.of(left >= right);
            case "+" -> exactly(Math::addExact, left, right);
            case "-" -> exactly(Math::subtractExact, left, right);
            case "*" -> exactly(Math::multiplyExact, left, right);
            case "|" -> left < 2 && right < 2 ? UnknownValue.NUMBER : Constant.of(left | right);
            case "//" -> exactly(Math::floorDiv, left, right);
            case "%" -> exactly(Math::floorMod, left, right);
            default -> UnknownValue.NUMBER;
        };
    }

    private static Value exactly(LongBinaryOperator operation, long left, long right) {
        try {
            return Constant.of(operation.applyAsLong(left, right));
        } catch (ArithmeticException e) {
            return UnknownValue.NUMBER;
        }
    }

    private Value collections(String operator, Value left, Value right) {
        boolean unites = operator.equals("+") || operator.equals("|");
        if (operator.equals("|") && (left instanceof Dict || right instanceof Dict)) {
            Dict both = new Dict(run.branches);
            run.containers.update(both, left);
            run.containers.update(both, right);
            return both;
        } else if (left instanceof Items one
                && right instanceof Items other
                && isKnownSet(one)
                && isKnownSet(other)
                && List.of("|", "&", "-").contains(operator)) {
            Set<Object> inOther = other.values.stream().map(Value::identity).collect(Collectors.toSet());
            Items result = one.like(
                    one.values.stream()
                            .filter(value -> inOther.contains(value.identity()) == operator.equals("&"))
                            .toList(),
                    run.branches);
            result.values.addAll(unites ? other.values : List.of());
            return result;
        } else if (unites && (left instanceof Items || right instanceof Items)) {
            Expr.Shape shape = left instanceof Items items ? items.shape : Expr.Shape.LIST;
            Items both = new Items(shape, List.of(), shape != Expr.Shape.SET, run.branches);
            both.addAll(run.containers.items(left), run.branches);
            both.addAll(run.containers.items(right), run.branches);
            return both;
        } else if (left instanceof Items items && List.of("-", "&", "*").contains(operator)) {
            return run.list(items.values, false);
        } else if (left instanceof Items items && operator.equals("^")) {
            return collections("|", run.list(items.values, false), right);
        }
        UnknownValue result = UnknownValue.from(List.of(left, right));
        Nature one = UnknownValue.natureOf(left);
        Nature other = UnknownValue.natureOf(right);
        boolean compares = List.of("<", "<=", ">", ">=").contains(operator);
        if (one == Nature.MOMENT || other == Nature.MOMENT) {
            return result.being(compares ? Nature.NUMBER : Nature.MOMENT);
        }
        // The other operators can make a string, a path or a collection of what is not known.
        boolean counts = (one == Nature.NUMBER && other == Nature.NUMBER)
                || (other == Nature.NUMBER && !operator.equals("*") && !operator.equals("%"))
                || compares
                || List.of("//", "**").contains(operator);
        return counts && result.nature != Nature.DATA ? result.being(Nature.NUMBER) : result;
    }

    private static boolean isKnownSet(Items items) {
        return items.shape == Expr.Shape.SET
                && items.exact
                && items.values.stream().allMatch(value -> value.identity() != null);
    }
}
