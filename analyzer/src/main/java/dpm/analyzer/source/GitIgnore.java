package dpm.analyzer.source;

import java.util.List;
import org.eclipse.jgit.ignore.FastIgnoreRule;
import org.eclipse.jgit.ignore.IgnoreNode;
import org.jspecify.annotations.Nullable;

/** One {@code .gitignore} file. JGit is loaded with this class, so only where a tree has such a file. */
final class GitIgnore {
    private final IgnoreNode rules;

    GitIgnore(String text) {
        List<FastIgnoreRule> parsed = text.replace(SourceFile.BYTE_ORDER_MARK, "")
                .lines()
                .filter(line -> !line.isBlank() && !line.startsWith("#"))
                .map(FastIgnoreRule::new)
                .filter(rule -> !rule.isEmpty())
                .toList();
        rules = new IgnoreNode(parsed);
    }

    /** Null if no rule speaks of this path, which is relative to the file's folder. */
    @Nullable
    Boolean ignores(String path, boolean isFolder) {
        return rules.checkIgnored(path, isFolder);
    }
}
