package dpm.analyzer.python.spark;

import dpm.analyzer.model.Namespace;
import dpm.analyzer.python.eval.Environment;
import dpm.analyzer.python.eval.Evaluator;
import dpm.analyzer.python.eval.Library;
import dpm.analyzer.python.eval.StandingTable;
import dpm.analyzer.python.syntax.SyntaxTree.Expr;
import dpm.analyzer.python.syntax.SyntaxTree.Stmt;
import dpm.analyzer.python.value.Activation;
import dpm.analyzer.python.value.Bound;
import dpm.analyzer.python.value.Call;
import dpm.analyzer.python.value.External;
import dpm.analyzer.python.value.External.Standing;
import dpm.analyzer.python.value.Text;
import dpm.analyzer.python.value.UnknownValue;
import dpm.analyzer.python.value.Value;
import java.util.List;
import org.jspecify.annotations.Nullable;

/** PySpark and Delta Lake, and the names that Databricks gives every file. */
public final class SparkLibrary implements Library {
    /** {@code pyspark.session} stands for the members of the session that have no model. */
    private static final StandingTable PACKAGES = new StandingTable()
            .with(Standing.GUARDED, """
                    databricks databricks.sdk.runtime dbruntime dbutils dbutils.notebook.run delta py4j pyspark
                    pyspark.ml.feature.SQLTransformer pyspark.pandas.read_spark_io pyspark.session.sparkContext._jvm
                    pyspark.session.sparkContext._gateway pyspark.session.sparkContext.addPyFile
                    """)
            .with(Standing.LISTED, """
                    display pyspark.Broadcast pyspark.RDD pyspark.Row pyspark.SparkConf pyspark.SparkFiles
                    pyspark.StorageLevel pyspark.TaskContext pyspark.accumulators pyspark.broadcast pyspark.conf
                    pyspark.errors pyspark.files pyspark.logger pyspark.ml pyspark.mllib pyspark.pandas pyspark.rdd
                    pyspark.storagelevel pyspark.taskcontext pyspark.testing pyspark.version pyspark.__version__
                    pyspark.sql.Column pyspark.sql.Observation pyspark.sql.Row pyspark.sql.Window pyspark.sql.WindowSpec
                    pyspark.sql.avro pyspark.sql.column pyspark.sql.connect.functions pyspark.sql.datasource
                    pyspark.sql.functions pyspark.sql.observation pyspark.sql.pandas.functions pyspark.sql.protobuf
                    pyspark.sql.streaming pyspark.sql.types pyspark.sql.udf pyspark.sql.utils pyspark.sql.window
                    pyspark.session.addTag pyspark.session.clearTags pyspark.session.dataSource pyspark.session.getTags
                    pyspark.session.profile pyspark.session.removeTag pyspark.session.sparkContext pyspark.session.stop
                    pyspark.session.streams pyspark.session.version pyspark.session._jsc.hadoopConfiguration
                    py4j.protocol py4j.java_gateway.java_import py4j.jvm.java py4j.jvm.org.apache.hadoop
                    py4j.jvm.org.apache.log4j py4j.jvm.org.apache.logging
                    delta.configure_spark_with_delta_pip delta.exceptions delta.DeltaTable.isDeltaTable
                    delta.tables.DeltaTable.isDeltaTable databricks.bundles databricks.sql.functions
                    """)
            .with(Standing.DATA, """
                    databricks.sdk databricks.sql databricks.vector_search databricks_cli dbruntime.databricks_repl_context
                    dbutils.credentials dbutils.data dbutils.entry_point dbutils.fs dbutils.help dbutils.jobs
                    dbutils.library.restartPython dbutils.notebook dbutils.secrets dbutils.widgets
                    """);

    private static final String RUNTIME = "databricks.sdk.runtime";

    private final Evaluator evaluator;

    public final FactCollector collector;
    public final SparkConfiguration configuration;
    public final TempViews views;
    public final TableReads reads;
    public final ColumnMentions mentions;
    public final ColumnExpressions columns;
    private final DataFrameMethods frames;
    private final SessionMethods session;
    private final ConnectorMethods connectors;
    private final SparkGuesses guesses;

    public SparkLibrary(Evaluator evaluator, FactCollector collector, Environment.Configuration settings) {
        this.configuration = new SparkConfiguration(evaluator, collector, settings);
        this.views = new TempViews(evaluator, collector);
        this.evaluator = evaluator;
        this.collector = collector;
        this.reads = new TableReads(evaluator, collector, configuration, views);
        TableEffects tables = new TableEffects(reads, views);
        EmbeddedSql sql = new EmbeddedSql(evaluator, collector, configuration, views, reads);
        this.mentions = new ColumnMentions(evaluator, collector, sql);
        this.columns = new ColumnExpressions(evaluator, sql, mentions);
        this.connectors = new ConnectorMethods(evaluator, reads, tables);
        this.frames = new DataFrameMethods(evaluator, tables, columns, mentions);
        this.session = new SessionMethods(evaluator, collector, configuration, reads, tables, sql, columns);
        this.guesses = new SparkGuesses(evaluator, collector, tables, session, frames);
    }

    @Override
    public External.@Nullable Standing standing(String path) {
        return PACKAGES.of(path);
    }

    @Override
    public boolean listsExports(String module) {
        return SparkExports.lists(module) || SparkModules.isPipelineApi(module);
    }

    @Override
    public boolean reserves(String module) {
        return External.within(module, "pyspark");
    }

    @Override
    public @Nullable Value global(String name, Call site) {
        String exported = SparkExports.find(site.in().module.stars, name);
        return exported != null ? evaluator.external(exported) : predefined(name);
    }

