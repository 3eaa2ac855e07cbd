@import dpm.analyzer.report.ReportTotals
@import dpm.web.http.Link
@import dpm.web.review.ReviewCard
@import dpm.web.page.PageLinks
@import dpm.web.review.ReviewRoutes
@import dpm.service.review.ReviewState
@param ReviewCard card
@param dpm.web.review.ReviewList list
!{var item = card.item(); var fix = item.fix(); var lead = card.findings(list.scope().pipeline()).stream().findFirst().orElse(item.lead()); var messages = card.messages(list.scope().pipeline());}
!{Link own = PageLinks.review(list.source()).with("item", item.id());}
<article class="card" id="item-${item.position()}" tabindex="-1" aria-label="${lead.rule().label()} at ${item.place()}">
    <header>
        @template.parts.severity(card.severity(list.scope().pipeline()))
        <a class="strong" href="${PageLinks.rule(lead.rule().label())}">${lead.rule().label()}</a>
        <span class="muted">${item.place()}${item.findings().size() > 1 ? " · one fix for " + ReportTotals.count(item.findings().size(), "finding") : ""}${card.code().size() > 1 ? " in " + ReportTotals.count(card.code().size(), "file") : ""}</span>
        <span class="pipelines muted">
            @for(String id : item.pipelines().subList(0, Math.min(2, item.pipelines().size())))<a href="${PageLinks.pipeline(list.source(), id)}">${list.source().titleOf(id)}</a> @endfor
            @if(item.pipelines().size() > 2)and ${item.pipelines().size() - 2} more@endif
        </span>
    </header>
    <div class="why">
        @if(messages.size() == 1)
            <p>@template.parts.prose(messages.get(0))</p>
        @else
            @template.parts.sentences(sentences = messages, most = 3)
        @endif
        @if(lead.cause() != null && !lead.message().contains(lead.cause()))
            <p class="muted">@template.parts.prose(lead.cause())</p>
        @endif
        @if(fix != null)
            <p><span class="badge ${fix.isSafe() ? "ready" : "warning"}">${fix.isSafe() ? "Safe fix" : "Unsafe fix"}</span> @template.parts.prose(fix.description())</p>
        @endif
    </div>
    <div>
        <div class="code" id="code-${item.position()}">@template.review.wider(new ReviewRoutes.Wider(item.path(), card.code()))</div>
        @if(fix == null)
            <div class="options">
                <details open="${list.explains(item)}">
                    <summary>No automatic fix: your options</summary>
                    @template.parts.ruleText(dpm.web.page.RuleText.options(lead.rule().label()))
                    @if(lead.cause() != null && !item.pipelines().isEmpty())
                        <p>You can also <a href="${PageLinks.pipeline(list.source(), item.pipelines().get(0))}#settings">supply settings, trust a module or import a trace</a> on the pipeline's page.</p>
                    @endif
                </details>
            </div>
        @endif
        <div class="comments" id="comments-${item.position()}">@template.review.comments(new ReviewRoutes.Discussion(list.source(), item, card.review()))</div>
        <form class="compose" hidden hx-post="${own.at("/review/comment").with("signature", item.signature())}" hx-target="#comments-${item.position()}">
            <textarea name="text" rows="2" required maxlength="${dpm.service.store.ReviewEntry.MAX_COMMENT_LENGTH}" aria-label="Comment" placeholder="Leave a comment"></textarea>
            <div class="actions end"><button type="reset">Cancel</button><button class="primary">Add comment</button></div>
        </form>
        @if(!card.signable().isEmpty() && !list.source().location().covers(dpm.analyzer.engine.signoff.SignOffFile.NAME))
            <form class="compose signing" hidden>
                <p>Sign-offs are kept at the repository's root, which is outside the folder that you added.</p>
                <div class="actions end"><button type="reset">Cancel</button><a class="button primary" href="${Link.to("/").with("folder", list.source().location().root())}">Add the repository</a></div>
            </form>
        @elseif(!card.signable().isEmpty())
            <form class="compose signing" hidden hx-swap="none" hx-post="${PageLinks.review(list.source()).at("/settle/sign-off").withAll("fingerprint", card.signable()).with("version", list.index().version())}">
                <textarea name="reason" rows="2" required aria-label="What you checked" placeholder="What did you check, and why is this right in both modes?"></textarea>
                <small>This records your name and reason in dpm-sign-offs.json, and settles the warning${item.pipelines().isEmpty() ? "" : " in " + (item.pipelines().size() > 3 ? ReportTotals.count(item.pipelines().size(), "pipeline") : String.join(", ", item.pipelines().stream().map(list.source()::titleOf).toList()))} until its file or settings change.</small>
                <div class="actions end"><button type="reset">Cancel</button><button class="primary">Sign off</button></div>
            </form>
        @endif
        <footer>
            @if(fix != null)
                !{Link decide = list.action("decide").with("item", item.id()).with("signature", item.signature());}
                <span class="actions" hx-target="#status-${item.position()}">
                    <button type="button" class="accept" data-key="a" hx-post="${decide.with("decision", "accepted")}" aria-pressed="${String.valueOf(card.review().state() == ReviewState.ACCEPTED)}">Accept <kbd>a</kbd></button>
                    <button type="button" class="reject" data-key="r" hx-post="${decide.with("decision", "rejected")}" aria-pressed="${String.valueOf(card.review().state() == ReviewState.REJECTED)}">Reject <kbd>r</kbd></button>
                    <button type="button" class="quiet undo" data-key="u" hx-post="${decide.with("decision", "open")}">Undo <kbd>u</kbd></button>
                </span>
                <span class="status" id="status-${item.position()}" aria-live="polite">@template.review.status(card.review())</span>
            @endif
            <span class="actions end">
                <button type="button" class="quiet" data-key="e" data-once hx-get="${own.at("/review/context").with("version", list.index().version())}" hx-target="#code-${item.position()}">More lines</button>
                @if(!card.signable().isEmpty())<button type="button" class="quiet" data-key="s" data-compose=".signing">Sign off… <kbd>s</kbd></button>@endif
                <button type="button" class="quiet" data-key="c" data-compose=".compose">Comment <kbd>c</kbd></button>
            </span>
        </footer>
    </div>
</article>
