package dpm.analyzer.engine;

import dpm.analyzer.source.Cell;
import dpm.analyzer.source.Language;
import dpm.analyzer.source.SourceFile;
import java.util.List;
import java.util.Locale;
import java.util.regex.Pattern;

/** Tells from a file's words alone what it cannot hold. */
final class FilePrefilter {
    private static final List<String> SQL_WORDS = List.of(
            "live",
            "materialized",
            "stream",
            "flow",
            "changes",
            "cdc",
            "event",
            "dataset",
            "view",
            "create",
            "insert",
            "dpm:");
    private static final List<String> PYTHON_WORDS = List.of("dlt", "pipelines", "dp.", "spark", "flow_name", "dpm:");

    private static final Pattern SQL_DEFINITION = Pattern.compile(
            "(?i)\\b(?:(?:live|streaming|materialized)\\s+(?:table|view)|apply\\s+changes|auto\\s+cdc|create\\s+flow)\\b");
    private static final Pattern PYTHON_DEFINITION = Pattern.compile(
            "\\b(?:dlt|dp)\\.(?:table|\\w*view|\\w*flow|create_\\w+|apply_changes\\w*)\\b|\\bpyspark(?:\\.|\\s+import\\s+)pipelines\\b");

    private static final Pattern LEGACY_SQL =
            Pattern.compile("(?i)\\b(?:create\\s[\\w\\s]{0,40}\\blive\\s+(?:table|view)|apply\\s+changes\\s+into)\\b");
    private static final Pattern TEMPLATE = Pattern.compile("\\{\\{|\\{%|%\\{|<%");
    private static final Pattern DBT =
            Pattern.compile("\\{%-?\\s*(?:macro|materialization)\\b|\\{\\{\\s*(?:config|ref)\\(");
    private static final Pattern PIPELINE_IMPORT = Pattern.compile(
            "(?m)^\\s*+(?:import\\s+(?:dlt|pyspark\\.pipelines)\\b(?!\\.)|from\\s+pyspark\\s+import\\s+pipelines\\b)");
    private static final Pattern SPARK = Pattern.compile("spark|[(,=]\\s*+(?:dlt|dp)\\s*+[,)]");
    private static final Pattern DLT_HUB =
            Pattern.compile("\\bdlt\\.(?:pipeline|resource|sources?|destinations|secrets|config|common)\\b");
    private static final Pattern TOP_LEVEL_CALL =
            Pattern.compile("(?m)^(?!print|sys\\.|spark\\.|dbutils\\.|logg)[\\w.]++\\(");

    /** What the notebooks of dlt-meta, sdp-meta and their forks call. They need no import of dlt. */
    private static final Pattern FRAMEWORK_ENTRY = Pattern.compile("(?<!def )\\binvoke_\\w*pipeline\\(");

    /** A framework may hand out its own {@code dlt}, as in {@code from laktory import dlt}. */
    private static final Pattern DECORATOR =
            Pattern.compile("(?m)^[ \\t]*+@(?:dlt|dp)\\.(?:table|\\w*view|append_flow)\\b");

    private FilePrefilter() {}

    /** False for a file that has none of the words that any rule or definition needs. */
    static boolean mayMatter(SourceFile file) {
        for (Cell cell : file.cells()) {
            String code = cell.code().text().toLowerCase(Locale.ROOT);
            if ((cell.language() == Language.SQL ? SQL_WORDS : PYTHON_WORDS)
                    .stream().anyMatch(code::contains)) {
                return true;
            }
        }
        return isUnread(file);
    }

    /** Whether the file, or part of it, could not be read, so that it may hold anything. */
    static boolean isUnread(SourceFile file) {
        return !file.gaps().isEmpty();
    }

    /** False for a file in which no statement, readable or not, has the words of a definition. */
    static boolean mayDefine(SourceFile file) {
        return has(file, Language.SQL, SQL_DEFINITION) || has(file, Language.PYTHON, PYTHON_DEFINITION);
    }

    static boolean mayBeSource(SourceFile file) {
        return mayDefine(file) || mayCallFramework(file);
    }

    /** Whether SQL that cannot be parsed has words that only a pipeline's source, or a template of one, would have. */
    static boolean looksLikeSource(SourceFile file) {
        return has(file, Language.SQL, LEGACY_SQL)
                || (has(file, Language.SQL, SQL_DEFINITION)
                        && has(file, Language.SQL, TEMPLATE)
                        && !has(file, Language.SQL, DBT));
    }

    /** Whether a file in which no definition was found has the words of one that leaves this to other code. */
    static boolean mayCallFramework(SourceFile file) {
        return has(file, Language.PYTHON, FRAMEWORK_ENTRY)
                || has(file, Language.PYTHON, DECORATOR)
                || (has(file, Language.PYTHON, PIPELINE_IMPORT)
                        && !has(file, Language.PYTHON, DLT_HUB)
                        && (file.isNotebook() || has(file, Language.PYTHON, SPARK))
                        && has(file, Language.PYTHON, TOP_LEVEL_CALL));
    }

    private static boolean has(SourceFile file, Language language, Pattern words) {
        return file.cells().stream()
                .anyMatch(cell -> !cell.magic()
                        && cell.language() == language
                        && words.matcher(cell.code().text()).find());
    }
}
