// Vectors, boxes and matrices, as plain arrays.

export const AXES = [0, 1, 2];

/** @type {(a: Vec3, b: Vec3) => Vec3} */
export const add = (a, b) => a.map((value, axis) => value + b[axis]);

/** @type {(vector: Vec3, factor: number) => Vec3} */
export const times = (vector, factor) => vector.map((value) => value * factor);

/** @type {(value: number, least: number, most: number) => number} */
export const clamp = (value, least, most) => Math.min(Math.max(value, least), most);

/** @type {<T>(items: T[], measure: (item: T) => number) => number} */
export const sum = (items, measure) => items.reduce((total, item) => total + measure(item), 0);

/** @type {(box: Box) => Vec3} */
export const sizeOf = (box) => add(box.max, times(box.min, -1));

/** @type {(box: Box) => Vec3} */
export const centerOf = (box) => times(add(box.min, box.max), 0.5);

/** @type {(box: Box) => number} */
export const diagonalOf = (box) => Math.hypot(...sizeOf(box));

/**
 * The box around points, or the origin if there is none.
 * @param {number[]} coordinates x, y and z of each point in turn
 * @returns {Box}
 */
export function boxAround(coordinates) {
  const [min, max] = [0, 1].map(() => AXES.map((axis) => coordinates[axis] ?? 0));
  coordinates.forEach((value, index) => {
    min[index % 3] = Math.min(min[index % 3], value);
    max[index % 3] = Math.max(max[index % 3], value);
  });
  return { min, max };
}

/** @type {(boxes: Box[]) => Box} */
export const union = (boxes) => boxAround(boxes.flatMap((box) => [...box.min, ...box.max]));

/** @type {(m: Matrix, point: Vec3) => Vec3} */
export const transformPoint = (m, [x, y, z]) => AXES.map((row) => m[row] * x + m[row + 4] * y + m[row + 8] * z + m[row + 12]);

/** @type {(m: Matrix, box: Box) => Box} */
export function transformBox(m, box) {
  const [center, [x, y, z]] = [transformPoint(m, centerOf(box)), times(sizeOf(box), 0.5)];
  const half = AXES.map((row) => Math.abs(m[row] * x) + Math.abs(m[row + 4] * y) + Math.abs(m[row + 8] * z));
  return { min: add(center, times(half, -1)), max: add(center, half) };
}

/** @type {(...matrices: Matrix[]) => Matrix} */
export const multiply = (...matrices) =>
  matrices.reduce((a, b) =>
    a.map((_, index) => {
      const [row, column] = [index % 4, index - (index % 4)];
      return a[row] * b[column] + a[row + 4] * b[column + 1] + a[row + 8] * b[column + 2] + a[row + 12] * b[column + 3];
    }),
  );

/** @type {(offset: Vec3) => Matrix} */
export const translation = ([x, y, z]) => [1, 0, 0, 0, 0, 1, 0, 0, 0, 0, 1, 0, x, y, z, 1];

/** @type {(factors: Vec3) => Matrix} */
export const scaling = ([x, y, z]) => [x, 0, 0, 0, 0, y, 0, 0, 0, 0, z, 0, 0, 0, 0, 1];

/** @type {(quaternion: number[]) => Matrix} */
export const rotation = ([x, y, z, w]) => [
  1 - 2 * (y * y + z * z), 2 * (x * y + w * z), 2 * (x * z - w * y), 0,
  2 * (x * y - w * z), 1 - 2 * (x * x + z * z), 2 * (y * z + w * x), 0,
  2 * (x * z + w * y), 2 * (y * z - w * x), 1 - 2 * (x * x + y * y), 0,
  0, 0, 0, 1,
];

/** @type {(about: number, radians: number) => Matrix} */
export const turn = (about, radians) =>
  rotation([...AXES.map((axis) => (axis === about ? Math.sin(radians / 2) : 0)), Math.cos(radians / 2)]);
