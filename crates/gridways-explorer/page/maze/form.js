// The controls of the maze view. Only the choice of tool is state; the rest mirror the maze.

import { choose, chosen, element, fill, find, input, select, write } from "../shared/dom.js";
import { ITEMS } from "./items.js";
import { HEXAGONS } from "./link.js";

/** @import { Maze, Settings } from "./model.js" */

/** @type {Record<string, string | undefined>} what Clear takes away under each tool, if not the walls */
const CLEARED = { terrain: "terrain", item: "items" };

select("maze-item").append(...[...ITEMS].map(([symbol, { name }]) => new Option(name, symbol)));

/** @param {(change: Partial<Settings>) => void} handle */
export function onSetting(handle) {
  const [moves, shade] = [select("maze-moves"), select("maze-shade")];
  const [radius, anyAngle] = [input("maze-radius"), input("maze-any-angle")];
  const [wrap, chokepoints] = [select("maze-wrap"), input("maze-choke")];
  moves.onchange = () =>
    handle(
      HEXAGONS.includes(moves.value)
        ? { hex: moves.value, corners: "" }
        : { hex: "", corners: moves.value },
    );
  wrap.onchange = () => handle({ wrap: wrap.value });
  chokepoints.onchange = () => handle({ chokepoints: chokepoints.checked });
  shade.onchange = () => handle({ shade: shade.value });
  // An invalid radius stays in the field, and is not applied to the maze or to the page's URL.
  radius.oninput = () => radius.reportValidity() && handle({ radius: radius.value });
  anyAngle.onchange = () => handle({ anyAngle: anyAngle.checked });
}

/** @param {Maze} maze */
export function showForm({ size, scale, costs, settings, to }) {
  const kind = scale === 2 ? ", thin walls" : costs ? ", with costs" : "";
  write("maze-about", `${size.rows} × ${size.cols}${kind}`);
  write("maze-measure", costs ? "Cost" : "Length");
  fill(select("maze-moves"), settings.hex || settings.corners);
  fill(select("maze-wrap"), settings.wrap);
  input("maze-choke").checked = settings.chokepoints;
  element("maze-chokepoints-figure").hidden = !settings.chokepoints;
  fill(select("maze-shade"), settings.shade);
  fill(input("maze-radius"), settings.radius);
  input("maze-any-angle").checked = settings.anyAngle;
  element("maze-straight-figure").hidden = !settings.anyAngle;
  element("maze-field-legend").hidden = settings.shade !== "distances";
  write("maze-near", `near the ${to.length ? "cheese" : "rat"}`);
  const { radius, anyAngle, wrap, chokepoints } = settings;
  if (radius || anyAngle || wrap || chokepoints) find("maze-more", HTMLDetailsElement).open = true;
  for (const name of ["moves", "wrap", "radius", "terrain", "items"]) {
    element(`maze-${name}`).toggleAttribute("disabled", scale === 2);
  }
  if (scale === 2 && CLEARED[chosen("maze-tool")]) chooseTool("walls");
}

/** @param {string} tool */
export function chooseTool(tool) {
  choose("maze-tool", tool);
  showTool();
}

export function showTool() {
  const tool = chosen("maze-tool");
  element("maze-brush").hidden = tool !== "terrain";
  element("maze-item").hidden = tool !== "item";
  element("maze-clear").title = `Take away the ${CLEARED[tool] ?? "walls"}`;
}

/** The cost typed for the terrain brush. If it is not above 0, the field shows an error. */
export function brushCost() {
  const field = input("maze-brush-cost");
  field.setCustomValidity(field.valueAsNumber > 0 ? "" : "Give a cost above 0.");
  return field.reportValidity() ? field.valueAsNumber : undefined;
}
