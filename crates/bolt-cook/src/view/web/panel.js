// The controls and read-outs. Text from a file only ever enters as text nodes.

/** @import { Figure } from "./figures.js" */
import { count, hullFigures, totals } from "./figures.js";
import { AXES, diagonalOf } from "./math.js";
import { cssColor } from "./palette.js";
import { ownerOf, pathOf } from "./subject.js";

/** A longer list of parts is slow to build and no use to read. */
const MOST_LISTED = 200;

/** @type {(id: string) => HTMLElement} */
export const byId = (id) => /** @type {HTMLElement} */ (document.getElementById(id));

/** @type {(id: string) => HTMLInputElement} */
const inputById = (id) => /** @type {HTMLInputElement} */ (byId(id));

/** @type {<Tag extends keyof HTMLElementTagNameMap>(tag: Tag, properties: Partial<HTMLElementTagNameMap[Tag]>, ...children: (Node | string)[]) => HTMLElementTagNameMap[Tag]} */
function element(tag, properties, ...children) {
  const made = Object.assign(document.createElement(tag), properties);
  made.append(...children);
  return made;
}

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
    ["byPart", "Color by part", scene.parts.length > 1],
    ["passable", "CanCollide off", scene.parts.some((part) => !part.collides)],
  ];
  for (const [name, label] of toggles.filter(([, , applies]) => applies)) {
    const button = element("button", { className: "toggle", ariaLabel: label }, label);
    const show = () => button.setAttribute("aria-pressed", String(settings.shown[name]));
    button.onclick = () => {
      settings.shown[name] = !settings.shown[name];
      show();
      changed();
    };
    show();
    byId("toggles").append(button);
  }
}

/** @type {(subject: Subject, settings: Settings, changed: () => void) => void} */
export function buildTransformControls(subject, settings, changed) {
  const reach = diagonalOf(subject.bounds);
  /** @type {[string, Vec3, (axis: number) => number[]][]} */
  const groups = [
    ["Size", settings.size, (axis) => [0, 3 * subject.size[axis]]],
    ["Move", settings.position, () => [-reach, reach]],
    ["Turn", settings.rotation, () => [-180, 180]],
  ];
  byId("fields").replaceChildren(...groups.map(([label, vector, range]) => {
    const fields = AXES.map((axis) => field(label, vector, axis, range(axis), changed));
    return element("fieldset", {}, element("legend", {}, label), ...fields);
  }));
}

/**
 * A slider and a number for one component. A typed number may pass the slider's ends, but no size is negative.
 * @type {(label: string, vector: Vec3, axis: number, range: number[], changed: () => void) => HTMLElement}
 */
function field(label, vector, axis, [min, max], changed) {
  const shared = { ariaLabel: `${label} ${"XYZ"[axis]}`, disabled: min === max };
  const slider = element("input", { ...shared, type: "range", min: String(min), max: String(max), step: String((max - min) / 360) });
  const number = element("input", { ...shared, type: "number", step: "any" });
  const showNumber = () => (number.valueAsNumber = Number(vector[axis].toPrecision(5)));
  /** @type {(value: number) => void} */
  const set = (value) => {
    if (!Number.isFinite(Math.fround(value)) || (min === 0 && value < 0)) return;
    slider.valueAsNumber = vector[axis] = value;
    changed();
  };
  slider.oninput = () => {
    set(slider.valueAsNumber);
    showNumber();
  };
  number.oninput = () => set(number.valueAsNumber);
  number.onblur = showNumber;
  slider.valueAsNumber = vector[axis];
  showNumber();
  return element("div", { className: "field" }, "XYZ"[axis], slider, number);
}

/** @type {(scene: Scene, parts: Placement[], choose: (part: Placement) => void) => void} */
export function buildPartList(scene, parts, choose) {
  const search = inputById("search");
  const rows = [...parts].sort((a, b) => b.mesh.hulls.length - a.mesh.hulls.length);
  /** @param {Placement} row */
  const item = (row) => {
    const detail = row.mesh.primitive?.name ?? count(row.mesh.hulls.length);
    const properties = { title: pathOf(scene, row.part), onclick: () => choose(row) };
    return element("li", {}, element("button", properties, element("bdi", {}, row.part.name), element("span", {}, detail)));
  };
  const list = () => {
    const wanted = search.value.toLowerCase();
    const found = wanted ? rows.filter(({ part }) => pathOf(scene, part).toLowerCase().includes(wanted)) : rows;
    byId("parts").replaceChildren(...found.slice(0, MOST_LISTED).map(item));
    const rest = found.length - MOST_LISTED;
    byId("more").textContent = rest > 0 ? `and ${count(rest)} more` : found.length > 0 ? "" : "No part has that name.";
  };
  search.oninput = list;
  byId("browser").hidden = parts.length < 2;
  list();
}

/** @type {(scene: Scene, subject: Subject, settings: Settings) => void} */
export function showFigures(scene, subject, settings) {
  const owner = ownerOf(subject, settings.selected);
  listFigures("totals", totals(subject, settings));
  byId("card").hidden = !owner;
  if (!owner) return;
  byId("swatch").style.background = cssColor(settings.shown.byPart ? owner.firstId : settings.selected);
  byId("hull-name").textContent = owner.mesh.primitive?.name ?? `Hull ${settings.selected - owner.firstId}`;
  byId("part-name").textContent = pathOf(scene, owner.part);
  byId("isolate").hidden = subject.placements.length < 2;
  listFigures("figures", hullFigures(subject, settings, owner));
}
