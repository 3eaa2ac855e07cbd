package dpm.analyzer.model;

/** How much a finding matters, least first. */
public enum Severity implements Labelled {
    INFO,
    WARNING,
    ERROR;

    public boolean isAtLeast(Severity other) {
        return compareTo(other) >= 0;
    }
}
