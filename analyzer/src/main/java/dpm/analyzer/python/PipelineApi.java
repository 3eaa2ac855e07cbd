package dpm.analyzer.python;

import dpm.analyzer.model.DatasetKind;
import dpm.analyzer.model.Definition;
import dpm.analyzer.model.Gap;
import dpm.analyzer.model.MappedText;
import dpm.analyzer.model.Name;
import dpm.analyzer.model.Namespace;
import dpm.analyzer.model.PipelineOnlyFeature;
import dpm.analyzer.model.Read;
import dpm.analyzer.model.WrittenName;
import dpm.analyzer.python.Call.Argument;
import dpm.analyzer.python.Datasets.Query;
import dpm.analyzer.python.Value.External;
import dpm.analyzer.sql.SqlAnalyzer;
import java.util.ArrayList;
import java.util.List;
import java.util.function.BiFunction;
import java.util.function.Function;
import org.jspecify.annotations.Nullable;

/** The functions of {@code dlt} and {@code pyspark.pipelines}. */
final class PipelineApi {
    /** Each is kept, and its function runs later, so runaway code must reach the limit before it has made very many. */
    private static final int STEPS_PER_DEFINITION = 100;

    private final Interpreter run;

    PipelineApi(Interpreter run) {
        this.run = run;
    }

    static boolean has(String member) {
        return DltMembers.successor(member) != null || member.equals("replace_flow");
    }

    Value call(External function, Call call) {
        boolean legacy = function.path().startsWith(Libraries.DLT);
        String member = function.last();
        Definition.Syntax syntax = legacy ? Definition.Syntax.LEGACY : Definition.Syntax.CURRENT;
        if (legacy) {
            run.dltCalls.called(member, call);
        } else {
            noteFeatures(member, call);
        }
        notePolicies(call.keyword("row_filter"), SqlAnalyzer::rowFilter);
        notePolicies(call.keyword("schema"), SqlAnalyzer::schemaFunctions);
        return switch (member) {
            case "table" -> dataset(DatasetKind.TABLE, syntax, call);
            case "create_table" -> legacy ? dataset(DatasetKind.TABLE, syntax, call) : target(syntax, call);
            case "materialized_view" -> dataset(DatasetKind.MATERIALIZED_VIEW, syntax, call);
            case "view", "create_view", "temporary_view" -> dataset(DatasetKind.VIEW, syntax, call);
            case "create_streaming_table", "create_target_table", "create_streaming_live_table" -> target(syntax, call);
            case "create_sink" -> {
                define(call.find(0, "name"), DatasetKind.SINK, syntax, call);
                Argument options = call.find(2, "options");
                if (options != null && options.value() instanceof Dict given) {
                    run.session.mention(
                            call.argument(given.get(call.text("tableName"), Constant.NONE)), Read.Via.COMMAND);
                }
                yield Constant.NONE;
            }
            case "foreach_batch_sink" ->
                decorator(call, "name", handler -> {
                    Argument name = Datasets.nameOf(option(call, 0, "name"), handler, call);
                    define(name, DatasetKind.SINK, syntax, call);
                    run.foreign.escape(handler, call);
                    return handler;
                });
            case "append_flow", "replace_flow", "update_flow" ->
                decorator(call, "func", query -> flow(query, syntax, call));
            case "apply_changes",
                    "create_auto_cdc_flow",
                    "apply_changes_from_snapshot",
                    "create_auto_cdc_from_snapshot_flow" -> changes(!member.contains("snapshot"), syntax, call);
            case "read", "read_stream", "readStream" -> {
                Argument name = call.find(0, "name");
                run.dltCalls.read(call, name);
                yield run.session.read(name, Read.Via.PIPELINE, member.equals("read") ? Lineage.NONE : Lineage.STREAM);
            }
            case "expect", "expect_or_drop", "expect_or_fail" -> expectations(call.find(1, "inv"), call);
            case "expect_all", "expect_all_or_drop", "expect_all_or_fail" ->
                expectations(call.find(0, "expectations"), call);
            case "on_event_hook" ->
                decorator(call, "", hook -> {
                    run.foreign.escape(hook, call);
                    return hook;
                });
            default -> {
                run.ledger.gap(
                        Gap.Kind.UNRESOLVED_NAME,
                        call.span(),
                        function.path(),
                        "`" + function.path()
                                + "` is not a function that this version knows, so what it defines or reads"
                                + " is not known. Check its spelling, and its datasets by hand.");
                yield run.foreign.call(function, call);
            }
        };
    }

