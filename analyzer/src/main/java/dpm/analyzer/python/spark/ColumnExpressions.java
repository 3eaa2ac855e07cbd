package dpm.analyzer.python.spark;

import dpm.analyzer.model.Doubt;
import dpm.analyzer.model.MappedText;
import dpm.analyzer.model.Name;
import dpm.analyzer.model.WrittenName;
import dpm.analyzer.model.fact.Fact;
import dpm.analyzer.model.fact.Gap;
import dpm.analyzer.model.fact.TableQualifier;
import dpm.analyzer.python.eval.Evaluator;
import dpm.analyzer.python.eval.Library;
import dpm.analyzer.python.syntax.SyntaxTree.Expr;
import dpm.analyzer.python.value.Activation;
import dpm.analyzer.python.value.Call;
import dpm.analyzer.python.value.Call.Argument;
import dpm.analyzer.python.value.Closure;
import dpm.analyzer.python.value.Constant;
import dpm.analyzer.python.value.External;
import dpm.analyzer.python.value.Interpolation;
import dpm.analyzer.python.value.Text;
import dpm.analyzer.python.value.UnknownValue;
import dpm.analyzer.python.value.Value;
import dpm.analyzer.python.value.Values;
import dpm.analyzer.sql.FrameContext;
import dpm.analyzer.sql.SqlAnalyzer;
import java.util.ArrayList;
import java.util.List;
import java.util.Set;
import org.jspecify.annotations.Nullable;

/** Column expressions, and the column names and SQL inside them. */
public final class ColumnExpressions {
    /** What a string means where a column is expected. */
    public enum Meaning {
        VALUES,
        NAMES,
        SQL,

        /** SQL, where a column object is as welcome as a string. */
        CONDITION
    }

    static final External USER_FUNCTION = External.listed(SparkModules.FUNCTIONS + ".udf()");

    private static final int LONGEST_QUALIFIER = 8;

    private static final Set<String> TAKE_VALUES = Library.words("lit when raise_error window_time typedLit");
    private static final Set<String> TAKE_VALUE_FIRST =
            Library.words("concat_ws format_string date_trunc locate call_udf call_function");
    private static final Set<String> TAKE_COLUMN_FIRST = Library.words("""
            regexp_replace regexp_extract split date_format to_date to_timestamp from_json get_json_object json_tuple instr
            lpad rpad translate substring_index array_contains array_join array_remove element_at lag lead window trunc
            """);
    private static final Set<String> METHODS = Library.words("""
            alias asc asc_nulls_first asc_nulls_last astype between bitwiseAND bitwiseOR bitwiseXOR cast contains desc
            desc_nulls_first desc_nulls_last dropFields endswith eqNullSafe getField getItem ilike isNaN isNotNull isNull
            isin like name transform otherwise outer over rlike startswith substr try_cast when withField
            partitionBy orderBy rowsBetween rangeBetween add
            """);

    private final Evaluator evaluator;

    private final EmbeddedSql embedded;
    private final ColumnMentions mentions;

    public ColumnExpressions(Evaluator evaluator, EmbeddedSql embedded, ColumnMentions mentions) {
        this.evaluator = evaluator;

        this.embedded = embedded;
        this.mentions = mentions;
    }

    /** A function of {@code pyspark.sql.functions}. */
    public Value function(External function, Call call) {
        String name = function.last();
        if (name.equals("col")
                && call.arguments().size() == 1
                && call.arguments().get(0).value() instanceof Text only) {
            return byName(only);
        }
        Value first = call.value(0);
        if (name.equals("call_udf") || name.equals("call_function")) {
            calledByName(call.find(0, name.equals("call_udf") ? "udfName" : "funcName"));
        } else if (name.startsWith("current_")) {
            calledByName(call.argument(call.text(name)));
        }
        if (name.endsWith("udf") && !name.equals("call_udf")) {
            return USER_FUNCTION;
        } else if ((function.equals(USER_FUNCTION) && first instanceof Closure) || name.equals("broadcast")) {
            return name.equals("broadcast") ? first : USER_FUNCTION;
        }
        Column result = Column.PLAIN;
        int position = 0;
        for (Argument argument : call.arguments()) {
            boolean isValue =
                    TAKE_VALUES.contains(name) || (position == 0 ? TAKE_VALUE_FIRST : TAKE_COLUMN_FIRST).contains(name);
            Column next = from(argument, name.equals("expr") ? Meaning.SQL : isValue ? Meaning.VALUES : Meaning.NAMES);
            result = position++ == 0 && EventLogColumns.keepsName(name) ? next : result.with(next);
        }
        if (call.unlisted() != null) {
            result = result.with(
                    from(call.argument(call.unlisted()), name.equals("expr") ? Meaning.SQL : Meaning.NAMES));
        }
        return result;
    }

    /** A function that Spark looks up by a name, as it does for a call in SQL. */
    public void calledByName(@Nullable Argument function) {
        if (function == null) {
            return;
        }
        for (Value name : Values.choices(function.value())) {
            Text text = Interpolation.asText(name, function.code(), function.written());
            if (text.hasValue()) {
                embedded.take(SqlAnalyzer.expression(text.mapped().between("", "()"), FrameContext.UNKNOWN), text);
            } else {
                evaluator.gap(EmbeddedSql.unknownSql(text, function, "this function's name")
                        .reaching(Gap.Reach.TABLES));
            }
        }
    }

