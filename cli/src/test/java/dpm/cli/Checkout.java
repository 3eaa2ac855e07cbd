package dpm.cli;

import static java.nio.charset.StandardCharsets.UTF_8;
import static org.assertj.core.api.Assertions.assertThat;

import com.fasterxml.jackson.databind.JsonNode;
import com.fasterxml.jackson.databind.ObjectMapper;
import java.io.IOException;
import java.nio.file.Files;
import java.nio.file.Path;
import java.util.ArrayList;
import java.util.List;

/** A user's folder of pipeline code. */
public record Checkout(Path folder) {
    public static final String BLOCKED = """
            CREATE MATERIALIZED VIEW a AS SELECT 1 AS id;
            CREATE MATERIALIZED VIEW b AS SELECT LIVE.a.id FROM LIVE.a;
            """;
    public static final String READY = BLOCKED.replace("LIVE.a.id", "a.id");

    public static JsonNode json(Dpm.Result result) throws IOException {
        return new ObjectMapper().readTree(result.out());
    }

    public Checkout with(String path, String text) throws IOException {
        Files.createDirectories(folder.resolve(path).getParent());
        Files.writeString(folder.resolve(path), text);
        return this;
    }

    public Checkout in(String path) {
        return new Checkout(folder.resolve(path));
    }

    public String read(String path) throws IOException {
        return Files.readString(folder.resolve(path));
    }

    /** With settings for sources that have none. */
    public Dpm.Result dpm(String... args) {
        List<String> words = new ArrayList<>(List.of(args));
        words.addAll(List.of("--catalog", "main", "--schema", "sales", "--spark-catalog", "old"));
        return Dpm.in(folder).env("PATH", System.getenv("PATH")).run(words.toArray(String[]::new));
    }

    public Checkout committed() throws IOException, InterruptedException {
        git("init", "--quiet");
        git("add", "--all");
        git("-c", "user.name=test", "-c", "user.email=test@example.invalid", "commit", "--quiet", "-m", "Add");
        return this;
    }

    /** The last commit as a code host gives it: inside a top folder. */
    public byte[] zipped() throws IOException, InterruptedException {
        git("archive", "--prefix", folder.getFileName() + "/", "--output", ".git/archive.zip", "HEAD");
        return Files.readAllBytes(folder.resolve(".git/archive.zip"));
    }

    /** Gives its output. */
    public String git(String... args) throws IOException, InterruptedException {
        List<String> words = new ArrayList<>(List.of("git"));
        words.addAll(List.of(args));
        ProcessBuilder builder =
                new ProcessBuilder(words).directory(folder.toFile()).redirectErrorStream(true);
        builder.environment().keySet().retainAll(List.of("PATH"));
        Process git = builder.start();
        String output = new String(git.getInputStream().readAllBytes(), UTF_8);
        assertThat(git.waitFor()).as(output).isZero();
        return output;
    }
}
