package dpm.web.rollout;

import dpm.analyzer.model.InputException;
import dpm.migration.Migrator;
import dpm.migration.journal.Run;
import dpm.migration.plan.BatchPlan;
import dpm.migration.plan.PlanOptions;
import dpm.migration.run.Outcome;
import dpm.migration.run.RefusedException;
import dpm.migration.run.RunOptions;
import dpm.web.estate.Estate;
import dpm.web.estate.Home;
import dpm.web.estate.ScanIndex;
import dpm.web.estate.Source;
import dpm.web.http.Failures;
import java.util.HashMap;
import java.util.List;
import java.util.Map;
import java.util.Objects;
import java.util.Optional;
import java.util.concurrent.CompletionException;
import java.util.concurrent.CopyOnWriteArrayList;
import java.util.concurrent.ExecutorService;
import java.util.function.Function;

/** Plans migrations and runs them in the background, on the runner and journal of the command line. */
public final class Rollout {
    public static final int MOST_IN_PARALLEL = 16;

    private final Connection connection;
    private final Estate estate;
    private final Survey survey;
    private final ExecutorService background;
    private final List<Launch> launches = new CopyOnWriteArrayList<>();
    private final Map<Long, Run.State> noticed = new HashMap<>();

    /** What the user sent to have a proposal executed. */
    public record Consent(String digest, String typed, int parallel, boolean keepGoing) {}

    public Rollout(Connection connection, Estate estate, Survey survey, ExecutorService background) {
        this.connection = connection;
        this.estate = estate;
        this.survey = survey;
        this.background = background;
        connection.journal().runs().forEach(run -> noticed.put(run.id(), run.state()));
    }

    public boolean isConnected() {
        return connection.workspace() != null;
    }

    public Optional<Run> latestRun(String pipelineId) {
        return connection.journal().latest(connection.host(), pipelineId);
    }

    /** Whether this is the run that resuming or aborting its pipeline would act on. */
    public boolean canAct(Run run) {
        return run.host().equals(connection.host())
                && latestRun(run.pipelineId())
                        .filter(latest -> latest.id() == run.id())
                        .isPresent();
    }

    public Proposal propose(Proposal.Request request) {
        if (request.pipelineIds().isEmpty()) {
            throw new InputException("Select at least one pipeline to plan.");
        }
        PlanOptions options = new PlanOptions(
                connection.sparkCatalog(),
                request.waivers(),
                request.skipFirstUpdate(),
                estate.local().stream()
                        .filter(source -> source.home().kind() == Home.Kind.FOLDER)
                        .map(Source::index)
                        .filter(Objects::nonNull)
                        .map(ScanIndex::scan)
                        .toList());
        return new Proposal(request, migrator().plan(request.pipelineIds(), options));
    }

    /** Plans again, and executes only what was shown and confirmed. Returns the id of the first run once it has begun. */
    public long start(Proposal.Request request, Consent consent) {
        if (consent.parallel() < 1 || consent.parallel() > MOST_IN_PARALLEL) {
            throw new InputException("Migrate between 1 and " + MOST_IN_PARALLEL + " pipelines at once.");
        }
        Proposal proposal = propose(request);
        if (!proposal.digest().equals(consent.digest())) {
            throw new RefusedException(
                    "The plan has changed since it was shown, so nothing was started. Read it again.");
        }
        BatchPlan batch = proposal.batch();
        if (batch.executable().isEmpty()) {
            throw new RefusedException("The plan has nothing to execute.");
        }
        if (!proposal.phrase().strip().equals(consent.typed().strip())) {
            throw new RefusedException("Nothing was started: type `" + proposal.phrase() + "` to confirm.");
        }
        return launch(
                new Launch(batch.plans()),
                consent.parallel(),
                consent.keepGoing(),
                options -> migrator().execute(batch, options));
    }

    public void abort(Run run, boolean force) {
        if (!canAct(run)) {
            throw new RefusedException("This is not the latest run of a pipeline in the connected workspace.");
        }
        launch(new Launch(List.of()), 1, false, options -> {
            Run aborted = migrator().abort(run.pipelineId(), force, options);
            notice(aborted);
            return List.of();
        });
    }

    /** Like Ctrl-C on the command line: the run, and the rest of its batch, stay resumable. */
    public void stop(Run run) {
        driver(run)
                .orElseThrow(() -> new RefusedException("This app is not running it. Stop it where it was started."))
                .work
                .cancel(true);
    }

    public Optional<Launch> driver(Run run) {
        return launches.stream().filter(launch -> launch.drives(run.id())).findFirst();
    }

    /** The batches that still run, and the last one that ended. */
    public List<Launch> batches() {
        List<Launch> batches =
                launches.stream().filter(launch -> launch.plans().size() > 1).toList();
        return batches.stream()
                .filter(launch -> launch.isRunning() || launch.equals(batches.get(batches.size() - 1)))
                .toList();
    }

    private long launch(Launch launch, int parallel, boolean keepGoing, Function<RunOptions, List<Outcome>> work) {
        launches.removeIf(old -> !old.isRunning() && !batches().contains(old));
        launches.add(launch);
        launch.work = background.submit(() -> {
            try {
                launch.outcomes =
                        work.apply(new RunOptions(null, parallel, keepGoing, (name, event) -> launch.saw(event)));
            } catch (RuntimeException e) {
                launch.problem = Failures.asProblem(e).getMessage();
            } finally {
                launch.running = false;
                String reason = launch.notStarted().stream()
                        .map(Outcome::message)
                        .findFirst()
                        .orElse("Nothing was started.");
                launch.firstRun.completeExceptionally(
                        new RefusedException(Objects.requireNonNullElse(launch.problem, reason)));
            }
        });
        try {
            return launch.firstRun.join();
        } catch (CompletionException e) {
            launches.remove(launch);
            throw (RefusedException) Objects.requireNonNull(e.getCause());
        }
    }

    /** Looks for runs that have moved on, also in other processes. */
    public void watch() {
        connection.journal().runs().forEach(this::notice);
    }

    /** Once a run has changed a pipeline's mode, the verdicts on that pipeline are out of date. */
    public synchronized void notice(Run run) {
        boolean movedOn = noticed.put(run.id(), run.state()) != run.state();
        if (movedOn && run.state() != Run.State.RUNNING && run.host().equals(connection.host())) {
            survey.invalidate();
            estate.rescanLinkedTo(run.pipelineId());
        }
    }

    private Migrator migrator() {
        return new Migrator(connection.require(), connection.journal());
    }
}
