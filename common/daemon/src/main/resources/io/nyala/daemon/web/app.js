// @ts-check
// What all pages do: update themselves, filter and sort in place, and post actions. They can be read without it.
import { morph } from "./morph.js";

const FILTER_DELAY_MS = 150;
const TOAST_MS = 5000;
const PATIENCE_MS = 30_000;

let isPaused = false;
let timer = 0;
let toastTimer = 0;
/** @type {XMLHttpRequest | undefined} */
let latest;

/** @param {string} id */
export const byId = (id) => /** @type {HTMLElement} */ (document.getElementById(id));

export class Refusal extends Error {
  /**
   * @param {number} status
   * @param {string} reason
   */
  constructor(status, reason) {
    super(reason);
    this.status = status;
  }
}

/**
 * Gives the daemon's JSON, or throws its reason for refusing.
 *
 * @param {string} path
 * @param {Record<string, string> | URLSearchParams} fields
 * @returns {Promise<any>}
 */
export async function post(path, fields) {
  const response = await fetch(`${path}?json`, { method: "POST", body: new URLSearchParams(fields) }).catch(() => {
    throw new Error("The daemon does not answer.");
  });
  const isJson = response.headers.get("Content-Type") === "application/json";
  const answer = isJson ? await response.json() : { error: `${response.status}: ${await response.text()}` };
  if (!response.ok) {
    throw new Refusal(response.status, answer.error);
  }
  return answer;
}

/**
 * @param {string} message
 * @param {"good" | "bad"} tone
 */
function toast(message, tone) {
  const box = byId("toast");
  box.textContent = message;
  box.className = `notice ${tone}`;
  clearTimeout(toastTimer);
  toastTimer = setTimeout(() => box.replaceChildren(), TOAST_MS);
}

/** @param {Element} part */
function showLocalTimes(part) {
  const today = new Date().toDateString();
  for (const element of part.querySelectorAll("time")) {
    const time = new Date(element.dateTime);
    const clock = time.toLocaleTimeString([], { hourCycle: "h23" });
    element.textContent = time.toDateString() === today ? clock : `${time.toLocaleDateString([], { dateStyle: "medium" })} ${clock}`;
  }
}

function scheduleRefresh() {
  clearTimeout(timer);
  const interval = Number(byId("content").dataset.refreshMs);
  if (interval > 0) {
    // An update would undo a selection that is about to be copied.
    const mayUpdate = () => !isPaused && !document.hidden && getSelection()?.isCollapsed !== false;
    timer = setTimeout(() => (mayUpdate() ? refresh() : scheduleRefresh()), interval);
  }
}

// Unlike fetch, this parses the answer itself, so no script ever turns a string into markup.
function refresh() {
  clearTimeout(timer);
  latest?.abort();
  const request = (latest = new XMLHttpRequest());
  request.open("GET", location.href);
  request.setRequestHeader("Accept", "text/html");
  request.responseType = "document";
  request.timeout = PATIENCE_MS;
  request.onload = request.onerror = request.ontimeout = () => {
    const content = request.responseXML?.getElementById("content");
    byId("offline").hidden = Boolean(content);
    if (content) {
      showLocalTimes(content);
      morph(byId("content"), content);
      document.dispatchEvent(new Event("refreshed"));
    }
    scheduleRefresh();
  };
  request.send();
}

/** @param {HTMLFormElement} form */
async function act(form) {
  const fields = new URLSearchParams([...new FormData(form)].map(([name, value]) => [name, String(value)]));
  if (!form.dataset.confirm || confirm(form.dataset.confirm)) {
    await post(form.action, fields).then(
      (answer) => toast(answer.contents, "good"),
      (failure) => toast(failure.message, "bad"),
    );
    refresh();
  }
}

document.addEventListener("submit", (event) => {
  event.preventDefault();
  const form = /** @type {HTMLFormElement} */ (event.target);
  if (form.method === "post") {
    act(form);
  }
});

document.addEventListener("input", ({ target }) => {
  if (target instanceof HTMLInputElement && target.id === "filter") {
    const address = new URL(location.href);
    [...address.searchParams.keys()].filter((name) => name.endsWith("page")).forEach((name) => address.searchParams.delete(name));
    address.searchParams.set("filter", target.value);
    clearTimeout(timer);
    latest?.abort();
    timer = setTimeout(() => {
      history.replaceState(null, "", address);
      refresh();
    }, FILTER_DELAY_MS);
  }
});

document.addEventListener("click", (event) => {
  const target = /** @type {Element} */ (event.target);
  const link = target.closest("a[data-in-place]");
  if (link && !event.defaultPrevented && !event.ctrlKey && !event.metaKey && !event.shiftKey) {
    event.preventDefault();
    history.replaceState(null, "", link.getAttribute("href"));
    refresh();
  } else if (target.id === "skip") {
    byId("content").focus();
  } else if (target.id === "live") {
    isPaused = !isPaused;
    target.setAttribute("aria-pressed", String(!isPaused));
    target.textContent = isPaused ? "Paused" : "Live";
  }
});

document.addEventListener("keydown", (event) => {
  const filter = document.getElementById("filter");
  if (event.key === "/" && filter && !(/** @type {Element} */ (event.target).matches("input, textarea, select"))) {
    event.preventDefault();
    filter.focus();
  }
});

showLocalTimes(document.body);
scheduleRefresh();
