@param dpm.web.page.RuleText text
<div class="markdown">$unsafe{text.html()}</div>
