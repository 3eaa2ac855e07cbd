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
    if (event.key === "j" || event.key === "k") {
      move(event.key === "j" ? 1 : -1);
    } else if (event.key === "?") {
      document.getElementById("keys").showModal();
    } else if (/^[aruce]$/.test(event.key)) {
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

  on("htmx:afterSwap", ".status", (status) => {
    const state = status.firstElementChild.dataset.state;
    const footer = status.closest("footer");
    footer.querySelector(".accept").ariaPressed = String(state === "accepted");
    footer.querySelector(".reject").ariaPressed = String(state === "rejected");
  });

  on("click", "[data-compose]", (button) => {
    const form = button.closest(".card").querySelector(".compose");
    form.hidden = false;
    form.elements.text.focus();
  });
  on("reset", ".compose", (form) => {
    form.hidden = true;
    go(form.closest(".card"));
  });
  on("htmx:afterRequest", ".compose", (form, event) => event.detail.successful && form.reset());
  on("htmx:afterRequest", "[data-once]", (button, event) => (button.hidden = event.detail.successful));
})();
