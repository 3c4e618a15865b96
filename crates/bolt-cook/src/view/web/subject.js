// What is on show, and where each part of it stands.

import { AXES, boxAround, centerOf, diagonalOf, multiply, rotation, scaling, sizeOf, sum, times, transformBox, translation, turn, union } from "./math.js";

/** A part this large beside the whole is a floor, if the rest is no larger than `ON_A_FLOOR`. */
const FLOOR = 0.7;
const ON_A_FLOOR = 0.5;

/** The room that a part takes on a shelf, over its own size. */
const ELBOW_ROOM = 1.25;

/** An error under this share of the diagonal is an exact fit, but for rounding. */
const EXACT = 1e-4;

/** @type {WeakMap<Mesh, Box>} */
const meshBoxes = new WeakMap();

/** @param {Placement} placement */
function boxOf({ mesh, matrix }) {
  const box = meshBoxes.get(mesh) ?? union(mesh.hulls.map((hull) => boxAround(hull.vertices)));
  meshBoxes.set(mesh, box);
  return transformBox(matrix, box);
}

/** @type {(placement: Placement, by: Matrix) => Placement} */
const moved = (placement, by) => ({ ...placement, matrix: multiply(by, placement.matrix) });

/**
 * Every part in its own frame, with ids that stay the same whatever is on show.
 * @param {Scene} scene
 * @returns {Placement[]}
 */
export function catalog(scene) {
  let nextId = 1;
  return scene.parts.map((part) => {
    const [mesh, firstId] = [scene.meshes[part.mesh], nextId];
    nextId += mesh.hulls.length;
    return { part, mesh, firstId, matrix: scaling(part.scale) };
  });
}

/**
 * The parts where the file has them stand. If it places none, they go side by side.
 * @param {Placement[]} parts
 * @param {Model | null} model
 */
export function wholeScene(parts, model) {
  const world = parts.filter(({ part }) => part.placed);
  if (world.length === 0) return subjectOf(parts.length > 1 && !model ? shelved(parts) : parts, model);
  return subjectOf(world.map((it) => moved(it, multiply(translation(it.part.position), rotation(it.part.rotation)))), model);
}

/** @type {(placement: Placement) => Subject} */
export const onePart = (placement) => ({ ...subjectOf([placement], null), size: placement.part.size });

/** @type {(placements: Placement[], model: Model | null) => Subject} */
function subjectOf(placements, model) {
  const boxes = [...placements.map(boxOf), ...(model ? [boxAround(model.vertices)] : [])];
  const all = union(boxes);
  const small = boxes.filter((box) => diagonalOf(box) < FLOOR * diagonalOf(all));
  const hasFloor = small.length > 0 && diagonalOf(union(small)) < ON_A_FLOOR * diagonalOf(all);
  const center = centerOf(all);
  const toOrigin = translation(times(center, -1));
  return {
    placements: placements.map((placement) => moved(placement, toOrigin)),
    model,
    center,
    size: sizeOf(all),
    bounds: transformBox(toOrigin, all),
    focus: transformBox(toOrigin, hasFloor ? union(small) : all),
  };
}

/**
 * Stands parts in rows on one floor, the deepest at the back.
 * @param {Placement[]} parts
 */
function shelved(parts) {
  const items = parts.map((placement) => {
    const box = boxOf(placement);
    const gap = (ELBOW_ROOM - 1) * Math.max(...sizeOf(box));
    return { placement, box, width: sizeOf(box)[0] + gap, depth: sizeOf(box)[2] + gap };
  });
  const rowWidth = ELBOW_ROOM * Math.sqrt(sum(items, (item) => item.width * item.depth));
  let [x, z, rowDepth] = [0, 0, 0];
  return items.sort((a, b) => b.depth - a.depth).map(({ placement, box, width, depth }) => {
    if (x + width > rowWidth) [x, z, rowDepth] = [0, z + rowDepth, 0];
    const center = centerOf(box);
    const offset = [x + width / 2 - center[0], -box.min[1], z + depth / 2 - center[2]];
    [x, rowDepth] = [x + width, Math.max(rowDepth, depth)];
    return moved(placement, translation(offset));
  });
}

/** @type {(subject: Subject, settings: Settings) => Vec3} */
export const stretchOf = (subject, settings) => AXES.map((axis) => (subject.size[axis] > 0 ? settings.size[axis] / subject.size[axis] : 1));

/**
 * What the size and pose controls do to the subject.
 * @param {Subject} subject
 * @param {Settings} settings
 */
export function adjustment(subject, settings) {
  const turns = [1, 0, 2].map((axis) => turn(axis, (settings.rotation[axis] * Math.PI) / 180));
  return multiply(translation(settings.position), ...turns, scaling(stretchOf(subject, settings)));
}

/** @type {(subject: Subject, id: number) => Placement | undefined} */
export const ownerOf = (subject, id) => subject.placements.find((it) => it.firstId <= id && id < it.firstId + it.mesh.hulls.length);

/**
 * Every hull on show that is not a primitive.
 * @type {(subject: Subject) => HullRow[]}
 */
export const hullsOf = ({ placements }) =>
  placements.flatMap((owner) => (owner.mesh.primitive ? [] : owner.mesh.hulls.map((hull, index) => ({ id: owner.firstId + index, owner, hull }))));

/** @type {(fits: Fit[] | null, subject: Subject) => Worst | undefined} */
export function worstOf(fits, subject) {
  if (!fits || !subject.model) return undefined;
  const rows = hullsOf(subject).map((row) => ({ ...row, fit: fits[row.id - 1] }));
  return rows.reduce((worst, row) => (row.fit.error > worst.fit.error ? row : worst), rows[0]);
}

/** @type {(fits: Fit[]) => number} */
export const hottestOf = (fits) => fits.reduce((most, { error, share }) => Math.max(most, share > 0 ? error * Math.max(1, EXACT / share) : 0), 0);

/**
 * Each hull's place on the scale of colors, from 0 to 1.
 * @type {(fits: Fit[]) => number[]}
 */
export function heatOf(fits) {
  const hottest = hottestOf(fits) || 1;
  return fits.map(({ error }) => error / hottest);
}

/**
 * The names from the file's root down to a part.
 * @param {Scene} scene
 * @param {Part} part
 */
export function pathOf(scene, part) {
  const names = [part.name];
  for (let index = part.folder; index !== null; index = scene.folders[index].folder) names.push(scene.folders[index].name);
  return names.reverse().join(".");
}
