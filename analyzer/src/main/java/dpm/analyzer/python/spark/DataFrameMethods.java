package dpm.analyzer.python.spark;

import dpm.analyzer.model.Doubt;
import dpm.analyzer.python.eval.Evaluator;
import dpm.analyzer.python.eval.Library;
import dpm.analyzer.python.spark.TableCalls.Effect;
import dpm.analyzer.python.spark.TableCalls.Receiver;
import dpm.analyzer.python.value.Call;
import dpm.analyzer.python.value.Call.Argument;
import dpm.analyzer.python.value.Closure;
import dpm.analyzer.python.value.Constant;
import dpm.analyzer.python.value.Dict;
import dpm.analyzer.python.value.Interpolation;
import dpm.analyzer.python.value.Items;
import dpm.analyzer.python.value.RowLineage;
import dpm.analyzer.python.value.Text;
import dpm.analyzer.python.value.UnknownValue;
import dpm.analyzer.python.value.UnknownValue.Nature;
import dpm.analyzer.python.value.Value;
import dpm.analyzer.python.value.Values;
import dpm.analyzer.sql.FrameContext.Relation;
import java.util.List;
import java.util.Locale;
import java.util.Set;

/** The methods of a DataFrame: which combine frames, which take SQL or column names, and which give plain data. */
public final class DataFrameMethods {
    private static final Set<String> COMBINE = Library.words(
            "union unionAll unionByName intersect intersectAll exceptAll subtract join crossJoin lateralJoin merge");
    private static final Set<String> TAKE_SQL = Library.words("filter where selectExpr");
    private static final Set<String> TAKE_COLUMNS = Library.words("""
            select groupBy groupby orderBy sort sortWithinPartitions drop dropDuplicates drop_duplicates cube rollup pivot
            dropDuplicatesWithinWatermark repartition repartitionByRange withWatermark unpivot melt sum avg mean min max
            approxQuantile corr cov crosstab describe freqItems groupingSets repartitionById sampleBy
            """);
    private static final Set<String> OTHER_TYPICAL = Library.words("""
            withColumn withColumns withColumnRenamed withColumnsRenamed agg transform toDF distinct limit fillna dropna
            """);
    /** The other methods of a DataFrame, of what leads back to one, and of a Delta table. None names a table. */
    private static final Set<String> OTHERS = Library.words("""
            apply asTable cache checkpoint coalesce cogroup count fill hint localCheckpoint observe offset pandas_api
            pandas_on_spark persist replace sample summary to to_koalas to_pandas_on_spark to_spark transpose unpersist
            withMetadata delete detail execute executeCompaction executeZOrderBy history optimize update vacuum
            whenMatchedDelete whenMatchedUpdate whenMatchedUpdateAll whenNotMatchedBySourceDelete
            whenNotMatchedBySourceUpdate whenNotMatchedInsert whenNotMatchedInsertAll withSchemaEvolution
            """);

    private static final Set<String> GIVE_COLUMN = Library.words("colRegex exists metadataColumn scalar");
    private static final Set<String> GIVE_DATA = Library.words(
            "collect first head take tail toPandas toArrow toLocalIterator isEmpty show display printSchema explain"
                    + " inputFiles isLocal sameSemantics semanticHash toJSON");
    private static final Set<String> PROPERTIES = Library.words("columns dtypes schema isStreaming");

    /** They take functions that run on the executors, where there is no session. */
    private static final Set<String> ON_EXECUTORS = Library.words(
            "mapInPandas mapInArrow applyInPandas applyInArrow applyInPandasWithState foreach foreachPartition"
                    + " transformWithState transformWithStateInPandas");

    private static final UnknownValue TABLE_DATA = UnknownValue.because(new Doubt(
                    false,
                    "It comes from a table's rows or columns, which a scan does not read. " + Interpolation.TRACE))
            .being(Nature.DATA);

    private final Evaluator evaluator;
    private final TableEffects tables;
    private final ColumnExpressions columns;
    private final ColumnMentions mentions;

    public DataFrameMethods(
            Evaluator evaluator, TableEffects tables, ColumnExpressions columns, ColumnMentions mentions) {
        this.evaluator = evaluator;
        this.tables = tables;
        this.columns = columns;
        this.mentions = mentions;
    }

    /** Whether an unknown object on which this is called had better be treated as a DataFrame. */
    public static boolean isTypicalMethod(String name, Call call) {
        boolean joinsStrings = name.equals("join") && call.value(0) instanceof Items;
        return (isTypical(name) && !joinsStrings) || (name.equals("alias") && call.value(0) instanceof Text);
    }

    private static boolean isTypical(String method) {
        return COMBINE.contains(method)
                || TAKE_SQL.contains(method)
                || TAKE_COLUMNS.contains(method)
                || OTHER_TYPICAL.contains(method)
                || TableCalls.of(Receiver.FRAME, method).stream()
                        .anyMatch(row -> row.effect() == Effect.MAKE_VIEW || row.effect() == Effect.MAKE_GLOBAL_VIEW);
    }

    public Value attribute(DataFrame frame, String name, Call site) {
        if (PROPERTIES.contains(name)) {
            return TABLE_DATA.being(Nature.WORDS);
        }
        return switch (name) {
            case "sparkSession", "sql_ctx" -> SparkObject.SESSION;
            case "na", "stat" -> frame;
            case "write", "writeStream" -> Connector.writer();
            case "rdd" -> {
                fetches(frame, site);
                yield UnknownValue.from(frame);
            }
            default ->
                isTypical(name)
                        ? UnknownValue.member(frame, name)
                        : Column.named(name, frame.lineage().isEventLog());
        };
    }

