// The overlay's place on the page: a canvas over the window, and a frame for the panel.
// The frame has its own document, so the page's styles cannot reach the panel, and the page's listeners and
// recordings never hear its input.

const PANEL_WIDTH = 328;

/** In a shadow tree, important rules for the host win over the page's own. */
const STYLE = `
  :host { all: initial !important; display: contents !important }
  :host::before, :host::after { content: none !important }
  div { all: initial; position: fixed; inset: 0; z-index: 2147483647; pointer-events: none }
  canvas { position: absolute; width: 100%; height: 100% }
  iframe {
    position: absolute; right: 12px; bottom: 12px; width: min(${PANEL_WIDTH}px, 100% - 24px); height: 0;
    border: 0; border-radius: 14px; background: #171226; pointer-events: auto;
    box-shadow: 0 0 0 1px #4a3b80, 0 8px 28px #0a061466;
  }
  iframe.left { left: 12px }
  @media print { div { display: none } }
`;

/** A constructed sheet is allowed by any Content Security Policy. Safari has none before 16.4. */
export function addStyle(root: Document | ShadowRoot, text: string): void {
  const owner = root.ownerDocument ?? root;
  if (root.adoptedStyleSheets) {
    const sheet = new owner.defaultView!.CSSStyleSheet();
    sheet.replaceSync(text);
    root.adoptedStyleSheets = [sheet];
  } else {
    const style = Object.assign(owner.createElement("style"), { textContent: text });
    (root === owner ? owner.head : root).append(style);
  }
}

export class Stage {
  readonly #host = document.createElement("wobble-overlay");
  readonly #canvas = document.createElement("canvas");
  readonly #frame = document.createElement("iframe");

  /** Calls `onReady` with the frame's document, and again whenever the browser replaces it. */
  constructor(onReady: (panel: Document) => void) {
    const root = this.#host.attachShadow({ mode: "open" });
    const layer = document.createElement("div");
    addStyle(root, STYLE);
    this.#canvas.setAttribute("aria-hidden", "true");
    this.#frame.title = "Wobble overlay";
    this.#frame.addEventListener("load", () => queueMicrotask(() => this.#adopt(onReady)));
    layer.append(this.#canvas, this.#frame);
    root.append(layer);
    // Outside the body, it changes nothing that the page's selectors count.
    document.documentElement.append(this.#host);
    // The top layer is above every z-index, and out of reach of a transform on the root.
    layer.popover = "manual";
    if ("showPopover" in layer) layer.showPopover();
  }

  /** Wipes the canvas, and returns a context that draws in the window's coordinates. */
  clear(): CanvasRenderingContext2D {
    const canvas = this.#canvas;
    const context = canvas.getContext("2d")!;
    const { x, y, width, height } = canvas.getBoundingClientRect();
    const [columns = 0, rows = 0] = [width, height].map((length) => Math.round(length * devicePixelRatio));
    if (canvas.width !== columns || canvas.height !== rows) Object.assign(canvas, { width: columns, height: rows });
    context.resetTransform();
    context.clearRect(0, 0, columns, rows);
    context.scale(columns / width, rows / height);
    context.translate(-x, -y);
    return context;
  }

  /** Moves the panel to the other side of the window. */
  flip(): void {
    this.#frame.classList.toggle("left");
  }

  remove(): void {
    this.#host.remove();
  }

  #adopt(onReady: (panel: Document) => void): void {
    const panel = this.#frame.contentDocument;
    if (!panel) return;
    onReady(panel);
    const fit = (): void => void (this.#frame.style.height = `${panel.body.offsetHeight}px`);
    new panel.defaultView!.ResizeObserver(fit).observe(panel.body);
    fit();
  }
}
