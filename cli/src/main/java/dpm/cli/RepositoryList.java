package dpm.cli;

import static java.nio.charset.StandardCharsets.UTF_8;

import dpm.analyzer.model.InputException;
import dpm.analyzer.source.Repository;
import java.io.File;
import java.nio.file.Files;
import java.nio.file.InvalidPathException;
import java.nio.file.Path;
import java.util.ArrayList;
import java.util.HashSet;
import java.util.List;
import java.util.Set;
import java.util.regex.Matcher;
import java.util.stream.Collectors;

/** Reads the file of {@code --repos}: a folder or git URL a line, with comments after {@code #}. */
final class RepositoryList {
    private RepositoryList() {}

    static List<ScanTarget> read(Shell shell, Path file) {
        boolean piped = file.toString().equals("-");
        String text = piped
                ? shell.in().lines().collect(Collectors.joining("\n"))
                : new String(new UserFile(shell, file).read(), UTF_8);
        if (text.contains("\0") || text.contains("\uFFFD")) {
            throw new InputException(file + " is not UTF-8 text. Save it as UTF-8.");
        }
        Path folder = !piped && Files.isRegularFile(shell.resolve(file))
                ? shell.resolve(file.resolve(".."))
                : shell.directory();
        List<ScanTarget> targets = new ArrayList<>();
        Set<String> names = new HashSet<>();
        for (String line : text.replace("\uFEFF", "").lines().toList()) {
            String entry = line.replaceFirst("(^|\\s)#.*", "").strip().replaceFirst("^\"(.*)\"$", "$1");
            if (!entry.isEmpty()) {
                ScanTarget target = target(shell, folder, entry);
                if (names.add(target.name())) {
                    targets.add(target);
                }
            }
        }
        if (targets.isEmpty()) {
            throw new InputException(file + " lists no folder or git URL.");
        }
        return targets;
    }

    private static ScanTarget target(Shell shell, Path folder, String entry) {
        if (GitUrl.matches(entry)) {
            return new ScanTarget.Remote(GitUrl.parse(entry));
        }
        try {
            Path path =
                    folder.resolve(entry.replaceFirst("^~(?=/)", home(shell))).normalize();
            if (Files.isRegularFile(path.resolve("HEAD")) && Files.isDirectory(path.resolve("objects"))) {
                // A bare repository has no files to read until it is cloned.
                return new ScanTarget.Remote(new GitUrl(path.toUri().toString(), null));
            }
            // Listed folders stay apart even when they share a parent that is no repository.
            Path from = Files.isDirectory(path) ? path : folder;
            Repository repository = Repository.locate(from, List.of(path)).get(0);
            ShownPaths paths = new ShownPaths(repository.tree().root(), shell.directory());
            String name = new ShownPaths(ShownPaths.real(path), shell.directory()).root();
            return new ScanTarget.Local(name, repository, paths);
        } catch (InputException e) {
            return new ScanTarget.Unreadable(entry.replace(File.separatorChar, '/'), e);
        } catch (InvalidPathException e) {
            return new ScanTarget.Unreadable(entry, new InputException(Failures.describe(e), e));
        }
    }

    private static String home(Shell shell) {
        return Matcher.quoteReplacement(shell.environment().getOrDefault("HOME", "~"));
    }
}
