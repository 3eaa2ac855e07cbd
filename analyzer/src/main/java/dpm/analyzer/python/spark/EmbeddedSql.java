package dpm.analyzer.python.spark;

import dpm.analyzer.model.Doubt;
import dpm.analyzer.model.MappedText;
import dpm.analyzer.model.Span;
import dpm.analyzer.model.fact.ConfRead;
import dpm.analyzer.model.fact.Fact;
import dpm.analyzer.model.fact.Gap;
import dpm.analyzer.model.fact.Read;
import dpm.analyzer.model.fact.TempView;
import dpm.analyzer.model.fact.Use;
import dpm.analyzer.python.eval.Evaluator;
import dpm.analyzer.python.value.Call;
import dpm.analyzer.python.value.Call.Argument;
import dpm.analyzer.python.value.Constant;
import dpm.analyzer.python.value.Dict;
import dpm.analyzer.python.value.Interpolation;
import dpm.analyzer.python.value.Items;
import dpm.analyzer.python.value.RowLineage;
import dpm.analyzer.python.value.Text;
import dpm.analyzer.python.value.UnknownValue;
import dpm.analyzer.python.value.Value;
import dpm.analyzer.python.value.Values;
import dpm.analyzer.sql.FrameContext.Relation;
import dpm.analyzer.sql.SparkSqlCall;
import dpm.analyzer.sql.SqlAnalyzer;
import java.util.ArrayList;
import java.util.HashMap;
import java.util.HashSet;
import java.util.List;
import java.util.Map;
import java.util.Set;
import java.util.regex.Matcher;
import java.util.regex.Pattern;
import org.jspecify.annotations.Nullable;

/** {@code spark.sql}, and the facts of any other SQL in a string. */
public final class EmbeddedSql {
    private static final Pattern DROP = Pattern.compile("(?i)\\s*DROP\\s");

    private static final Pattern ASKS_FOR_SETTING = Pattern.compile("(?i)\\s*+SET\\s++`?([\\w.]++)`?[\\s;]*+");

    private final Evaluator evaluator;
    private final FactCollector collector;
    private final SparkConfiguration configuration;
    private final TempViews views;
    private final TableReads reads;

    public EmbeddedSql(
            Evaluator evaluator,
            FactCollector collector,
            SparkConfiguration configuration,
            TempViews views,
            TableReads reads) {
        this.evaluator = evaluator;
        this.collector = collector;
        this.configuration = configuration;
        this.views = views;
        this.reads = reads;
    }

    public Value call(Call call) {
        Argument query = call.keyword("query") != null ? call.keyword("query") : call.find(0, "sqlQuery");
        if (query == null) {
            return DataFrame.unknown(UnknownValue.PLAIN);
        }
        Map<String, MappedText> values = new HashMap<>();
        Set<String> frames = new HashSet<>();
        Set<String> eventLogs = views.ofEventLog();
        RowLineage given = query.value().isDated() ? RowLineage.DATED : RowLineage.NONE;
        for (Argument argument : sqlArguments(call, query)) {
            String name = argument.name() == null ? "" : argument.name();
            Value value = argument.value();
            given = value.isDated() ? given.and(RowLineage.DATED) : given;
            if (value instanceof Text
                    || value instanceof Constant
                    || value instanceof Value.OneOf
                    || value instanceof Items) {
                values.put(
                        name,
                        Interpolation.asText(value, argument.code(), argument.written())
                                .mapped());
            } else if (value instanceof DataFrame || call.keyword(name) != null) {
                RowLineage lineage = DataFrame.of(value).lineage();
                frames.add(name);
                eventLogs.addAll(lineage.isEventLog() ? List.of(name) : List.of());
                given = given.and(lineage);
            }
        }
        SparkSqlCall context = new SparkSqlCall(configuration.forSql(), collector.use, values, frames, eventLogs);
        RowLineage arguments = given;
        List<Value> texts = Values.choices(query.value()).stream()
                .filter(text -> !text.equals(Constant.NONE))
                .toList();
        return evaluator
                .branches()
                .alternatives(texts, text -> statement(query.holding(text), context, arguments, call));
    }