    private void notePolicies(@Nullable Argument option, BiFunction<MappedText, Namespace, List<Read>> functions) {
        for (Value value : option == null ? List.<Value>of() : Values.choices(option.value())) {
            if (value instanceof Text sql) {
                run.budget.spend(sql.value.length() / 8);
                functions.apply(sql.mapped(), run.ledger.use).forEach(run.ledger::addUnowned);
            }
        }
    }

    private void noteFeatures(String member, Call call) {
        if (!member.equals("table") && !member.equals("materialized_view")) {
            if (has(member) || member.endsWith("_flow") || member.endsWith("_sink")) {
                run.ledger.add(new PipelineOnlyFeature(call.code().span(call.callee()), member));
            }
            return;
        }
        for (String option : List.of("private", "replace_using")) {
            Argument given = call.keyword(option);
            if (given != null && !Boolean.FALSE.equals(Values.truth(given.value()))) {
                run.ledger.add(
                        new PipelineOnlyFeature(given.span(), option.equals("private") ? "private=True" : option));
            }
        }
    }

    /** These are used bare, with options, and as calls that take the function first. */
    private static Value decorator(Call call, String parameter, Function<Value, Value> apply) {
        if (takesFunctionNow(call)) {
            return apply.apply(call.value(0));
        }
        Argument named = parameter.equals("name") ? null : call.keyword(parameter);
        return named != null ? apply.apply(named.value()) : (Value.Native) applied -> apply.apply(applied.value(0));
    }

    private static boolean takesFunctionNow(Call call) {
        if (call.decorating() || call.positional().isEmpty()) {
            return call.decorating();
        }
        Value first = Values.choices(call.value(0)).get(0);
        if (first instanceof Unknown || first instanceof External) {
            // As in dlt.table(row.name): a name if it then decorates something, else the function.
            return call.keyword("name") != null || !call.in().module.isApplied(call.site());
        }
        return !(first instanceof Text || first instanceof Constant);
    }

    /** An option by its name, or by its position after the function, if that is given too. */
    private static @Nullable Argument option(Call call, int position, String name) {
        Argument argument = call.find(takesFunctionNow(call) ? position + 1 : position, name);
        return argument == null || argument.value().equals(Constant.NONE) ? null : argument;
    }

    private Value dataset(DatasetKind kind, Definition.Syntax syntax, Call call) {
        return decorator(
                call,
                "query_function",
                functions -> Values.across(functions, function -> {
                    Query query = Query.of(function);
                    List<Ledger.Entry> definitions =
                            define(Datasets.nameOf(option(call, 0, "name"), query, call), kind, syntax, call);
                    run.datasets.schedule(query, definitions, namesOf(definitions), call);
                    return query;
                }));
    }

    private static List<Name> namesOf(List<Ledger.Entry> definitions) {
        return definitions.stream()
                .map(entry -> ((Definition) entry.fact()).name().name())
                .toList();
    }

    private Value target(Definition.Syntax syntax, Call call) {
        List<Ledger.Entry> definitions = define(call.find(0, "name"), DatasetKind.STREAMING_TABLE, syntax, call);
        run.datasets.owning(namesOf(definitions), () -> {
            for (String option : List.of("expect_all", "expect_all_or_drop", "expect_all_or_fail")) {
                Argument rules = call.keyword(option);
                if (rules != null) {
                    run.columns.from(rules, Columns.Meaning.SQL);
                }
            }
        });
        return Constant.NONE;
    }

