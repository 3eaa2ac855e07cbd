package dpm.web.page;

import dpm.web.http.Link;

/** One step of the demo's guide on the overview. */
public record TourStop(String title, String text, Link link) {}
