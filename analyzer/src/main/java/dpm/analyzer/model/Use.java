package dpm.analyzer.model;

/** A {@code USE} statement or its Python equivalent, and the namespace that holds after it. */
public record Use(Span at, Namespace after) implements Fact {}
