// Showing an answer can shift the layout and move a button. If that happens between a press and its
// release, the click is lost, so answers wait for the release.

/** A release can go unreported, as when a context menu opens. */
const MAX_PRESS_MS = 5000;

/** @type {Promise<unknown> | undefined} */
let press;
let end = () => {};

/** Settles once no button is being pressed. */
export const released = () => press;

addEventListener("pointerdown", ({ target, button }) => {
  if (button || !(target instanceof Element && target.closest("button, summary, .check"))) return;
  press = new Promise((resolve) => {
    // The click comes after the release.
    end = () => setTimeout(resolve);
    setTimeout(resolve, MAX_PRESS_MS);
  });
});
for (const type of ["pointerup", "pointercancel"]) addEventListener(type, () => end());
