package dpm.analyzer.python;

import dpm.analyzer.model.Doubt;
import dpm.analyzer.model.Gap;
import dpm.analyzer.model.Read;
import dpm.analyzer.python.Value.External;
import java.util.ArrayDeque;
import java.util.ArrayList;
import java.util.Deque;
import java.util.List;
import java.util.Locale;
import java.util.Set;
import org.jspecify.annotations.Nullable;

/** Calls of code that is not among the sources, or is not known at all. Whatever is handed to it may be used. */
final class ForeignCalls {
    /** A function that other code holds, and may call at any time. {@code decorator} is set if that code is unreadable. */
    private record Escaped(
            Value function, Call site, @Nullable String decorator) {}

    private static final Set<String> WRITE_TABLE = Libraries.words("saveAsTable insertInto toTable to_table tableName");

    private final Interpreter run;
    private final Deque<Escaped> escaped = new ArrayDeque<>();
    private final List<Escaped> special = new ArrayList<>();
    private boolean inSpecial;

    /** The expression of the running statement, if its value is thrown away. */
    @Nullable
    Expr discarded;

    ForeignCalls(Interpreter run) {
        this.run = run;
    }

    /** A method of an unknown object, which may be a session, a DataFrame or a pool of threads. */
    Value method(Value receiver, String name, Call call) {
        int count = call.values().size();
        if ((name.equals("table") && count == 1 && !isFunction(call.value(0))) || (name.equals("sql") && count > 0)) {
            return run.session.call(SparkObject.UNSURE, name, call);
        } else if (name.equals("tableExists") || name.startsWith("setCurrent")) {
            return run.session.call(SparkObject.CATALOG, name, call);
        } else if (name.equals("run_cell")
                || (name.equals("run_line_magic") && "run".equals(StringMethods.known(call.value(0))))) {
            return run.builtins.computedCode(name, call);
        } else if (WRITE_TABLE.contains(name)) {
            run.session.mention(
                    call.keyword("name") != null ? call.keyword("name") : call.find(0, "tableName"), Read.Via.COMMAND);
        } else if (name.equals("submit") && isTask(call.value(0))) {
            return Unknown.from(run.calls.call(call.value(0), call.rest()));
        } else if ((name.equals("map") || name.equals("imap")) && count > 1 && isTask(call.value(0))) {
            return run.builtins.map(call.value(0), call.rest());
        } else if (DataFrames.isTypicalMethod(name, call)) {
            return run.frames.call(DataFrame.unknown(receiver), name, call);
        }
        return call(Unknown.member(receiver, name), call);
    }

    Value call(Value callee, Call call) {
        if (callee instanceof External external && Libraries.isUnreadable(external) && isSessionCall(external, call)) {
            return run.session.call(SparkObject.UNSURE, external.last(), call);
        }
        if (callee instanceof External external
                && external.path().endsWith("mlflow.data.load_delta")
                && call.keyword("table_name") != null) {
            return Unknown.from(run.session.read(call.keyword("table_name"), Read.Via.SPARK, Lineage.NONE));
        }
        Deletions.check(callee, call, run);
        boolean unreadable = callee instanceof External external
                ? Libraries.isUnreadable(external)
                : !Values.lineage(callee).isBatch() && hasForeignSource(callee);
        String name = call.calleeName();
        if (callee instanceof Unknown unknown && unknown.dynamic) {
            run.ledger.gap(
                    Gap.Kind.UNRESOLVED_NAME,
                    call.span(),
                    name,
                    "Which function `" + name + "` is cannot be worked out, so what it reads or defines is not known."
                            + " Call the function by its name.");
        }
        if (call.decorating()) {
            Value function = call.value(call.arguments().size() - 1);
            escaped.add(new Escaped(function, call, callee instanceof External && !unreadable ? null : name));
            return function;
        }
        List<Value> origins = new ArrayList<>(List.of(callee instanceof External ? Unknown.PLAIN : callee));
        boolean reported = (unreadable || !(callee instanceof External)) && reportHandover(name, call);
        for (Value argument : call.values()) {
            origins.add(argument);
            hand(argument, unreadable, call, origins);
        }
        if (unreadable && callee instanceof External && call.site() == discarded) {
            call.values().forEach(argument -> mayChange(argument, name));
        }
        if (unreadable && callee instanceof External) {
            origins.add(
                    0, Unknown.from(reported ? Lineage.UNSURE : Lineage.of(new Lineage.Foreign(name, call.span()))));
        }
        Unknown result = Unknown.from(origins);
        return result.dynamic ? result.resolved() : result;
    }

    private boolean hasForeignSource(Value value) {
        return Values.lineage(value).sources(run.budget).stream().anyMatch(Lineage.Foreign.class::isInstance);
    }

    /** As in {@code session.table("x")}, where {@code session} was imported from code that cannot be read. */
    private static boolean isSessionCall(External callee, Call call) {
        String path = callee.path().toLowerCase(Locale.ROOT);
        return call.values().size() > 0
                && (path.endsWith(".sql") || path.endsWith(".table"))
                && (path.contains("spark") || path.contains("session"))
                && !path.endsWith("dlt.table")
                && call.value(0) instanceof Text;
    }

