// Reviewing by keyboard.
(() => {
  const cards = [...document.querySelectorAll(".card")];
  if (cards.length === 0) return;
  let current;

  function mark(card) {
    current?.classList.remove("current");
    current = card;
    card.classList.add("current");
  }

  function go(card) {
    mark(card);
    card.focus({ preventScroll: true });
    card.scrollIntoView({ block: card.offsetHeight > innerHeight * 0.7 ? "start" : "nearest" });
  }

  /** The part of the window that the toolbar leaves to the cards. */
  function isInView(card) {
    const { top, bottom } = card.getBoundingClientRect();
    const ceiling = Math.max(0, document.getElementById("toolbar").getBoundingClientRect().bottom);
    return Math.min(bottom, innerHeight) - Math.max(top, ceiling) > Math.min(card.offsetHeight, innerHeight - ceiling) / 2;
  }

  /** Keys act on a card that can be seen, so the mark follows scrolling, but for while one is written on. */
  function followView() {
    if (isInView(current) || document.activeElement.closest(".compose")) return;
    const card = cards.find(isInView);
    if (card) mark(card);
  }
  addEventListener("scroll", followView, { passive: true });

  const isSaving = () => document.querySelector(".card .htmx-request") !== null;

  /** Decisions are sent one after another, and leaving the page would drop those that wait. */
  function whenSaved(action) {
    if (isSaving()) setTimeout(whenSaved, 30, action);
    else action();
  }

  function move(step) {
    const card = cards[cards.indexOf(current) + step];
    const page = document.querySelector(`.pager [rel=${step > 0 ? "next" : "prev"}]`);
    if (card) go(card);
    else if (page) whenSaved(() => location.assign(page.href + (step > 0 ? "#first" : "#last")));
  }

  function followAddress() {
    const named = { "#first": cards[0], "#last": cards.at(-1) }[location.hash];
    const card = named ?? cards.find((each) => `#${each.id}` === location.hash);
    if (card) go(card);
    else mark(cards[0]);
  }
  followAddress();
  addEventListener("hashchange", followAddress);
  on("focusin", ".card", mark);

  document.addEventListener("keydown", (event) => {
    if (event.key === "Escape" && event.target.closest(".compose")) {
      go(current);
    }
    if (isTyping(event) || event.ctrlKey || event.metaKey || event.altKey || document.querySelector("dialog[open]")) {
      return;
    }
    followView();
    if (event.key === "j" || event.key === "k") {
      move(event.key === "j" ? 1 : -1);
    } else if (event.key === "?") {
      document.getElementById("keys").showModal();
    } else if (event.key === "w" || event.key === "p") {
      whenSaved(() => document.querySelector(`[data-page-key=${event.key}]`)?.click());
    } else if (event.key === "t") {
      whenSaved(() => document.querySelector("#toolbar .actions :is(button:enabled, a)")?.focus());
    } else if (/^[aruces]$/.test(event.key)) {
      event.preventDefault();
      go(current);
      current.querySelector(`[data-key=${event.key}]`)?.click();
    }
  });

  on("click", "#toolbar a, .pager a", (link, event) => {
    if (isSaving()) {
      event.preventDefault();
      whenSaved(() => location.assign(link.href));
    }
  });

  // A decision's answer replaces the toolbar, and a confirmation that was opened before it.
  on("click", "#toolbar [data-open]", (button) => {
    if (isSaving()) whenSaved(() => document.getElementById(button.dataset.open).showModal());
  });

  on("htmx:afterSwap", ".status", (status) => {
    const state = status.firstElementChild.dataset.state;
    const footer = status.closest("footer");
    footer.querySelector(".accept").ariaPressed = String(state === "accepted");
    footer.querySelector(".reject").ariaPressed = String(state === "rejected");
  });

  on("click", "[data-compose]", (button) => {
    const form = button.closest(".card").querySelector(button.dataset.compose);
    form.hidden = false;
    form.querySelector("textarea, a").focus();
  });
  on("reset", ".compose", (form) => {
    form.hidden = true;
    go(form.closest(".card"));
  });
  on("htmx:afterRequest", ".compose", (form, event) => event.detail.successful && form.reset());
  on("htmx:afterRequest", "[data-once]", (button, event) => (button.hidden = event.detail.successful));
})();

// Try keeps what was typed in the tab's history, so that Back and a reload show it again with its result.
(() => {
  const form = document.querySelector("form.trial");
  if (!form) return;
  const fields = [...form.elements].filter((field) => field.name);
  const property = (field) => (field.type === "checkbox" ? "checked" : "value");
  const remember = (analysed) => history.replaceState({ typed: fields.map((field) => field[property(field)]), analysed }, "");
  const earlier = history.state;
  if (earlier?.typed) {
    fields.forEach((field, i) => (field[property(field)] = earlier.typed[i]));
    if (earlier.analysed) addEventListener("load", () => form.requestSubmit());
  }
  form.addEventListener("change", () => remember(history.state?.analysed));
  form.addEventListener("submit", () => remember(true));
})();
