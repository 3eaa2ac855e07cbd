package dpm.analyzer.settings;

import java.util.List;

/** Writes settings as {@code dpm.yml}. */
public final class DpmYmlWriter {
    private DpmYmlWriter() {}

    public static String write(List<PipelineSettings> pipelines) {
        throw new UnsupportedOperationException();
    }
}
