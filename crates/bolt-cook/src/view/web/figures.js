// The numbers that the page shows, at the present size and pose.

import { add, boxAround, centerOf, multiply, sizeOf, sum, transformPoint } from "./math.js";
import { adjustment, stretchOf } from "./subject.js";

/** @typedef {[label: string, value: string]} Figure */

const WHOLE = new Intl.NumberFormat("en");
const ROUNDED = new Intl.NumberFormat("en", { maximumSignificantDigits: 4 });

/** @type {(value: number) => string} */
export const count = (value) => WHOLE.format(value);

/** @type {(value: number) => string} */
function amount(value) {
  const isPlain = value === 0 || (Math.abs(value) >= 1e-3 && Math.abs(value) < 1e7);
  return isPlain ? ROUNDED.format(value) : value.toExponential(2);
}

/** @type {(factors: Vec3) => number} */
const product = ([x, y, z]) => x * y * z;

/**
 * Rounds all three to the digits of the largest, which hides rounding noise.
 * @type {(vector: Vec3, separator: string) => string}
 */
function triple(vector, separator) {
  const step = 10 ** (Math.floor(Math.log10(Math.max(...vector.map(Math.abs)) || 1)) - 2);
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
    meshes.length > 0 && ["Vertices", count(sum(meshes, (mesh) => sum(mesh.hulls, (hull) => hull.vertices.length / 3)))],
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
    !mesh.primitive && ["Vertices", count(hull.vertices.length / 3)],
    !mesh.primitive && ["Faces", count(hull.faces.length)],
    ["Volume", amount(hull.volume * product(part.scale) * product(stretchOf(subject, settings)))],
    mesh.hulls.length > 1 && whole > 0 && ["Share of volume", `${((100 * hull.volume) / whole).toFixed(1)}%`],
    ["Bounds", triple(sizeOf(box), " × ")],
    ["Center", triple(add(centerOf(box), subject.center), ", ")],
    !part.collides && ["CanCollide", "off"],
  ];
  return figures.filter((figure) => figure !== false);
}
