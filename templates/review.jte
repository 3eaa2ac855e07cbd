@import dpm.analyzer.model.finding.Phase
@import dpm.analyzer.report.ReportTotals
@import dpm.web.review.ReviewCard
@import dpm.web.page.PageLinks
@import dpm.web.page.PageWording
@param dpm.web.http.PageFrame frame
@param dpm.web.review.ReviewRoutes.Page page
!{var list = page.list(); var scope = list.scope();}
@template.layout(frame = frame, title = "Review", section = "Review", wide = true, content = @`
    <div class="heading">
        <div>
            @if(scope.pipeline().isEmpty())
                <h1>Review <span class="muted">${list.source().name()}</span></h1>
            @else
                <p class="crumbs"><a href="${list.link().with("pipeline", "")}">All of ${list.source().name()}</a> / one pipeline</p>
                <h1>Review <a href="${PageLinks.pipeline(list.source(), scope.pipeline())}">${list.source().titleOf(scope.pipeline())}</a></h1>
            @endif
        </div>
        <div class="actions">
            @if(page.sources().size() > 1)
                <details class="menu">
                    <summary class="button">Source</summary>
                    <div>@for(var choice : page.sources())<a href="${choice.link()}" aria-current="${choice.source() == list.source() ? "page" : null}">${choice.source().name()} <small>${choice.source().index() == null ? "not scanned" : ReportTotals.number(choice.items())}</small></a>@endfor</div>
                </details>
            @endif
            @template.parts.rescan(source = list.source())
            <button type="button" data-open="share">Share</button>
            <button type="button" class="roomy" data-open="keys">Keys <kbd>?</kbd></button>
        </div>
    </div>
    @template.parts.sourceTrouble(list.source())
    <div class="tabbar">
        <nav class="tabs" aria-label="Phase">
            @for(Phase phase : Phase.values())
                <a href="${list.link(phase)}" aria-current="${phase == scope.phase() ? "page" : null}">${PageWording.title(phase)} <span class="count">${ReportTotals.number(page.inPhase().get(phase))}</span></a>
            @endfor
        </nav>
        @template.review.filters(list)
    </div>
    @if(list.legacy())
        <div class="notice info"><p>Modernize fixes are right only after migration. You can review them and download the patch now, but files of a legacy pipeline are not written.</p></div>
    @endif
    @if(page.cards().isEmpty() && list.progress().all() == 0)
        @template.review.nothing(list)
    @else
        <div id="toolbar" class="toolbar">@template.review.toolbar(list)</div>
        <small id="about-patch">A patch holds every accepted fix that the latest scan does not have yet, also those of an earlier download${list.scope().phase() == Phase.MODERNIZE ? ". This one goes on top of the prepare patch" : ""}. Rescan after <code>git apply</code>.</small>
        <div class="review" id="review" hx-sync="#review:queue all">
            <nav id="files" class="files" aria-label="Files">@template.review.files(list)</nav>
            <div class="changes">
                !{String path = null;}
                @for(ReviewCard card : page.cards())
                    @if(!card.item().path().equals(path))
                        !{path = card.item().path();}
                        <h2 class="file path">@if(list.source().location().covers(path))<a href="${PageLinks.file(list.source(), path)}">${path}</a>@else${path}@endif</h2>
                    @endif
                    @template.review.card(card = card, list = list)
                @else
                    @template.review.nothing(list)
                @endfor
                @template.parts.pager(pager = list.pager())
            </div>
        </div>
    @endif
    !{var elsewhere = page.elsewhere();}
    @if(elsewhere != null && list.pager().next() == null && scope.pipeline().isEmpty())
        <p><a class="button" href="${elsewhere.link()}">Go on to ${elsewhere.source().name()} (${ReportTotals.number(elsewhere.items())})</a></p>
    @endif
    @if(page.unplaced() > 0)
        <p class="muted small"><a href="${PageLinks.review(list.source()).at("/review/unplaced")}">${ReportTotals.number(page.unplaced())} earlier ${page.unplaced() == 1 ? "decision or comment" : "decisions and comments"}</a> cannot be placed on a finding with certainty.</p>
    @endif
    @template.review.dialogs(source = list.source(), several = page.sources().size() > 1)
`)
