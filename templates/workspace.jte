@import dpm.analyzer.model.finding.Verdict
@import dpm.web.page.PageLinks
@import dpm.web.page.PageWording
@param dpm.web.http.PageFrame frame
@param dpm.web.page.WorkspaceRoutes.Page page
!{var status = page.status();}
@template.layout(frame = frame, title = "Workspace", section = "Workspace", content = @`
    @if(status.reading())
        <div class="activity" role="status" hx-get="/workspace/progress" hx-trigger="every 500ms" data-reload-when-finished>@template.workspace.progress(page.survey())</div>
    @endif
    <div class="heading">
        <div>
            <h1>Workspace</h1>
            <p class="muted">The deployed code in ${page.host()}@if(status.readAt() != null), read @template.parts.time(at = status.readAt())@endif</p>
        </div>
        <form class="actions" method="post" action="/workspace/refresh"><button>Read again</button></form>
    </div>
    @template.workspace.tabs("pipelines")
    @if(status.problem() != null)
        <div class="notice error" role="alert">
            <div>
                <p>@template.parts.prose(dpm.service.text.Sentences.ended(status.problem()))</p>
                @if(page.verdicts().total() > 0)<p>The list below is from the last reading. Check the connection, or renew the token in your profile, and choose Read again.</p>@endif
            </div>
        </div>
    @endif
    @if(page.verdicts().total() == 0)
        <div class="panel empty">
            @if(status.reading())
                <h2>Reading the workspace</h2><p>Each pipeline's sources are fetched and analysed. Nothing is written.</p>
            @elseif(status.problem() != null)
                <h2>The workspace could not be read</h2><p>Check the network, the VPN and the proxy, or renew the token in your profile. Then try again: dpm needs no restart.</p>
                <form method="post" action="/workspace/refresh"><button class="primary">Try again</button></form>
            @else
                <h2>No pipeline is visible</h2><p>Check the profile, and that your account may view the pipelines.</p>
            @endif
        </div>
    @else
        @template.parts.verdicts(verdicts = page.verdicts(), list = page.link(), chosen = page.verdict())
        <section class="panel" aria-label="Pipelines">
            <div class="filters">
                <form class="filters" action="/workspace" role="search" data-submits-on-choice>
                    <input type="search" name="q" value="${page.search()}" placeholder="Search names and ids" aria-label="Search pipelines" autocomplete="off">
                    @template.parts.verdictChoice(page.verdict())
                </form>
                <div class="actions">
                    <span class="muted" id="elsewhere" role="status"></span>
                    <button type="button" class="quiet" data-select="none" hidden>Clear</button>
                    <button type="button" data-select="ready" disabled="${page.ready().isEmpty()}">Select ${page.ready().size()} ready</button>
                    <button class="primary" form="selection" data-needs-selection>Plan selected</button>
                </div>
            </div>
            <form id="selection" action="/migrations/plan" data-selectable="${page.selectableIds()} " data-ready="${page.readyIds()} ">
                @if(page.rows().isEmpty())
                    <div class="empty"><h2>No pipeline matches</h2><a class="button" href="/workspace">Clear the filters</a></div>
                @else
                    <table>
                        <thead><tr><th class="tick"><span class="unseen">Select</span></th><th>Pipeline</th><th class="roomy">Mode</th><th>Verdict</th><th class="roomy why-column">Why</th><th class="roomy">Last run</th></tr></thead>
                        <tbody>
                        @for(var row : page.rows())
                            !{var pipeline = row.pipeline();}
                            <tr>
                                <td class="tick">@if(row.canPlan())<input type="checkbox" name="id" value="${pipeline.id()}" aria-label="Select ${pipeline.name()}">@endif</td>
                                <td><a class="strong" href="${PageLinks.deployed(pipeline.id())}">${pipeline.name()}</a>@if(pipeline.pipeline() != null && pipeline.pipeline().isContinuous()) <span class="muted small">continuous</span>@endif@if(pipeline.pipeline() != null && pipeline.pipeline().isFromBundle()) <span class="muted small">bundle</span>@endif</td>
                                <td class="roomy">${pipeline.mode() == null ? "Unknown" : PageWording.title(pipeline.mode())}</td>
                                <td>@template.parts.verdict(pipeline.verdict())@if(row.next() != null)<small><a href="${row.nextPage()}">${row.next().title()}</a></small>@endif</td>
                                <td class="roomy muted">@template.parts.prose(text = row.next() == null ? String.join(" ", pipeline.reasons()) : row.next().kind() == dpm.analyzer.report.NextAction.Kind.FINISH_RUN && row.run() != null && !row.run().message().isEmpty() ? row.run().message() : row.next().detail())</td>
                                <td class="roomy">@if(row.run() == null)<span class="muted">–</span>@else<a href="${PageLinks.run(row.run().id())}">${PageWording.outcome(row.run())}</a>@endif</td>
                            </tr>
                        @endfor
                        </tbody>
                    </table>
                @endif
            </form>
            @template.parts.pager(pager = page.pager())
        </section>
    @endif
`)
