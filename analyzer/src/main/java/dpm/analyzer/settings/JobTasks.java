package dpm.analyzer.settings;

import dpm.analyzer.source.Node;
import dpm.analyzer.source.TreePath;
import java.util.ArrayList;
import java.util.List;

/** Finds the files that a job, in the shape of the Jobs API, runs as tasks. */
final class JobTasks {
    private JobTasks() {}

    static List<String> files(Node job, Locator locator, Origin origin) {
        List<String> files = new ArrayList<>();
        List<Node> tasks = new ArrayList<>(job.get("tasks").items());
        // A job of the oldest format is its own task.
        tasks.add(job);
        for (Node outer : tasks) {
            Node task = outer.entry("for_each_task") == null
                    ? outer
                    : outer.get("for_each_task").get("task");
            for (Node written : List.of(
                    task.get("notebook_task").get("notebook_path"),
                    task.get("spark_python_task").get("python_file"),
                    task.get("sql_task").get("file").get("path"))) {
                String path = Unknown.text(written);
                if (path == null) {
                    continue;
                }
                Locator.Found found =
                        locator.find(path, TreePath.parent(written.at().path()), origin);
                if (found.files().isEmpty() && job.entry("git_source") != null) {
                    found = locator.find(Locator.ROOT + path, "", origin);
                }
                // A file that is wrongly taken for a task would lose its findings.
                if (found.problem() == null && !found.pattern()) {
                    files.addAll(locator.sources().codeAmong(found.files()));
                }
            }
        }
        return files;
    }
}