    /** What Databricks binds in every file. */
    private @Nullable Value predefined(String name) {
        return switch (name) {
            case "spark", "sqlContext" -> SparkObject.SESSION;
            case "table", "sql" -> UnknownValue.member(SparkObject.SESSION, name);
            case "sc" -> evaluator.external(SessionMethods.CONTEXT);
            case "dbutils" -> evaluator.external(name);
            case "display", "displayHTML" -> External.listed("display");
            case "get_ipython" -> External.listed("IPython.get_ipython");
            case "getArgument" -> evaluator.external("dbutils.widgets.get");
            case "udf" -> External.listed(SparkModules.FUNCTIONS + ".udf");
            default -> null;
        };
    }

    @Override
    public @Nullable Value attribute(Value owner, String name, Call site) {
        if (owner instanceof SparkObject spark) {
            return session.attribute(spark, name);
        } else if (owner instanceof External external) {
            return external.path().equals(RUNTIME) ? predefined(name) : session.attribute(external, name);
        } else if (owner instanceof Connector) {
            return UnknownValue.member(owner, name);
        } else if (owner instanceof DataFrame frame) {
            return frames.attribute(frame, name, site);
        }
        return owner instanceof Column column ? column.field(name) : null;
    }

    @Override
    public @Nullable Value call(External function, Call call) {
        String path = function.path();
        if (path.startsWith(SparkModules.FUNCTIONS)) {
            return columns.function(function, call);
        }
        return PACKAGES.of(path) == null ? null : session.function(function, call);
    }

    @Override
    public @Nullable Value method(Value receiver, String name, Call call) {
        if (receiver instanceof DataFrame frame) {
            return frames.call(frame, name, call);
        } else if (receiver instanceof Column column) {
            return columns.call(column, name, call);
        } else if (receiver instanceof Connector connector) {
            return collector.limited(connector.certainty, () -> connectors.call(connector, name, call));
        }
        return receiver instanceof SparkObject spark ? session.call(spark, name, call) : null;
    }

    @Override
    public @Nullable Value subscript(Value owner, Value index, Call site) {
        if (owner instanceof DataFrame frame) {
            return frames.subscript(frame, index, site);
        }
        configuration.noteKey(index, site);
        return owner instanceof Column column ? column.field(index) : null;
    }

    @Override
    public @Nullable Value binary(Expr.Binary operation, Value left, Value right, Activation in) {
        if (right instanceof UnknownValue || right instanceof External) {
            configuration.noteKey(left, new Call(in, operation, List.of(), null, false));
        }
        boolean fillsTemplate = left instanceof Text && operation.operator().equals("%");
        return (left instanceof Column || right instanceof Column) && !fillsTemplate
                ? columns.operate(operation, left, right, in)
                : null;
    }

    @Override
    public @Nullable Value unary(Value operand) {
        return operand instanceof Column column ? column.with(Column.PLAIN) : null;
    }

    @Override
    public @Nullable Value guessMember(Value owner, String name, Value unclaimed) {
        return guesses.member(owner, name, unclaimed);
    }

    @Override
    public @Nullable Value guessMethod(Value receiver, String name, Call call) {
        return guesses.method(receiver, name, call);
    }

    @Override
    public @Nullable Value guessCall(Value callee, Call call) {
        configuration.noteKey(call.value(0), call);
        return guesses.call(callee, call);
    }

    @Override
    public @Nullable Value guessParameter(String name) {
        return name.equals("spark") ? SparkObject.SESSION : null;
    }

    @Override
    public @Nullable String power(Value value) {
        return value instanceof SparkObject || value instanceof Connector || hasEffects(Bound.unbound(value))
                ? "spark"
                : null;
    }

    /** As in {@code spark.table} without a call. */
    @Override
    public boolean hasEffects(Value function) {
        return function instanceof UnknownValue method
                && (method.receiver instanceof SparkObject || method.receiver instanceof Connector)
                && SparkGuesses.isSessionMethod(method.member);
    }

    @Override
    public boolean holdsOnlyData(Value owner) {
        return owner instanceof DataFrame
                || owner instanceof Column
                || (owner instanceof External external && external.path().startsWith("pyspark.sql."));
    }

    /** Pipelines guard the reading of a setting with a fallback, which is not needed if the setting has a value. */
    @Override
    public boolean succeeded(Stmt statement, Activation in) {
        if (statement instanceof Stmt.Return result) {
            return isSetting(result.value()) && in.returned instanceof Text text && text.isKnown();
        }
        return statement instanceof Stmt.Assign assign
                && isSetting(assign.value())
                && assign.targets().get(0) instanceof Expr.Identifier variable
                && in.scope.find(variable.name()) instanceof Text text
                && text.isKnown();
    }

    /** Code tells the modes apart by asking for a key that only one of them has. */
    @Override
    public boolean fails(Stmt statement, Activation in) {
        Expr value = statement instanceof Stmt.Return result
                ? result.value()
                : statement instanceof Stmt.Assign assign
                        ? assign.value()
                        : statement instanceof Stmt.Evaluate alone ? alone.value() : null;
        return value instanceof Expr.Call call
                && isSetting(call)
                && call.arguments().size() == 1
                && call.arguments().get(0) instanceof Expr.Str key
                && configuration.isAbsent(in.code.excerpt(key.start() + 1, key.end() - 1), in.code.span(key));
    }

    @Override
    public void sourceBegins() {
        collector.source = evaluator.entry().path();
        collector.use = Namespace.NONE;
    }

    @Override
    public void sourceEnds() {
        views.sourceEnds();
    }

    private static boolean isSetting(Expr value) {
        return value instanceof Expr.Call call
                && call.callee() instanceof Expr.Attribute get
                && get.owner() instanceof Expr.Attribute conf
                && conf.name().equals("conf");
    }

    @Override
    public void settled() {
        mentions.flush();
    }
}
