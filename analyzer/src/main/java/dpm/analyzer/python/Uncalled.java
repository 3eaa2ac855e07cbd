package dpm.analyzer.python;

import dpm.analyzer.model.EventLogComparison;
import dpm.analyzer.model.Fact;
import dpm.analyzer.model.PipelineDelete;
import dpm.analyzer.model.PipelineOnlyFeature;
import java.util.ArrayList;
import java.util.Comparator;
import java.util.HashSet;
import java.util.List;
import java.util.Set;

/** Runs the functions that nothing in the file calls, with unknown arguments. */
final class Uncalled {
    private final Interpreter run;

    private Uncalled(Interpreter run) {
        this.run = run;
    }

    /**
     * Keeps the facts that hold wherever the code runs.
     *
     * @param keepDatasets also keep everything about the functions that define datasets
     */
    static void run(Interpreter run, boolean keepDatasets) {
        Uncalled uncalled = new Uncalled(run);
        // Running one function may define others.
        for (int done = 0; done < run.functions.defined.size(); ) {
            List<Closure> round = new ArrayList<>(run.functions.defined.subList(done, run.functions.defined.size()));
            done += round.size();
            round.removeIf(closure ->
                    run.functions.wasCalled(closure) || closure.function.name().equals("<lambda>"));
            uncalled.entryPointsFirst(round).forEach(closure -> uncalled.attempt(closure, keepDatasets));
        }
    }

    /** A function that another one calls gets better arguments from that. */
    private List<Closure> entryPointsFirst(List<Closure> functions) {
        if (functions.size() > 1) {
            Set<String> names = new HashSet<>();
            functions.forEach(closure -> names.add(closure.function.name()));
            Set<String> mentioned = new Symbols(run.entry.cells(), names).mentioned;
            mentioned.add("__init__");
            functions.sort(Comparator.comparing(closure -> mentioned.contains(closure.function.name())));
        }
        return functions;
    }

    private void attempt(Closure closure, boolean keepDatasets) {
        if (run.functions.wasCalled(closure)) {
            return;
        }
        int mark = run.ledger.size();
        Activation in = new Activation(closure.module, closure.code, closure.module.globals);
        Call call = new Call(in, closure.function, List.of(), Unknown.PLAIN, false);
        run.journal.begin();
        run.guarded(call::span, () -> {
            ClassObject owner = closure.owner;
            Value member = owner == null ? null : owner.members.variables.get(closure.function.name());
            if (owner != null
                    && member != null
                    && !(member instanceof Value.Descriptor descriptor
                            && descriptor.kind().equals("property"))) {
                Value self = run.classes.instantiate(owner, call);
                if (!run.functions.wasCalled(closure)) {
                    run.calls.method(self, closure.function.name(), call);
                }
            } else {
                run.calls.call(closure, call);
            }
        });
        run.settle();
        run.journal.undo();
        if (!keepDatasets || !run.ledger.definesSince(mark)) {
            run.ledger.retainSince(mark, Uncalled::holdsAnywhere);
        }
    }

    private static boolean holdsAnywhere(Fact fact) {
        return fact instanceof EventLogComparison
                || fact instanceof PipelineDelete
                || fact instanceof PipelineOnlyFeature;
    }
}
