// Mouse and touch on the canvas, and the keys that steer.

/** @import { Camera } from "./camera.js" */
import { isForField } from "./dom.js";

/** A press that strays by fewer pixels than this is a click. */
const CLICK_SLACK = 6;

/** What one press of a key does to the camera. */
const KEY_TURN = 0.03;
const KEY_ZOOM = 1.2;

/**
 * @typedef {object} Actions
 * @property {() => void} moved
 * @property {(x: number, y: number) => void} clicked
 * @property {() => void} doubleClicked
 */

/** @type {(canvas: HTMLCanvasElement, camera: Camera, actions: Actions) => void} */
export function listenForGestures(canvas, camera, actions) {
  listenForPointers(canvas, camera, actions);
  canvas.addEventListener("contextmenu", (event) => event.preventDefault());
  canvas.addEventListener("dblclick", actions.doubleClicked);
  canvas.addEventListener("wheel", (event) => {
    event.preventDefault();
    const pixels = event.deltaY * (event.deltaMode === WheelEvent.DOM_DELTA_PIXEL ? 1 : 30);
    // A trackpad's pinch comes as small steps of the wheel, with Ctrl.
    const [right, down] = fromMiddle(canvas, event);
    camera.zoom(Math.exp(pixels * (event.ctrlKey ? 0.01 : 0.0015)), right, down);
    actions.moved();
  }, { passive: false });
  // A slider that was dragged would otherwise keep the arrows.
  addEventListener("pointerup", () => {
    const focused = document.activeElement;
    if (focused instanceof HTMLInputElement && focused.type === "range") focused.blur();
  });
  addEventListener("keydown", (event) => {
    if (event.ctrlKey || event.metaKey || event.altKey || isForField(event) || !steer(camera, event)) return;
    event.preventDefault();
    actions.moved();
  });
}

/**
 * Where an event is from the canvas's middle, in units of its shorter side.
 * @type {(canvas: HTMLCanvasElement, event: MouseEvent) => number[]}
 */
function fromMiddle(canvas, event) {
  const { x, y, width, height } = canvas.getBoundingClientRect();
  return [event.clientX - x - width / 2, event.clientY - y - height / 2].map((pixels) => pixels / Math.min(width, height));
}

/** @type {(canvas: HTMLCanvasElement, camera: Camera, actions: Actions) => void} */
function listenForPointers(canvas, camera, actions) {
  /** @type {Map<number, number[]>} */
  const pointers = new Map();
  /** @type {PointerEvent | null} The press that may yet be a click. */
  let press = null;

  canvas.addEventListener("pointerdown", (event) => {
    canvas.setPointerCapture(event.pointerId);
    pointers.set(event.pointerId, fromMiddle(canvas, event));
    press = pointers.size === 1 && event.button === 0 ? event : null;
  });
  canvas.addEventListener("pointermove", (event) => {
    const [from, to] = [pointers.get(event.pointerId), fromMiddle(canvas, event)];
    if (!from || (press && Math.hypot(event.x - press.x, event.y - press.y) < CLICK_SLACK)) return;
    const other = [...pointers.values()].find((pointer) => pointer !== from);
    const [right, down] = [to[0] - from[0], to[1] - from[1]];
    if (other) pinch(camera, from, to, other);
    else if (event.buttons > 1 || event.shiftKey) camera.pan(right, down);
    else camera.orbit(right, down);
    pointers.set(event.pointerId, to);
    press = null;
    actions.moved();
  });
  canvas.addEventListener("pointerup", (event) => {
    pointers.delete(event.pointerId);
    if (press) actions.clicked(event.offsetX, event.offsetY);
  });
  canvas.addEventListener("pointercancel", (event) => pointers.delete(event.pointerId));
}

/**
 * One of two fingers has moved.
 * @type {(camera: Camera, from: number[], to: number[], other: number[]) => void}
 */
function pinch(camera, from, to, other) {
  const [before, after] = [from, to].map(([x, y]) => Math.hypot(x - other[0], y - other[1]));
  camera.pan((to[0] - from[0]) / 2, (to[1] - from[1]) / 2);
  if (before > 0 && after > 0) camera.zoom(before / after, (to[0] + other[0]) / 2, (to[1] + other[1]) / 2);
}

/**
 * Says whether the key was one for the camera.
 * @type {(camera: Camera, event: KeyboardEvent) => boolean}
 */
function steer(camera, { key, shiftKey }) {
  const right = KEY_TURN * (Number(key === "ArrowRight") - Number(key === "ArrowLeft"));
  const down = KEY_TURN * (Number(key === "ArrowDown") - Number(key === "ArrowUp"));
  const out = Number(key === "-") - Number(key === "+" || key === "=");
  camera[shiftKey ? "pan" : "orbit"](right, down);
  camera.zoom(KEY_ZOOM ** out);
  return right !== 0 || down !== 0 || out !== 0;
}
