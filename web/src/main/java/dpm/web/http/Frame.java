package dpm.web.http;

import dpm.web.estate.Source;
import java.util.List;
import org.jspecify.annotations.Nullable;

/**
 * What every page shows around its content.
 *
 * @param scanning the sources whose scans run now
 */
public record Frame(boolean simulated, @Nullable Notice notice, List<Source> scanning) {}
