package dpm.analyzer.source;

import java.util.List;
import java.util.function.UnaryOperator;

/** Writes changes as a patch. */
public final class Patch {
    private Patch() {}

    public static String of(List<FileChange> changes, UnaryOperator<String> shownPath) {
        throw new UnsupportedOperationException();
    }
}
