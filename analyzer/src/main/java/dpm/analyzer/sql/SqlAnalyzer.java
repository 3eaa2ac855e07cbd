package dpm.analyzer.sql;

import dpm.analyzer.model.Fact;
import dpm.analyzer.model.Facts;
import dpm.analyzer.model.MappedText;
import dpm.analyzer.source.Cell;
import java.util.List;
import java.util.Map;

/** Turns SQL text into facts. Safe to call from several threads; text that cannot be read gives a gap. */
public final class SqlAnalyzer {
    private SqlAnalyzer() {}

    /** The SQL cells of one file, in order. {@code SET}, {@code USE} and temporary views carry across cells. */
    public static Facts analyze(List<Cell> cells, Map<String, String> configuration) {
        return Facts.NONE;
    }

    /**
     * The text given to {@code spark.sql}. Reads and LIVE columns have no owner, but for those of a {@code CREATE}:
     * a temporary view is a {@code TempView} that owns its reads. A {@code Use} gives the new namespace.
     */
    public static SparkSql.Result statement(MappedText sql, SparkSql context) {
        return new SparkSql.Result(List.of(), false, Map.of());
    }

    /**
     * An expression or select item, as in {@code expr}, {@code selectExpr}, {@code filter} and expectations. Text that
     * cannot hold a fact is not parsed. The facts have no owner.
     */
    public static List<Fact> expression(MappedText sql, Frame frame) {
        return List.of();
    }

    /** A column's name, as in {@code col} and {@code select}. Gives a {@code LiveColumn} without an owner, or nothing. */
    public static List<Fact> column(MappedText name, Frame frame) {
        return List.of();
    }
}
