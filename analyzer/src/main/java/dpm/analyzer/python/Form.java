package dpm.analyzer.python;

import dpm.analyzer.source.Cell;
import dpm.analyzer.source.Language;
import dpm.analyzer.source.SourceFile;
import dpm.analyzer.source.TreePath;
import java.util.ArrayList;
import java.util.List;

/**
 * A file in the small form, which does not depend on any pipeline and is shared between threads.
 *
 * @param cells those that run
 * @param dlt covers the file's other Python cells too, since a rewrite must not break them
 */
record Form(String path, boolean notebook, List<Code> cells, DltUses dlt) {
    private static final int HEADER_WITHIN = 200;

    static Form of(SourceFile file, List<Cell> running) {
        boolean notebook = isNotebook(file);
        List<Code> cells = new ArrayList<>();
        for (Cell cell : running) {
            cells.add(new Code(cell.code(), notebook));
        }
        List<Code> all = new ArrayList<>(cells);
        for (Cell cell : file.cells()) {
            if (cell.magic() && cell.language() == Language.PYTHON && !running.contains(cell)) {
                all.add(new Code(cell.code(), notebook));
            }
        }
        if (all.size() > cells.size()) {
            all.sort((one, other) -> one.text().span().compareTo(other.text().span()));
        }
        return new Form(file.path(), notebook, cells, new DltUses(all));
    }

    static boolean isNotebook(SourceFile file) {
        String start = file.text().substring(0, Math.min(file.text().length(), HEADER_WITHIN));
        return !file.path().endsWith(".py")
                || file.path().contains(".dbc/")
                || start.replace("\uFEFF", "").stripLeading().startsWith("# Databricks notebook source");
    }

    String folder() {
        return TreePath.parent(path);
    }
}
