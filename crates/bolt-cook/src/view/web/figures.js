// The numbers that the page shows, at the present size and pose.

import { add, boxAround, centerOf, multiply, sizeOf, sum, transformPoint } from "./math.js";
import { adjustment, stretchOf } from "./subject.js";

/** @typedef {[label: string, value: string]} Figure */

const WHOLE = new Intl.NumberFormat("en");
const TO_HUNDREDTHS = new Intl.NumberFormat("en", { maximumFractionDigits: 2 });
const ROUNDED = new Intl.NumberFormat("en", { maximumSignificantDigits: 4 });

/** @type {(value: number) => string} */
export const count = (value) => WHOLE.format(value);

/**
 * At least four digits, and every one before the point.
 * @type {(value: number) => string}
 */
export function amount(value) {
  const size = Math.abs(value);
  if (size !== 0 && (size < 1e-4 || size >= 1e9)) return value.toExponential(3);
  return (size < 100 ? ROUNDED : TO_HUNDREDTHS).format(value);
}

/** @type {(fit: Fit) => string} */
export const errorText = ({ error, share }) => `${amount(error)} (${(100 * share).toFixed(2)}%)`;

/** @type {(factors: Vec3) => number} */
const product = ([x, y, z]) => x * y * z;

/**
 * Drops what lies past the sixth digit of the largest here or `beside`, which is the noise of 32-bit floats.
 * @type {(vector: Vec3, separator: string, beside: Vec3) => string}
 */
export function triple(vector, separator, beside) {
  const step = 10 ** (Math.floor(Math.log10(Math.max(...[...vector, ...beside].map(Math.abs)) || 1)) - 5);
  return vector.map((value) => amount(Math.round(value / step) * step + 0)).join(separator);
}

/** @type {(subject: Subject) => number} */
const volumeOf = ({ placements }) => sum(placements, ({ part, mesh }) => product(part.scale) * sum(mesh.hulls, (hull) => hull.volume));

/** @type {(subject: Subject, settings: Settings) => Figure[]} */
export function totals(subject, settings) {
  const { placements, model } = subject;
  const meshes = placements.map(({ mesh }) => mesh).filter((mesh) => !mesh.primitive);
  const [volume, stretch] = [volumeOf(subject), product(stretchOf(subject, settings))];
  /** @type {(Figure | false)[]} */
  const figures = [
    placements.length > 1 && ["Parts", count(placements.length)],
    meshes.length > 0 && ["Hulls", count(sum(meshes, (mesh) => mesh.hulls.length))],
    meshes.length > 0 && ["Vertices", count(sum(meshes, (mesh) => sum(mesh.hulls, (hull) => hull.stored)))],
    placements.length > 0 && ["Volume", amount(volume * stretch)],
    model !== null && ["Triangles", count(model.triangles.length / 3)],
    !!model?.volume && ["Model volume", amount(model.volume * stretch)],
    !!model?.volume && placements.length > 0 && ["Hulls / model", amount(volume / model.volume)],
  ];
  return figures.filter((figure) => figure !== false);
}

/**
 * The box around the selected hull, where it is drawn.
 * @type {(subject: Subject, settings: Settings, owner: Placement) => Box}
 */
export function selectedBox(subject, settings, owner) {
  const { vertices } = owner.mesh.hulls[settings.selected - owner.firstId];
  const matrix = multiply(adjustment(subject, settings), owner.matrix);
  return boxAround(vertices.flatMap((_, index) => (index % 3 ? [] : transformPoint(matrix, vertices.slice(index, index + 3)))));
}

/** @type {(subject: Subject, settings: Settings, owner: Placement) => Figure[]} */
export function hullFigures(subject, settings, owner) {
  const { part, mesh, firstId } = owner;
  const [hull, box] = [mesh.hulls[settings.selected - firstId], selectedBox(subject, settings, owner)];
  const whole = sum(mesh.hulls, ({ volume }) => volume);
  /** @type {(Figure | false)[]} */
  const figures = [
    !mesh.primitive && ["Vertices", count(hull.stored)],
    !mesh.primitive && ["Faces", count(hull.faces.length)],
    ["Volume", amount(hull.volume * product(part.scale) * product(stretchOf(subject, settings)))],
    mesh.hulls.length > 1 && whole > 0 && ["Share of volume", `${((100 * hull.volume) / whole).toFixed(1)}%`],
    ["Bounds", triple(sizeOf(box), " × ", [])],
    ["Center", triple(add(centerOf(box), subject.center), ", ", sizeOf(box))],
    !part.collides && ["CanCollide", "off"],
  ];
  return figures.filter((figure) => figure !== false);
}
