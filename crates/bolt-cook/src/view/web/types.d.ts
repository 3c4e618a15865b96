// What `scene.rs` writes into the page, and the types that the scripts share.

type Vec3 = number[];
/** Sixteen numbers, column by column. */
type Matrix = number[];
interface Box { min: Vec3; max: Vec3 }

interface Hull {
  /** x, y and z of each vertex in turn. */
  vertices: number[];
  /** How many the file holds. Rounding may have sunk some into a face. */
  stored: number;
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

/** How far a hull stands out from the model, also as a share of its diagonal, and where. */
interface Fit { error: number; share: number; at: Vec3 }

interface Scene {
  title: string;
  notes: string[];
  model: Model | null;
  meshes: Mesh[];
  folders: { name: string; folder: number | null }[];
  parts: Part[];
  /** For the hull of each id from 1 up, if there is a model. */
  fits: Fit[] | null;
}

/** A part as it is shown. Its hulls have the ids from `firstId` up. */
interface Placement { part: Part; mesh: Mesh; matrix: Matrix; firstId: number }

interface HullRow { id: number; owner: Placement; hull: Hull }

/** The hull that stands out most. */
interface Worst extends HullRow { fit: Fit }

/** How a picture was drawn. Hulls are shrunk about their middles to explode them. */
type Frame = { view: Matrix; projection: Matrix; shrink: number };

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

type Toggle = "hulls" | "edges" | "model" | "grid" | "byError" | "worst" | "byPart" | "passable";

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
