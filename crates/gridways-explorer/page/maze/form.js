// The controls of the maze view. Only the choice of tool is state; the rest mirror the maze.

import { choose, chosen, element, fill, find, input, select, write } from "../shared/dom.js";

/** @import { Maze, Settings } from "./model.js" */

/** @param {(change: Partial<Settings>) => void} handle */
export function onSetting(handle) {
  const [moves, shade] = [select("maze-moves"), select("maze-shade")];
  const [radius, anyAngle] = [input("maze-radius"), input("maze-any-angle")];
  moves.onchange = () => handle({ corners: moves.value });
  shade.onchange = () => handle({ shade: shade.value });
  radius.oninput = () => handle({ radius: radius.value });
  anyAngle.onchange = () => handle({ anyAngle: anyAngle.checked });
}

/** @param {Maze} maze */
export function showForm({ size, scale, costs, settings, to }) {
  const kind = scale === 2 ? ", thin walls" : costs ? ", with costs" : "";
  write("maze-about", `${size.rows} × ${size.cols}${kind}`);
  write("maze-measure", costs ? "Cost" : "Length");
  fill(select("maze-moves"), settings.corners);
  fill(select("maze-shade"), settings.shade);
  fill(input("maze-radius"), settings.radius);
  input("maze-any-angle").checked = settings.anyAngle;
  element("maze-straight-figure").hidden = !settings.anyAngle;
  element("maze-field-legend").hidden = settings.shade !== "distances";
  write("maze-near", `near the ${to.length ? "cheese" : "rat"}`);
  if (settings.radius || settings.anyAngle) find("maze-more", HTMLDetailsElement).open = true;
  for (const control of [select("maze-moves"), input("maze-radius"), input("maze-terrain")])
    control.disabled = scale === 2;
  if (scale === 2 && chosen("maze-tool") === "terrain") chooseTool("walls");
}

/** @param {string} tool */
export function chooseTool(tool) {
  choose("maze-tool", tool);
  showTool();
}

export function showTool() {
  const isTerrain = chosen("maze-tool") === "terrain";
  element("maze-brush").hidden = !isTerrain;
  element("maze-clear").title = `Take away the ${isTerrain ? "terrain" : "walls"}`;
}

/** The cost typed for the terrain brush. If it is not above 0, the field shows an error. */
export function brushCost() {
  const field = input("maze-brush-cost");
  field.setCustomValidity(field.valueAsNumber > 0 ? "" : "Give a cost above 0.");
  return field.reportValidity() ? field.valueAsNumber : undefined;
}
