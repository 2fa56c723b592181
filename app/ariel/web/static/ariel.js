// Shows times in the reader's zone, and keeps the inbox current. Every page works without it.
const POLL_MS = 3000;
const clock = new Intl.DateTimeFormat(undefined, { dateStyle: "medium", timeStyle: "short" });
// This script is in static/, under whatever path Ariel has.
const address = (page) => new URL(`../${page}`, import.meta.url);
const news = document.getElementById("news");
const waiting = document.getElementById("waiting");

function localise(root) {
  for (const time of root.querySelectorAll("time")) time.textContent = clock.format(new Date(time.dateTime));
}

// No question is ever moved, replaced or removed: the one under a finger or the focus stays there.
function merge(fresh) {
  for (const card of waiting.querySelectorAll("article:not(.closed)")) {
    const beyondThisPage = card.id < `q${fresh.dataset.oldest}`;
    if (!beyondThisPage && !fresh.querySelector(`#${card.id}`)) {
      card.classList.add("closed");
      card.querySelector(".when").textContent = "No longer waiting for you";
    }
  }
  const added = [...fresh.children].filter((card) => !document.getElementById(card.id));
  for (const card of added.reverse()) {
    localise(card);
    // A tap meant for what was here a moment ago must not allow anything.
    card.inert = true;
    setTimeout(() => (card.inert = false), 700);
    waiting.append(card);
  }
  const count = waiting.querySelectorAll("article:not(.closed)").length;
  if (added.length) news.textContent = `New question. ${count} waiting.`;
  document.title = `${count ? `(${count}) ` : ""}Inbox · Ariel`;
}

async function poll() {
  // A failed fetch is tried again at the next turn.
  const response = await fetch(address("waiting"), { redirect: "manual", signal: AbortSignal.timeout(20000) }).catch(() => null);
  if (response?.type === "opaqueredirect") return location.assign(address("sign-in"));
  const html = response?.ok && (await response.text().catch(() => null));
  if (html) merge(new DOMParser().parseFromString(html, "text/html").getElementById("waiting"));
  setTimeout(poll, POLL_MS);
}

localise(document);
if (news) setTimeout(poll, POLL_MS);
