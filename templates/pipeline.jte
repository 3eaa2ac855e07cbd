@import dpm.analyzer.report.ReportTotals
@import dpm.web.page.PageLinks
@import dpm.web.page.PageWording
@param dpm.web.http.PageFrame frame
@param dpm.web.page.PipelinePage page
!{var result = page.pipeline().result(); String title = page.source().titleOf(page.pipeline().id());}
@template.layout(frame = frame, title = title, section = page.isDeployed() ? "Workspace" : "Overview", content = @`
    <div class="heading">
        <div>
            <p class="crumbs">@if(page.isDeployed())<a href="/workspace">Workspace</a> / deployed code@else<a href="/">Overview</a> / ${page.source().name()}@endif</p>
            <h1>${title} @template.parts.verdict(result.verdict())</h1>
            <ul class="reasons">
                @for(String reason : page.reasons())<li>@template.parts.prose(reason)</li>@endfor
            </ul>
        </div>
        <div class="actions">@template.parts.rescan(source = page.source())</div>
    </div>
    @template.parts.sourceTrouble(page.source())
    @template.pipeline.stages(page)
    @if(page.lacksSettings())
        <section class="panel" id="settings">
            <header><h2>Supply the missing settings</h2>@if(page.connected())<a href="${page.linking()}">Take them from the workspace</a>@endif</header>
            @template.pipeline.form(page)
        </section>
    @endif
    @template.pipeline.obstacles(page)
    @template.settle.modules(page)
    @template.settle.panel(page)
    @template.pipeline.graph(page)
    <div class="columns">
        @template.pipeline.reads(page)
        <aside class="stack">
            @template.parts.ruleCounts(rules = page.rules(), review = page.review())
            @template.pipeline.settings(page)
            <section class="panel">
                <header><h2>${ReportTotals.count(result.files().size(), "file")}</h2></header>
                <ul class="rows compact">
                    @for(String path : result.files().subList(0, Math.min(40, result.files().size())))
                        <li class="path">@if(page.source().location().covers(path))<a href="${PageLinks.file(page.source(), path)}">${path}</a>@else${path}@endif</li>
                    @endfor
                    @if(result.files().size() > 40)<li class="muted">and ${ReportTotals.number(result.files().size() - 40)} more</li>@endif
                </ul>
            </section>
        </aside>
    </div>
`)
