// @ts-check
// The editor's list of databases, tables and columns.
import { byId } from "./app.js";
import { element } from "./dom.js";
import { insertName } from "./source.js";

const MOST_TABLES_SHOWN = 200;
const DATABASE = "nyala.database";

const choice = /** @type {HTMLSelectElement} */ (byId("database"));
const filter = /** @type {HTMLInputElement} */ (byId("table-filter"));
const list = byId("tables");
let database = sessionStorage.getItem(DATABASE) ?? "default";
/** @type {string[]} */
let tables = [];

/**
 * @param {string} path
 * @param {Record<string, string>} parameters
 */
async function get(path, parameters) {
  const answer = await (await fetch(`${path}?json&${new URLSearchParams(parameters)}`)).json();
  if (answer.error) {
    throw new Error(answer.error);
  }
  return answer;
}

/** @param {{name: string}[]} objects */
const namesOf = (objects) => objects.map(({ name }) => name);

/** @param {unknown} failure */
const complaint = (failure) => element("p", "note", failure instanceof Error ? failure.message : String(failure));

/**
 * @param {string} name
 * @param {(Node | string)[]} label
 */
function inserter(name, ...label) {
  const button = element("button", "", ...label);
  button.title = `Insert ${name}`;
  button.addEventListener("click", () => insertName(name));
  return button;
}

/** @param {string} table */
function entry(table) {
  const details = element("details", "", element("summary", "", table));
  const load = async () => {
    const definition = await get("/catalog_object", { object_name: `${database}.${table}` });
    /** @type {{name: string, type: string}[]} */
    const columns = [...definition.columns, ...(definition.partition_columns ?? [])];
    details.append(
      inserter(table, element("span", "note", "Insert the table's name")),
      ...columns.map(({ name, type }) => inserter(name, element("span", "", name), element("span", "note", type))),
    );
  };
  details.addEventListener("toggle", () => load().catch((failure) => details.append(complaint(failure))), { once: true });
  return details;
}

function showTables() {
  const matches = tables.filter((table) => table.includes(filter.value.trim().toLowerCase()));
  list.replaceChildren(...matches.slice(0, MOST_TABLES_SHOWN).map(entry));
  if (matches.length > MOST_TABLES_SHOWN) {
    list.append(element("p", "note", `The filter finds the other ${(matches.length - MOST_TABLES_SHOWN).toLocaleString("en")}.`));
  } else if (matches.length === 0) {
    list.append(element("p", "note", "No table to show."));
  }
}

export const currentDatabase = () => database;

/** @param {string} wanted */
export async function showDatabase(wanted) {
  database = wanted;
  sessionStorage.setItem(DATABASE, database);
  try {
    const names = namesOf((await get("/catalog", { database: "" })).databases);
    choice.replaceChildren(...[...new Set([database, ...names])].sort().map((name) => new Option(name, name, false, name === database)));
    const asked = database;
    const found = names.includes(asked) ? namesOf((await get("/catalog", { database: asked })).tables) : [];
    if (asked === database) {
      tables = found;
      showTables();
    }
  } catch (failure) {
    list.replaceChildren(complaint(failure));
  }
}

choice.addEventListener("change", () => showDatabase(choice.value));
filter.addEventListener("input", showTables);
showDatabase(database);
