package dpm.analyzer.python;

import dpm.analyzer.model.fact.Read;
import dpm.analyzer.python.eval.Environment;
import dpm.analyzer.python.eval.Evaluator;
import dpm.analyzer.python.eval.Interpreter;
import dpm.analyzer.python.library.StandardLibrary;
import dpm.analyzer.python.spark.DltBindings;
import dpm.analyzer.python.spark.DltCalls;
import dpm.analyzer.python.spark.DltLibrary;
import dpm.analyzer.python.spark.FactCollector;
import dpm.analyzer.python.spark.SparkLibrary;
import dpm.analyzer.python.spark.ViewUses;
import dpm.analyzer.python.syntax.ParsedFile;
import dpm.analyzer.python.value.BranchState;
import java.util.HashMap;
import java.util.List;
import java.util.Map;
import java.util.Set;
import java.util.function.Consumer;
import java.util.function.Function;
import java.util.function.Predicate;
import java.util.stream.Collectors;

/** One run of some sources, in one order and with one configuration. */
final class Evaluation {
    final DltCalls calls = new DltCalls();
    final Interpreter interpreter;

    /** The files that ran, but for those that only uncalled functions import. */
    final List<ParsedFile> files;

    final Footprint footprint;
    final boolean definesDatasets;
    final boolean orderMayMatter;
    final boolean hasUncalledFunctions;
    private final FactCollector collector;

    /** Runs the sources, and then the functions of their datasets. */
    Evaluation(
            ParsedFiles parsed, List<ParsedFiles.Parsed> sources, Environment environment, boolean lastDatasetFirst) {
        BranchState branches = new BranchState();
        collector = new FactCollector(branches);
        Map<String, ParsedFiles.Parsed> own = new HashMap<>();
        sources.forEach(source -> own.put(source.file().path(), source));
        Function<ParsedFile, DltBindings> bindings =
                file -> (own.containsKey(file.path()) ? own.get(file.path()) : parsed.module(file.path()))
                        .dlt()
                        .bindings();
        Interpreter.Setting setting = new Interpreter.Setting(
                parsed.sources, path -> parsed.module(path).file(), environment, branches, collector);
        interpreter =
                new Interpreter(sources.stream().map(ParsedFiles.Parsed::file).toList(), setting);
        Evaluator evaluator = new Evaluator(interpreter);
        SparkLibrary spark = new SparkLibrary(evaluator, collector, environment.configuration());
        DltLibrary dlt = new DltLibrary(evaluator, spark, bindings, environment.listed(), calls, lastDatasetFirst);
        interpreter.libraries.use(List.of(dlt, spark, new StandardLibrary(evaluator, parsed.sources)));
        if (!environment.listed()
                && sources.stream().noneMatch(source -> source.usesPipelineApi().get())) {
            interpreter.budget.holdBack();
        }
        interpreter.run();

        files = interpreter.files();
        definesDatasets = collector.definesDatasets();
        orderMayMatter = dlt.datasets.orderMayMatter();
        hasUncalledFunctions = !interpreter.functions.defined.stream().allMatch(interpreter.functions::wasCalled);
        ViewUses views = new ViewUses();
        views.addAll(spark.views.uses);
        footprint = new Footprint(
                files.stream()
                        .map(ParsedFile::path)
                        .filter(path -> !own.containsKey(path))
                        .collect(Collectors.toSet()),
                Map.copyOf(interpreter.path.roots()),
                interpreter.path.front(),
                branches.ages.hasChangedShared(),
                spark.configuration.writes(),
                views);
    }

    /** Also runs the functions of these files that nothing has called. See {@link FactCollector#trying}. */
    Evaluation tryingUncalled(Set<String> paths, boolean thorough, boolean keepDatasets, Predicate<Read> keepRead) {
        Consumer<Runnable> trial = function -> collector.trying(function, keepDatasets, keepRead);
        if (thorough) {
            interpreter.runUncalled(paths, trial);
        } else {
            interpreter.skimUncalled(paths, trial);
        }
        return this;
    }

    SourceFacts facts() {
        return new SourceFacts(collector.facts());
    }
}
