// How a file is to be read: a few menus, a legend for its unknown symbols, and a button for each
// reading of an ambiguous file.

import { element, fill, input, make, select } from "../shared/dom.js";

/** @import { Hint, Interpretation } from "../shared/hints.js" */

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

/** The options that pick one part of a level editor's file, the larger part first. Each has a menu. */
const PARTS = ["level", "layer"];
/** A legend of more symbols than this also gets a row for all the others. */
const FEW_SYMBOLS = 4;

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
    for (const part of PARTS) {
      select(`maze-${part}`).onchange = () => {
        this.#forget(PARTS.slice(PARTS.indexOf(part) + 1));
        readAgain(false);
      };
    }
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
    for (const name of PARTS) add(name, select(`maze-${name}`).value);
    add("threshold", input("maze-threshold").value.trim());
    for (const [symbol, { menu, cost }] of this.#legend) {
      if (menu.value) add(menu.value, menu.value === "cost" ? `${symbol}=${cost.value}` : symbol);
    }
    for (const { option, value } of this.#chosen) add(option, value);
    return flags;
  }

  /** Goes back to the defaults, since the options of one file could misread the next. */
  reset() {
    for (const { menu } of MENUS) menu.selectedIndex = 0;
    input("maze-threshold").value = "";
    this.#forget(PARTS);
    this.suggest({});
  }

  /**
   * Empties the menus of these parts, and drops the choices that were made for their contents.
   * @param {string[]} parts
   */
  #forget(parts) {
    for (const part of parts) this.#listParts(part, []);
    this.#chosen = [];
    this.#forgetSymbols();
  }

  /**
   * @param {string} part
   * @param {string[]} names
   */
  #listParts(part, names) {
    select(`maze-${part}`).replaceChildren(
      new Option("choose…", ""),
      ...names.map((name) => new Option(name, name)),
    );
    element(`maze-${part}-field`).hidden = names.length === 0;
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
    const part = PARTS.find((name) => readings?.[0].hints[0]?.option === name);
    if (part && readings) {
      this.#listParts(
        part,
        readings.map(({ hints }) => hints[0].value ?? ""),
      );
      element("maze-remedies").replaceChildren();
      return;
    }
    for (const symbol of symbols.length > FEW_SYMBOLS ? [...symbols, "other"] : symbols) {
      if (!this.#legend.has(symbol)) this.#addSymbol(symbol);
    }
    const tiles = hints.filter(({ flag }) => flag === "--open 0" || flag === "--wall other");
    if (tiles.length === 2) readings ??= [{ meaning: "Every tile is a wall", hints: tiles }];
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
