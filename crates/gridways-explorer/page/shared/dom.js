// Small helpers for the document. Text only ever enters it as text, never as markup.

/**
 * The element with this id.
 * @template {Element} T
 * @param {string} id
 * @param {new () => T} type
 * @returns {T}
 */
export function find(id, type) {
  const found = document.getElementById(id);
  if (!(found instanceof type)) throw new TypeError(`#${id} is no ${type.name}`);
  return found;
}

/** @param {string} id */
export const element = (id) => find(id, HTMLElement);
/** @param {string} id */
export const input = (id) => find(id, HTMLInputElement);
/** @param {string} id */
export const select = (id) => find(id, HTMLSelectElement);
/** @param {string} id */
export const button = (id) => find(id, HTMLButtonElement);

/**
 * @param {string} id
 * @param {string} text
 */
export function write(id, text) {
  // A screen reader repeats a live region that is rewritten with the same words.
  if (element(id).textContent !== text) element(id).textContent = text;
}

/**
 * Shows a value in a field. A field that has that value already is left alone, to keep its caret.
 * @param {HTMLInputElement | HTMLSelectElement} field
 * @param {string} value
 */
export function fill(field, value) {
  if (field.value !== value) field.value = value;
}

/**
 * A new element.
 * @template {keyof HTMLElementTagNameMap} Tag
 * @param {Tag} tag
 * @param {string} className
 * @param {(Node | string)[]} children
 */
export function make(tag, className, ...children) {
  const made = document.createElement(tag);
  if (className) made.className = className;
  made.append(...children);
  return made;
}

/**
 * A new SVG element.
 * @param {string} tag
 * @param {Record<string, string | number>} attributes
 * @param {(Node | string)[]} children
 */
export function shape(tag, attributes, ...children) {
  const made = document.createElementNS("http://www.w3.org/2000/svg", tag);
  for (const [name, value] of Object.entries(attributes)) made.setAttribute(name, `${value}`);
  made.append(...children);
  return made;
}

/**
 * The value of the checked radio button in a group.
 * @param {string} name
 */
export function chosen(name) {
  const checked = document.querySelector(`input[name="${name}"]:checked`);
  return checked instanceof HTMLInputElement ? checked.value : "";
}

/**
 * Checks one radio button of a group.
 * @param {string} name
 * @param {string} value
 */
export function choose(name, value) {
  const radio = document.querySelector(`input[name="${name}"][value="${value}"]`);
  if (radio instanceof HTMLInputElement) radio.checked = true;
}

/**
 * @param {string} id
 * @param {() => void} handle
 */
export function onClick(id, handle) {
  element(id).addEventListener("click", () => handle());
}

/**
 * @param {string} id
 * @param {() => void} handle
 */
export function onSubmit(id, handle) {
  element(id).addEventListener("submit", (event) => {
    event.preventDefault();
    handle();
  });
}

/**
 * Handles the keys pressed in `target`, except with Ctrl, Alt or Meta, which the browser uses.
 * @param {Element} target
 * @param {(key: string, shift: boolean) => boolean} handle says whether the key meant something
 */
export function onKey(target, handle) {
  target.addEventListener("keydown", (event) => {
    if (!(event instanceof KeyboardEvent) || event.ctrlKey || event.metaKey || event.altKey) return;
    const key = event.key.length === 1 ? event.key.toLowerCase() : event.key;
    if (handle(key, event.shiftKey)) event.preventDefault();
  });
}

/**
 * Whether an event belongs to a field of text.
 * @param {EventTarget | null} target
 */
export const isTyping = (target) =>
  target instanceof Element && target.matches("input:is([type=text], [type=number]), textarea");

/**
 * Shows the headline of an answer.
 * @param {string} id
 * @param {string} verdict
 * @param {boolean} isNo
 */
export function writeVerdict(id, verdict, isNo = false) {
  element(id).classList.toggle("no", isNo);
  write(id, verdict);
}

/**
 * Makes the browser download a file.
 * @param {Blob} contents
 * @param {string} name
 */
export function download(contents, name) {
  const link = make("a", "");
  link.href = URL.createObjectURL(contents);
  link.download = name;
  link.click();
  setTimeout(() => URL.revokeObjectURL(link.href), 60_000);
}

/**
 * Scrolls to the top of the page, where the board and its answer are, unless this element is in sight.
 * @param {string} id
 */
export function revealAnswer(id) {
  const { top, bottom } = element(id).getBoundingClientRect();
  if (top < 0 || bottom > innerHeight) scrollTo(0, 0);
}
