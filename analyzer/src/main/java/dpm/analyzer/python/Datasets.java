package dpm.analyzer.python;

import dpm.analyzer.model.DatasetKind;
import dpm.analyzer.model.Definition;
import dpm.analyzer.model.Gap;
import dpm.analyzer.model.Name;
import dpm.analyzer.model.Namespace;
import dpm.analyzer.python.Call.Argument;
import java.util.ArrayDeque;
import java.util.Deque;
import java.util.List;
import org.jspecify.annotations.Nullable;

/** Runs the functions of datasets and flows after the file's top level, as a pipeline does. */
final class Datasets {
    /** A dataset's function, with the expectations that decorators above or below it add. */
    static final class Query implements Value {
        final Value function;
        Column expectations = Column.PLAIN;

        private Query(Value function) {
            this.function = function;
        }

        static Query of(Value function) {
            return function instanceof Query query ? query : new Query(function);
        }
    }

    private record Pending(Query query, List<Ledger.Entry> definitions, List<Name> owners, Namespace use, Call site) {}

    private final Interpreter run;
    private final Deque<Pending> pending = new ArrayDeque<>();

    Datasets(Interpreter run) {
        this.run = run;
    }

    /** The name that was given, or else the function's own. */
    static Argument nameOf(@Nullable Argument given, Value function, Call call) {
        if (given != null && !Values.choices(given.value()).contains(Constant.NONE)) {
            return given;
        }
        Value plain = function instanceof Query query ? query.function : function;
        while (plain instanceof Value.Bound bound) {
            plain = bound.function();
        }
        Argument own = call.argument(Unknown.from(plain));
        if (plain instanceof Closure closure) {
            Closure named = closure.namedAfter;
            Value assigned = closure.attributes.variables.get("__name__");
            // Callers may use the function's name too, so it is not one that a fix can change.
            Value name = assigned != null
                    ? assigned
                    : Text.computed(named.function.name(), named.code, named.function, null);
            own = new Argument(null, name, named.code, named.function, false);
        }
        return given == null ? own : given.holding(Values.either(given.value(), own.value()));
    }

    /** Whether a piece of SQL that is not known could make the query stream. One inside quotes cannot. */
    static boolean mayHideStream(Text sql) {
        char quote = 0;
        for (char c : sql.masked().toCharArray()) {
            if (c == '\0' && quote == 0) {
                return true;
            } else if (c == quote || (quote == 0 && (c == '\'' || c == '"' || c == '`'))) {
                quote = c == quote ? 0 : c;
            }
        }
        return false;
    }

    void schedule(Query query, List<Ledger.Entry> definitions, List<Name> owners, Call site) {
        run.budget.spend(20);
        pending.add(new Pending(query, definitions, owners, run.ledger.use, site));
    }

    void owning(List<Name> owners, Runnable action) {
        List<Name> outer = run.ledger.owners;
        run.ledger.owners = owners;
        try {
            action.run();
        } finally {
            run.ledger.owners = outer;
        }
    }

    Value call(Query query, Call call) {
        Value result = run.calls.call(query.function, call);
        run.columns.bind(query.expectations, result instanceof DataFrame frame ? frame : DataFrame.unknown(result));
        return result;
    }

    void runPending() {
        for (Pending next = pending.poll(); next != null; next = pending.poll()) {
            Pending dataset = next;
            Namespace outer = run.ledger.use;
            run.ledger.use = dataset.use();
            run.dltCalls.started(dataset.site());
            run.guarded(dataset.site()::span, () -> owning(dataset.owners(), () -> evaluate(dataset)));
            run.ledger.use = outer;
        }
    }

    private void evaluate(Pending dataset) {
        Value result = run.calls.call(dataset.query(), dataset.site().passing(List.of()));
        Lineage lineage = null;
        for (Value choice : Values.choices(result)) {
            if (!choice.equals(Constant.NONE)) {
                Lineage next = (choice instanceof DataFrame frame ? frame : DataFrame.unknown(choice)).lineage();
                lineage = lineage == null ? next : lineage.or(next);
            }
        }
        lineage = lineage == null ? Lineage.UNSURE : lineage;
        for (Lineage.Source source : lineage.sources(run.budget)) {
            if (source instanceof Ledger.Entry read) {
                read.feeds(dataset.owners());
            } else if (source instanceof Lineage.Foreign foreign) {
                run.ledger.gap(
                        Gap.Kind.MISSING_SOURCE,
                        foreign.call() != null ? foreign.call() : dataset.site().span(),
                        foreign.name(),
                        "`" + foreign.name() + "` supplies a dataset's DataFrame, and its code is not among the scanned"
                                + " sources, so the tables that it reads are not known. Add its source to the scan.");
            }
        }
        run.dltCalls.finished(dataset.site(), lineage.isBatch());
        DatasetKind kind = lineage.streams()
                ? DatasetKind.STREAMING_TABLE
                : lineage.isBatch() ? DatasetKind.MATERIALIZED_VIEW : DatasetKind.TABLE;
        for (Ledger.Entry entry : dataset.definitions()) {
            Definition known = (Definition) entry.fact();
            if (known.kind() == DatasetKind.TABLE && dataset.site().keyword("replace_where") == null) {
                entry.replace(new Definition(known.name(), kind, known.isPrivate(), known.syntax(), known.use()));
            }
        }
    }
}
