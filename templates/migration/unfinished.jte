@import dpm.analyzer.report.ReportTotals
@import dpm.web.page.PageLinks
@import dpm.web.page.PageWording
@param dpm.service.workspace.UnfinishedWork work
@for(var batch : work.batches())
    <div class="notice warning unfinished">
        <p>Batch ${batch.id()} was interrupted, with ${batch.pending().size()} of ${ReportTotals.count(batch.items().size(), "pipeline")} still to migrate.</p>
        <a class="button" href="${PageLinks.batch(batch.id())}">See the queue</a>
    </div>
@endfor
@for(var run : work.runs().subList(0, Math.min(5, work.runs().size())))
    <div class="notice warning unfinished">
        <div>
            <p>The ${PageWording.noun(run.route())} of <strong>${run.pipelineName()}</strong> is unfinished.</p>
            @template.parts.sentences(sentences = run.leftovers(), most = 8)
        </div>
        <a class="button" href="${PageLinks.run(run.id())}">See the run</a>
    </div>
@endfor
@if(work.runs().size() > 5)
    <div class="notice warning unfinished"><p>${ReportTotals.count(work.runs().size(), "run")} in all are unfinished.</p><a class="button" href="/migrations">See all</a></div>
@endif
