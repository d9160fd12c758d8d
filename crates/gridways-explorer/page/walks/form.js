// The controls of the walks view. They hold no state: each writes to the setup, and shows it.

import { element, fill, input, select, write } from "../shared/dom.js";

/** @import { Setup } from "./setup.js" */

/** Each part of the setup, and its control. */
const FIELDS = /** @type {const} */ ([
  ["board", select("walks-board")],
  ["rows", input("walks-rows")],
  ["cols", input("walks-cols")],
  ["wrap", select("walks-wrap")],
  ["named", select("walks-piece")],
  ["betza", input("walks-betza")],
  ["kind", select("walks-kind")],
  ["steps", input("walks-steps")],
  ["mod", input("walks-mod")],
]);

/** @param {string} id */
const choices = (id) => [...select(id).options].map(({ value }) => value).filter(Boolean);

export const MENUS = { boards: choices("walks-board"), pieces: choices("walks-piece") };

/** @param {(change: Partial<Setup>, isTyped: boolean) => void} handle */
export function onChange(handle) {
  for (const [name, field] of FIELDS) {
    field.oninput = () => handle({ [name]: field.value }, field instanceof HTMLInputElement);
  }
  input("walks-slider").oninput = () => handle({ steps: input("walks-slider").value }, false);
}

/** @param {Setup} setup */
export function showForm(setup) {
  for (const [name, field] of FIELDS) fill(field, setup[name]);
  element("walks-sides").hidden = !!setup.board;
  element("walks-notation").hidden = !!setup.named;
  element("walks-length").hidden = !setup.hasSteps;
  element("walks-again").hidden = setup.isTour;
  element("walks-law").hidden = !!setup.kind;
  element("walks-player").hidden = !setup.kind;
  input("walks-target").disabled = setup.kind === "closed";
  if (setup.kind === "closed" && input("walks-target").checked) input("walks-start").checked = true;
  write("walks-sample-title", setup.isTour ? "One tour" : "One walk, at random");
  write("walks-about", setup.wantedSize ? `${setup.size.rows} × ${setup.size.cols}` : "");
}
