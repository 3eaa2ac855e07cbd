package dpm.migration.plan;

import com.fasterxml.jackson.databind.JsonNode;
import dpm.migration.workspace.Pipeline;
import dpm.migration.workspace.Workspace;
import java.util.ArrayDeque;
import java.util.ArrayList;
import java.util.Deque;
import java.util.HashMap;
import java.util.LinkedHashMap;
import java.util.List;
import java.util.Map;
import java.util.Optional;
import java.util.Set;
import java.util.function.LongFunction;
import java.util.function.Predicate;

/** Every job that the caller can see, read once, and which pipelines each one starts. */
public final class JobIndex {
    private record Entry(long id, String name, JsonNode settings, List<JsonNode> tasks) {}

    /** A job that starts a pipeline, and the child through which it does so. */
    private record Starter(Entry job, String via) {}

    private final Map<String, List<Entry>> byPipeline = new HashMap<>();
    private final Map<Long, List<Entry>> byChild = new HashMap<>();

    private JobIndex() {}

    public static JobIndex read(Workspace workspace) {
        JobIndex index = new JobIndex();
        for (JsonNode job :
                workspace.list("/api/2.2/jobs/list", Map.of("expand_tasks", "true", "limit", "100"), "jobs")) {
            String id = job.path("job_id").asText();
            List<JsonNode> tasks = new ArrayList<>();
            Iterable<JsonNode> pages = job.path("has_more").asBoolean()
                    ? workspace.pages("/api/2.2/jobs/get", Map.of("job_id", id))
                    : List.of(job);
            pages.forEach(page -> page.at("/settings/tasks").forEach(tasks::add));
            JsonNode settings = job.path("settings");
            index.add(
                    new Entry(job.path("job_id").asLong(), settings.path("name").asText("Untitled"), settings, tasks));
        }
        return index;
    }

    private void add(Entry job) {
        for (JsonNode task : job.tasks()) {
            pipelineOf(task)
                    .ifPresent(id -> byPipeline
                            .computeIfAbsent(id, key -> new ArrayList<>())
                            .add(job));
            childOf(task)
                    .ifPresent(id -> byChild.computeIfAbsent(id, key -> new ArrayList<>())
                            .add(job));
        }
    }

    /** The jobs with a task for this pipeline, then their parents. */
    public List<Job> starting(String pipelineId) {
        return starting(pipelineId, job -> Optional.empty());
    }

    /** {@code beforeHold} gives the triggers of a job that another migration has paused for now. */
    List<Job> starting(String pipelineId, LongFunction<Optional<Triggers>> beforeHold) {
        Map<Long, Starter> starters = starters(pipelineId);
        List<Job> jobs = new ArrayList<>();
        for (Starter starter : starters.values()) {
            Entry job = starter.job();
            Triggers triggers = beforeHold.apply(job.id()).orElseGet(() -> Triggers.of(job.settings()));
            List<String> otherTasks = job.tasks().stream()
                    .filter(task -> !leadsTo(task, pipelineId, starters.keySet()))
                    .map(task -> task.path("task_key").asText())
                    .toList();
            jobs.add(new Job(
                    job.id(), job.name(), starter.via(), triggers.unpaused(), triggers.runsContinuously(), otherTasks));
        }
        return jobs;
    }

    /** The jobs that run, on behalf of this one, on the way to the pipeline; itself included. */
    List<Long> descendants(long jobId, String pipelineId) {
        Map<Long, Starter> starters = starters(pipelineId);
        List<Long> found = new ArrayList<>(List.of(jobId));
        for (int i = 0; i < found.size(); i++) {
            Optional.ofNullable(starters.get(found.get(i))).stream()
                    .flatMap(starter -> starter.job().tasks().stream())
                    .flatMap(task -> childOf(task).stream())
                    .filter(child -> starters.containsKey(child) && !found.contains(child))
                    .forEach(found::add);
        }
        return found;
    }

    /**
     * What jobs pass to the pipeline that a plain update lacks, a line each.
     *
     * @param isUsed whether the pipeline's code names a parameter; a job's own parameters matter only then
     */
    List<String> passedTo(Pipeline pipeline, Predicate<String> isUsed) {
        Map<Long, Starter> starters = starters(pipeline.id());
        JsonNode own = pipeline.editable().path("parameters");
        Predicate<String> matters = name -> own.has(name) || pipeline.configuration(name) != null || isUsed.test(name);
        List<String> lines = new ArrayList<>();
        for (Starter starter : starters.values()) {
            Entry job = starter.job();
            List<String> passed = new ArrayList<>();
            for (JsonNode task : job.tasks()) {
                if (leadsTo(task, pipeline.id(), starters.keySet())) {
                    passed.addAll(optionsOf(inner(task).path("pipeline_task")));
                    passed.addAll(optionsOf(inner(task).at("/run_job_task/pipeline_params")));
                    inner(task).at("/run_job_task/job_parameters").properties().stream()
                            .filter(parameter -> matters.test(parameter.getKey()))
                            .forEach(parameter -> passed.add("the parameter `" + parameter.getKey() + "`"));
                }
            }
            for (JsonNode parameter : job.settings().path("parameters")) {
                String name = parameter.path("name").asText();
                if (matters.test(name) && !parameter.path("default").equals(own.get(name))) {
                    passed.add("the parameter `" + name + "`");
                }
            }
            if (!passed.isEmpty()) {
                lines.add("Job " + Job.label(job.name(), job.id()) + " passes "
                        + String.join(", ", passed.stream().distinct().toList()));
            }
        }
        return lines;
    }

    private static List<String> optionsOf(JsonNode pipelineTask) {
        return pipelineTask.properties().stream()
                .filter(field -> field.getKey().contains("parameters")
                        || field.getKey().contains("refresh")
                        || field.getKey().contains("selection"))
                .filter(field ->
                        field.getValue().asBoolean() || !field.getValue().isEmpty())
                .map(field -> "`" + field.getKey() + "`")
                .toList();
    }

    private Map<Long, Starter> starters(String pipelineId) {
        Map<Long, Starter> starters = new LinkedHashMap<>();
        Deque<Starter> next = new ArrayDeque<>();
        byPipeline.getOrDefault(pipelineId, List.of()).forEach(job -> next.add(new Starter(job, "")));
        while (!next.isEmpty()) {
            Starter starter = next.remove();
            Entry job = starter.job();
            if (starters.putIfAbsent(job.id(), starter) == null) {
                byChild.getOrDefault(job.id(), List.of()).forEach(parent -> next.add(new Starter(parent, job.name())));
            }
        }
        return starters;
    }

    private static boolean leadsTo(JsonNode task, String pipelineId, Set<Long> starters) {
        return pipelineOf(task).filter(pipelineId::equals).isPresent()
                || childOf(task).filter(starters::contains).isPresent();
    }

    private static Optional<String> pipelineOf(JsonNode task) {
        return Optional.ofNullable(inner(task).path("pipeline_task").get("pipeline_id"))
                .map(JsonNode::asText);
    }

    private static Optional<Long> childOf(JsonNode task) {
        return Optional.ofNullable(inner(task).path("run_job_task").get("job_id"))
                .map(JsonNode::asLong);
    }

    private static JsonNode inner(JsonNode task) {
        return task.has("for_each_task") ? inner(task.at("/for_each_task/task")) : task;
    }
}
