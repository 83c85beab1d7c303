// @ts-check
// The editor's text: its colours, its statements, and the place of an error.
import { byId } from "./app.js";
import { element } from "./dom.js";

/** @typedef {{sql: string, start: number, firstWord: string}} Statement */

const TOKEN = /(--[^\n]*|\/\*[^]*?(?:\*\/|$))|('(?:[^'\\]|\\[^])*'?|"(?:[^"\\]|\\[^])*"?|\d+(?:\.\d*)?(?!\w))|`[^`]*`?|\w+|\S/g;
const MOST_COLOURED = 100_000;
const DRAFT = "nyala.draft";

const text = /** @type {HTMLTextAreaElement} */ (byId("sql"));
const coloured = byId("coloured");
const keywords = new Set(text.dataset.keywords?.split(" "));

/** @param {number} fault the offset of the token to underline, or -1 */
function paint(fault) {
  const sql = text.value;
  const painted = document.createDocumentFragment();
  let done = 0;
  for (const token of sql.slice(0, MOST_COLOURED).matchAll(TOKEN)) {
    const end = token.index + token[0].length;
    const kind = token[1] ? "comment" : token[2] ? "literal" : keywords.has(token[0].toLowerCase()) ? "keyword" : "";
    const classes = token.index <= fault && fault < end ? `${kind} fault` : kind;
    if (classes) {
      painted.append(sql.slice(done, token.index), element("span", classes, token[0]));
      done = end;
    }
  }
  // The blank lines leave room for the text area's scroll bar.
  coloured.replaceChildren(painted, sql.slice(done), "\n\n\n");
  coloured.scrollTo(text.scrollLeft, text.scrollTop);
}

/** Those of the selection, or else of the whole text. */
export function chosenStatements() {
  const hasSelection = text.selectionStart < text.selectionEnd;
  const offset = hasSelection ? text.selectionStart : 0;
  const sql = hasSelection ? text.value.slice(offset, text.selectionEnd) : text.value;
  /** @type {Statement[]} */
  const statements = [];
  let start = 0;
  let firstWord = "";
  /** @param {number} end */
  const finish = (end) => {
    if (firstWord) {
      const own = sql.slice(start, end).trimStart();
      statements.push({ sql: own, start: offset + end - own.length, firstWord });
    }
    [start, firstWord] = [end + 1, ""];
  };
  for (const token of sql.matchAll(TOKEN)) {
    if (token[0] === ";") {
      finish(token.index);
    } else if (!token[1]) {
      firstWord ||= token[0].toLowerCase();
    }
  }
  finish(sql.length);
  return statements;
}

/**
 * Underlines a place in a statement and puts the caret there. Gives that place in the whole text, with its line and a
 * caret below it, or nothing if the text has changed since.
 *
 * @param {Statement} statement
 * @param {string} prefix what was sent before it, on its first line
 * @param {{line: number, column: number}} position as the daemon counts: from 1, and in code points
 */
export function showFault(statement, prefix, { line, column }) {
  if (!text.value.startsWith(statement.sql, statement.start)) {
    return undefined;
  }
  const lines = (prefix + statement.sql).split("\n").slice(0, line);
  const last = [...(lines.pop() ?? "")].slice(0, column - 1).join("");
  const offset = statement.start + Math.max(0, [...lines, last].join("\n").length - prefix.length);
  text.setSelectionRange(offset, offset);
  text.blur();
  text.focus();
  paint(offset);
  const before = text.value.slice(0, offset).split("\n");
  const left = before.at(-1) ?? "";
  const shown = left.slice(-60);
  return {
    place: `line ${before.length}, column ${[...left].length + 1}`,
    excerpt: `${shown}${text.value.slice(offset, offset + 60).split("\n")[0]}\n${shown.replace(/[^\t]/gu, " ")}^`,
  };
}

export function clearFault() {
  paint(-1);
}

/** @param {string} name */
export function insertName(name) {
  const isPlain = /^[a-z_]\w*$/.test(name) && !keywords.has(name);
  text.setRangeText(isPlain ? name : `\`${name.replaceAll("`", "``")}\``, text.selectionStart, text.selectionEnd, "end");
  text.focus();
  text.dispatchEvent(new Event("input"));
}

text.addEventListener("input", clearFault);
text.addEventListener("scroll", () => coloured.scrollTo(text.scrollLeft, text.scrollTop));
addEventListener("pagehide", () => sessionStorage.setItem(DRAFT, text.value));
text.value ||= sessionStorage.getItem(DRAFT) ?? "";
clearFault();
