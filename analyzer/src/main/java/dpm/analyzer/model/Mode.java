package dpm.analyzer.model;

/** A pipeline's publishing mode. */
public enum Mode implements Labelled {
    LEGACY,
    DEFAULT
}
