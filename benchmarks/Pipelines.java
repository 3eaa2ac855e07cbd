import com.fasterxml.jackson.databind.JsonNode;
import com.fasterxml.jackson.databind.ObjectMapper;
import dpm.sandbox.Sandbox;
import dpm.sandbox.SimulatedPipeline;
import java.io.IOException;
import java.time.Duration;
import java.util.HashMap;
import java.util.Locale;
import java.util.Map;
import java.util.TreeMap;

/** Exits with 1 unless every verdict is right, no rate limit is passed, and it takes under a fifth of the serial time. */
final class Pipelines {
    private static final String SQL = """
            CREATE OR REFRESH STREAMING LIVE TABLE raw_%1$d AS SELECT * FROM STREAM(main.landing.feed_%1$d)

            -- COMMAND ----------

            CREATE OR REFRESH LIVE TABLE totals_%1$d AS
            SELECT r.day, sum(r.amount * x.rate) AS total
            FROM LIVE.raw_%1$d r JOIN %2$s x USING (currency)
            GROUP BY r.day
            """;
    private static final String PYTHON = """
            import dlt
            from feeds import arriving

            @dlt.table
            def events_%1$d():
                return arriving(spark, "events_%1$d")
            """;
    private static final String MODULE = """
            def arriving(spark, name):
                return spark.readStream.table(f"main.landing.{name}")
            """;

    public static void main(String[] args) throws IOException, InterruptedException {
        int count = args.length > 1 ? Integer.parseInt(args[1]) : 1000;
        int latency = args.length > 2 ? Integer.parseInt(args[2]) : 50;
        boolean met;
        try (Sandbox sandbox =
                Sandbox.start().latency(Duration.ofMillis(latency)).rateLimited()) {
            Map<String, String> expected = fill(sandbox, count);
            long start = System.nanoTime();
            Map<String, String> verdicts = list(args[0], sandbox);
            double seconds = (System.nanoTime() - start) / 1e9;

            Map<String, Integer> requests = new TreeMap<>();
            sandbox.requests().forEach(r -> requests.merge(r.path().replaceFirst("/p\\d+$", "/ID"), 1, Integer::sum));
            requests.forEach((path, number) -> System.out.printf(Locale.ROOT, "%6d  %s%n", number, path));
            double serial = sandbox.requests().size() * latency / 1000.0;
            System.out.printf(
                    Locale.ROOT,
                    "%d pipelines in %.1f s. One request after another: at least %.1f s. Ratio %.3f (goal: under 0.2).%n"
                            + "Requests past a rate limit: %d. Verdicts: %s.%n",
                    count,
                    seconds,
                    serial,
                    seconds / serial,
                    sandbox.throttled(),
                    verdicts.equals(expected) ? "all right" : "WRONG");
            met = verdicts.equals(expected) && sandbox.throttled() == 0 && seconds < serial / 5;
        }
        System.exit(met ? 0 : 1);
    }

    /** All are legacy, so that all code is read: each has a SQL notebook, and every fourth a Python one as well. */
    private static Map<String, String> fill(Sandbox sandbox, int count) {
        sandbox.files().file("/Shared/lib/feeds.py", MODULE);
        Map<String, String> verdicts = new HashMap<>();
        for (int i = 0; i < count; i++) {
            boolean blocked = i % 5 == 0;
            SimulatedPipeline pipeline = sandbox.pipeline("p" + i)
                    .sql(String.format(Locale.ROOT, SQL, i, blocked ? "ref.rates" : "main.ref.rates"));
            if (i % 4 == 0) {
                pipeline.python(String.format(Locale.ROOT, PYTHON, i)).rootPath("/Shared/lib");
            }
            verdicts.put(pipeline.id(), blocked ? "blocked" : "ready");
        }
        return verdicts;
    }

    private static Map<String, String> list(String dpm, Sandbox sandbox) throws IOException, InterruptedException {
        ProcessBuilder command =
                new ProcessBuilder(dpm, "pipelines", "--format", "json").redirectError(ProcessBuilder.Redirect.INHERIT);
        command.environment().keySet().removeIf(name -> name.startsWith("DATABRICKS_"));
        command.environment().put("DATABRICKS_HOST", sandbox.host().toString());
        command.environment().put("DATABRICKS_TOKEN", Sandbox.TOKEN);
        command.environment().put("DATABRICKS_AUTH_TYPE", "pat");
        Process process = command.start();
        byte[] output = process.getInputStream().readAllBytes();
        process.waitFor();
        Map<String, String> verdicts = new HashMap<>();
        for (JsonNode pipeline : new ObjectMapper().readTree(output).path("pipelines")) {
            verdicts.put(pipeline.path("id").asText(), pipeline.path("verdict").asText());
        }
        return verdicts;
    }
}
