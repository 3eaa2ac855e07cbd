package dpm.service.settle;

import dpm.analyzer.engine.ScanRequest;
import dpm.analyzer.model.InputException;
import dpm.analyzer.model.trace.Trace;
import dpm.analyzer.model.trace.TracedPipeline;
import dpm.analyzer.report.ShellWord;
import dpm.analyzer.settings.PipelineSettings;
import dpm.analyzer.settings.ScanOptions;
import dpm.analyzer.trace.TraceFormat;
import dpm.service.estate.EstateSource;
import dpm.service.estate.PipelineRow;
import dpm.service.estate.ScanIndex;
import dpm.service.estate.SourceEstate;
import dpm.service.estate.SourceLocation;
import java.util.ArrayList;
import java.util.List;
import java.util.TreeMap;
import java.util.stream.Collectors;
import org.jspecify.annotations.Nullable;

/** Takes in the files of {@code dpm trace}. The app never makes one, as that runs the code. */
public final class SourceTraces {
    public static final int MAX_MEGABYTES = 32;

    private final SourceEstate estate;

    public SourceTraces(SourceEstate estate) {
        this.estate = estate;
    }

    /** Stores a trace in place of one with its name, and starts a scan. Gives the source's pipelines that it is of. */
    public List<String> add(EstateSource source, String fileName, byte[] content) {
        if (source.location().kind() == SourceLocation.Kind.WORKSPACE) {
            throw new InputException("Import the trace on the page of the repository that holds this code.");
        }
        if (fileName.isBlank() || content.length > MAX_MEGABYTES << 20) {
            throw new InputException("A trace needs a name, and may be at most " + MAX_MEGABYTES + " MB.");
        }
        Trace trace = TraceFormat.read(fileName, content);
        List<String> pipelines = source.requireIndex().pipelines().stream()
                .filter(row -> isOf(trace, row.settings()))
                .map(PipelineRow::id)
                .toList();
        if (pipelines.isEmpty()) {
            throw new InputException("`" + fileName + "` is a trace of `"
                    + trace.pipelines().stream().map(TracedPipeline::id).collect(Collectors.joining("`, `"))
                    + "`, and `" + source.name() + "` has no such pipeline. Nothing was imported.");
        }
        estate.inputs().addTrace(source, fileName, content);
        estate.rescan(source);
        return pipelines;
    }

    /** Returns whether there was one. */
    public boolean remove(EstateSource source, String name) {
        boolean removed = estate.inputs().removeTrace(source, name);
        estate.rescan(source);
        return removed;
    }

    /** A trace of deployed code is matched by its content, so it may be of any pipeline. */
    public static boolean isOf(Trace trace, PipelineSettings pipeline) {
        return trace.pipelines().stream()
                .anyMatch(traced -> traced.deployed() || traced.id().equals(pipeline.id()));
    }

    /** With the settings of this scan, since a trace holds for no others. An upload's is for the root of a checkout. */
    public static String command(ScanIndex index, PipelineSettings pipeline) {
        ScanRequest.Files request = (ScanRequest.Files) index.scan().request();
        ScanOptions options = request.options();
        List<String> words = new ArrayList<>(List.of("dpm", "trace"));
        boolean onDisk = index.location().kind() == SourceLocation.Kind.FOLDER;
        words.add(onDisk ? ShellWord.of(index.location().root()) : ".");
        add(words, "--only", pipeline.id());
        ScanOptions.Supplied values = options.supplied()
                .getOrDefault(pipeline.id(), ScanOptions.Supplied.NOTHING)
                .over(options.common());
        add(words, "--catalog", values.catalog());
        add(words, "--schema", values.schema());
        add(words, "--spark-catalog", values.sparkCatalog());
        new TreeMap<>(values.conf()).forEach((key, value) -> add(words, "--conf", key + "=" + value));
        new TreeMap<>(options.variables()).forEach((key, value) -> add(words, "--var", key + "=" + value));
        add(
                words,
                "--output",
                pipeline.id().replaceAll("[^\\p{L}\\p{N}]+", "-").replaceAll("^-|-$", "") + ".trace.json");
        return String.join(" ", words);
    }

    private static void add(List<String> words, String flag, @Nullable String value) {
        if (value != null) {
            words.addAll(List.of(flag, ShellWord.of(value)));
        }
    }
}
