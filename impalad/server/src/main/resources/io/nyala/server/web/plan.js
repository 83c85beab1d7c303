// @ts-check
// Zooms and pans the plan's graph. The zoom is a variable of the root element, which live updates leave alone.

const STEP = 1.25;
const LEAST_ZOOM = 0.05;
const LEAST_READABLE_ZOOM = 0.85;
const MOST_ZOOM = 2;
const DRAG_THRESHOLD = 4;

let zoom = 1;
let hasBeenPlaced = false;
let shownOperator = "";
/** @type {{x: number, y: number, hasMoved: boolean} | undefined} */
let drag;

function parts() {
  const canvas = document.getElementById("canvas");
  const plan = document.querySelector("svg#plan");
  return canvas && plan instanceof SVGSVGElement ? { canvas, plan } : undefined;
}

/**
 * Keeps the middle of the view where it is.
 *
 * @param {HTMLElement} canvas
 * @param {number} wanted
 */
function setZoom(canvas, wanted) {
  const x = (canvas.scrollLeft + canvas.clientWidth / 2) / canvas.scrollWidth;
  const y = canvas.scrollTop === 0 ? 0 : (canvas.scrollTop + canvas.clientHeight / 2) / canvas.scrollHeight;
  zoom = Math.min(MOST_ZOOM, Math.max(LEAST_ZOOM, wanted));
  document.documentElement.style.setProperty("--plan-zoom", String(zoom));
  canvas.scrollTo(x * canvas.scrollWidth - canvas.clientWidth / 2, y * canvas.scrollHeight - canvas.clientHeight / 2);
}

/** @param {{canvas: HTMLElement, plan: SVGSVGElement}} view */
const fittingZoom = ({ canvas, plan }) =>
  Math.min(1, (canvas.offsetWidth - 2) / plan.viewBox.baseVal.width, (canvas.offsetHeight - 2) / plan.viewBox.baseVal.height);

/** @param {Element} operator */
const shareOf = (operator) => Number(operator.getAttribute("data-share"));

/** Brings the chosen operator into view when that changes, and the busiest at first. */
function follow() {
  const view = parts();
  if (!view) {
    return;
  }
  const chosen = view.plan.querySelector(".operator[aria-current]");
  const target = chosen ?? [...view.plan.querySelectorAll(".operator")].sort((a, b) => shareOf(b) - shareOf(a))[0];
  if (!hasBeenPlaced) {
    setZoom(view.canvas, Math.max(LEAST_READABLE_ZOOM, fittingZoom(view)));
  }
  const address = chosen?.getAttribute("href") ?? "";
  if (target && (!hasBeenPlaced || (chosen && address !== shownOperator))) {
    const [box, frame] = [target.getBoundingClientRect(), view.canvas.getBoundingClientRect()];
    if (!hasBeenPlaced || box.left < frame.left || box.right > frame.right || box.top < frame.top || box.bottom > frame.bottom) {
      view.canvas.scrollBy((box.left + box.right - frame.left - frame.right) / 2, (box.top + box.bottom - frame.top - frame.bottom) / 2);
    }
  }
  hasBeenPlaced = true;
  shownOperator = address;
}

/** @param {string | undefined} step */
function stepZoom(step) {
  const view = parts();
  if (view && step) {
    setZoom(view.canvas, step === "fit" ? fittingZoom(view) : step === "in" ? zoom * STEP : zoom / STEP);
  }
}

/** @param {Event} event */
const isOnCanvas = (event) => event.target instanceof Element && event.target.closest("#canvas") !== null;

document.addEventListener(
  "click",
  (event) => {
    if (drag?.hasMoved) {
      event.preventDefault();
    }
    drag = undefined;
    stepZoom(event.target instanceof HTMLElement ? event.target.dataset.zoom : undefined);
  },
  { capture: true },
);

document.addEventListener("keydown", (event) => {
  drag = undefined;
  if (isOnCanvas(event) && !event.ctrlKey && !event.metaKey) {
    stepZoom({ "+": "in", "=": "in", "-": "out", 0: "fit" }[event.key]);
  }
});

document.addEventListener(
  "wheel",
  (event) => {
    const view = parts();
    if (view && event.ctrlKey && isOnCanvas(event)) {
      event.preventDefault();
      setZoom(view.canvas, zoom * STEP ** Math.max(-1, Math.min(1, -event.deltaY / 50)));
    }
  },
  { passive: false },
);

document.addEventListener("pointerdown", (event) => {
  const isOnScrollBar = event.target instanceof HTMLElement && (event.offsetX >= event.target.clientWidth || event.offsetY >= event.target.clientHeight);
  drag = isOnCanvas(event) && !isOnScrollBar && event.pointerType === "mouse" ? { x: event.clientX, y: event.clientY, hasMoved: false } : undefined;
});

document.addEventListener("pointermove", (event) => {
  if (drag && event.buttons === 1 && (drag.hasMoved || Math.hypot(event.clientX - drag.x, event.clientY - drag.y) > DRAG_THRESHOLD)) {
    parts()?.canvas.scrollBy(drag.x - event.clientX, drag.y - event.clientY);
    drag = { x: event.clientX, y: event.clientY, hasMoved: true };
  }
});

document.addEventListener("dragstart", (event) => isOnCanvas(event) && event.preventDefault());
document.addEventListener("refreshed", follow);
follow();
