package dpm.analyzer.python.eval;

import static dpm.analyzer.source.TreePath.child;
import static dpm.analyzer.source.TreePath.parent;

import dpm.analyzer.model.Span;
import dpm.analyzer.model.fact.Gap;
import dpm.analyzer.model.fact.ModuleImport;
import dpm.analyzer.python.syntax.ParsedCell;
import dpm.analyzer.python.syntax.ParsedFile;
import dpm.analyzer.python.syntax.SymbolTable;
import dpm.analyzer.python.syntax.SyntaxTree.Expr;
import dpm.analyzer.python.syntax.SyntaxTree.Stmt;
import dpm.analyzer.python.value.Activation;
import dpm.analyzer.python.value.Call;
import dpm.analyzer.python.value.External;
import dpm.analyzer.python.value.External.Standing;
import dpm.analyzer.python.value.Items;
import dpm.analyzer.python.value.LocalModule;
import dpm.analyzer.python.value.Text;
import dpm.analyzer.python.value.Value;
import dpm.analyzer.python.value.Values;
import java.util.ArrayList;
import java.util.HashSet;
import java.util.LinkedHashMap;
import java.util.List;
import java.util.Locale;
import java.util.Map;
import java.util.Set;
import org.jspecify.annotations.Nullable;

/** Finds modules among the sources, and runs each once. */
public final class ModuleLoader {
    private final Interpreter run;
    private final Map<String, LocalModule> modules = new LinkedHashMap<>();

    private final Set<LocalModule> reloading = new HashSet<>();
    private final List<ParsedFile> ran = new ArrayList<>();

    public ModuleLoader(Interpreter run) {
        this.run = run;
    }

    public List<ParsedFile> files() {
        return List.copyOf(ran);
    }

    public void runEntry() {
        // A source is no module: another source that imports its file runs that anew.
        LocalModule imported = modules.get(run.entry.path());
        load(run.entry, run.entry.folder(), false);
        modules.compute(run.entry.path(), (path, source) -> imported);
    }

    private LocalModule load(ParsedFile parsed, String folder, boolean isPackage) {
        LocalModule module = new LocalModule(parsed, folder, isPackage, run.branches);
        modules.put(parsed.path(), module);
        ran.add(parsed);
        execute(module, parsed);
        return module;
    }

    /** As {@code importlib.reload} does. */
    public void reload(LocalModule module) {
        if (module.file != null && reloading.add(module)) {
            try {
                execute(module, module.file);
            } finally {
                reloading.remove(module);
            }
        }
    }

    private void execute(LocalModule module, ParsedFile parsed) {
        for (ParsedCell code : parsed.cells()) {
            run.budget.grant(reloading.contains(module) ? 0 : code.text().length());
            code.broken.stream().filter(broken -> !broken.reason().isEmpty()).forEach(broken -> report(broken, code));
            Activation in = new Activation(module, code, module.globals);
            for (int i = 0; i < code.body.size(); i++) {
                Stmt statement = code.body.get(i);
                run.guarded(() -> SymbolTable.firstSpan(statement, code), () -> run.statements.execute(statement, in));
            }
        }
    }

    private void report(Stmt.Broken broken, ParsedCell code) {
        // Reports get passed around, and a string may hold a secret.
        String token = code.excerpt(broken.start(), broken.end()).replaceFirst("^(\\w*['\"]).+", "$1…");
        String where = token.isEmpty() ? "" : " at `" + token + "`";
        if (broken.end() == broken.start() + 1 && code.text().text().charAt(broken.start()) >= 128) {
            where += String.format(
                    Locale.ROOT, " (U+%04X)", (int) code.text().text().charAt(broken.start()));
        }
        run.gap(new Gap(
                Gap.Kind.SYNTAX_ERROR,
                code.text().span(broken.start(), broken.end()),
                token.isEmpty() ? "end of line" : token,
                "This Python statement cannot be read" + where + ": " + broken.reason() + "."));
    }

