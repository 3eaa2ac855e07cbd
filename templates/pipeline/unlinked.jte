@param dpm.web.page.PipelinePage page
@if(page.connected())
    <p>It is not linked to a deployed pipeline. Link it, or <a href="${dpm.web.http.Link.to("/workspace").with("q", page.settings().name())}">find it in the workspace</a>.</p>
    <a class="button${page.stage() == 2 ? " primary" : ""}" href="${page.linking()}">Link to the workspace</a>
@else
    <p>This needs a workspace, and none is configured.</p>
    <a class="button" href="/workspace">How to connect</a>
@endif
