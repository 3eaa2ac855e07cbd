package dpm.analyzer.source;

/** A file's whole text, as it was read and as it is to be written. */
public record FileChange(String path, String before, String after) {}