    private List<Ledger.Entry> define(@Nullable Argument names, DatasetKind kind, Definition.Syntax syntax, Call call) {
        boolean isPrivate = false;
        for (String option : List.of("private", "temporary")) {
            Argument given = call.keyword(option);
            isPrivate |= given != null && Boolean.TRUE.equals(Values.truth(given.value()));
        }
        List<Ledger.Entry> definitions = new ArrayList<>(1);
        for (WrittenName name : run.strings.names(names == null ? call.argument(Unknown.PLAIN) : names)) {
            run.budget.spend(STEPS_PER_DEFINITION);
            definitions.add(run.ledger.add(new Definition(name, kind, isPrivate, syntax, run.ledger.use)));
        }
        return definitions;
    }

    private Value flow(Value function, Definition.Syntax syntax, Call call) {
        Query query = Query.of(function);
        define(Datasets.nameOf(option(call, 1, "name"), query, call), DatasetKind.FLOW, syntax, call);
        run.datasets.schedule(query, List.of(), write(option(call, 0, "target"), call), call);
        return query;
    }

    /** Records a flow's target, and gives the owners of the flow's reads. */
    private List<Name> write(@Nullable Argument targets, Call call) {
        List<Name> owners = new ArrayList<>(1);
        for (WrittenName target : run.strings.names(targets == null ? call.argument(Unknown.PLAIN) : targets)) {
            Name owner = target.name().isLive() ? target.name().withoutFirst() : target.name();
            run.ledger.add(new Read(target, Read.Via.TARGET, owner, false, run.ledger.use, false));
            owners.add(owner);
        }
        return owners;
    }

    private Value changes(boolean streams, Definition.Syntax syntax, Call call) {
        for (String option : List.of("name", "flow_name")) {
            Argument name = call.keyword(option);
            if (name != null) {
                define(name, DatasetKind.FLOW, syntax, call);
            }
        }
        Argument snapshots = call.keyword("snapshot_and_version");
        Argument source = snapshots != null ? snapshots : call.find(1, "source");
        List<Name> owners = write(call.find(0, "target"), call);
        Value rows = source == null ? Unknown.PLAIN : source.value();
        if (rows instanceof Closure || rows instanceof Value.Bound) {
            run.datasets.schedule(
                    Query.of(new Value.Bound(rows, List.of(call.argument(Unknown.PLAIN)))), List.of(), owners, call);
            return Constant.NONE;
        }
        if (rows instanceof Items || rows instanceof DataFrame) {
            // A snapshot that was read already, alone or with its version.
            Value snapshot = rows instanceof Items pair && !pair.values.isEmpty() ? pair.values.get(0) : rows;
            run.datasets.schedule(Query.of((Value.Native) unused -> snapshot), List.of(), owners, call);
            return Constant.NONE;
        }
        run.datasets.owning(owners, () -> {
            Value frame = run.session.read(source, Read.Via.PIPELINE, streams ? Lineage.STREAM : Lineage.NONE);
            for (Argument argument : call.arguments()) {
                if (!argument.equals(source) && !"target".equals(argument.name()) && argument.name() != null) {
                    boolean isSql = argument.name().startsWith("apply_as")
                            || argument.name().equals("where");
                    Column column =
                            run.columns.from(argument, isSql ? Columns.Meaning.CONDITION : Columns.Meaning.NAMES);
                    run.columns.bind(column, frame instanceof DataFrame known ? known : DataFrame.unknown(frame));
                }
            }
        });
        return Constant.NONE;
    }

    private Value expectations(@Nullable Argument rules, Call call) {
        Argument given = rules != null || call.arguments().isEmpty()
                ? rules
                : call.arguments().get(call.arguments().size() - 1);
        Column column = given == null ? Column.PLAIN : run.columns.from(given, Columns.Meaning.SQL);
        return (Value.Native) applied -> {
            Query query = Query.of(applied.value(0));
            query.expectations = query.expectations.with(column);
            return query;
        };
    }
}
