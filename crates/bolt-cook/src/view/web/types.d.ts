// What `scene.rs` writes into the page, and the types that the scripts share.

type Vec3 = number[];
/** Sixteen numbers, column by column. */
type Matrix = number[];
interface Box { min: Vec3; max: Vec3 }

interface Hull {
  /** x, y and z of each vertex in turn. */
  vertices: number[];
  /** Each face's vertices, anticlockwise. */
  faces: number[][];
  volume: number;
}

/** Hulls that any number of parts share. */
interface Mesh {
  hulls: Hull[];
  /** Set if it is a Roblox primitive of size 1. */
  primitive: { name: string; /** 1 for each axis along which it curves. */ roundness: Vec3 } | null;
}

interface Part {
  name: string;
  /** An index into `Scene.folders`. */
  folder: number | null;
  mesh: number;
  position: Vec3;
  /** A quaternion, with w last. */
  rotation: number[];
  size: Vec3;
  scale: Vec3;
  collides: boolean;
  /** Whether the file says where it stands. */
  placed: boolean;
}

interface Model { vertices: number[]; triangles: number[]; volume: number | null; /** Whether it is the ground of a place. */ terrain: boolean }

interface Scene {
  title: string;
  notes: string[];
  model: Model | null;
  meshes: Mesh[];
  folders: { name: string; folder: number | null }[];
  parts: Part[];
}

/** A part as it is shown. Its hulls have the ids from `firstId` up. */
interface Placement { part: Part; mesh: Mesh; matrix: Matrix; firstId: number }

/** What is on show: everything, or one part. It is moved by minus `center`, to lie around the origin. */
interface Subject {
  placements: Placement[];
  model: Model | null;
  center: Vec3;
  size: Vec3;
  bounds: Box;
  /** What the camera should frame. */
  focus: Box;
}

type Toggle = "hulls" | "edges" | "model" | "grid" | "byPart" | "passable";

/** All that the controls set. */
interface Settings {
  shown: Record<Toggle, boolean>;
  explode: number;
  opacity: number;
  size: Vec3;
  position: Vec3;
  /** In degrees, applied as Roblox does: about Z, then X, then Y. */
  rotation: Vec3;
  /** A hull's id, or 0. */
  selected: number;
}
