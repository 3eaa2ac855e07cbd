package dpm.analyzer.python;

import static dpm.analyzer.source.TreePath.child;
import static dpm.analyzer.source.TreePath.parent;

import dpm.analyzer.model.Gap;
import dpm.analyzer.model.ModuleImport;
import dpm.analyzer.model.Span;
import dpm.analyzer.python.Value.External;
import java.util.ArrayList;
import java.util.HashMap;
import java.util.LinkedHashMap;
import java.util.LinkedHashSet;
import java.util.List;
import java.util.Locale;
import java.util.Map;
import java.util.Set;
import org.jspecify.annotations.Nullable;

/** Finds modules among the sources, and runs each once. */
final class Imports {
    private final Interpreter run;
    private final Map<String, LocalModule> modules = new LinkedHashMap<>();
    private final Map<String, Boolean> exists = new HashMap<>();
    private final Set<String> addedRoots = new LinkedHashSet<>();

    Imports(Interpreter run) {
        this.run = run;
    }

    /** The files that ran, beginning with the one under evaluation. */
    List<Form> forms() {
        List<Form> forms = new ArrayList<>();
        modules.values().stream().filter(module -> module.form != null).forEach(module -> forms.add(module.form));
        return forms;
    }

    void addRoot(String folder) {
        addedRoots.add(folder);
    }

    void runEntry() {
        load(run.entry, run.entry.folder(), false);
    }

    private LocalModule load(Form form, String folder, boolean isPackage) {
        LocalModule module = new LocalModule(form, folder, isPackage, run.journal);
        modules.put(form.path(), module);
        for (Code code : form.cells()) {
            run.budget.grant(code.text().length());
            code.broken.stream().filter(broken -> !broken.reason().isEmpty()).forEach(broken -> report(broken, code));
            Activation in = new Activation(module, code, module.globals);
            for (int i = 0; i < code.body.size(); i++) {
                Stmt statement = code.body.get(i);
                run.guarded(() -> Symbols.firstSpan(statement, code), () -> run.statements.execute(statement, in));
            }
        }
        return module;
    }

    private void report(Stmt.Broken broken, Code code) {
        // Reports get passed around, and a string may hold a secret.
        String token = code.excerpt(broken.start(), broken.end()).replaceFirst("^(\\w*['\"]).+", "$1…");
        String where = token.isEmpty() ? "" : " at `" + token + "`";
        if (broken.end() == broken.start() + 1 && code.text().text().charAt(broken.start()) >= 128) {
            where += String.format(
                    Locale.ROOT, " (U+%04X)", (int) code.text().text().charAt(broken.start()));
        }
        run.ledger.gap(
                Gap.Kind.SYNTAX_ERROR,
                code.text().span(broken.start(), broken.end()),
                token.isEmpty() ? "end of line" : token,
                "This Python statement cannot be read" + where + ": " + broken.reason() + ".");
    }

    void execute(Stmt.Import statement, Activation in) {
        for (Stmt.Imported imported : statement.names()) {
            Call site = new Call(
                    in, new Expr.Identifier(imported.start(), imported.end(), imported.name()), List.of(), null, false);
            if (statement.from() == null) {
                Value module = resolve(imported.name(), site);
                Value bound = imported.alias() != null ? module : top(imported, module, site);
                run.assignments.set(imported.variable(), bound, in);
            } else if (imported.name().equals("*")) {
                importAll(resolve(statement.from(), site), statement.from(), site);
            } else {
                // The folder of a package without __init__.py is found through the module that is asked of it.
                String separator = statement.from().endsWith(".") ? "" : ".";
                Value from = resolve(statement.from(), site);
                Value value =
                        from instanceof External ? local(statement.from() + separator + imported.name(), site) : null;
                value = value != null ? value : run.attributes.get(from, imported.name(), site.site(), in);
                run.assignments.set(imported.variable(), value, in);
            }
        }
    }

    private Value top(Stmt.Imported imported, Value module, Call site) {
        if (module instanceof LocalModule local && imported.name().contains(".")) {
            String folder = local.folder;
            for (long up = imported.name().chars().filter(c -> c == '.').count() - (local.isPackage ? 0 : 1);
                    up > 0;
                    up--) {
                folder = parent(folder);
            }
            return folder(folder, site);
        }
        return imported.name().contains(".") ? resolve(imported.variable(), site) : module;
    }

    private void importAll(Value from, String written, Call site) {
        Activation in = site.in();
        if (from instanceof LocalModule module) {
            Map<String, Value> variables = new LinkedHashMap<>(module.globals.variables);
            if (variables.get("__all__") instanceof Items listed && listed.exact) {
                List<String> names =
                        listed.values.stream().map(StringMethods::known).toList();
                variables.keySet().retainAll(names);
                names.stream()
                        .filter(name -> name != null && !variables.containsKey(name))
                        .forEach(name -> variables.put(name, run.attributes.get(module, name, site.site(), in)));
            } else {
                variables.keySet().removeIf(name -> name.startsWith("_"));
            }
            variables.forEach((name, value) -> {
                noteBorrowed(module, name, value, in);
                run.assignments.set(name, value, in);
            });
            module.stars.stream()
                    .filter(star -> !in.module.stars.contains(star))
                    .toList()
                    .forEach(in.module.stars::add);
        } else if (from instanceof External external && !Libraries.isUnreadable(external)) {
            in.module.stars.add(external.path());
        } else {
            run.ledger.gap(
                    Gap.Kind.MISSING_SOURCE,
                    site.span(),
                    written,
                    "`" + written + "` is not among the scanned sources, so the names that `import *` takes from it are"
                            + " not known. Add its source to the scan, or import the names one by one.");
        }
    }

