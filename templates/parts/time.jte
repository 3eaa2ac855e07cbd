@param java.time.Instant at
@param boolean clock = false
!{String text = at.truncatedTo(java.time.temporal.ChronoUnit.SECONDS).toString();}
<time datetime="${text}" data-clock="${clock}">${text}</time>
