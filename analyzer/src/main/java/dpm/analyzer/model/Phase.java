package dpm.analyzer.model;

/** When a fix is right: {@code PREPARE} in both modes, {@code MODERNIZE} only after migration. */
public enum Phase implements Labelled {
    PREPARE,
    MODERNIZE
}