    /** The module of this dotted name, which may be relative. */
    Value resolve(String name, Call site) {
        Value local = local(name, site);
        if (local != null) {
            return local;
        }
        Form form = site.in().module.form;
        if (Libraries.within(name, Libraries.DLT) && form != null && form.dlt().isDltHub() && !run.setting.listed()) {
            return new External(Libraries.DLT_HUB + name.substring(Libraries.DLT.length()));
        }
        return new External(name);
    }

    private @Nullable LocalModule local(String name, Call site) {
        LocalModule importer = site.in().module;
        int periods = 0;
        String base = importer.folder;
        for (; periods < name.length() && name.charAt(periods) == '.'; periods++) {
            base = periods == 0 ? base : parent(base);
        }
        String path = name.substring(periods).replace('.', '/');
        if (periods > 0) {
            return path.isEmpty() ? folder(base, site) : open(base, path, site);
        }
        boolean wellKnown = Libraries.isWellKnown(name);
        if (wellKnown && (name.startsWith("pyspark") || Libraries.isStandard(name))) {
            return null;
        }
        for (String root : roots(importer.folder, wellKnown)) {
            String file = child(root, path) + ".py";
            boolean passedOver = wellKnown && isFile(file) && !canHideLibrary(file, importer.form);
            LocalModule found = passedOver ? null : open(root, path, site);
            if (found != null) {
                return found;
            }
        }
        return null;
    }

    /** Whether {@code import dlt} in this file finds a module among the sources. */
    boolean hasLocalDlt(Form form) {
        for (String root : roots(form.folder(), true)) {
            if (isFile(child(root, "dlt/__init__.py")) || canHideLibrary(child(root, "dlt.py"), form)) {
                return true;
            }
        }
        return false;
    }

    /** A pipeline's own file is often called dlt.py, and still imports the real one. */
    private boolean canHideLibrary(String path, @Nullable Form importer) {
        return isFile(path)
                && (importer == null || !importer.path().equals(path))
                && !Form.isNotebook(run.setting.sources().file(path));
    }

    /** Only the places that certainly are on Python's path can hide a well-known library. */
    private Set<String> roots(String importer, boolean certainOnly) {
        Set<String> roots = new LinkedHashSet<>(List.of(run.entry.folder()));
        roots.addAll(run.setting.importRoots());
        roots.addAll(addedRoots);
        if (!certainOnly) {
            for (String start : List.of(importer, run.entry.folder())) {
                for (String folder = start; ; folder = parent(folder)) {
                    roots.add(folder);
                    roots.add(child(folder, "src"));
                    if (folder.isEmpty()) {
                        break;
                    }
                }
            }
        }
        return roots;
    }

    private @Nullable LocalModule open(String root, String path, Call site) {
        String stem = child(root, path);
        boolean isPackage = isFile(stem + "/__init__.py");
        if (!isPackage && !isFile(stem + ".py")) {
            return null;
        }
        for (int slash = path.indexOf('/'); slash >= 0; slash = path.indexOf('/', slash + 1)) {
            folder(child(root, path.substring(0, slash)), site);
        }
        return isPackage ? folder(stem, site) : file(stem + ".py", false, site);
    }

    private LocalModule folder(String folder, Call site) {
        String init = child(folder, "__init__.py");
        return isFile(init)
                ? file(init, true, site)
                : modules.computeIfAbsent(init, key -> new LocalModule(null, folder, true, run.journal));
    }

    private LocalModule file(String path, boolean isPackage, Call site) {
        LocalModule module = modules.get(path);
        if (module != null) {
            return module;
        }
        Span at = site.span();
        run.ledger.add(new ModuleImport(at, path));
        run.setting.sources().file(path).gaps().forEach(run.ledger::add);
        run.budget.descend();
        module = load(run.setting.forms().apply(path), parent(path), isPackage);
        run.budget.depth--;
        return module;
    }

    boolean isFile(String path) {
        return exists.computeIfAbsent(path, run.setting.sources().tree()::exists);
    }

    /** A module's variable, or a package's module. */
    @Nullable
    Value member(LocalModule module, String name, Call site) {
        Value value = module.globals.variables.get(name);
        if (value != null) {
            noteBorrowed(module, name, value, site.in());
            return value;
        } else if (!module.isPackage) {
            return null;
        }
        LocalModule inner = open(module.folder, name, site);
        boolean isFolder = inner == null
                && !run.setting
                        .sources()
                        .tree()
                        .filesIn(child(module.folder, name))
                        .isEmpty();
        return isFolder ? folder(child(module.folder, name), site) : inner;
    }

    /** A name that a module of the sources does not define. */
    Value missing(LocalModule module, String name) {
        if (name.equals("spark")) {
            return SparkObject.SESSION;
        } else if (module.stars.contains(Libraries.FUNCTIONS)) {
            return new External(Libraries.FUNCTIONS + "." + name, true);
        }
        String path = module.form == null ? module.folder : module.form.path();
        return new External(path.replaceFirst("(/__init__)?\\.py$", "") + "/" + name);
    }

    /** A rewrite of the module would take {@code dlt} away from a file that gets it there. */
    private void noteBorrowed(LocalModule module, String name, Value value, Activation in) {
        Form borrower = in.module.form;
        if (module.form != null
                && borrower != null
                && !module.equals(in.module)
                && value instanceof External external
                && Libraries.within(external.path(), Libraries.DLT)
                && module.form.dlt().binds(name)
                && !borrower.dlt().binds(name)
                && borrower.cells().stream().anyMatch(code -> code.text().text().contains(name))) {
            run.dltCalls.borrowed(module.form.path(), borrower.path(), name);
        }
    }
}
