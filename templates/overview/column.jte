@import dpm.web.page.Overview
@param Overview.Filter filter
@param Overview.Sort column
@param String style = null
<th class="${style}" aria-sort="${filter.direction(column)}"><a href="${filter.sortedBy(column)}">${dpm.web.page.Words.title(column)}</a></th>
