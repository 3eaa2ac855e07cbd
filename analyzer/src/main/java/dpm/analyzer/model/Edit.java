package dpm.analyzer.model;

/** Replaces a range of a file. The replacement is already escaped for its place there. */
public record Edit(Span span, String replacement) {}
