// How a file is to be read: three menus, a legend for its unknown symbols, and a button for each
// reading of an ambiguous file.

import { element, fill, make, select } from "../shared/dom.js";

/** @import { Hint } from "../shared/hints.js" */

/** @typedef {{meaning: string, hints: Hint[]}} Interpretation one way to read an ambiguous file */

/** Each flag of the legend, and what the page calls it. A cost is typed beside its menu. */
const MEANINGS = {
  wall: "wall",
  open: "open",
  "start-mark": "rat",
  "goal-mark": "cheese",
  cost: "terrain",
};
const MENUS = ["numbers", "format", "header"].map((name) => {
  const menu = select(`maze-${name}`);
  /** @type {(choice: string) => string} the flag that a choice stands for, such as `header=row` */
  const flagOf = (choice) => (name === "numbers" ? choice : `${name}=${choice}`);
  return { menu, flagOf };
});

export class Reading {
  /** @type {Map<string, {menu: HTMLSelectElement, cost: HTMLInputElement}>} by symbol */
  #legend = new Map();
  /** @type {Hint[]} the options that the user chose with a button, and that no menu shows */
  #chosen = [];
  #readAgain;

  /** @param {(dropsEdits: boolean) => void} readAgain `dropsEdits` if the user agreed to that */
  constructor(readAgain) {
    this.#readAgain = readAgain;
    element("maze-reading").onchange = () => {
      this.#chosen = [];
      readAgain(false);
    };
    element("maze-legend").onsubmit = (event) => {
      event.preventDefault();
      readAgain(false);
    };
  }

  /** The values of each flag. A switch has the value `true`. */
  get flags() {
    /** @type {Record<string, (string | true)[]>} */
    const flags = {};
    /** @type {(name: string, value?: string | null) => void} */
    const add = (name, value) => {
      flags[name] = [...(flags[name] ?? []), value ?? true];
    };
    for (const { menu, flagOf } of MENUS) {
      const [name, value] = flagOf(menu.value).split("=");
      if (menu.selectedIndex > 0) add(name, value);
    }
    for (const [symbol, { menu, cost }] of this.#legend) {
      if (menu.value) add(menu.value, menu.value === "cost" ? `${symbol}=${cost.value}` : symbol);
    }
    for (const { option, value } of this.#chosen) add(option, value);
    return flags;
  }

  /** Goes back to the defaults, since the options of one file could misread the next. */
  reset() {
    for (const { menu } of MENUS) menu.selectedIndex = 0;
    this.#chosen = [];
    this.#forgetSymbols();
  }

  #forgetSymbols() {
    this.#legend.clear();
    element("maze-symbols").replaceChildren();
    element("maze-legend").hidden = true;
  }

  /**
   * Offers a button for each reading of an ambiguous file. For any other refusal or note, it offers
   * the choices of the menus that the text names.
   * @param {{readings?: Interpretation[], hints?: Hint[], symbols?: string[]}} advice
   */
  suggest({ readings, hints = [], symbols = [] }) {
    for (const symbol of symbols) if (!this.#legend.has(symbol)) this.#addSymbol(symbol);
    const buttons = (readings ?? hints.flatMap(asMenuChoice)).flatMap(({ meaning, hints }) => {
      // A button cannot supply a value that the message leaves to the user.
      const complete = hints.filter((hint) => hint.value !== null || findChoice(hint));
      return complete.length > 0 ? offer(meaning, () => this.#choose(complete)) : [];
    });
    element("maze-remedies").replaceChildren(...buttons);
  }

  /** Asks for confirmation before reading the file again, which would drop the user's edits. */
  askFirst() {
    element("maze-remedies").replaceChildren(
      make("p", "", "You have edited this maze. Reading it again drops the edits."),
      offer("Read it again", () => this.#readAgain(true)),
    );
  }

  /** @param {Hint[]} hints */
  #choose(hints) {
    // The flags of the legend may repeat. Any other flag takes the place of its earlier value.
    this.#chosen = this.#chosen.filter(
      ({ option }) => option in MEANINGS || hints.every((hint) => hint.option !== option),
    );
    for (const hint of hints) {
      const found = findChoice(hint);
      if (found) fill(found.menu, found.choice.value);
      else this.#chosen.push(hint);
    }
    // The next refusal lists the symbols that are still unknown.
    if ([...this.#legend.values()].every(({ menu }) => !menu.value)) this.#forgetSymbols();
    this.#readAgain(false);
  }

  /** @param {string} symbol */
  #addSymbol(symbol) {
    const options = Object.entries(MEANINGS).map(([flag, name]) => new Option(name, flag));
    const menu = make("select", "", new Option("choose…", ""), ...options);
    const cost = Object.assign(make("input", "unused"), { type: "text", value: "2" });
    menu.ariaLabel = `${symbol} means`;
    cost.ariaLabel = `The cost of ${symbol}`;
    menu.onchange = () => cost.classList.toggle("unused", menu.value !== "cost");
    this.#legend.set(symbol, { menu, cost });
    element("maze-symbols").append(make("li", "row", make("code", "", symbol), menu, cost));
    element("maze-legend").hidden = false;
  }
}

/**
 * The menu and its choice that stand for an option, if any menu has it.
 * @param {Hint} hint
 */
function findChoice({ option, value }) {
  const flag = value === null ? option : `${option}=${value}`;
  const choices = MENUS.flatMap(({ menu, flagOf }) =>
    [...menu.options]
      .filter((one) => flagOf(one.value) === flag)
      .map((choice) => ({ menu, choice })),
  );
  return choices.at(0);
}

/**
 * @param {Hint} hint
 * @returns {Interpretation[]} none if no menu has this choice, or if it is chosen already
 */
function asMenuChoice(hint) {
  const found = findChoice(hint);
  if (!found || found.choice.selected) return [];
  const name = found.menu.labels[0].firstChild?.textContent;
  return [{ meaning: `Read with ${name}: ${found.choice.text}`, hints: [hint] }];
}

/**
 * @param {string} label
 * @param {() => void} handle
 */
const offer = (label, handle) => Object.assign(make("button", "", label), { onclick: handle });
