// Both screens on one canvas, drawn by WebGL from the batches that the module hands over.

/** The rectangle that holds both screens, in the console's pixels. */
export const FACE = [400, 536] as const;
/** Position, texel and colour. */
const VERTEX = [2, 2, 4];
const VERTEX_FLOATS = 8;

const VERTEX_SHADER = `#version 300 es
  layout(location = 0) in vec2 position;
  layout(location = 1) in vec2 texel;
  layout(location = 2) in vec4 color;
  uniform vec2 origin;
  out vec2 at;
  out vec4 tint;
  void main() {
    gl_Position = vec4(((position + origin) / vec2(${FACE.join()}) - 0.5) * vec2(2, -2), 0, 1);
    at = texel;
    tint = vec4(color.rgb * color.a / 255.0, color.a) / 255.0;
  }`;
const FRAGMENT_SHADER = `#version 300 es
  precision highp float;
  uniform sampler2D image;
  in vec2 at;
  in vec4 tint;
  out vec4 pixel;
  void main() { pixel = texture(image, at / vec2(textureSize(image, 0))) * tint; }`;

/** The digest that stands for no image. */
const NO_IMAGE = 0n;

export class Screens {
  readonly #gl: WebGL2RenderingContext;
  /** An image that is still being decoded has no texture. */
  readonly #textures = new Map<bigint, WebGLTexture | undefined>();
  readonly #used = new Set<bigint>();
  /** The apps' own art is never evicted, because it would be missing while it was decoded again. */
  readonly #pinned = new Set([NO_IMAGE]);
  #origin: WebGLUniformLocation | null = null;
  #area: Uint16Array = new Uint16Array(4);

  constructor(readonly canvas: HTMLCanvasElement) {
    const gl = canvas.getContext("webgl2", { antialias: false, depth: false });
    if (!gl) throw new Error("this browser has no WebGL 2");
    this.#gl = gl;
    this.#prepare();
    canvas.addEventListener("webglcontextlost", (event) => event.preventDefault());
    canvas.addEventListener("webglcontextrestored", () => this.#prepare());
  }

  /** Runs `draw`, and then deletes the run-time images that it did not use. */
  frame(draw: () => void): void {
    const { canvas } = this;
    const gl = this.#gl;
    // In eighths, the screens' edges fall between pixels. The art has two texels to a pixel.
    const scale = Math.min(Math.ceil((8 * canvas.clientWidth * devicePixelRatio) / FACE[0]) / 8, 3);
    const width = FACE[0] * scale;
    const height = FACE[1] * scale;
    if (canvas.width !== width || canvas.height !== height) Object.assign(canvas, { width, height });
    gl.viewport(0, 0, canvas.width, canvas.height);
    this.#used.clear();
    draw();
    for (const [digest, texture] of this.#textures) {
      if (this.#pinned.has(digest) || this.#used.has(digest) || !texture) continue;
      gl.deleteTexture(texture);
      this.#textures.delete(digest);
    }
  }

  hasImage(digest: bigint): boolean {
    this.#used.add(digest);
    return this.#textures.has(digest);
  }

  addPng(digest: bigint, file: Uint8Array<ArrayBuffer>): void {
    this.#pinned.add(digest);
    this.#textures.set(digest, undefined);
    const decoding = createImageBitmap(new Blob([file]), {
      premultiplyAlpha: "premultiply",
      colorSpaceConversion: "none",
    });
    void decoding.then((bitmap) => this.addImage(digest, bitmap));
  }

  addImage(digest: bigint, source: TexImageSource): void {
    const gl = this.#gl;
    const texture = gl.createTexture();
    gl.bindTexture(gl.TEXTURE_2D, texture);
    gl.texImage2D(gl.TEXTURE_2D, 0, gl.RGBA, gl.RGBA, gl.UNSIGNED_BYTE, source);
    gl.texParameteri(gl.TEXTURE_2D, gl.TEXTURE_MIN_FILTER, gl.LINEAR);
    for (const axis of [gl.TEXTURE_WRAP_S, gl.TEXTURE_WRAP_T]) gl.texParameteri(gl.TEXTURE_2D, axis, gl.CLAMP_TO_EDGE);
    this.#textures.set(digest, texture);
  }

  /** Starts on the screen that fills `area` of the face. */
  clear(area: Uint16Array, rgb: number): void {
    const gl = this.#gl;
    this.#area = area.slice();
    gl.uniform2f(this.#origin, area[0]!, area[1]!);
    this.#clip([0, 0, ...area.subarray(2)]);
    gl.clearColor((rgb >> 16) / 255, ((rgb >> 8) & 255) / 255, (rgb & 255) / 255, 1);
    gl.clear(gl.COLOR_BUFFER_BIT);
  }

  triangles(vertices: Float32Array, clip: Uint16Array, digest: bigint, isAdditive: boolean): void {
    const gl = this.#gl;
    const texture = this.#textures.get(digest);
    if (!texture) return;
    this.#clip(clip);
    gl.bindTexture(gl.TEXTURE_2D, texture);
    gl.blendFuncSeparate(gl.ONE, isAdditive ? gl.ONE : gl.ONE_MINUS_SRC_ALPHA, gl.ZERO, gl.ONE);
    gl.bufferData(gl.ARRAY_BUFFER, vertices, gl.STREAM_DRAW);
    gl.drawArrays(gl.TRIANGLES, 0, vertices.length / VERTEX_FLOATS);
  }

  #clip([x = 0, y = 0, width = 0, height = 0]: Iterable<number>): void {
    const [left = 0, top = 0, screenWidth = 0, screenHeight = 0] = this.#area;
    const scale = this.canvas.width / FACE[0];
    const across = Math.max(Math.min(width, screenWidth - x), 0);
    const down = Math.max(Math.min(height, screenHeight - y), 0);
    this.#gl.scissor((left + x) * scale, (FACE[1] - top - y - down) * scale, across * scale, down * scale);
  }

  #prepare(): void {
    const gl = this.#gl;
    const program = gl.createProgram();
    for (const [stage, source] of [
      [gl.VERTEX_SHADER, VERTEX_SHADER],
      [gl.FRAGMENT_SHADER, FRAGMENT_SHADER],
    ] as const) {
      const shader = gl.createShader(stage)!;
      gl.shaderSource(shader, source);
      gl.compileShader(shader);
      gl.attachShader(program, shader);
    }
    gl.linkProgram(program);
    gl.useProgram(program);
    this.#origin = gl.getUniformLocation(program, "origin");

    gl.bindBuffer(gl.ARRAY_BUFFER, gl.createBuffer());
    VERTEX.reduce((offset, floats, location) => {
      gl.enableVertexAttribArray(location);
      gl.vertexAttribPointer(location, floats, gl.FLOAT, false, 4 * VERTEX_FLOATS, 4 * offset);
      return offset + floats;
    }, 0);
    gl.enable(gl.BLEND);
    gl.enable(gl.SCISSOR_TEST);
    gl.pixelStorei(gl.UNPACK_PREMULTIPLY_ALPHA_WEBGL, true);
    this.#textures.clear();
    this.addImage(NO_IMAGE, new ImageData(new Uint8ClampedArray(4).fill(255), 1, 1));
  }
}
