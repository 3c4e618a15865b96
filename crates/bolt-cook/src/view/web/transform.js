// The controls for size and pose.

import { byId, element } from "./dom.js";
import { AXES, diagonalOf } from "./math.js";

const SLIDER_STEPS = 360;

/** The size slider goes up to this many times the file's size. */
const MAX_STRETCH = 3;

/** @type {(subject: Subject, settings: Settings, changed: () => void) => void} */
export function buildTransformControls(subject, settings, changed) {
  const span = diagonalOf(subject.bounds);
  /** @type {[string, Vec3, (axis: number) => number[]][]} */
  const groups = [
    ["Size", settings.size, (axis) => [1 / SLIDER_STEPS, 1 + 1 / SLIDER_STEPS].map((share) => share * MAX_STRETCH * subject.size[axis])],
    ["Move", settings.position, () => [-span, span]],
    ["Turn", settings.rotation, () => [-180, 180]],
  ];
  byId("fields").replaceChildren(...groups.map(([label, vector, range]) => {
    const fields = AXES.flatMap((axis) => field(label, vector, axis, range(axis), changed));
    return element("fieldset", {}, element("legend", {}, label), ...fields);
  }));
}

/**
 * Why a typed value is refused, or nothing. It may pass the slider's ends.
 * @type {(value: number, isSize: boolean) => string}
 */
function objection(value, isSize) {
  if (Number.isNaN(value)) return "must be a number";
  if (!Number.isFinite(Math.fround(value))) return "cannot be that large";
  return isSize && Math.fround(value) <= 0 ? "must be above 0" : "";
}

/**
 * A slider and a number for one component, and a line for why a number is refused.
 * @type {(label: string, vector: Vec3, axis: number, range: number[], changed: () => void) => HTMLElement[]}
 */
function field(label, vector, axis, [min, max], changed) {
  const shared = { ariaLabel: `${label} ${"XYZ"[axis]}`, disabled: min === max };
  const slider = element("input", { ...shared, type: "range", min: String(min), max: String(max), step: String((max - min) / SLIDER_STEPS) });
  const number = element("input", { ...shared, type: "number", step: "any" });
  const refusal = element("p", { className: "refusal", role: "alert" });
  const shown = () => Number(vector[axis].toPrecision(6));
  /** What it was before the typing began. The start of a refused number may have been a good one. */
  let before = vector[axis];
  /** @type {(value: number, reason?: string) => void} */
  const set = (value, reason) => {
    slider.valueAsNumber = vector[axis] = value;
    refusal.textContent = reason ? `${shared.ariaLabel} ${reason}, so it stays ${shown()}.` : "";
    number.ariaInvalid = String(Boolean(reason));
    changed();
  };
  const settle = () => {
    before = vector[axis];
    Object.assign(number, { valueAsNumber: shown(), ariaInvalid: "false" });
  };
  slider.oninput = () => {
    set(slider.valueAsNumber);
    settle();
  };
  number.oninput = () => {
    const reason = objection(number.valueAsNumber, label === "Size");
    set(reason ? before : number.valueAsNumber, reason);
  };
  number.onchange = number.onblur = settle;
  slider.valueAsNumber = vector[axis];
  settle();
  return [element("div", { className: "field" }, "XYZ"[axis], slider, number), refusal];
}
