// The command lines that give the answers on the page.

import { listFlags } from "./api.js";
import { element, make } from "./dom.js";

/** @import { Question } from "./api.js" */

/**
 * One word for a POSIX shell.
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
 * @param {() => string} text
 */
export function copies(button, text) {
  const label = button.textContent;
  button.addEventListener("click", async () => {
    button.textContent = await navigator.clipboard.writeText(text()).then(
      () => "Copied",
      () => "Not allowed",
    );
    setTimeout(() => button.replaceChildren(label), 1200);
  });
}

function newRow() {
  const [code, copy] = [make("code", ""), make("button", "quiet", "Copy")];
  copies(copy, () => code.textContent);
  return make("li", "", code, copy);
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
