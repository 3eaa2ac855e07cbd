package dpm.cli;

import java.util.Arrays;
import java.util.List;
import java.util.Optional;

/** The subcommands. Reading a command's options takes time and loads its libraries, so only the one named is made. */
final class Commands {
    static final List<String> NAMES = List.of(
            "demo",
            "serve",
            "scan",
            "fix",
            "explain",
            "pipelines",
            "migrate",
            "status",
            "abort",
            "clone",
            "move-tables",
            "orphans",
            "sandbox",
            "completion");

    private Commands() {}

    /** All of them only for the list in the help, and to suggest one for a misspelt name. */
    static List<String> neededFor(String[] args) {
        String first = Arrays.stream(args)
                .filter(arg -> !arg.equals("--verbose"))
                .findFirst()
                .orElse("");
        if (NAMES.contains(first)) {
            return List.of(first);
        }
        return args.length == 1 && (first.equals("--version") || first.equals("-V")) ? List.of() : NAMES;
    }

    static Optional<Object> create(String name, Shell shell) {
        StringBuilder type = new StringBuilder("dpm.cli.");
        for (String word : name.split("-", -1)) {
            type.append(Character.toUpperCase(word.charAt(0))).append(word, 1, word.length());
        }
        try {
            return Optional.of(Class.forName(type + "Command")
                    .getDeclaredConstructor(Shell.class)
                    .newInstance(shell));
        } catch (ClassNotFoundException e) {
            return Optional.empty();
        } catch (ReflectiveOperationException e) {
            throw new LinkageError(e.toString(), e);
        }
    }
}
