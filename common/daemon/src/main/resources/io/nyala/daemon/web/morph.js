// @ts-check
// Makes a part of the page equal to a newer version of it, and keeps focus, scrolling and what the user has opened.

/** @param {Node} node */
const keyOf = (node) => (node instanceof Element ? node.id || node.getAttribute("data-key") : null) ?? "";

/**
 * An element marked data-own belongs to a script, and is left as it is.
 *
 * @param {Node} shown
 * @param {Node} wanted is taken apart
 */
export function morph(shown, wanted) {
  if (!(shown instanceof Element && wanted instanceof Element)) {
    if (shown.nodeValue !== wanted.nodeValue) {
      shown.nodeValue = wanted.nodeValue;
    }
  } else if (!shown.hasAttribute("data-own")) {
    morphAttributes(shown, wanted);
    morphChildren(shown, wanted);
  }
}

/**
 * @param {Element} shown
 * @param {Element} wanted
 */
function morphAttributes(shown, wanted) {
  for (const name of shown.getAttributeNames()) {
    if (name !== "open" && !wanted.hasAttribute(name)) {
      shown.removeAttribute(name);
    }
  }
  for (const { name, value } of wanted.attributes) {
    if (name !== "open" && shown.getAttribute(name) !== value) {
      shown.setAttribute(name, value);
    }
  }
}

/**
 * @param {Element} shown
 * @param {Element} wanted
 */
function morphChildren(shown, wanted) {
  const children = [...wanted.childNodes];
  const wantedKeys = new Set(children.map(keyOf));
  /** @type {Map<string, ChildNode>} */
  const keyed = new Map();
  /** @type {ChildNode[]} */
  const plain = [];
  for (const child of [...shown.childNodes]) {
    const key = keyOf(child);
    if (key === "") {
      plain.push(child);
    } else if (wantedKeys.has(key)) {
      keyed.set(key, child);
    } else {
      child.remove();
    }
  }
  /** @type {ChildNode | null} */
  let previous = null;
  for (const child of children) {
    const key = keyOf(child);
    const old = key === "" ? plain.shift() : keyed.get(key);
    keyed.delete(key);
    const node = old?.nodeName === child.nodeName ? old : child;
    if (node === old) {
      morph(old, child);
    } else {
      old?.remove();
    }
    /** @type {ChildNode | null} */
    const place = previous ? previous.nextSibling : shown.firstChild;
    if (node !== place) {
      shown.insertBefore(node, place);
    }
    previous = node;
  }
  while (shown.lastChild && shown.lastChild !== previous) {
    shown.lastChild.remove();
  }
}
