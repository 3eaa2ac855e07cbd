@import dpm.analyzer.engine.PipelineResult.Change
@import dpm.web.page.PageLinks
@import dpm.web.page.PipelinePage
@param PipelinePage page
<section class="panel" id="reads">
    <header><h2>What each read means</h2></header>
    @if(page.reads().isEmpty())
        <p class="pad muted">${page.search().text().isEmpty() ? "No table is read." : "No read matches."}</p>
    @else
        <table class="reads">
            <thead><tr><th>Dataset</th><th>Reads</th><th>Table before and after migration</th></tr></thead>
            <tbody>
            @for(PipelinePage.Read read : page.reads())
                !{var lineage = read.lineage();}
                <tr>
                    <td class="mono">@if(lineage.dataset() == null)<span class="muted">none</span>@else<a href="${page.link().with("dataset", lineage.dataset())}#graph">${lineage.dataset()}</a>@endif</td>
                    <td>
                        <span class="mono">${lineage.reference()}</span>
                        <small>@if(page.source().location().covers(lineage.at().path()))<a href="${PageLinks.file(page.source(), lineage.at())}">${read.place()}</a>@else${read.place()}@endif</small>
                    </td>
                    <td>
                        <span class="mono">${lineage.before()}</span>
                        @if(lineage.change() == Change.SAME)
                            <small>the same afterwards@if(lineage.inCycle()) <span class="badge error">Cycle</span>@endif</small>
                        @else
                            <div><span class="mono">→ ${lineage.after()}</span> <span class="badge ${lineage.change() == Change.CHANGES ? "error" : "warning"}">${dpm.web.page.PageWording.title(lineage.change())}</span>@if(lineage.inCycle()) <span class="badge error">Cycle</span>@endif</div>
                        @endif
                    </td>
                </tr>
            @endfor
            </tbody>
        </table>
        @template.parts.pager(pager = page.pager(), anchor = "#reads")
    @endif
</section>
