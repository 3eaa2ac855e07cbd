@import dpm.analyzer.report.ReportTotals
@import dpm.web.http.Link
@param dpm.web.settle.LinkRoutes.Planned planned
!{var proposal = planned.proposal(); var plan = proposal.plan(); String unwritable = proposal.unwritable(); var location = proposal.source().location();}
<div class="columns plan proposed">
    <div class="stack">
        @if(!plan.notes().isEmpty())
            <div class="notice warning"><div><p><strong>Check these</strong></p>@template.parts.sentences(sentences = plan.notes(), most = 200)</div></div>
        @endif
        @template.settle.matches(title = "Matched", sentences = plan.matched(), open = true)
        @for(var change : proposal.changes())
            <section class="panel">
                <header><h2 class="path">${change.path()}@if(change.isNew()) <span class="muted">new</span>@endif</h2></header>
                @if(change.isNew())<div class="pad"><pre class="wrapped"><code class="language-yaml">${change.after()}</code></pre></div>@else@template.parts.snippet(planned.diff(change))@endif
            </section>
        @endfor
        @template.settle.matches(title = "In your code, and not matched", sentences = plan.undeployed(), open = true)
        @template.settle.matches(title = "In the workspace, and not matched", sentences = plan.unmatched(), open = plan.matched().isEmpty() || !plan.undeployed().isEmpty())
    </div>
    <form class="panel confirm" method="post" action="${planned.choice().link().with("digest", proposal.digest())}">
        @if(plan.matched().isEmpty())
            <h2>No pipeline runs this code</h2>
            <p>None that you may view was matched to it. Enter the settings on each pipeline's page, or start dpm with the profile of another workspace.</p>
            <a class="button" href="/">Back to the overview</a>
        @elseif(plan.changes().isEmpty())
            <h2>It is linked already</h2>
            <p>dpm.yml says all that the workspace does.</p>
            <a class="button" href="/">Back to the overview</a>
        @elseif(unwritable != null)
            <h2>It cannot be saved from here</h2>
            @if(location.covers(unwritable))
                <p><code>${unwritable}</code> is read-only. Make it writable, and match again.</p>
            @else
                <p>The settings belong in the repository's <code>${unwritable}</code>, outside the folder that you added.</p>
                <a class="button primary" href="${Link.to("/").with("folder", location.root())}">Add the repository</a>
            @endif
        @else
            <h2>Link ${ReportTotals.count(plan.matched().size(), "pipeline")}</h2>
            <p>This writes what is shown${planned.isUpload() ? " into the stored copy of the upload" : ""}, and changes nothing in the workspace.</p>
            <p class="muted">Of the configuration, only keys that table names depend on are taken.</p>
            <button class="primary">Save and rescan</button>
        @endif
    </form>
</div>
