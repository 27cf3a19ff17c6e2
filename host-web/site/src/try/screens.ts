// Both screens on one canvas, drawn by WebGL from the batches that the module hands over.

/** The most pixels of the canvas to a CSS pixel. The art has no detail for more. */
const MAX_DENSITY = 3;
/** Position, texel and colour. */
const VERTEX = [2, 2, 4];
const VERTEX_FLOATS = 8;

const VERTEX_SHADER = `#version 300 es
  layout(location = 0) in vec2 position;
  layout(location = 1) in vec2 texel;
  layout(location = 2) in vec4 color;
  uniform vec2 size;
  out vec2 at;
  out vec4 tint;
  void main() {
    gl_Position = vec4((position / size - 0.5) * vec2(2, -2), 0, 1);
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

/** In the canvas's pixels, from its bottom left corner. */
type Rect = [left: number, bottom: number, width: number, height: number];

export class Screens {
  readonly #gl: WebGL2RenderingContext;
  /** An image that is still being decoded has no texture. */
  readonly #textures = new Map<bigint, WebGLTexture | undefined>();
  readonly #used = new Set<bigint>();
  /** The apps' own art is never evicted, because it would be missing while it was decoded again. */
  readonly #pinned = new Set([NO_IMAGE]);
  #sizeUniform: WebGLUniformLocation | null = null;
  /** The places of the screens that this frame has yet to draw. */
  #places: Rect[] = [];
  /** The screen that is being drawn: its place, and its size in the console's pixels. */
  #screen = { place: [0, 0, 0, 0] as Rect, width: 0, height: 0 };

  /** The page's style lays out an element for each screen, top screen first, with the canvas under both. */
  constructor(
    readonly canvas: HTMLCanvasElement,
    readonly elements: Element[],
  ) {
    const gl = canvas.getContext("webgl2", { antialias: false, depth: false });
    if (!gl) throw new Error("this browser has no WebGL 2");
    this.#gl = gl;
    this.#prepare();
    canvas.addEventListener("webglcontextlost", (event) => event.preventDefault());
    canvas.addEventListener("webglcontextrestored", () => this.#prepare());
  }

  /** Runs `draw`, and then deletes the run-time images that it did not use. */
  frame(draw: () => void): void {
    const gl = this.#gl;
    this.#measure();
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

  /** Starts on the next screen. */
  clear([, , width = 0, height = 0]: Uint16Array, rgb: number): void {
    const gl = this.#gl;
    this.#screen = { place: this.#places.shift()!, width, height };
    gl.viewport(...this.#screen.place);
    gl.scissor(...this.#screen.place);
    gl.uniform2f(this.#sizeUniform, width, height);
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

  /** Sizes the canvas, and finds each screen's place on it. */
  #measure(): void {
    const { canvas } = this;
    const bounds = canvas.getBoundingClientRect();
    const pixels = (length: number): number => Math.round(length * Math.min(devicePixelRatio, MAX_DENSITY));
    const width = pixels(bounds.width);
    const height = pixels(bounds.height);
    if (canvas.width !== width || canvas.height !== height) Object.assign(canvas, { width, height });
    this.#places = this.elements.map((element) => {
      const box = element.getBoundingClientRect();
      return [box.left - bounds.left, bounds.bottom - box.bottom, box.width, box.height].map(pixels) as Rect;
    });
  }

  #clip([x = 0, y = 0, width = 0, height = 0]: Uint16Array): void {
    const screen = this.#screen;
    const [left, bottom, placeWidth, placeHeight] = screen.place;
    const column = (at: number): number => left + Math.round(placeWidth * Math.min(at / screen.width, 1));
    const row = (at: number): number => bottom + Math.round(placeHeight * Math.max(1 - at / screen.height, 0));
    this.#gl.scissor(column(x), row(y + height), column(x + width) - column(x), row(y) - row(y + height));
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
    this.#sizeUniform = gl.getUniformLocation(program, "size");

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
