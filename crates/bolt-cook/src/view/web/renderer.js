// Draws a subject, and finds the hull at a pixel.

/** @import { Camera } from "./camera.js" */
import { Batch, Program } from "./gpu.js";
import { centerOf, diagonalOf, times, translation } from "./math.js";
import { HEAT, PALETTE, heatStep } from "./palette.js";
import { FLOOR_SHADERS, HEAT_ROW, PASS, SOLID_SHADERS } from "./shaders.js";
import { adjustment, heatOf } from "./subject.js";

/** Fully exploded, hulls are this many times as far apart. */
const EXPLOSION = 3;

/** Screens denser than this cost more than they show. */
const MOST_DENSITY = 2;

export class Renderer {
  /** @type {Map<Mesh, Batch>} */
  #uploaded = new Map();
  /** @type {[Mesh, Batch][]} */
  #shown = [];
  /** @type {Batch | undefined} */
  #model;

  /**
   * @param {HTMLCanvasElement} canvas
   * @param {Camera} camera
   * @param {Settings} settings
   * @param {Fit[] | null} fits
   */
  constructor(canvas, camera, settings, fits) {
    const gl = canvas.getContext("webgl2");
    if (!gl) throw new Error("This page needs WebGL 2, which the browser does not offer.");
    this.canvas = canvas;
    this.camera = camera;
    this.settings = settings;
    this.gl = gl;
    this.solids = new Program(gl, SOLID_SHADERS);
    this.floor = new Program(gl, FLOOR_SHADERS);
    this.onePixel = onePixelTarget(gl);
    this.solids.use({ palette: PALETTE.flat(), heat: HEAT.flat() });
    bindHeat(gl, heatOf(fits ?? []));
    gl.blendFunc(gl.ONE, gl.ONE_MINUS_SRC_ALPHA);
    gl.enable(gl.DEPTH_TEST);
  }