    /** Reports a call that gives unreadable code the means to read tables or define datasets. */
    boolean reportHandover(String name, Call call) {
        for (Value argument : call.values()) {
            for (Value held : Values.contents(argument, run.budget)) {
                boolean isApi = held instanceof External external && Libraries.isPipelineApi(external.path());
                if (isApi || held instanceof SparkObject || isSparkMethod(held)) {
                    run.ledger.gap(
                            Gap.Kind.MISSING_SOURCE,
                            call.span(),
                            name,
                            "`" + name + "` receives `" + (isApi ? ((External) held).path() : "spark")
                                    + "`, and its code"
                                    + " is not among the scanned sources, so the datasets that it defines and the tables"
                                    + " that it reads are not known. Add its source to the scan.");
                    return true;
                }
            }
        }
        return false;
    }

    private void hand(Value argument, boolean unreadable, Call call, List<Value> results) {
        for (Value held : Values.contents(argument, run.budget)) {
            if (isFunction(held) || (!unreadable && isOtherCallable(held))) {
                run.journal.maybe(() -> results.add(run.calls.call(held, call.passingAnything())));
            } else if (unreadable && held instanceof Instance object) {
                object.type.order.forEach(type -> type.members.variables.forEach((name, member) -> {
                    if (member instanceof Closure && (!name.startsWith("__") || name.equals("__call__"))) {
                        escape(new Value.Bound(member, List.of(call.argument(object))), call);
                    }
                }));
            } else if (held instanceof DataFrame) {
                results.add(held);
            } else if (unreadable && held instanceof Items items && items.values.isEmpty() && held.equals(argument)) {
                // An empty collection is handed over to be filled.
                items.exact = false;
                items.add(Unknown.PLAIN, run.journal);
            } else if (unreadable && held instanceof Dict dict && dict.size() == 0 && held.equals(argument)) {
                dict.putAll(Unknown.PLAIN, run.journal);
            }
        }
    }

    /** Unreadable code that is called only for its effect may well change the collections that it is given. */
    private void mayChange(Value argument, String callee) {
        Unknown changed = Unknown.because(
                new Doubt(
                        false,
                        "`" + callee
                                + "` may change it, and its code is not among the scanned sources. Add its source to the scan."));
        if (argument instanceof Dict dict) {
            dict.putAll(changed, run.journal);
        } else if (argument instanceof Items items && items.shape != Expr.Shape.TUPLE) {
            items.exact = false;
            items.add(changed, run.journal);
        }
    }

    private static Value unbound(Value value) {
        Value function = value;
        while (function instanceof Value.Bound bound) {
            function = bound.function();
        }
        return function;
    }

    private static boolean isFunction(Value value) {
        Value function = unbound(value);
        return function instanceof Closure || function instanceof Datasets.Query;
    }

    /** Something other than a function of the sources that reads or defines when it is called. */
    private static boolean isOtherCallable(Value value) {
        Value function = unbound(value);
        return isSparkMethod(function)
                || (function instanceof External external
                        && Libraries.isPipelineApi(external.path())
                        && PipelineApi.has(external.last()))
                || (function instanceof Instance object && object.type.find("__call__") != null);
    }

    /** As in {@code spark.table} without a call. */
    private static boolean isSparkMethod(Value value) {
        return unbound(value) instanceof Unknown method
                && method.receiver instanceof SparkObject
                && ("table".equals(method.member) || "sql".equals(method.member));
    }

    /** What a pool of threads can be asked to run. */
    private static boolean isTask(Value value) {
        return isFunction(value) || isOtherCallable(value) || unbound(value) instanceof ClassObject;
    }

    /** Notes a function that is stored where it cannot be followed. */
    void escape(Value value, Call site) {
        if (isFunction(value)) {
            escaped.add(new Escaped(value, site, null));
        }
    }

    /** Notes an object's special method. Those of the objects that such a method makes would never end. */
    void escapeSpecial(Value method, Call site) {
        (inSpecial ? escaped : special).add(new Escaped(method, site, null));
    }

    /** Runs the functions that only other code calls. Returns whether there were any. */
    boolean runPending() {
        boolean any = !escaped.isEmpty() || !special.isEmpty();
        inSpecial = true;
        special.forEach(this::attempt);
        special.clear();
        inSpecial = false;
        for (Escaped next = escaped.poll(); next != null; next = escaped.poll()) {
            if (unbound(next.function()) instanceof Closure closure && !closure.ran) {
                attempt(next);
            }
        }
        return any;
    }

    private void attempt(Escaped held) {
        run.guarded(held.site()::span, () -> run.journal.maybe(() -> runEscaped(held)));
    }

    private void runEscaped(Escaped held) {
        Value result = run.calls.call(held.function(), held.site().passingAnything());
        boolean givesRows = Values.choices(result).stream().anyMatch(DataFrame.class::isInstance)
                || !Values.lineage(result).isBatch();
        if (held.decorator() != null && givesRows) {
            run.ledger.gap(
                    Gap.Kind.MISSING_SOURCE,
                    held.site().span(),
                    held.decorator(),
                    "`" + held.decorator()
                            + "` may make a dataset of this function, and its code is not among the scanned"
                            + " sources. Add its source to the scan.");
        }
    }
}
