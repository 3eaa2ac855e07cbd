package dpm.service.trace;

import static org.assertj.core.api.Assertions.assertThat;

import dpm.analyzer.model.finding.Verdict;
import dpm.service.trace.TracedRepository.Outcome;
import java.nio.file.Path;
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
            import datetime, dlt, service, time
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
    void aChoiceBetweenNamesThatTheScanKnowsNeedsNoPerson() {
        Outcome outcome = repository.trace("""
                import datetime, dlt
                name = "main.raw.a" if datetime.date.today().year == 2999 else "main.raw.b"
                dlt.table(lambda: spark.table(name), name="orders")
                """);

        assertThat(outcome.verdict()).isEqualTo(Verdict.READY);
    }
}