    private List<Argument> sqlArguments(Call call, Argument query) {
        List<Argument> arguments = new ArrayList<>();
        Argument named = call.find(1, "args");
        if (named != null && named.value() instanceof Dict) {
            arguments.addAll(evaluator.spreading(named.value(), call).arguments());
        }
        call.arguments().stream()
                .filter(argument -> argument.name() != null && !argument.equals(query) && !argument.equals(named))
                .forEach(arguments::add);
        return arguments;
    }

    private Value statement(Argument query, SparkSqlCall context, RowLineage given, Call call) {
        Text text = Interpolation.asText(query.value(), query.code(), query.written());
        if (text.isWhollyUnknown()) {
            evaluator.gap(unknownSql(text, query, "this SQL statement"));
            return DataFrame.unknown(UnknownValue.from(given));
        }
        evaluator.budget().spend(20 + text.value.length() / 4);
        SparkSqlCall.Result result = SqlAnalyzer.statement(text.mapped(), context);
        Matcher asks = ASKS_FOR_SETTING.matcher(text.value);
        if (asks.matches()) {
            collector.add(new ConfRead(query.span(), asks.group(1)));
        }
        result.settings().forEach((key, value) -> configuration.set(call.text(key), call.text(value), call));
        RowLineage lineage = given.and(result.streams() ? RowLineage.STREAM : RowLineage.NONE)
                .and(result.readsEventLog() ? RowLineage.EVENTS : RowLineage.NONE)
                .and(take(result.facts(), text));
        List<Relation> relations = new ArrayList<>();
        for (Fact fact : result.facts()) {
            if (fact instanceof Use use) {
                collector.use = use.after();
            } else if (fact instanceof TempView view) {
                views.declare(view.name().name(), lineage);
            } else if (fact instanceof Read read
                    && read.via() == Read.Via.COMMAND
                    && DROP.matcher(text.value).lookingAt()) {
                views.drop(read.name().name());
            } else if (fact instanceof Read read && read.via() == Read.Via.SPARK) {
                relations.add(new Relation(read.name().name(), null));
            }
        }
        // The aliases inside the query are not known here.
        return new DataFrame(
                lineage, relations, relations.size() == 1 && context.frames().isEmpty());
    }

    /** Records the facts of SQL text, and gives what it reads. */
    public RowLineage take(List<Fact> facts, Text sql) {
        RowLineage lineage = sql.hasValue() || !mayHideStream(sql) ? RowLineage.NONE : RowLineage.UNSURE;
        for (Fact fact : facts) {
            if (fact instanceof Read read && read.via() != Read.Via.COMMAND) {
                lineage = lineage.and(reads.record(read))
                        .and(read.name().doubt() == null ? RowLineage.NONE : RowLineage.UNSURE);
            } else if (fact instanceof Gap gap) {
                lineage = lineage.and(RowLineage.UNSURE);
                if (gap.kind() == Gap.Kind.SYNTAX_ERROR && sql.doubt() != null && !sql.hasValue()) {
                    String message = "Part of this SQL is not known, and without it the rest cannot be read.";
                    evaluator.gap(because(sql.doubt(), gap.at(), gap.subject(), message));
                } else {
                    collector.add(gap);
                }
            } else {
                collector.add(fact);
            }
        }
        return lineage;
    }

    /** Whether a piece of SQL that is not known could make the query stream. One inside quotes cannot. */
    private static boolean mayHideStream(Text sql) {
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

    public static Gap unknownSql(Text text, Argument argument, String what) {
        return because(
                text.doubt(),
                argument.span(),
                argument.code().excerpt(argument.written()),
                "The text of " + what + " is not known, so the names in it cannot be checked.");
    }

    /** A gap that is settled by whatever settles a doubt. */
    public static Gap because(@Nullable Doubt doubt, Span at, String subject, String message) {
        if (doubt != null && doubt.key() != null) {
            return new Gap(Gap.Kind.UNRESOLVED_NAME, at, subject, message).settledBy(Gap.Action.CONFIGURE, doubt.key());
        }
        String cause = doubt == null ? "" : " " + doubt.remedy().replace(Interpolation.TRACE, "");
        return new Gap(Gap.Kind.UNRESOLVED_NAME, at, subject, (message + cause).strip()).settledBy(Gap.Action.TRACE);
    }
}
