package dpm.analyzer.model.fact;

import dpm.analyzer.model.Span;

/** A test or a lookup that rests on the present date or time. A scan follows all of its ways, and a trace only one. */
public record DateChoice(Span at) implements Fact {}
