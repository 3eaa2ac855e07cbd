package dpm.analyzer.source;

import dpm.analyzer.model.MappedText;

/**
 * A notebook's code cell, or all of a plain file. Cells of prose or of other languages are left out.
 *
 * @param code without a byte order mark, the notebook's markup and the line of its magic
 * @param magic it begins with {@code %sql} or {@code %python}, so a pipeline does not run it
 */
public record Cell(Language language, MappedText code, boolean magic) {}