    public Value call(Column column, String method, Call call) {
        if (!METHODS.contains(method)) {
            // It was no column after all.
            return evaluator.method(UnknownValue.from(column), method, call);
        } else if (method.equals("getField") || method.equals("getItem")) {
            return column.field(call.value(0));
        } else if (method.equals("cast")) {
            return column;
        }
        Column result = column.with(EventLogColumns.compare(column, method, call, mentions));
        Meaning meaning = method.equals("partitionBy") || method.equals("orderBy") || method.equals("transform")
                ? Meaning.NAMES
                : Meaning.VALUES;
        for (Argument argument : call.arguments()) {
            result = result.with(from(argument, meaning));
        }
        return result;
    }

    public Value operate(Expr.Binary operation, Value left, Value right, Activation in) {
        Column result = (left instanceof Column one ? one : Column.parameter(left))
                .with(right instanceof Column other ? other : Column.parameter(right));
        return result.with(EventLogColumns.compare(operation, left, right, in, mentions));
    }

    /** The columns in an argument, also inside a list or dictionary. */
    public Column from(Argument argument, Meaning meaning) {
        Value value = argument.value();
        if (value instanceof Column column) {
            return column;
        } else if (value instanceof Constant || (value instanceof Text && meaning == Meaning.VALUES)) {
            return Column.parameter(value);
        } else if (value instanceof Text text && meaning == Meaning.NAMES) {
            return byName(text);
        }
        if (value instanceof Value.OneOf several) {
            Value any =
                    evaluator.branches().alternatives(several.choices(), one -> from(argument.holding(one), meaning));
            return (Column) any;
        }
        Column all = Column.PLAIN;
        for (Value held : Values.contents(value, evaluator.budget())) {
            if (held instanceof Column column) {
                all = all.with(column);
            } else if (held instanceof Closure function && meaning == Meaning.NAMES) {
                // A function over an array's items, which gets columns.
                Activation in = new Activation(function.module, function.code, function.scope);
                Value result =
                        evaluator.call(function, new Call(in, function.function, List.of(), Column.PLAIN, false));
                all = result instanceof Column made ? all.with(made) : all;
            } else if (held instanceof Text text && meaning == Meaning.NAMES) {
                all = all.with(byName(text));
            } else if (meaning == Meaning.SQL || meaning == Meaning.CONDITION) {
                Column sql = bySql(argument.holding(held), meaning);
                all = held.equals(value) ? sql : all.with(sql);
            }
        }
        return value.isDated() ? all.with(Column.parameter(value)) : all;
    }

    public Column byName(Text name) {
        Column column = Column.named(name.value, false);
        String value = name.value;
        int start = 0;
        while (start < value.length() && (value.charAt(start) == '`' || value.charAt(start) <= ' ')) {
            start++;
        }
        boolean live = value.regionMatches(true, start, "live", 0, 4);
        if (!live && value.indexOf('.') == value.lastIndexOf('.')) {
            return column;
        }
        Column mention = mentions.mention(
                name, frame -> live ? SqlAnalyzer.column(name.mapped(), frame) : qualifiers(name.mapped(), frame));
        return new Column(value, mention.mentions(), column.lineage());
    }

    /** Renaming a dataset with a period in its name also changes the columns that it qualifies. */
    private static List<Fact> qualifiers(MappedText column, FrameContext frame) {
        List<WrittenName.Part> parts = WrittenName.parse(column, column.span()).parts();
        List<Fact> facts = new ArrayList<>();
        for (int count = 1; count < Math.min(parts.size(), LONGEST_QUALIFIER); count++) {
            MappedText text = column.slice(0, parts.get(count - 1).end());
            WrittenName qualifier = WrittenName.parse(text, text.span());
            for (FrameContext.Relation relation : frame.relations()) {
                Name table = relation.table();
                String key = qualifier.name().key();
                if (table != null
                        && table.isLive()
                        && key.contains(".")
                        && table.withoutFirst().key().equals(key)) {
                    facts.add(new TableQualifier(qualifier, table.withoutFirst()));
                }
            }
        }
        return facts;
    }

    private Column bySql(Argument argument, Meaning meaning) {
        Value value = argument.value();
        if (!mayBeText(value, meaning)) {
            return Column.PLAIN;
        }
        Text sql = Interpolation.asText(value, argument.code(), argument.written());
        if (sql.isWhollyUnknown()) {
            if (sql.doubt() != null && sql.doubt().shape() == Doubt.Shape.ANYTHING) {
                evaluator.gap(EmbeddedSql.unknownSql(sql, argument, "this SQL expression")
                        .reaching(Gap.Reach.TABLES));
            }
            return Column.PLAIN;
        }
        evaluator.budget().spend(sql.value.length() / 8);
        Column column = Column.named(sql.value.strip(), false);
        return new Column(
                column.name(),
                mentions.mention(sql, frame -> SqlAnalyzer.expression(sql.mapped(), frame))
                        .mentions(),
                column.lineage());
    }

    /** A condition that code outside the sources makes is that code's matter, which has been reported or is trusted. */
    private static boolean mayBeText(Value value, Meaning meaning) {
        return value instanceof Text
                || ((value instanceof UnknownValue || value instanceof External)
                        && (meaning == Meaning.SQL || !isOfModule(value)));
    }

    private static boolean isOfModule(Value value) {
        return value.lineage().isForeign() && value.doubt() == null;
    }
}
