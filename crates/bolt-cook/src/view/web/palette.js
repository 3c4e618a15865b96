// Colors of even brightness, each far in hue from the last. The conversion is Björn Ottosson's Oklab (2020).

const GOLDEN_ANGLE = Math.PI * (3 - Math.sqrt(5));

/** @type {(lightness: number, chroma: number, hue: number) => Vec3} */
function linearRgb(lightness, chroma, hue) {
  const [a, b] = [chroma * Math.cos(hue), chroma * Math.sin(hue)];
  const [l, m, s] = [0.3963 * a + 0.2158 * b, -0.1056 * a - 0.0639 * b, -0.0895 * a - 1.2915 * b].map((cone) => (lightness + cone) ** 3);
  const channels = [4.0767 * l - 3.3077 * m + 0.231 * s, -1.2684 * l + 2.6098 * m - 0.3413 * s, -0.0042 * l - 0.7034 * m + 1.7076 * s];
  return channels.map((channel) => Math.min(Math.max(channel, 0), 1));
}

/** In linear RGB. */
export const PALETTE = Array.from({ length: 55 }, (_, index) => linearRgb([0.7, 0.8, 0.74, 0.66][index % 4], 0.15, 1.9 + index * GOLDEN_ANGLE));

/** From a close fit to the worst: blue, teal, yellow, red. */
export const HEAT = Array.from({ length: 33 }, (_, step) => linearRgb(0.64 + 0.0275 * Math.min(step * 0.36, 32 - step), 0.17, 4.5 - step / 8));

/** @type {(color: Vec3) => string} */
const css = (color) => `color(srgb-linear ${color.join(" ")})`;

/** @type {(id: number) => string} */
export const cssColor = (id) => css(PALETTE[id % PALETTE.length]);

/** @type {(heat: number) => number} */
export const heatStep = (heat) => Math.round(heat * (HEAT.length - 1));

/** @type {(heat: number) => string} */
export const cssHeat = (heat) => css(HEAT[heatStep(heat)]);
