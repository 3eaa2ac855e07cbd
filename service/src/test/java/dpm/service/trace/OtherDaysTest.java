package dpm.service.trace;

import static org.assertj.core.api.Assertions.assertThat;

import dpm.analyzer.model.finding.Verdict;
import dpm.service.trace.TracedRepository.Outcome;
import java.nio.file.Path;
import java.util.List;
import java.util.Map;
import org.junit.jupiter.api.BeforeEach;
import org.junit.jupiter.api.Test;
import org.junit.jupiter.api.io.TempDir;
import org.junit.jupiter.params.ParameterizedTest;
import org.junit.jupiter.params.provider.ValueSource;

/** A trace runs on one day, so it does not settle names that the date chooses. The rare ways here wait for 2999. */
class OtherDaysTest {
    private static final String SERVICE = """
            import datetime
            def now(tz): return datetime.datetime.now()
            class Feed(dict):
                __getattr__ = dict.get
                def __missing__(self, key): return self["usual"]
            def feed():
                return Feed(usual="main.raw.orders", rare="raw.orders", year=2999)
            """;
    private static final String START = """
            import datetime, dlt, re, service, time
            from datetime import date, timedelta
            feed = service.feed()
            today = date.today()
            def is_rare(day): return day.year == 2999
            @dlt.table
            def orders():
                name = feed.usual
            """;

    private TracedRepository repository;

    @BeforeEach
    void create(@TempDir Path folder) {
        repository = new TracedRepository(folder).installed("service", SERVICE);
    }

    private Outcome trace(String code) {
        return repository.trace(START + (code + "\nreturn spark.table(name)").indent(4));
    }

    @ParameterizedTest
    @ValueSource(
            strings = {
                "if today.year == 2999: return spark.table(feed.rare)",
                "if today.year == 2999: return spark.sql(f'SELECT * FROM {feed.rare}')",
                "name = feed.rare if is_rare(today) else name",
                "name = is_rare(today) and feed.rare or name",
                "if feed.year == (today + timedelta(days=1)).year: name = feed.rare",
                "if datetime.datetime.now(datetime.timezone.utc).date() > date(2999, 1, 1): name = feed.rare",
                "if not datetime.datetime.utcnow().isocalendar()[0] < 2999: name = feed.rare",
                "if today.replace(day=1).year in (2999, 3000): name = feed.rare",
                "if (today.year, today.month) == (2999, 1): name = feed.rare",
                "if today.strftime('%Y') == '2999': name = feed.rare",
                "if f'{today:%Y-%m}' == '2999-01': name = feed.rare",
                "if str(today).startswith('2999'): name = feed.rare",
                "if int(today.isoformat().split('-')[0]) // 2999: name = feed.rare",
                "if 'y{}'.format(today.year).upper() == 'Y2999': name = feed.rare",
                "if service.now(tz='UTC').year == 2999: name = feed.rare",
                "if time.strftime('%Y') == '2999': name = feed.rare",
                "if time.localtime().tm_year == 2999: name = feed.rare",
                "if date.fromtimestamp(time.time()).year == 2999: name = feed.rare",
                "if any(today.year == year for year in [2999]): name = feed.rare",
                "if is_rare(today) is True: name = feed.rare",
                "if re.match('2999', today.isoformat()) is not None: name = feed.rare",
                "if [today.year, today.month] == [2999, 1]: name = feed.rare",
                "for _ in range(today.year // 2999): name = feed.rare",
                "for name in [name, feed.rare][:1 + today.year // 2999]: pass",
                "while today.year == 2999: name = feed.rare; break",
                "for each in [each for each in [feed] if each.year == today.year]: name = each.rare",
                "for each in filter(lambda each: each.year == today.year, [feed]): name = each.rare",
                "name = [name, feed.rare][today.year // 2999]",
                "name = {2999: feed.rare}.get(today.year, name)",
                "name = feed[today.strftime('%a')]",
                "name = feed.get(today.strftime('%a'), name)",
                "name = getattr(feed, today.strftime('%a'), None) or name"
            })
    void aChoiceByTheDateIsLeftToAPerson(String code) {
        Outcome outcome = trace(code);

        assertThat(outcome.verdict()).isEqualTo(Verdict.NEEDS_REVIEW);
        assertThat(outcome.findings().lines().filter(line -> line.startsWith("warning")))
                .singleElement()
                .asString()
                .contains("src/pipeline.py:9", "chooses by the date or time", "`dpm sign-off`");
    }

