@import dpm.service.estate.SourceLocation
@import dpm.service.settle.SourceTraces
@import dpm.service.trace.TraceAdvice
@param dpm.web.page.PipelinePage page
!{var index = page.source().requireIndex(); var signedOff = index.scan().signedOffIn(page.pipeline().id());}
!{var traces = page.source().importedTraces().stream().filter(trace -> SourceTraces.isOf(trace, page.settings())).toList();}
!{boolean upload = page.source().location().kind() == SourceLocation.Kind.UPLOAD; boolean wanted = !page.isDeployed() && TraceAdvice.isNeeded(index.scan(), page.pipeline().result());}
@if(wanted || !traces.isEmpty())
    <details class="panel" id="trace" open="${!traces.isEmpty() || TraceAdvice.isNamed(index.scan(), page.pipeline().result())}">
        <summary><h2>${wanted ? "Settle its Python code with a trace" : "Imported traces"}</h2></summary>
        @if(wanted)
            !{String command = SourceTraces.command(index, page.settings());}
            <div class="pad stack trace">
                <p>Some names are known only when the code runs, which this app never does. Run this${upload ? " in a checkout of the same files, with the same dpm.yml" : ""}, where the pipeline's packages are installed. Add <code>--python</code> to name that interpreter, and <code>--rows TABLE=FILE</code> for code that reads rows.</p>
                <div class="joined"><pre tabindex="0" aria-label="Command">${command}</pre><button type="button" data-copy="${command}">Copy</button></div>
                <form class="field" method="post" action="${page.link().at("/settle/trace")}" enctype="multipart/form-data">
                    <label for="trace-file">The file that it writes</label>
                    <div class="joined"><input id="trace-file" type="file" name="file" accept=".json" required><button>Import the trace</button></div>
                    <small>It holds names, and no rows or secrets. For the command line to use it too, list it under <code>traces</code> in dpm.yml.</small>
                </form>
            </div>
        @endif
        <ul class="rows unplaced">
            @for(var trace : traces)
                <li>
                    <div><strong class="path">${trace.name()}</strong><small>Made @template.parts.time(at = trace.time())</small></div>
                    <form method="post" action="${page.link().at("/settle/trace/remove")}"><button name="name" value="${trace.name()}" aria-label="Remove the trace ${trace.name()}">Remove</button></form>
                </li>
            @endfor
        </ul>
    </details>
@endif
@if(!signedOff.isEmpty())
    <section class="panel" id="sign-offs">
        <header>
            <h2>Signed off</h2>
            @if(upload)<a href="${page.link().at("/settle/sign-offs")}">Download dpm-sign-offs.json</a>@endif
        </header>
        <ul class="rows unplaced">
            @for(var one : signedOff)
                <li>
                    <div>
                        <p>@template.parts.prose(one.finding().message())</p>
                        <small>${one.signOff().path()}:${one.finding().location().line()} · ${one.signOff().by()}, @template.parts.time(at = one.signOff().at())</small>
                        <q>${one.signOff().reason()}</q>
                    </div>
                    @if(!page.isDeployed())
                        <form method="post" action="${page.link().at("/settle/sign-off/withdraw")}"><button name="fingerprint" value="${one.signOff().fingerprint()}">Withdraw</button></form>
                    @endif
                </li>
            @endfor
        </ul>
    </section>
@endif
