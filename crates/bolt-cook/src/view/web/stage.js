// What lies over the picture: the key to the colors, and the mark at the worst place.

import { byId } from "./dom.js";
import { amount, errorText } from "./figures.js";
import { add, boxAround, centerOf, multiply, times, transformPoint } from "./math.js";
import { HEAT, cssHeat } from "./palette.js";
import { adjustment, hottestOf } from "./subject.js";

/** @type {(fits: Fit[] | null, settings: Settings) => void} */
export function showLegend(fits, { shown }) {
  byId("legend").hidden = !(fits && shown.byError && shown.hulls);
  byId("ramp").style.background = `linear-gradient(to right, ${HEAT.map((_, step) => cssHeat(step / (HEAT.length - 1)))})`;
  byId("hottest").textContent = amount(hottestOf(fits ?? []));
}

/**
 * Puts the mark where the renderer has just drawn the worst place.
 * @type {(worst: Worst | undefined, subject: Subject, settings: Settings, frame: Frame) => void}
 */
export function placeMarker(worst, subject, settings, { view, projection, shrink }) {
  const marker = byId("marker");
  marker.hidden = !worst?.fit.error || !settings.shown.worst;
  if (!worst) return;
  const middle = transformPoint(worst.owner.matrix, centerOf(boxAround(worst.hull.vertices)));
  const point = add(times(middle, 1 - shrink), times(add(worst.fit.at, times(subject.center, -1)), shrink));
  const [x, y, z] = transformPoint(multiply(view, adjustment(subject, settings)), point);
  marker.hidden ||= z >= 0;
  Object.assign(marker.style, { left: `${50 - (50 * projection[0] * x) / z}%`, top: `${50 + (50 * projection[5] * y) / z}%` });
  byId("marker-text").textContent = errorText(worst.fit);
}
