// Joins the scene, the camera, the renderer and the panel. A frame is drawn only after a change.

import { Camera } from "./camera.js";
import { byId, isForField } from "./dom.js";
import { selectedBox } from "./figures.js";
import { listenForGestures } from "./gestures.js";
import { buildHullList, buildPartList } from "./lists.js";
import { centerOf, diagonalOf, transformBox } from "./math.js";
import { buildDisplayControls, showFigures, showHeading, showWorst } from "./panel.js";
import { Renderer } from "./renderer.js";
import { placeMarker, showLegend } from "./stage.js";
import { adjustment, catalog, onePart, ownerOf, wholeScene, worstOf } from "./subject.js";
import { buildTransformControls } from "./transform.js";

/** A double click comes no nearer to a hull than this many of its diagonals. */
const CLOSE_UP = 5;

class Viewer {
  #frame = 0;
  /** @type {Worst | undefined} */
  #worst;
  /** @type {(id: number) => void} */
  #markHull = () => {};
  /** The switches that could hide a part, as they were before one was shown alone. */
  #switches = { hulls: true, passable: true };

  /**
   * @param {HTMLCanvasElement} canvas
   * @param {Scene} scene
   */
  constructor(canvas, scene) {
    this.canvas = canvas;
    this.scene = scene;
    this.parts = catalog(scene);
    this.subject = this.everything = wholeScene(this.parts, scene.model);
    this.camera = new Camera();
    /** @type {Settings} */
    this.settings = {
      shown: { hulls: true, edges: true, model: true, grid: true, byError: scene.fits !== null, worst: true, byPart: false, passable: true },
      explode: 0,
      opacity: scene.model && !scene.model.terrain ? 0.8 : 1,
      size: [],
      position: [],
      rotation: [],
      selected: 0,
    };
    this.renderer = new Renderer(canvas, this.camera, this.settings, scene.fits);
    this.markPart = buildPartList(scene, this.parts, (part) => this.show(part));
  }

  start() {
    showHeading(this.scene);
    buildDisplayControls(this.scene, this.settings, () => this.refresh());
    this.#listenToCanvas();
    this.#listenToButtons();
    this.show();
  }

  /** @param {Placement} [part] the one to show alone, or else everything */
  show(part) {
    const { shown } = this.settings;
    if (this.subject === this.everything) this.#switches = { hulls: shown.hulls, passable: shown.passable };
    Object.assign(shown, part ? { hulls: true, passable: true } : this.#switches);
    this.subject = part ? onePart(part) : this.everything;
    byId("title").textContent = part ? part.part.name : this.scene.title;
    byId("everything").hidden = !part;
    this.renderer.load(this.subject);
    this.#worst = worstOf(this.scene.fits, this.subject);
    showWorst(this.#worst, this.subject);
    this.#markHull = buildHullList(this.scene, this.subject, (id) => this.select(id));
    this.resetTransform();
  }

  resetTransform() {
    Object.assign(this.settings, { size: [...this.subject.size], position: [0, 0, 0], rotation: [0, 0, 0] });
    buildTransformControls(this.subject, this.settings, () => this.refresh());
    this.select(this.settings.selected);
    this.fit();
  }

  fit() {
    this.camera.frame(transformBox(adjustment(this.subject, this.settings), this.subject.focus));
    this.redraw();
  }

  /** @param {number} id */
  select(id) {
    const owner = ownerOf(this.subject, id);
    this.settings.selected = owner ? id : 0;
    this.refresh();
    this.#markHull(this.settings.selected);
    this.markPart((this.subject === this.everything ? owner : this.subject.placements[0])?.part);
  }

  /** @param {number} step to the next hull of the selected part, or the one before */
  step(step) {
    const { subject, settings: { selected } } = this;
    const owner = ownerOf(subject, selected);
    const length = owner?.mesh.hulls.length ?? 0;
    this.select(owner ? owner.firstId + ((selected - owner.firstId + step + length) % length) : (subject.placements[0]?.firstId ?? 0));
  }

  approachSelected() {
    const owner = ownerOf(this.subject, this.settings.selected);
    if (!owner) return this.fit();
    const box = selectedBox(this.subject, this.settings, owner);
    this.camera.target = centerOf(box);
    this.camera.zoom(Math.min(1, (CLOSE_UP * diagonalOf(box)) / this.camera.distance));
    this.redraw();
  }

  refresh() {
    showFigures(this.scene, this.subject, this.settings);
    showLegend(this.scene.fits, this.settings);
    this.redraw();
  }

  redraw() {
    cancelAnimationFrame(this.#frame);
    this.#frame = requestAnimationFrame(() => placeMarker(this.#worst, this.subject, this.settings, this.renderer.draw(this.subject)));
  }

  #listenToCanvas() {
    const { canvas } = this;
    listenForGestures(canvas, this.camera, {
      moved: () => this.redraw(),
      clicked: (x, y) => this.select(this.renderer.pick(this.subject, x, y)),
      doubleClicked: () => this.approachSelected(),
    });
    new ResizeObserver(() => this.redraw()).observe(canvas);
    // A phone takes the graphics away from a tab in the background.
    canvas.addEventListener("webglcontextlost", (event) => event.preventDefault());
    canvas.addEventListener("webglcontextrestored", () => {
      this.renderer = new Renderer(canvas, this.camera, this.settings, this.scene.fits);
      this.renderer.load(this.subject);
      this.redraw();
    });
  }

  #listenToButtons() {
    const isolate = () => this.show(this.parts.find(({ part }) => part === ownerOf(this.subject, this.settings.selected)?.part));
    /** @type {[id: string, action: () => void, key?: string][]} */
    const buttons = [
      ["fit", () => this.fit(), "f"],
      ["previous", () => this.step(-1), "["],
      ["next", () => this.step(1), "]"],
      ["close", () => this.select(0), "escape"],
      ["reset", () => this.resetTransform()],
      ["everything", () => this.show()],
      ["isolate", isolate],
      ["worst", () => this.select(this.#worst?.id ?? 0), "w"],
    ];
    for (const [id, action] of buttons) byId(id).onclick = action;
    addEventListener("keydown", (event) => {
      if (event.metaKey || (event.ctrlKey && !event.altKey) || isForField(event)) return;
      buttons.find(([, , key]) => key === event.key.toLowerCase())?.[1]();
    });
  }
}

try {
  new Viewer(/** @type {HTMLCanvasElement} */ (byId("view")), JSON.parse(byId("scene").textContent ?? "")).start();
} catch (error) {
  Object.assign(byId("failure"), { hidden: false, textContent: error instanceof Error ? error.message : String(error) });
  throw error;
}
