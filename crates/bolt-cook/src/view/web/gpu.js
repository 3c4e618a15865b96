// Programs and buffers in WebGL 2.

import { boxAround, centerOf, diagonalOf } from "./math.js";

/** @typedef {WebGL2RenderingContext} GL */

/** The curved side of a primitive is made of faces with at most this many corners, whose edges are not drawn. */
const FACET_CORNERS = 4;

export class Program {
  /** @type {Map<string, (value: number[]) => void>} */
  #setters = new Map();

  /**
   * @param {GL} gl
   * @param {string[]} sources the vertex shader, and the fragment shader
   */
  constructor(gl, sources) {
    this.gl = gl;
    this.program = gl.createProgram();
    const shaders = [gl.VERTEX_SHADER, gl.FRAGMENT_SHADER].map((type, index) => {
      const shader = /** @type {WebGLShader} */ (gl.createShader(type));
      gl.shaderSource(shader, sources[index]);
      gl.compileShader(shader);
      gl.attachShader(this.program, shader);
      return shader;
    });
    gl.linkProgram(this.program);
    if (!gl.getProgramParameter(this.program, gl.LINK_STATUS)) {
      throw new Error([...shaders.map((shader) => gl.getShaderInfoLog(shader)), gl.getProgramInfoLog(this.program)].join("\n"));
    }
    for (let index = 0; index < gl.getProgramParameter(this.program, gl.ACTIVE_UNIFORMS); index++) {
      const { name, type } = /** @type {WebGLActiveInfo} */ (gl.getActiveUniform(this.program, index));
      const at = gl.getUniformLocation(this.program, name);
      this.#setters.set(name.replace("[0]", ""), (value) => {
        if (type === gl.FLOAT_MAT4) gl.uniformMatrix4fv(at, false, value);
        else if (type === gl.FLOAT_VEC3) gl.uniform3fv(at, value);
        else if (type === gl.FLOAT) gl.uniform1fv(at, value);
        else gl.uniform1iv(at, value);
      });
    }
  }

  /** @param {Record<string, number | boolean | number[]>} uniforms */
  use(uniforms) {
    this.gl.useProgram(this.program);
    for (const [name, value] of Object.entries(uniforms)) this.#setters.get(name)?.(Array.isArray(value) ? value : [Number(value)]);
  }
}

/** Geometry that is drawn once for each of its placements, in one call. */
export class Batch {
  #instances = 0;

  /**
   * @param {GL} gl
   * @param {number[][]} pieces the vertices of each hull
   * @param {number[]} triangles
   * @param {number[]} edges
   */
  constructor(gl, pieces, triangles, edges) {
    this.gl = gl;
    this.triangleIndices = triangles.length;
    this.edgeIndices = edges.length;
    this.layout = gl.createVertexArray();
    gl.bindVertexArray(this.layout);
    fill(gl, gl.ELEMENT_ARRAY_BUFFER, gl.createBuffer(), new Uint32Array(triangles.concat(edges)));
    fill(gl, gl.ARRAY_BUFFER, gl.createBuffer(), vertexRows(pieces));
    describe(gl, 0, [3, 4, 1], 0);
    this.placements = gl.createBuffer();
    gl.bindBuffer(gl.ARRAY_BUFFER, this.placements);
    describe(gl, 3, [4, 4, 4, 4, 2], 1);
  }

  /** @type {(gl: GL, mesh: Mesh) => Batch} */
  static ofMesh(gl, { hulls, primitive }) {
    const [triangles, edges] = /** @type {number[][]} */ ([[], []]);
    const isRound = primitive?.roundness.includes(1);
    let first = 0;
    for (const { vertices, faces } of hulls) {
      for (const face of faces) {
        face.forEach((corner, index) => {
          const next = face[(index + 1) % face.length];
          if (index > 0 && index < face.length - 1) triangles.push(first + face[0], first + corner, first + next);
          if (isRound ? face.length > FACET_CORNERS : corner < next) edges.push(first + corner, first + next);
        });
      }
      if (faces.length === 0) edges.push(first, first + vertices.length / 3 - 1);
      first += vertices.length / 3;
    }
    return new Batch(gl, hulls.map((hull) => hull.vertices), triangles, edges);
  }

  /** @param {{ matrix: Matrix, firstId: number, part: { collides: boolean } }[]} placements */
  place(placements) {
    const rows = new Float32Array(placements.length * 18);
    const integers = new Uint32Array(rows.buffer);
    placements.forEach(({ matrix, firstId, part }, index) => {
      rows.set(matrix, index * 18);
      integers.set([firstId, Number(part.collides)], index * 18 + 16);
    });
    fill(this.gl, this.gl.ARRAY_BUFFER, this.placements, integers);
    this.#instances = placements.length;
  }

  /** @param {number} mode triangles or lines */
  draw(mode) {
    const { gl, triangleIndices, edgeIndices } = this;
    const [start, length] = mode === gl.LINES ? [triangleIndices, edgeIndices] : [0, triangleIndices];
    gl.bindVertexArray(this.layout);
    gl.drawElementsInstanced(mode, length, gl.UNSIGNED_INT, start * 4, this.#instances);
  }
}

/**
 * For each vertex: its position, the ball around its hull, and that hull's index.
 * @param {number[][]} pieces
 */
function vertexRows(pieces) {
  const rows = new Float32Array((pieces.reduce((total, piece) => total + piece.length, 0) / 3) * 8);
  const integers = new Uint32Array(rows.buffer);
  let row = 0;
  pieces.forEach((vertices, hull) => {
    const box = boxAround(vertices);
    const ball = [...centerOf(box), diagonalOf(box) / 2];
    for (let index = 0; index < vertices.length; index += 3, row += 8) {
      rows.set(vertices.slice(index, index + 3), row);
      rows.set(ball, row + 3);
      integers[row + 7] = hull;
    }
  });
  return integers;
}

/** @type {(gl: GL, target: number, buffer: WebGLBuffer, words: Uint32Array) => void} */
function fill(gl, target, buffer, words) {
  gl.bindBuffer(target, buffer);
  gl.bufferData(target, words, gl.STATIC_DRAW);
}

/**
 * Lays out the bound buffer as rows of attributes of these widths. The last holds integers.
 * @type {(gl: GL, firstLocation: number, widths: number[], divisor: number) => void}
 */
function describe(gl, firstLocation, widths, divisor) {
  const stride = 4 * widths.reduce((total, width) => total + width);
  let offset = 0;
  widths.forEach((width, index) => {
    const location = firstLocation + index;
    if (index < widths.length - 1) gl.vertexAttribPointer(location, width, gl.FLOAT, false, stride, offset);
    else gl.vertexAttribIPointer(location, width, gl.UNSIGNED_INT, stride, offset);
    gl.enableVertexAttribArray(location);
    gl.vertexAttribDivisor(location, divisor);
    offset += 4 * width;
  });
}
