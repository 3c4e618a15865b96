// A camera that circles a point.

import { add, centerOf, clamp, diagonalOf, multiply, times, transformPoint, translation, turn } from "./math.js";

/** The tangent of half the angle that the view's shorter side spans. */
const SPREAD = 0.3;

/** The share of that side which a framed box's diagonal spans. */
const FILL = 0.95;

/** How much nearer or further than it was framed a box may be seen from. */
const ZOOM_RANGE = 1000;

/** Nothing nearer than this share of the distance to the target is drawn. */
const NEAR = 0.02;

export class Camera {
  target = [0, 0, 0];
  yaw = 0.6;
  pitch = 0.5;
  distance = 1;
  #framed = 1;

  /** @param {Box} box */
  frame(box) {
    this.target = centerOf(box);
    this.distance = this.#framed = (diagonalOf(box) || 1) / (2 * SPREAD * FILL);
  }

  /**
   * Moves are in units of the view's shorter side.
   * @type {(right: number, down: number) => void}
   */
  orbit(right, down) {
    this.yaw -= right * Math.PI * 1.5;
    this.pitch = clamp(this.pitch + down * Math.PI * 1.5, -Math.PI / 2, Math.PI / 2);
  }

  /** @type {(right: number, down: number) => void} */
  pan(right, down) {
    const across = transformPoint(multiply(turn(1, this.yaw), turn(0, -this.pitch)), [-right, down, 0]);
    this.target = add(this.target, times(across, 2 * SPREAD * this.distance));
  }

  /**
   * Scales the distance, and keeps in place what lies at an offset from the view's middle.
   * @type {(factor: number, right?: number, down?: number) => void}
   */
  zoom(factor, right = 0, down = 0) {
    const distance = clamp(this.distance * factor, this.#framed / ZOOM_RANGE, this.#framed * ZOOM_RANGE);
    const closed = distance / this.distance - 1;
    this.pan(right * closed, down * closed);
    this.distance = distance;
  }

  /** From the world to the eye, in units of the distance, so that a scene's scale never matters. */
  view() {
    const unit = 1 / this.distance;
    const shrink = [unit, 0, 0, 0, 0, unit, 0, 0, 0, 0, unit, 0, 0, 0, -1, 1];
    return multiply(shrink, turn(0, this.pitch), turn(1, -this.yaw), translation(times(this.target, -1)));
  }

  /**
   * It has no far plane.
   * @type {(width: number, height: number) => Matrix}
   */
  projection(width, height) {
    const focal = Math.min(width, height) / SPREAD;
    return [focal / width, 0, 0, 0, 0, focal / height, 0, 0, 0, 0, -1, -1, 0, 0, -2 * NEAR, 0];
  }
}
