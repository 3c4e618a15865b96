// One program draws all solids, in several passes. Another draws the floor.

import { HEAT, PALETTE } from "./palette.js";

export const PASS = { faces: 0, edges: 1, highlight: 2, model: 3, ids: 4 };

/** The width of the texture that has a texel for each hull. */
export const HEAT_ROW = 2048;

const PRELUDE = `#version 300 es
precision highp float;
precision highp int;
${Object.entries(PASS).map(([name, value]) => `const int ${name.toUpperCase()} = ${value};`).join("\n")}
uniform mat4 view, projection;
`;

export const SOLID_SHADERS = [`${PRELUDE}
layout(location = 0) in vec3 position;
layout(location = 1) in vec4 ball; // Around the vertex's hull: its center and radius.
layout(location = 2) in uint hull;
layout(location = 3) in mat4 placement;
layout(location = 7) in uvec2 part; // Its first id, and whether it collides.

uniform mat4 adjustment;
uniform vec3 palette[${PALETTE.length}], heat[${HEAT.length}], roundness;
uniform highp usampler2D heatSteps;
uniform float shrink, pixels;
uniform int pass, selected;
uniform bool byError, byPart, passable, primitive;

invariant gl_Position;
out vec3 eye, curved;
flat out vec4 color;
flat out uint id;

void main() {
  id = pass == MODEL ? 0u : part.x + hull;
  mat4 toEye = view * adjustment * placement;
  // Shrinking each hull in place looks like moving them apart while backing away.
  eye = (toEye * vec4(mix(ball.xyz, position, shrink), 1.0)).xyz;
  vec3 stretch = vec3(length(toEye[0].xyz), length(toEye[1].xyz), length(toEye[2].xyz)) + 1e-12;
  curved = mat3(toEye) * (position * roundness / stretch / stretch);

  vec3 paint = palette[(byPart ? part.x : id) % ${PALETTE.length}u];
  if (byError && id != 0u) paint = heat[texelFetch(heatSteps, ivec2((id - 1u) % ${HEAT_ROW}u, (id - 1u) / ${HEAT_ROW}u), 0).r];
  float breadth = ball.w * shrink * length(stretch) * pixels / max(-eye.z, 1e-3);
  // Primitives step back so that meshes stand out, and floors most of all.
  if (primitive) paint = mix(paint, vec3(0.16, 0.175, 0.21), mix(0.45, 0.98, smoothstep(0.5, 2.0, length(stretch))));
  if (part.y == 0u) paint = mix(paint, vec3(0.8), 0.6);
  if (selected != 0 && int(id) != selected) paint = mix(paint, vec3(0.2), 0.62);
  // Edges fade on hulls that are only a few pixels wide.
  color = vec4(pass == MODEL ? vec3(0.74, 0.73, 0.71) : paint, smoothstep(6.0, 80.0, breadth));

  bool isHidden = (part.y == 0u && !passable) || (pass == HIGHLIGHT && int(id) != selected);
  gl_Position = isHidden ? vec4(2.0, 2.0, 2.0, 1.0) : projection * vec4(eye, 1.0);
}`, `${PRELUDE}
uniform int pass;
uniform float opacity;
in vec3 eye, curved;
flat in vec4 color;
flat in uint id;
out vec4 pixel;

vec3 lit(vec3 paint) {
  vec3 normal = normalize(cross(normalize(dFdx(eye)), normalize(dFdy(eye))));
  if (dot(normal, curved) > 0.8 * length(curved)) normal = normalize(curved);
  vec3 key = normalize(vec3(-0.45, 0.7, 0.55));
  float sky = 0.5 + 0.5 * dot(normal, normalize(view[1].xyz));
  float fill = max(dot(normal, vec3(0.8, -0.1, 0.6)), 0.0);
  float gloss = pow(max(dot(normal, normalize(key - normalize(eye))), 0.0), 24.0);
  return paint * (0.14 + 0.26 * sky + 0.78 * max(dot(normal, key), 0.0) + 0.2 * fill) + 0.05 * gloss;
}

vec4 blended(vec3 linear, float alpha) {
  return vec4(pow(min(linear, 1.0), vec3(1.0 / 2.2)) * alpha, alpha);
}

void main() {
  if (pass == IDS) pixel = vec4(uvec4(id, id >> 8, id >> 16, id >> 24) & 255u) / 255.0;
  else if (pass == HIGHLIGHT) pixel = vec4(1.0);
  else if (pass == EDGES) pixel = blended(color.rgb * 0.12, 0.55 * color.a);
  else pixel = blended(lit(color.rgb), pass == MODEL ? 1.0 : opacity);
}`];

export const FLOOR_SHADERS = [`${PRELUDE}
uniform vec3 middle;
uniform float radius;
out vec2 offset;

void main() {
  offset = vec2(gl_VertexID & 1, gl_VertexID >> 1) * 2.0 - 1.0;
  gl_Position = projection * view * vec4(middle + radius * vec3(offset.x, 0.0, offset.y), 1.0);
}`, `${PRELUDE}
uniform float cells;
in vec2 offset;
out vec4 pixel;

float lines(vec2 at) {
  vec2 width = fwidth(at), away = abs(fract(at - 0.5) - 0.5) / width;
  return (1.0 - min(min(away.x, away.y), 1.0)) * (1.0 - smoothstep(0.1, 0.4, max(width.x, width.y)));
}

void main() {
  float ink = max(0.17 * lines(offset * cells), 0.36 * lines(offset * cells / 5.0));
  pixel = vec4(0.5, 0.54, 0.62, 1.0) * ink * (1.0 - smoothstep(0.15, 1.0, length(offset)));
}`];
