package dpm.analyzer.engine;

import dpm.analyzer.model.Fact;
import dpm.analyzer.model.Facts;
import dpm.analyzer.model.Gap;
import dpm.analyzer.python.PythonAnalyzer;
import dpm.analyzer.source.Cell;
import dpm.analyzer.source.Language;
import dpm.analyzer.source.SourceFile;
import dpm.analyzer.source.Sources;
import dpm.analyzer.sql.SqlAnalyzer;
import java.util.List;
import java.util.Locale;
import java.util.Map;
import java.util.regex.Pattern;

/** Turns a file into facts, through the analyzer of each of its languages. */
final class FactReader {
    private static final List<String> SQL_WORDS =
            List.of("live", "materialized", "stream", "flow", "changes", "cdc", "event", "dataset", "view", "dpm:");
    private static final List<String> PYTHON_WORDS = List.of("dlt", "pipelines", "dp.", "spark", "flow_name", "dpm:");

    private static final Pattern SQL_DEFINITION = Pattern.compile(
            "(?i)\\b(?:(?:live|streaming|materialized)\\s+(?:table|view)|apply\\s+changes|auto\\s+cdc|create\\s+flow)\\b");
    private static final Pattern PYTHON_DEFINITION = Pattern.compile(
            "\\b(?:dlt|dp)\\.(?:table|\\w*view|\\w*flow|create_\\w+|apply_changes\\w*)\\b|\\bpyspark(?:\\.|\\s+import\\s+)pipelines\\b");

    /** A file with all that its facts depend on. */
    record Job(String path, Map<String, String> configuration, List<String> importRoots, boolean listed) {}

    /**
     * The facts of a file.
     *
     * @param inPipeline of the cells that a pipeline runs
     * @param skipped of its magic cells
     */
    record Run(Facts inPipeline, Facts skipped) {
        Facts whole() {
            return skipped.all().isEmpty() ? inPipeline : inPipeline.plus(skipped);
        }
    }

    private final Sources sources;
    private final PythonAnalyzer python;

    FactReader(Sources sources) {
        this.sources = sources;
        this.python = new PythonAnalyzer(sources);
    }

    /** False for a file that has none of the words that any rule or definition needs. */
    boolean mayMatter(String path) {
        SourceFile file = sources.file(path);
        for (Cell cell : file.cells()) {
            String code = cell.code().text().toLowerCase(Locale.ROOT);
            if ((cell.language() == Language.SQL ? SQL_WORDS : PYTHON_WORDS)
                    .stream().anyMatch(code::contains)) {
                return true;
            }
        }
        return isUnread(path);
    }

    /** Whether the file, or part of it, could not be read, so that it may hold anything. */
    boolean isUnread(String path) {
        return !sources.file(path).gaps().isEmpty();
    }

    /** False for a file in which no statement, readable or not, has the words of a definition. */
    boolean mayDefine(String path) {
        return sources.file(path).cells().stream()
                .filter(cell -> !cell.magic())
                .anyMatch(cell -> (cell.language() == Language.SQL ? SQL_DEFINITION : PYTHON_DEFINITION)
                        .matcher(cell.code().text())
                        .find());
    }

    Run read(Job job) {
        SourceFile file = sources.file(job.path());
        Facts facts = read(file, false, job);
        if (!file.gaps().isEmpty()) {
            int broken = (int) file.gaps().stream()
                    .filter(gap -> gap.kind() == Gap.Kind.SYNTAX_ERROR)
                    .count();
            facts = facts.plus(new Facts(List.<Fact>copyOf(file.gaps()), broken, broken));
        }
        return new Run(facts, read(file, true, job));
    }

    private Facts read(SourceFile file, boolean magic, Job job) {
        List<Cell> sqlCells = cells(file, Language.SQL, magic);
        List<Cell> pythonCells = cells(file, Language.PYTHON, magic);
        Facts facts = sqlCells.isEmpty() ? Facts.NONE : SqlAnalyzer.analyze(sqlCells, job.configuration());
        return pythonCells.isEmpty()
                ? facts
                : facts.plus(python.evaluate(file, pythonCells, job.configuration(), job.importRoots(), job.listed()));
    }

    private static List<Cell> cells(SourceFile file, Language language, boolean magic) {
        return file.cells().stream()
                .filter(cell -> cell.language() == language && cell.magic() == magic)
                .toList();
    }
}
