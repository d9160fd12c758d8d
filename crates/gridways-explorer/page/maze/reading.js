// How a file is to be read: three menus, a legend for its unknown symbols, and one-click remedies.

import { element, fill, make, select } from "../shared/dom.js";

/** @import { Flags } from "../shared/api.js" */
/** @import { Hint } from "../shared/hints.js" */

/** Each flag of the legend, and what the page calls it. A cost is typed beside its menu. */
const MEANINGS = {
  wall: "wall",
  open: "open",
  "start-mark": "rat",
  "goal-mark": "cheese",
  cost: "terrain",
};
const MENUS = {
  numbers: select("maze-numbers"),
  format: select("maze-format"),
  header: select("maze-header"),
};

export class Reading {
  /** @type {Map<string, {menu: HTMLSelectElement, cost: HTMLInputElement}>} by symbol */
  #legend = new Map();
  #readAgain;

  /** @param {(isAgreed: boolean) => void} readAgain `isAgreed` if the user let their edits go */
  constructor(readAgain) {
    this.#readAgain = readAgain;
    element("maze-reading").onchange = () => readAgain(false);
    element("maze-legend").onsubmit = (event) => {
      event.preventDefault();
      readAgain(false);
    };
  }

  /** @returns {Flags} */
  get flags() {
    const numbers = MENUS.numbers.value;
    /** @type {Record<string, string[]>} */
    const legend = Object.fromEntries(Object.keys(MEANINGS).map((flag) => [flag, []]));
    if (numbers === "wall") legend.wall.push("1");
    for (const [symbol, { menu, cost }] of this.#legend) {
      legend[menu.value]?.push(menu.value === "cost" ? `${symbol}=${cost.value}` : symbol);
    }
    const [format, header] = [MENUS.format.value, MENUS.header.value];
    return { ...legend, costs: numbers === "costs", format, header };
  }

  /** What suited one file would misread the next. */
  reset() {
    for (const menu of Object.values(MENUS)) menu.selectedIndex = 0;
    this.forgetSymbols();
  }

  forgetSymbols() {
    this.#legend.clear();
    element("maze-symbols").replaceChildren();
    element("maze-legend").hidden = true;
  }

  /**
   * Offers what a refusal or a note suggests.
   * @param {{hints?: Hint[], symbols?: string[]}} advice
   */
  suggest({ hints = [], symbols = [] }) {
    for (const symbol of symbols) if (!this.#legend.has(symbol)) this.#addSymbol(symbol);
    element("maze-remedies").replaceChildren(...hints.flatMap((hint) => this.#remedy(hint)));
  }

  /** Asks before the edits to a maze are lost to reading its file again. */
  askFirst() {
    element("maze-remedies").replaceChildren(
      make("p", "", "You have edited this maze. Reading it again drops the edits."),
      offer("Read it again", () => this.#readAgain(true)),
    );
  }

  /** @param {Hint} hint */
  #remedy({ option, value }) {
    const isCosts = option === "costs";
    const menu = isCosts
      ? MENUS.numbers
      : option === "format" || option === "header"
        ? MENUS[option]
        : undefined;
    // A message that names the choice in force asks to leave it out.
    const isInForce = menu?.value === (isCosts ? "costs" : value);
    const choice = [...(menu?.options ?? [])].find((one, at) =>
      isInForce ? at === 0 : one.value === (isCosts ? "costs" : value),
    );
    if (!menu || !choice) return [];
    const name = menu.labels[0].firstChild?.textContent;
    return offer(`Read with ${name}: ${choice.text}`, () => {
      fill(menu, choice.value);
      if (isCosts) this.forgetSymbols();
      this.#readAgain(false);
    });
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
 * @param {string} label
 * @param {() => void} handle
 */
const offer = (label, handle) => Object.assign(make("button", "", label), { onclick: handle });
