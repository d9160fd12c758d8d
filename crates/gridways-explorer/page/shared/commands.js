// The command lines that give the answers on the page.

import { listFlags } from "./api.js";
import { element, make } from "./dom.js";

/** @import { Question } from "./api.js" */

/**
 * Quotes a text as one argument for a POSIX shell.
 * @param {string} word
 */
function quote(word) {
  return /^[\w,./+-]+$/.test(word) ? word : `'${word.replaceAll("'", "'\\''")}'`;
}

/**
 * @param {Question} question
 * @param {string} fileName
 */
function phrasesOf({ verb, flags, file }, fileName) {
  const words = listFlags(flags).map(([name, value]) =>
    value === true ? `--${name}` : `--${name} ${quote(value)}`,
  );
  return [`gridways ${verb}`, ...(file ? [fileName] : []), ...words];
}

/**
 * Makes `button` copy a text, and say so for a moment.
 * @param {HTMLElement} button
 * @param {() => string | Promise<string>} text may wait for an answer; empty if there is none
 */
export function copies(button, text) {
  const label = button.textContent;
  let timer = 0;
  button.addEventListener("click", async () => {
    clearTimeout(timer);
    button.textContent = label;
    button.textContent = await copy(Promise.resolve(text()));
    timer = setTimeout(() => button.replaceChildren(label), 1200);
  });
}

/**
 * Starts the write during the click, before the text is known, since a browser may refuse it later.
 * @param {Promise<string>} text
 */
async function copy(text) {
  const type = "text/plain";
  const blob = text.then((words) => (words ? new Blob([words], { type }) : Promise.reject()));
  blob.catch(() => {});
  try {
    await navigator.clipboard.write([new ClipboardItem({ [type]: blob })]);
    return "Copied";
  } catch {
    return (await text) ? "Not allowed" : "No answer";
  }
}

function newRow() {
  const [code, button] = [make("code", ""), make("button", "quiet", "Copy")];
  copies(button, () => code.textContent);
  return make("li", "", code, button);
}

/**
 * @param {string} id the list to fill
 * @param {Question[]} questions
 * @param {string} fileName what the questions' file is called once saved
 */
export function showCommands(id, questions, fileName = "") {
  const list = element(id);
  while (list.children.length < questions.length) list.append(newRow());
  while (list.children.length > questions.length) list.lastElementChild?.remove();
  list.querySelectorAll("code").forEach((code, at) => {
    const phrases = phrasesOf(questions[at], fileName);
    if (code.textContent === phrases.join(" ")) return;
    // A line breaks between flags, not inside one.
    code.replaceChildren(...phrases.flatMap((phrase) => [" ", make("span", "", phrase)]).slice(1));
  });
}
