// The panel's switches and read-outs.

/** @import { Figure } from "./figures.js" */
import { byId, element, inputById } from "./dom.js";
import { errorText, hullFigures, totals, triple } from "./figures.js";
import { cssColor, cssHeat } from "./palette.js";
import { heatOf, ownerOf, pathOf } from "./subject.js";

/** @type {(id: string, figures: Figure[]) => void} */
function listFigures(id, figures) {
  byId(id).replaceChildren(...figures.map(([label, value]) => element("div", {}, element("dt", {}, label), element("dd", {}, value))));
}

/** @type {(scene: Scene) => void} */
export function showHeading({ title, notes }) {
  document.title = `${title} · Bolt`;
  byId("notes").append(...notes.map((note) => element("li", {}, note)));
}

/** @type {(scene: Scene, settings: Settings, changed: () => void) => void} */
export function buildDisplayControls(scene, settings, changed) {
  for (const name of /** @type {const} */ (["explode", "opacity"])) {
    const slider = inputById(name);
    slider.valueAsNumber = settings[name];
    slider.oninput = () => {
      settings[name] = slider.valueAsNumber;
      changed();
    };
  }
  /** @type {[Toggle, string, boolean][]} */
  const toggles = [
    ["hulls", "Hulls", scene.parts.length > 0],
    ["edges", "Edges", scene.parts.length > 0],
    ["model", scene.model?.terrain ? "Terrain" : "Model", scene.model !== null],
    ["grid", "Grid", true],
    ["byError", "Color by error", scene.fits !== null],
    ["worst", "Worst place", scene.fits !== null],
    ["byPart", "Color by part", scene.parts.length > 1],
    ["passable", "CanCollide off", scene.parts.some((part) => !part.collides)],
  ];
  for (const [name, label] of toggles.filter(([, , applies]) => applies)) {
    const button = element("button", { id: `toggle-${name}`, className: "toggle", ariaLabel: label }, label);
    button.onclick = () => {
      settings.shown[name] = !settings.shown[name];
      if (name === "byPart") settings.shown.byError = false;
      if (name === "byError") settings.shown.byPart = false;
      changed();
    };
    byId("toggles").append(button);
  }
}

/** @type {(worst: Worst | undefined, subject: Subject) => void} */
export function showWorst(worst, subject) {
  byId("worst").hidden = !worst;
  if (!worst) return;
  byId("worst-error").textContent = errorText(worst.fit);
  byId("worst-place").textContent = `hull ${worst.id - worst.owner.firstId}, at ${triple(worst.fit.at, ", ", subject.size)}`;
}

/** @type {(scene: Scene, subject: Subject, settings: Settings) => void} */
export function showFigures(scene, subject, settings) {
  const { shown, selected } = settings;
  for (const [name, isOn] of Object.entries(shown)) document.getElementById(`toggle-${name}`)?.setAttribute("aria-pressed", String(isOn));
  const owner = ownerOf(subject, selected);
  listFigures("totals", totals(subject, settings));
  byId("card").hidden = !owner;
  if (!owner) return;
  const { fits } = scene;
  byId("swatch").style.background = fits && shown.byError ? cssHeat(heatOf(fits)[selected - 1]) : cssColor(shown.byPart ? owner.firstId : selected);
  byId("hull-name").textContent = owner.mesh.primitive?.name ?? `Hull ${selected - owner.firstId}`;
  byId("part-name").textContent = pathOf(scene, owner.part);
  byId("part-name").hidden = scene.parts.length < 2;
  byId("isolate").hidden = subject.placements.length < 2;
  listFigures("hull-error", fits ? [["Error", errorText(fits[selected - 1])]] : []);
  listFigures("figures", hullFigures(subject, settings, owner));
}
