package dpm.analyzer.source;

import static java.nio.charset.StandardCharsets.UTF_8;
import static org.assertj.core.api.Assertions.assertThat;

import java.io.IOException;
import java.nio.file.Files;
import java.nio.file.Path;
import java.util.ArrayList;
import java.util.List;
import java.util.Random;
import java.util.function.UnaryOperator;
import java.util.stream.Collectors;
import org.junit.jupiter.api.Test;
import org.junit.jupiter.api.io.TempDir;

class PatchTest {
    private static final List<String> WORDS =
            List.of("a", "b\n", "\n", "\r\n", "é\r\n", "-- x\n", "++ y\n", "@@\n", "\r", "\\");

    @Test
    void showsOldLinesBeforeNewOnesAndMarksAMissingFinalNewline() {
        assertThat(Patch.of(
                        List.of(new FileChange("a.sql", "a\nb", "a\nc"), new FileChange("same", "x", "x")),
                        path -> "src/" + path))
                .isEqualTo("""
                        --- a/src/a.sql
                        +++ b/src/a.sql
                        @@ -1,2 +1,2 @@
                         a
                        -b
                        \\ No newline at end of file
                        +c
                        \\ No newline at end of file
                        """);
    }

    @Test
    void quotesNamesAsGitDoes() {
        assertThat(Patch.of(List.of(new FileChange("é \"x\".sql", "a\n", "b\n")), UnaryOperator.identity()))
                .startsWith("--- \"a/\\303\\251 \\042x\\042.sql\"\n");
    }

    @Test
    void gitAppliesRandomChangesByteForByteFromASubfolder(@TempDir Path repository) throws Exception {
        Path folder = Files.createDirectory(repository.resolve("sub"));
        Random random = new Random(20250205);
        List<FileChange> changes = new ArrayList<>();
        for (int i = 0; i < 200; i++) {
            String head = (i % 3 == 0 ? "\uFEFF" : "x") + text(random);
            String middle = text(random);
            FileChange change = new FileChange(
                    "my file " + i + ".sql",
                    head + text(random) + middle + text(random),
                    head + text(random) + middle + text(random));
            changes.add(change);
            Files.writeString(folder.resolve(change.path()), change.before());
        }
        Files.writeString(repository.resolve("changes.patch"), Patch.of(changes, UnaryOperator.identity()));

        git(repository, "init", "--quiet");
        git(folder, "-c", "core.autocrlf=false", "apply", "--whitespace=nowarn", "../changes.patch");

        for (FileChange change : changes) {
            assertThat(Files.readString(folder.resolve(change.path()))).isEqualTo(change.after());
        }
    }

    private static String text(Random random) {
        return random.ints(random.nextInt(14), 0, WORDS.size())
                .mapToObj(WORDS::get)
                .collect(Collectors.joining());
    }

    private static void git(Path folder, String... arguments) throws IOException, InterruptedException {
        List<String> command = new ArrayList<>(List.of("git"));
        command.addAll(List.of(arguments));
        ProcessBuilder builder =
                new ProcessBuilder(command).directory(folder.toFile()).redirectErrorStream(true);
        builder.environment().keySet().removeIf(name -> name.startsWith("GIT_"));
        Process git = builder.start();
        String output = new String(git.getInputStream().readAllBytes(), UTF_8);
        assertThat(git.waitFor()).as(output).isZero();
    }
}