  /** @param {Subject} subject what the next calls will be about */
  load({ placements, model, center }) {
    /** @type {Map<Mesh, Placement[]>} */
    const groups = new Map(placements.map(({ mesh }) => [mesh, []]));
    for (const placement of placements) groups.get(placement.mesh)?.push(placement);
    this.#shown = [...groups].map(([mesh, group]) => {
      const batch = this.#uploaded.get(mesh) ?? Batch.ofMesh(this.gl, mesh);
      this.#uploaded.set(mesh, batch);
      batch.place(group);
      return [mesh, batch];
    });
    if (model) this.#model ??= new Batch(this.gl, [model.vertices], model.triangles, []);
    this.#model?.place([{ matrix: translation(times(center, -1)), firstId: 0, part: { collides: true } }]);
  }

  /** @type {(subject: Subject) => Frame} */
  draw(subject) {
    const { gl, settings: { shown, selected } } = this;
    this.#resize();
    const uniforms = this.#begin(subject, null, 0, 0);
    gl.enable(gl.BLEND);
    if (shown.grid) this.#drawFloor(subject, uniforms);
    gl.depthFunc(gl.LEQUAL);
    gl.enable(gl.POLYGON_OFFSET_FILL);
    if (shown.model && subject.model) this.#drawModel();
    if (shown.hulls) this.#drawFaces();
    // Left on, it makes some drivers offset lines too, by a different amount each frame.
    gl.disable(gl.POLYGON_OFFSET_FILL);
    if (shown.edges) this.#drawHulls(PASS.edges, gl.LINES);
    gl.depthFunc(gl.ALWAYS);
    if (selected) this.#drawHulls(PASS.highlight, gl.LINES);
    return uniforms;
  }

  /**
   * The id of the hull at a point of the canvas, or 0.
   * @type {(subject: Subject, x: number, y: number) => number}
   */
  pick(subject, x, y) {
    const { gl, canvas, settings: { shown } } = this;
    // A click can come before the first frame.
    this.#resize();
    const [density, bytes] = [canvas.width / canvas.clientWidth, new Uint8Array(4)];
    this.#begin(subject, this.onePixel, Math.floor(x * density), canvas.height - 1 - Math.floor(y * density));
    gl.disable(gl.BLEND);
    gl.depthFunc(gl.LEQUAL);
    if (shown.hulls || shown.edges) this.#drawHulls(PASS.ids, gl.TRIANGLES);
    gl.readPixels(0, 0, 1, 1, gl.RGBA, gl.UNSIGNED_BYTE, bytes);
    return new DataView(bytes.buffer).getUint32(0, true);
  }

  /** Gives the canvas as many pixels as it covers. */
  #resize() {
    const { canvas } = this;
    const density = Math.min(devicePixelRatio, MOST_DENSITY);
    const [width, height] = [canvas.clientWidth, canvas.clientHeight].map((side) => Math.max(Math.round(side * density), 1));
    if (canvas.width !== width || canvas.height !== height) Object.assign(canvas, { width, height });
  }

  /**
   * Clears a target whose corner is at this pixel of the view, and sets what all passes share.
   * @param {Subject} subject
   * @param {WebGLFramebuffer | null} target
   * @param {number} left
   * @param {number} bottom
   */
  #begin(subject, target, left, bottom) {
    const { gl, camera, settings, canvas: { width, height } } = this;
    const { shown: { byError, byPart, passable }, opacity, selected, explode } = settings;
    gl.bindFramebuffer(gl.FRAMEBUFFER, target);
    gl.viewport(-left, -bottom, width, height);
    gl.clear(gl.COLOR_BUFFER_BIT | gl.DEPTH_BUFFER_BIT);
    const uniforms = { view: camera.view(), projection: camera.projection(width, height), shrink: 1 / (1 + (EXPLOSION - 1) * explode) };
    const pixels = uniforms.projection[5] * height / 2;
    this.solids.use({ ...uniforms, adjustment: adjustment(subject, settings), pixels, byError, byPart, passable, opacity, selected });
    return uniforms;
  }

  /**
   * It lies behind everything, and stays put when the subject is moved.
   * @param {Subject} subject
   * @param {Frame} uniforms
   */
  #drawFloor({ focus, bounds }, uniforms) {
    const { gl } = this;
    const [radius, [x, , z]] = [1.2 * diagonalOf(focus) || 1, centerOf(focus)];
    const cell = 10 ** Math.round(Math.log10(radius / 25)) * uniforms.shrink;
    this.floor.use({ ...uniforms, middle: [x, bounds.min[1], z], radius, cells: radius / cell });
    gl.bindVertexArray(null);
    gl.disable(gl.CULL_FACE);
    gl.disable(gl.DEPTH_TEST);
    gl.drawArrays(gl.TRIANGLE_STRIP, 0, 4);
    gl.enable(gl.DEPTH_TEST);
  }

  /** Where a hull lies on the model, the hull wins. A model may be open, so both sides show. */
  #drawModel() {
    const { gl } = this;
    this.solids.use({ pass: PASS.model, roundness: [0, 0, 0] });
    gl.disable(gl.CULL_FACE);
    gl.polygonOffset(2, 16);
    this.#model?.draw(gl.TRIANGLES);
  }

  /** Only the nearest faces are blended, so that nothing has to be sorted. */
  #drawFaces() {
    const { gl } = this;
    gl.polygonOffset(1, 2);
    if (this.settings.opacity < 1) {
      gl.colorMask(false, false, false, false);
      this.#drawHulls(PASS.ids, gl.TRIANGLES);
      gl.colorMask(true, true, true, true);
    }
    this.#drawHulls(PASS.faces, gl.TRIANGLES);
  }

  /** @type {(pass: number, mode: number) => void} */
  #drawHulls(pass, mode) {
    this.gl.enable(this.gl.CULL_FACE);
    /** @type {Mesh["primitive"] | undefined} */
    let last;
    for (const [{ primitive }, batch] of this.#shown) {
      if (primitive !== last) this.solids.use({ pass, primitive: primitive !== null, roundness: primitive?.roundness ?? [0, 0, 0] });
      last = primitive;
      batch.draw(mode);
    }
  }
}

/** @type {(gl: WebGL2RenderingContext, heat: number[]) => void} */
function bindHeat(gl, heat) {
  const rows = Math.floor(heat.length / HEAT_ROW) + 1;
  const steps = Uint8Array.from({ length: rows * HEAT_ROW }, (_, index) => heatStep(heat[index] ?? 0));
  gl.bindTexture(gl.TEXTURE_2D, gl.createTexture());
  for (const filter of [gl.TEXTURE_MIN_FILTER, gl.TEXTURE_MAG_FILTER]) gl.texParameteri(gl.TEXTURE_2D, filter, gl.NEAREST);
  gl.texImage2D(gl.TEXTURE_2D, 0, gl.R8UI, HEAT_ROW, rows, 0, gl.RED_INTEGER, gl.UNSIGNED_BYTE, steps);
}

/** @param {WebGL2RenderingContext} gl */
function onePixelTarget(gl) {
  const target = gl.createFramebuffer();
  gl.bindFramebuffer(gl.FRAMEBUFFER, target);
  for (const [attachment, format] of [[gl.COLOR_ATTACHMENT0, gl.RGBA8], [gl.DEPTH_ATTACHMENT, gl.DEPTH_COMPONENT24]]) {
    const storage = gl.createRenderbuffer();
    gl.bindRenderbuffer(gl.RENDERBUFFER, storage);
    gl.renderbufferStorage(gl.RENDERBUFFER, format, 1, 1);
    gl.framebufferRenderbuffer(gl.FRAMEBUFFER, attachment, gl.RENDERBUFFER, storage);
  }
  return target;
}
