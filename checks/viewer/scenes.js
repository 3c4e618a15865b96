// The files that the tests look at.

const escaped = (text) => text.replaceAll("&", "&amp;").replaceAll("<", "&lt;");

/** Values of Roblox's `Enum.PartType`. */
export const [BALL, BLOCK, CYLINDER, WEDGE, CORNER_WEDGE] = [0, 1, 2, 3, 4];

const xyz = ([x, y, z]) => `<X>${x}</X><Y>${y}</Y><Z>${z}</Z>`;

const UPRIGHT = [0, 1, 2].flatMap((row) => [0, 1, 2].map((column) => `<R${row}${column}>${Number(row === column)}</R${row}${column}>`)).join("");

const part = ({ name, shape, position, size, collides = true }) => `<Item class="Part"><Properties>
  <string name="Name">${escaped(name)}</string><token name="shape">${shape}</token><bool name="CanCollide">${collides}</bool>
  <Vector3 name="size">${xyz(size)}</Vector3><CoordinateFrame name="CFrame">${xyz(position)}${UPRIGHT}</CoordinateFrame>
</Properties></Item>`;

/** One chunk, whose two lowest layers are sand. */
const GRID = Buffer.from([1, 5, ...Array(12).fill(0), ...Array.from({ length: 128 }, (_, run) => [run < 8 ? 0x86 : 0x80, 255]).flat()]);

export const TERRAIN = `<Item class="Terrain"><Properties><BinaryString name="SmoothGrid">${GRID.toString("base64")}</BinaryString></Properties></Item>`;

/** A Roblox place, as XML. */
export const place = (parts, terrain = "") => `<roblox version="4"><Item class="Workspace">
  <Properties><string name="Name">Workspace</string></Properties>${terrain}${parts.map(part).join("")}
</Item></roblox>`;

/** Cubes of side 1 and 2, side by side, as an OBJ file of hulls. */
export function twoCubes() {
  const faces = [[1, 3, 4, 2], [5, 6, 8, 7], [1, 2, 6, 5], [3, 7, 8, 4], [1, 5, 7, 3], [2, 4, 8, 6]];
  const cube = (side, x) => [
    ...Array.from({ length: 8 }, (_, bits) => `v ${x + side * (bits & 1)} ${side * ((bits >> 1) & 1)} ${side * (bits >> 2)}`),
    ...faces.map((face) => `f ${face.map((corner) => corner - 9).join(" ")}`),
  ];
  return [...cube(1, -1), ...cube(2, 0), ""].join("\n");
}
