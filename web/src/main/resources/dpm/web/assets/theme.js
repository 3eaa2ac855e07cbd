// Runs before the page is drawn, so that a chosen theme does not flash the other one first.
if (localStorage.getItem("theme")) {
  document.documentElement.dataset.theme = localStorage.getItem("theme");
}
