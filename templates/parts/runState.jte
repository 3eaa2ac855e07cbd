@import dpm.web.page.Words
@param dpm.migration.journal.Run run
<span class="badge ${Words.tone(run.state())}">${Words.title(run.state())}</span>
