// A bar chart that compares how much work several searches did.

import { make } from "./dom.js";
import { showCount } from "./numbers.js";

export class Bars {
  #parts;

  /**
   * @param {HTMLElement[]} rows each holds its name, and gets a bar and a figure
   */
  constructor(rows) {
    this.#parts = rows.map((row) => {
      const [bar, figure] = [make("span", "bar"), make("span", "figure", "–")];
      row.append(make("span", "", bar), figure);
      return { bar, figure };
    });
  }

  /** @param {(number | string)[]} amounts for each row a number, or a text to show instead */
  show(amounts) {
    const numbers = amounts.map((amount) => (typeof amount === "number" ? amount : 0));
    this.#parts.forEach(({ bar, figure }, at) => {
      const amount = amounts[at] ?? "–";
      figure.textContent = typeof amount === "number" ? showCount(amount) : amount;
      bar.style.width = `${(100 * (numbers[at] ?? 0)) / Math.max(1, ...numbers)}%`;
    });
  }
}