    @ParameterizedTest
    @ValueSource(
            strings = {
                "print(f'{datetime.datetime.now()} reading {name}')",
                "name = f'{name}_{today:%Y}'",
                "return spark.table(name).where(f\"day > '{today - timedelta(days=7)}'\")",
                "return spark.sql(f\"SELECT * FROM {name} WHERE day = '{today.isoformat()}'\")",
                "if today is None or not today: name = feed.rare",
                "if date(2024, 1, 1).year == feed.year: name = feed.rare",
                "start = time.time()\nif time.time() - start > 1000: print('slow')",
                "feed['seen'] = today\nif feed.year == 1: name = feed.rare"
            })
    void aDateThatChoosesNothingIsHarmless(String code) {
        assertThat(trace(code).verdict()).isEqualTo(Verdict.READY);
    }

    @Test
    void rowsThatTheDateSelectsAreLeftToAPerson() {
        repository
                .python(TestPython.withSpark(Map.of()))
                .rows("main.ops.feeds", "feeds.csv", "source,year\nmain.raw.a,2000\nraw.a,2999\n");
        try (Tracer tracer = repository.tracer()) {
            for (String query : List.of(
                    "feeds.where(F.col('year') <= today.year)",
                    "feeds.filter(feeds.year.between(0, F.year(F.lit(today)))).select('source')",
                    "feeds.withColumn('y', F.lit(today.year)).where('year <= y')",
                    "feeds.limit(1) if feeds.where(feeds.year == today.year).count() == 0 else feeds.offset(1)",
                    "feeds.limit(len(feeds.where(feeds.year <= today.year).rdd.collect()))",
                    "spark.sql('SELECT * FROM main.ops.feeds WHERE year <= :y', args={'y': today.year})",
                    "feeds.where(f'year <= {today.year}')",
                    "spark.sql(f'SELECT * FROM main.ops.feeds WHERE year <= {today.year}')",
                    "spark.sql('SELECT * FROM main.ops.feeds WHERE year <= year(now())')",
                    "feeds.where('year <= year(CURRENT_DATE)')",
                    "feeds.where(feeds.year <= F.year(F.now()))")) {
                Outcome outcome = traceRows(tracer, query);
                assertThat(outcome.verdict()).as(query).isEqualTo(Verdict.NEEDS_REVIEW);
                assertThat(outcome.findings()).as(query).contains("src/pipeline.py:5", "the date or time");
            }
            assertThat(traceRows(tracer, "feeds.where('year = 2000')").verdict())
                    .isEqualTo(Verdict.READY);
        }
    }

    /** The dataset's own query uses the date too, which chooses no table. */
    private Outcome traceRows(Tracer tracer, String query) {
        return repository.file("src/pipeline.py", """
                import datetime, dlt
                from pyspark.sql import functions as F
                today = datetime.date.today()
                feeds = spark.table("main.ops.feeds")
                source = QUERY.first().source
                @dlt.table
                def orders():
                    return spark.table(source).where(F.col("day") < today).withColumn("at", F.current_timestamp())
                """.replace("QUERY", query)).trace(tracer);
    }

    @Test
    void aChoiceBetweenNamesThatTheScanKnowsNeedsNoPerson() {
        Outcome outcome = repository.trace("""
                import datetime, dlt
                name = "main.raw.a" if datetime.date.today().year == 2999 else "main.raw.b"
                dlt.table(lambda: spark.table(name), name="orders")
                """);

        assertThat(outcome.verdict()).isEqualTo(Verdict.READY);
    }
}
