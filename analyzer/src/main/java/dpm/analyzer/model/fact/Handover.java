package dpm.analyzer.model.fact;

import dpm.analyzer.model.Span;

/** A call that gives Spark or the pipeline API to a missing module, or to an object of one. A gap reports the module. */
public record Handover(Span at) implements Fact {}
