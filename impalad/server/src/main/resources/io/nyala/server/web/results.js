// @ts-check
// The editor's table of rows. It draws more of them as it is scrolled.
import { byId } from "./app.js";
import { element } from "./dom.js";

/** @typedef {{name: string, type: string, is_numeric: boolean}} Column */

const ROWS_DRAWN_AT_ONCE = 200;

const frame = byId("results");
/** @type {Column[]} */
let columns = [];
/** @type {(string | null)[][]} */
let rows = [];
let body = element("tbody", "");

/** @param {number} index */
function line(index) {
  const cells = rows[index].map((value, column) =>
    element("td", columns[column].is_numeric ? "numeric" : "", value ?? element("span", "null", "NULL")),
  );
  return element("tr", "", element("td", "numeric ordinal", String(index + 1)), ...cells);
}

function drawWhatIsNear() {
  const isNearEnd = frame.scrollTop + 3 * frame.clientHeight >= frame.scrollHeight;
  const drawn = body.childElementCount;
  const end = Math.min(rows.length, isNearEnd ? drawn + ROWS_DRAWN_AT_ONCE : Math.max(drawn, ROWS_DRAWN_AT_ONCE));
  for (let index = drawn; index < end; index++) {
    body.append(line(index));
  }
}

export function clearRows() {
  [columns, rows, body] = [[], [], element("tbody", "")];
  frame.replaceChildren();
}

/**
 * @param {Column[]} fields
 * @param {(string | null)[][]} more
 */
export function addRows(fields, more) {
  if (columns.length === 0 && fields.length > 0) {
    columns = fields;
    const headers = fields.map(({ name, type, is_numeric }) => element("th", is_numeric ? "numeric" : "", name, element("div", "note", type)));
    const head = element("thead", "", element("tr", "", element("th", "ordinal"), ...headers));
    frame.replaceChildren(element("table", "", head, body));
  }
  rows.push(...more);
  drawWhatIsNear();
}

frame.addEventListener("scroll", drawWhatIsNear);
