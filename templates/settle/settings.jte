@param dpm.web.http.PageFrame frame
@param dpm.web.settle.SettingsForm page
@template.layout(frame = frame, title = "Settings of " + page.title(), section = "Overview", content = @`
    <div class="heading">
        <div>
            <p class="crumbs"><a href="/">Overview</a> / <a href="${page.link()}">${page.title()}</a></p>
            <h1>Settings of ${page.title()}</h1>
        </div>
    </div>
    <section class="panel">@template.settle.form(page)</section>
`)
