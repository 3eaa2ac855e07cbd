@param dpm.web.http.PageFrame frame
@param dpm.web.settle.LinkRoutes.Page page
!{var choice = page.choice(); var source = page.source();}
@template.layout(frame = frame, title = "Link to the workspace", section = "Workspace", content = @`
    <div class="heading">
        <div>
            <p class="crumbs"><a href="/workspace">Workspace</a> / link</p>
            <h1>Link ${source == null ? "your code" : source.name()} to the workspace</h1>
            <p class="muted">dpm finds the deployed pipelines that run this code, and writes their ids and settings into its dpm.yml.</p>
        </div>
    </div>
    @if(page.sources().isEmpty())
        <div class="panel empty"><h2>No code is open</h2><a class="button primary" href="/">Add your pipeline code</a></div>
    @else
        @if(source != null)
            @template.workspace.deferred(content = choice.link().at("/settle/link/content"), title = "Matching the pipelines", text = "The code of each is fetched and compared with yours.")
        @endif
        <details class="panel" open="${source == null || !choice.ids().isEmpty() || !choice.sparkCatalog().isEmpty()}">
            <summary><h2>${source == null ? "Choose the code" : "Match with other choices"}</h2></summary>
            <form class="settings" action="/settle/link">
                <div class="fields">
                    <label class="field">Source
                        <select name="source">@for(var one : page.sources())<option value="${one.id()}" selected="${one == source}">${one.name()}</option>@endfor</select>
                    </label>
                    <label class="field">Pipelines <input name="id" value="${String.join(", ", choice.ids())}" placeholder="All" spellcheck="false"><small>Their ids, with commas between them.</small></label>
                    <label class="field">Spark catalog <input name="sparkCatalog" value="${choice.sparkCatalog()}" spellcheck="false"><small>If it is not the workspace's default catalog.</small></label>
                </div>
                <div class="actions"><button class="${source == null ? "primary" : null}">Match the pipelines</button><small>This only reads.</small></div>
            </form>
        </details>
    @endif
`)
