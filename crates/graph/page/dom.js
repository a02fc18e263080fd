// Builds elements. Strings only ever become text, so nothing in a script can become markup.

/** @typedef {Node | string | null | undefined | false} Child */
/** @typedef {Record<string, string | number | boolean | null | undefined>} Attributes */

/**
 * @template {keyof HTMLElementTagNameMap} Name
 * @param {Name} name
 * @param {Attributes} [attributes] `false` and `null` leave one out.
 * @param {(Child | Child[])[]} children
 */
export function html(name, attributes = {}, ...children) {
  return fill(setAll(document.createElement(name), attributes), ...children);
}

/**
 * @template {keyof SVGElementTagNameMap} Name
 * @param {Name} name
 * @param {Attributes} [attributes]
 * @param {(Child | Child[])[]} children
 */
export function svg(name, attributes = {}, ...children) {
  const element = document.createElementNS("http://www.w3.org/2000/svg", name);
  return fill(setAll(element, attributes), ...children);
}

/**
 * Replaces an element's children, however many there are.
 * @template {Element} Parent
 * @param {Parent} parent
 * @param {(Child | Child[])[]} children
 */
export function fill(parent, ...children) {
  const fragment = document.createDocumentFragment();
  for (const child of children.flat()) if (child) fragment.append(child);
  parent.replaceChildren(fragment);
  return parent;
}

/**
 * @param {string} label
 * @param {() => void} action
 * @param {Attributes} [attributes]
 */
export function button(label, action, attributes = {}) {
  const element = html("button", { type: "button", ...attributes }, label);
  element.addEventListener("click", action);
  return element;
}

/**
 * A `details` whose contents are made when it is first opened.
 * @param {string} summary
 * @param {() => Child[]} contents
 */
export function disclosure(summary, contents) {
  const element = html("details", {}, html("summary", {}, summary));
  element.addEventListener("toggle", () => element.append(html("div", {}, contents())), {
    once: true,
  });
  return element;
}

/** Nothing if it has no parts. @param {string} title @param {Child[]} parts */
export function section(title, parts, total = parts.length) {
  const count = parts.length < total ? `${parts.length} of ${total}` : `${total}`;
  const heading = html("h3", {}, title, html("span", { class: "count" }, count));
  return total > 0 && html("section", {}, heading, parts);
}

/** @param {number} count @param {string} noun */
export function counted(count, noun) {
  return `${count.toLocaleString("en")} ${noun}${count === 1 ? "" : "s"}`;
}

/**
 * @template {Element} Target
 * @param {Target} element
 * @param {Attributes} attributes
 */
function setAll(element, attributes) {
  for (const [name, value] of Object.entries(attributes)) {
    if (value !== false && value != null)
      element.setAttribute(name, value === true ? "" : `${value}`);
  }
  return element;
}