    /** Notes that Python gets these rows. */
    private void fetches(DataFrame frame, Call site) {
        if (frame.lineage().isDated()) {
            evaluator.choosesByDate(site);
        }
    }

    public Value subscript(DataFrame frame, Value index, Call site) {
        if (index instanceof Text name) {
            mentions.bind(columns.byName(name), frame);
            return Column.named(name.value, frame.lineage().isEventLog());
        }
        return index instanceof Column || index instanceof Items
                ? call(frame, "select", site.passing(List.of(index)))
                : Column.PLAIN;
    }

    public Value call(DataFrame frame, String method, Call call) {
        Value table = tables.apply(Receiver.FRAME, frame, method, call);
        if (table != null) {
            return table;
        } else if (COMBINE.contains(method)) {
            return combine(frame, method, call);
        } else if (GIVE_DATA.contains(method)) {
            fetches(frame, call);
            return TABLE_DATA;
        } else if (GIVE_COLUMN.contains(method)) {
            return Column.PLAIN;
        }
        switch (method) {
            case "randomSplit" -> {
                return evaluator.list(List.of(frame), false);
            }
            case "agg", "fillna", "fill" -> {
                return applyArguments(byColumn(frame, method, call), method, call);
            }
            case "alias" -> {
                String alias = Text.known(call.value(0, "alias", UnknownValue.PLAIN));
                return new DataFrame(
                        frame.lineage(), alias == null ? List.of() : List.of(new Relation(null, alias)), alias != null);
            }
            case "transform", "pipe" -> {
                Argument function = call.find(0, "func");
                Call rest = call.rest().after(List.of(call.argument(frame)));
                return function == null ? frame : keepingReads(evaluator.call(function.value(), rest), frame);
            }

            default -> {
                if (isTypical(method) || OTHERS.contains(method) || ON_EXECUTORS.contains(method)) {
                    return applyArguments(frame, method, call);
                }
                // An object that was only taken for a DataFrame has methods of its own.
                Value callee = frame.complete()
                                || frame.lineage().isBatch()
                                || frame.lineage().streams()
                        ? evaluator.external("pyspark.sql.DataFrame." + method)
                        : UnknownValue.member(UnknownValue.from(frame), method);
                return UnknownValue.from(List.of(evaluator.callUnmodelled(callee, call), frame));
            }
        }
    }

    /** The keys of a dictionary name columns. For {@code agg}, its values name functions. */
    private DataFrame byColumn(DataFrame frame, String method, Call call) {
        Column keys = Column.PLAIN;
        for (Argument argument : call.arguments()) {
            for (Dict.Entry entry : argument.value() instanceof Dict dict ? dict.entries() : List.<Dict.Entry>of()) {
                keys = keys.with(columns.from(argument.holding(entry.key()), ColumnExpressions.Meaning.NAMES));
                if (method.equals("agg")) {
                    columns.calledByName(argument.holding(entry.value()));
                }
            }
        }
        return frame.reading(mentions.bind(keys, frame));
    }

    private static Value keepingReads(Value result, DataFrame input) {
        return result instanceof UnknownValue ? DataFrame.unknown(result).reading(input.lineage()) : result;
    }

    private DataFrame combine(DataFrame frame, String method, Call call) {
        Value others = call.value(0, "other", UnknownValue.PLAIN);
        DataFrame other = null;
        for (Value choice : Values.choices(others)) {
            if (!choice.equals(Constant.NONE)) {
                DataFrame next = DataFrame.of(choice);
                other = other == null ? next : other.or(next);
            }
        }
        if (other == null) {
            return frame;
        } else if (!method.toLowerCase(Locale.ROOT).endsWith("join")) {
            return frame.reading(other.lineage());
        }
        DataFrame both = frame.join(other);
        Argument condition = call.find(1, "on");
        return condition == null
                ? both
                : both.reading(mentions.bind(columns.from(condition, ColumnExpressions.Meaning.NAMES), both));
    }

    private DataFrame applyArguments(DataFrame frame, String method, Call call) {
        ColumnExpressions.Meaning meaning = TAKE_SQL.contains(method)
                ? (method.equals("selectExpr") ? ColumnExpressions.Meaning.SQL : ColumnExpressions.Meaning.CONDITION)
                : TAKE_COLUMNS.contains(method) ? ColumnExpressions.Meaning.NAMES : ColumnExpressions.Meaning.VALUES;
        Column all = Column.PLAIN;
        RowLineage more = RowLineage.NONE;
        for (Argument argument : call.arguments()) {
            Value value = argument.value();
            if (value instanceof DataFrame other) {
                more = more.and(other.lineage());
            } else if (value instanceof Closure && !ON_EXECUTORS.contains(method)) {
                evaluator.escape(value, call);
            } else {
                all = all.with(columns.from(argument, meaning));
            }
        }
        if (call.unlisted() != null) {
            all = all.with(columns.from(call.argument(call.unlisted()), meaning));
        }
        if (all.lineage().isDated()) {
            more = more.and(RowLineage.DATED);
        }
        DataFrame result =
                frame.reading(more).reading(all.lineage().isEventLog() ? RowLineage.EVENTS : RowLineage.NONE);
        return result.reading(mentions.bind(all, result));
    }
}
