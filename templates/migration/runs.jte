@import dpm.analyzer.report.ReportTotals
@import dpm.migration.journal.Route
@import dpm.migration.journal.Run
@import dpm.web.page.PageLinks
@import dpm.web.page.PageWording
@param dpm.web.run.RunRoutes.Runs page
@if(!page.batches().isEmpty())
    <section id="batches" class="panel">
        <table class="cards">
            <thead><tr><th>Batch</th><th>State</th><th>Pipelines</th><th>Started</th></tr></thead>
            <tbody>
            @for(var batch : page.batches())
                <tr id="batch-${batch.id()}">
                    <td><a class="strong" href="${PageLinks.batch(batch.id())}">Batch ${batch.id()}</a></td>
                    <td>@template.migration.batchState(batch)</td>
                    <td>${PageWording.tally(batch)}</td>
                    <td>@template.parts.time(at = batch.startedAt())</td>
                </tr>
            @endfor
            </tbody>
        </table>
    </section>
@endif
@if(page.runs().isEmpty())
    <div id="no-runs" class="panel empty"><h2>No migration yet</h2><p>Choose pipelines in the workspace and read their plan. Nothing changes until you confirm it.</p></div>
@else
    <section id="all-runs" class="panel">
        <table class="cards">
            <thead><tr><th>Pipeline</th><th>State</th><th>Step</th><th>Workspace</th><th>Started</th></tr></thead>
            <tbody>
            @for(Run run : page.runs())
                <tr id="run-${run.id()}">
                    <td><a class="strong" href="${PageLinks.run(run.id())}">${run.pipelineName()}</a>@if(run.route() != Route.MIGRATION) <span class="muted small">${PageWording.noun(run.route())}</span>@endif</td>
                    <td>@template.parts.runState(run)</td>
                    <td>
                        ${run.state() == Run.State.MIGRATED || run.state() == Run.State.COMPLETED ? "All done" : (run.state() == Run.State.UPDATE_FAILED ? "Would resume at " : "") + run.step().number() + ". " + run.step().title()}
                        @if(run.state() != Run.State.RUNNING && !run.leftovers().isEmpty())<small>${ReportTotals.count(run.leftovers().size(), "thing")} still paused, stopped or flagged</small>@endif
                    </td>
                    <td class="path muted host">${run.host().replaceFirst("^https://", "")}</td>
                    <td>@template.parts.time(at = run.startedAt()) <span class="muted">by ${run.user()}</span></td>
                </tr>
            @endfor
            </tbody>
        </table>
        @template.parts.pager(pager = page.pager())
    </section>
@endif
