@param dpm.web.page.ReviewRoutes.Decided decided
@template.review.status(decided.status())
<div id="toolbar" hx-swap-oob="innerHTML">@template.review.toolbar(decided.list())</div>
<div id="files" hx-swap-oob="innerHTML">@template.review.files(decided.list())</div>