    public void execute(Stmt.Import statement, Activation in) {
        for (Stmt.Imported imported : statement.names()) {
            Call site = new Call(
                    in, new Expr.Identifier(imported.start(), imported.end(), imported.name()), List.of(), null, false);
            if (statement.from() == null) {
                Value module = resolve(imported.name(), site);
                Value bound = imported.alias() != null ? module : top(imported, module, site);
                run.assignments.set(imported.variable(), bound, in);
            } else if (imported.name().equals("*")) {
                importAll(resolve(statement.from(), site), site);
            } else {
                // The folder of a package without __init__.py is found through the module that is asked of it.
                String separator = statement.from().endsWith(".") ? "" : ".";
                Value from = local(statement.from(), site);
                Value value = from == null ? local(statement.from() + separator + imported.name(), site) : null;
                if (value == null) {
                    from = from != null ? from : outside(statement.from(), imported.name(), site);
                    value = run.attributes.get(from, imported.name(), site.site(), in);
                }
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
        return imported.name().contains(".") && module instanceof External external
                ? run.unmodelled.external(External.top(external.path()))
                : module;
    }

    private void importAll(Value from, Call site) {
        Activation in = site.in();
        if (from instanceof LocalModule module) {
            Map<String, Value> variables = new LinkedHashMap<>(module.globals.variables);
            if (variables.get("__all__") instanceof Items listed && listed.exact) {
                List<String> names = listed.values.stream().map(Text::known).toList();
                variables.keySet().retainAll(names);
                names.stream()
                        .filter(name -> name != null && !variables.containsKey(name))
                        .forEach(name -> variables.put(name, run.attributes.get(module, name, site.site(), in)));
            } else {
                variables.keySet().removeIf(name -> name.startsWith("_"));
            }
            variables.forEach((name, value) -> {
                run.libraries.tell(library -> library.taken(module, name, value, in));
                run.assignments.set(name, value, in);
            });
            module.stars.stream()
                    .filter(star -> !in.module.stars.contains(star))
                    .toList()
                    .forEach(in.module.stars::add);
        } else if (from instanceof External external) {
            if (external.standing() == Standing.TRUSTED) {
                // It may bind any name that is set already.
                new LinkedHashMap<>(in.home.variables).forEach((name, old) -> {
                    if (old instanceof Text) {
                        run.assignments.set(
                                name, Values.either(old, run.unmodelled.external(external.path() + "." + name)), in);
                    }
                });
            }
            in.module.stars.add(external.isOpaque() ? 0 : in.module.stars.size(), external.path());
        }
    }

    /** The module of this dotted name, which may be relative. */
    public Value resolve(String name, Call site) {
        Value local = local(name, site);
        return local != null ? local : outside(name, "", site);
    }

    /** A module that is not among the sources. The user may vouch for the one {@code member} that is taken from it. */
    private Value outside(String name, String member, Call site) {
        Value claimed = run.libraries.claim(library -> library.module(name, site));
        if (claimed != null) {
            return claimed;
        }
        return !member.isEmpty() && run.libraries.standing(name + "." + member) == Standing.TRUSTED
                ? run.unmodelled.external(name)
                : run.unmodelled.module(name, site);
    }

    public @Nullable LocalModule local(String name, Call site) {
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
        String root = run.path.rootOf(name, site);
        return root == null ? null : open(root, path, site);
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
                : modules.computeIfAbsent(init, key -> new LocalModule(null, folder, true, run.branches));
    }

    private LocalModule file(String path, boolean isPackage, Call site) {
        LocalModule module = modules.get(path);
        if (module != null) {
            return module;
        }
        Span at = site.span();
        run.setting.facts().accept(new ModuleImport(at, path));
        run.setting.sources().file(path).gaps().forEach(run.setting.facts());
        run.budget.descend();
        int began = run.branches.ages.tick();
        module = load(run.setting.files().apply(path), parent(path), isPackage);
        run.branches.ages.shareSince(began);
        run.budget.ascend();
        return module;
    }

    private boolean isFile(String path) {
        return run.path.isFile(path);
    }

    /** A module's variable, or a package's module. */
    @Nullable
    public Value member(LocalModule module, String name, Call site) {
        Value value = module.globals.variables.get(name);
        if (value != null) {
            run.libraries.tell(library -> library.taken(module, name, value, site.in()));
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
}
