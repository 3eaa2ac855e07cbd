package dpm.analyzer.python;

import java.util.List;
import java.util.Map;
import java.util.function.LongBinaryOperator;
import org.jspecify.annotations.Nullable;

/** The binary operators. */
final class Operations {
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

    private final Interpreter run;

    Operations(Interpreter run) {
        this.run = run;
    }

    static boolean follows(String specialMethod) {
        return SPECIAL_METHODS.containsValue(specialMethod);
    }

    Value apply(Expr.Binary operation, Value left, Value right, Activation in) {
        if (!(left instanceof Value.OneOf || right instanceof Value.OneOf)) {
            return single(operation, left, right, false, in);
        }
        run.budget.spend(Values.choices(left).size() * Values.choices(right).size());
        return Values.across(left, right, (one, other) -> single(operation, one, other, false, in));
    }

    /** As in {@code left += right}, where nothing can be written before the left side. */
    Value inPlace(Expr.Binary operation, Value left, Value right, Activation in) {
        run.budget.spend(Values.choices(right).size());
        return Values.across(right, other -> single(operation, left, other, true, in));
    }

    private Value single(Expr.Binary operation, Value left, Value right, boolean inPlace, Activation in) {
        String operator = operation.operator();
        if (left instanceof Instance object && SPECIAL_METHODS.containsKey(operator)) {
            String method = SPECIAL_METHODS.get(operator);
            if (object.type.find(method) != null) {
                return run.calls.method(
                        object, method, new Call(in, operation, List.of(), null, false).passing(List.of(right)));
            }
        }
        if (operator.equals("+")
                && (left instanceof Text || right instanceof Text)
                && !isColumn(left)
                && !isColumn(right)) {
            return run.strings.concatenate(operation, left, right, inPlace, in);
        } else if (operator.equals("%") && left instanceof Text template) {
            return run.formatting.percent(template, right, operation, in);
        } else if (operator.startsWith("is")) {
            Boolean same = (left instanceof Text && right instanceof Text) ? null : Values.equal(left, right);
            return negatedIf(operator.equals("is not"), same);
        } else if (isColumn(left) || isColumn(right)) {
            return run.columns.operate(operation, left, right, in);
        }
        switch (operator) {
            case "==", "!=" -> {
                return negatedIf(operator.equals("!="), Values.equal(left, right));
            }
            case "in", "not in" -> {
                return negatedIf(operator.equals("not in"), contains(right, left));
            }
            default -> {
                if (left instanceof Constant one && right instanceof Constant other) {
                    return arithmetic(operator, one.number(), other.number());
                }
                return collections(operator, left, right);
            }
        }
    }

    private static boolean isColumn(Value value) {
        return value instanceof Column;
    }

    private static Value negatedIf(boolean negate, @Nullable Boolean truth) {
        return truth == null ? Unknown.PLAIN : Constant.of(truth != negate);
    }

    private @Nullable Boolean contains(Value container, Value item) {
        if (container instanceof Dict dict) {
            return dict.contains(item);
        } else if (container instanceof Text text && item instanceof Text part) {
            return (text.isKnown() && part.isKnown()) ? text.value.contains(part.value) : null;
        } else if (container instanceof Items items) {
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
            case "//" -> exactly(Math::floorDiv, left, right);
            case "%" -> exactly(Math::floorMod, left, right);
            default -> Unknown.PLAIN;
        };
    }

    private static Value exactly(LongBinaryOperator operation, long left, long right) {
        try {
            return Constant.of(operation.applyAsLong(left, right));
        } catch (ArithmeticException e) {
            return Unknown.PLAIN;
        }
    }

    private Value collections(String operator, Value left, Value right) {
        boolean unites = operator.equals("+") || operator.equals("|");
        if (operator.equals("/") && left instanceof Value.FilePath folder) {
            return run.files.join(folder, right);
        } else if (operator.equals("|") && (left instanceof Dict || right instanceof Dict)) {
            Dict both = new Dict(run.journal);
            run.containers.update(both, left);
            run.containers.update(both, right);
            return both;
        } else if (unites && (left instanceof Items || right instanceof Items)) {
            Expr.Shape shape = left instanceof Items items ? items.shape : Expr.Shape.LIST;
            Items both = new Items(shape, List.of(), shape != Expr.Shape.SET, run.journal);
            both.addAll(run.containers.items(left), run.journal);
            both.addAll(run.containers.items(right), run.journal);
            return both;
        } else if (left instanceof Items items && List.of("-", "&", "*").contains(operator)) {
            return run.list(items.values, false);
        }
        return Unknown.from(List.of(left, right));
    }
}
