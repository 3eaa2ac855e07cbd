package dpm.service.rollout;

import dpm.migration.journal.Event;
import dpm.migration.journal.Run;
import dpm.migration.run.Outcome;
import dpm.migration.run.RefusedException;
import dpm.service.estate.SourceEstate;
import dpm.service.migrate.MigrationService;
import dpm.service.migrate.RunPace;
import dpm.service.routes.HiveRoute;
import dpm.service.text.FailureText;
import dpm.service.workspace.WorkspaceConnection;
import dpm.service.workspace.WorkspaceSurvey;
import java.util.HashMap;
import java.util.List;
import java.util.Map;
import java.util.Objects;
import java.util.Optional;
import java.util.concurrent.CompletionException;
import java.util.concurrent.CopyOnWriteArrayList;
import java.util.concurrent.ExecutorService;
import java.util.concurrent.TimeUnit;
import java.util.function.BiConsumer;
import java.util.function.Function;

/** Runs migrations, clones and cutovers in the background, and keeps the verdicts on show up to date with the journal. */
public final class Rollout {
    private final MigrationService migrations;
    private final WorkspaceConnection connection;
    private final SourceEstate estate;
    private final WorkspaceSurvey survey;
    private final ExecutorService background;
    private final List<BackgroundWork> launches = new CopyOnWriteArrayList<>();
    private final Map<Long, Run.State> noticed = new HashMap<>();

    public Rollout(
            MigrationService migrations,
            WorkspaceConnection connection,
            SourceEstate estate,
            WorkspaceSurvey survey,
            ExecutorService background) {
        this.migrations = migrations;
        this.connection = connection;
        this.estate = estate;
        this.survey = survey;
        this.background = background;
        connection.journal().runs().forEach(run -> noticed.put(run.id(), run.state()));
    }

    /** Returns the id of the first run once it has begun. */
    public long start(MigrationService.Confirmed confirmed, RunPace pace) {
        return launch(listener -> migrations.run(confirmed, pace, listener));
    }

    /** The same for a clone, a cutover or its undo. */
    public long start(HiveRoute.Confirmed confirmed) {
        return launch(listener -> {
            notice(new HiveRoute(connection).run(confirmed, null, listener));
            return List.of();
        });
    }

    public void abort(Run run, boolean force) {
        launch(listener -> {
            notice(migrations.abort(run, force, null, listener));
            return List.of();
        });
    }

    /** Like Ctrl-C on the command line: the run, and the rest of its batch, stay resumable. */
    public void stop(Run run) {
        driver(run)
                .orElseThrow(() -> new RefusedException("This app is not running it. Stop it where it was started."))
                .task
                .join()
                .cancel(true);
    }

    public Optional<BackgroundWork> driver(Run run) {
        return launches.stream().filter(launch -> launch.drives(run.id())).findFirst();
    }

    private long launch(Function<BiConsumer<String, Event>, List<Outcome>> work) {
        BackgroundWork launch = new BackgroundWork();
        launches.add(launch);
        launch.task.complete(background.submit(() -> {
            String ifNoRun = "Nothing was started.";
            try {
                ifNoRun = work.apply((name, event) -> launch.saw(event)).stream()
                        .map(Outcome::message)
                        .findFirst()
                        .orElse(ifNoRun);
            } catch (RuntimeException e) {
                ifNoRun = FailureText.logged(e);
            } finally {
                launches.remove(launch);
                launch.firstRun.completeExceptionally(new RefusedException(ifNoRun));
            }
        }));
        try {
            return launch.firstRun.join();
        } catch (CompletionException e) {
            throw (RefusedException) Objects.requireNonNull(e.getCause());
        }
    }

    /** The names of the pipelines whose migrations this process drives. */
    public List<String> migrating() {
        return connection.journal().runs().stream()
                .filter(run -> run.state() == Run.State.RUNNING && driver(run).isPresent())
                .map(Run::pipelineName)
                .toList();
    }

    /** Looks for runs that have moved on, also in other processes, until the thread is interrupted. */
    public void watch() {
        try {
            while (true) {
                TimeUnit.SECONDS.sleep(2);
                connection.journal().runs().forEach(this::notice);
            }
        } catch (InterruptedException e) {
            Thread.currentThread().interrupt();
        }
    }

    /** Once a run has changed a pipeline's mode, the verdicts on that pipeline are out of date. */
    public synchronized void notice(Run run) {
        boolean movedOn = noticed.put(run.id(), run.state()) != run.state();
        if (movedOn && run.state() != Run.State.RUNNING && run.host().equals(connection.host())) {
            survey.invalidate();
            estate.rescanLinkedTo(run.pipelineId());
        }
    }
}
