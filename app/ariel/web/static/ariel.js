// Puts times in the reader's zone, and keeps the inbox and previews current. Every page works without it.
const POLL_MS = 3000;
const PATIENCE_MS = 10000;
const STILL_MS = 700; // As long as ariel.css ignores taps on a new page.
const clock = new Intl.DateTimeFormat(undefined, { dateStyle: "medium", timeStyle: "short" });
// This script is in static/, under whatever path Ariel has.
const address = (page) => new URL(`../${page}`, import.meta.url);
const link = (href, text) => Object.assign(document.createElement("a"), { href, text });
const [main, waiting, news, offline] = ["main", "waiting", "news", "offline"].map((id) => document.getElementById(id));
const inSight = new IntersectionObserver((cards) => cards.some((card) => card.isIntersecting) && announce(null), {
  rootMargin: "0px 0px -120px",
});

function localise(root) {
  for (const time of root.querySelectorAll("time")) time.textContent = clock.format(new Date(time.dateTime));
}

// It stays where it is, so that no other question slides under a finger.
function close(card) {
  card.classList.add("closed");
  if (news.querySelector(`[href="#${card.id}"]`)) announce(null);
  card.querySelector(".when").replaceChildren("No longer waiting. ", link(address(`questions/${card.id.slice(1)}`), "See why"));
  for (const button of card.querySelectorAll("button")) button.disabled = true;
  for (const choice of card.querySelectorAll(".choices a")) choice.removeAttribute("href");
}

// New questions go last, and take the place of closed ones there. One that still waits never moves.
function add(cards) {
  while (waiting.lastElementChild?.matches(".closed")) waiting.lastElementChild.remove();
  cards.forEach(localise);
  waiting.append(...cards);
  main.animate({ pointerEvents: ["none", "none"] }, STILL_MS);
  announce(cards[0]);
}

// Points to a new question until it is in sight.
function announce(card) {
  inSight.disconnect();
  news.classList.toggle("unseen", !card);
  if (!card) return;
  news.replaceChildren(link(`#${card.id}`, "A new question is waiting"));
  inSight.observe(card);
}

function merge(fresh) {
  for (const card of waiting.querySelectorAll("article:not(.closed)")) {
    const beyondThisPage = card.id < `q${fresh.dataset.oldest}`;
    if (!beyondThisPage && !fresh.querySelector(`#${card.id}`)) close(card);
  }
  const added = [...fresh.children].filter((card) => !document.getElementById(card.id));
  if (added.length) add(added.reverse());
}

// `count` is null while Ariel cannot be reached.
function show(count) {
  offline.hidden = count !== null;
  document.title = `${count === null ? "(?) " : Number(count) ? `(${count}) ` : ""}Inbox · Ariel`;
}

async function poll() {
  const options = { redirect: "manual", signal: AbortSignal.timeout(PATIENCE_MS) };
  const response = await fetch(address("waiting"), options).catch(() => null);
  if (response?.type === "opaqueredirect") return location.assign(address("sign-in?done=session-ended"));
  const html = response?.ok && (await response.text().catch(() => null));
  // A hotel's network may answer with a page of its own.
  const fresh = html && new DOMParser().parseFromString(html, "text/html").getElementById("waiting");
  if (fresh && fresh.dataset.session !== waiting.dataset.session) return location.assign(address("?done=other-session"));
  if (fresh) merge(fresh);
  show(fresh ? fresh.dataset.count : null);
  setTimeout(poll, POLL_MS);
}

// A lasting answer is previewed anew as soon as a choice changes.
function preview({ currentTarget: form, target }) {
  if (!target.matches("select")) return;
  const chosen = new URLSearchParams(new FormData(form));
  for (const name of ["csrf", "seen", "keep"]) chosen.delete(name);
  location.replace(`${form.action}?${chosen}`);
}

localise(document);
document.querySelector("form.lasting")?.addEventListener("change", preview);
for (const field of document.querySelectorAll("[name=zone]")) field.value = clock.resolvedOptions().timeZone;
for (const label of document.querySelectorAll(".zone")) label.remove();
// A page that the browser kept for Back would offer what is no longer there.
addEventListener("pageshow", (event) => event.persisted && location.reload());
if (news) {
  show(waiting.dataset.count);
  addEventListener("offline", () => show(null));
  setTimeout(poll, POLL_MS);
}
