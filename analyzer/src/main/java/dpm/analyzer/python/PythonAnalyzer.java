package dpm.analyzer.python;

import dpm.analyzer.model.Fact;
import dpm.analyzer.model.Facts;
import dpm.analyzer.source.Cell;
import dpm.analyzer.source.Language;
import dpm.analyzer.source.SourceFile;
import dpm.analyzer.source.Sources;
import java.util.List;
import java.util.Map;
import java.util.concurrent.ConcurrentHashMap;

/** Turns Python into facts without running it. One serves a whole scan, and is safe for use by many threads. */
public final class PythonAnalyzer {
    private final Sources sources;

    /** Only imported files are kept: a pipeline's own are rarely read twice, and there are many of them. */
    private final Map<String, Form> imported = new ConcurrentHashMap<>();

    private final Map<String, DltCalls> callsAlone = new ConcurrentHashMap<>();

    public PythonAnalyzer(Sources sources) {
        this.sources = sources;
    }

    /**
     * What these cells do when they run in one namespace.
     *
     * @param importRoots the folders in which imports are looked up, after the importing file's own
     * @param listed the file is a library of a declared pipeline
     */
    public Facts evaluate(
            SourceFile file,
            List<Cell> cells,
            Map<String, String> configuration,
            List<String> importRoots,
            boolean listed) {
        Form form = Form.of(file, cells);
        Interpreter run =
                new Interpreter(form, new Interpreter.Setting(sources, this::form, configuration, importRoots, listed));
        run.run();
        boolean defines = run.ledger.definesSince(0);
        List<Form> ran = run.imports.forms();
        Uncalled.run(run, !defines && !listed);

        List<Fact> facts = run.ledger.facts();
        for (Form module : ran) {
            boolean isEntry = module.path().equals(form.path());
            if (importsDatabricksDlt(module, run, listed && isEntry)) {
                DltCalls general = isEntry ? run.dltCalls : callsAlone(module);
                boolean hasSpark = module.notebook() || (isEntry && defines);
                SourceFile source = isEntry ? file : sources.file(module.path());
                facts.add(new DltRewrite(source, module.dlt(), general, run.dltCalls, hasSpark).fact());
            }
        }
        int unparsed = (int)
                form.cells().stream().filter(code -> !code.broken.isEmpty()).count();
        return new Facts(List.copyOf(facts), cells.size(), unparsed);
    }

    private static boolean importsDatabricksDlt(Form module, Interpreter run, boolean listed) {
        DltUses uses = module.dlt();
        return !uses.imports.isEmpty()
                && (listed || (uses.usesDatabricksMember() && !uses.isDltHub()))
                && !run.imports.hasLocalDlt(module);
    }

    private Form form(String path) {
        return imported.computeIfAbsent(path, key -> {
            SourceFile file = sources.file(path);
            return Form.of(
                    file,
                    file.cells().stream()
                            .filter(cell -> cell.language() == Language.PYTHON && !cell.magic())
                            .toList());
        });
    }

    /** What a module's calls of {@code dlt} do whoever imports it, so that all importers agree on its rewrite. */
    private DltCalls callsAlone(Form module) {
        return callsAlone.computeIfAbsent(module.path(), key -> {
            Interpreter run =
                    new Interpreter(module, new Interpreter.Setting(sources, this::form, Map.of(), List.of(), false));
            run.run();
            Uncalled.run(run, false);
            return run.dltCalls;
        });
    }
}
