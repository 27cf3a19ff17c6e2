// The overlay's controls.
import { type Layer, LAYERS } from "./layers.js";
import { PANEL_STYLE } from "./panel-style.js";
import { addStyle } from "./stage.js";
import type { Timeline } from "./timeline.js";

const SVG = "http://www.w3.org/2000/svg";
const ICONS = {
  back: "M4 4v8M12 4v8L7 8z",
  forward: "M12 4v8M4 4v8l5-4z",
  play: "M5 3.5v9L12.5 8z",
  pause: "M4.5 4H6v8H4.5zM10 4h1.5v8H10z",
  flip: "M5.5 5.5L3 8l2.5 2.5zM10.5 5.5L13 8l-2.5 2.5zM5 8h6",
  close: "M4.5 4.5l7 7M11.5 4.5l-7 7",
};

export interface Counts {
  awake: number;
  bodies: number;
}

interface Actions {
  close: () => void;
  flip: () => void;
}

/** It is built from nodes and not from markup, which a page with Trusted Types would refuse. */
export class Panel {
  readonly #document: Document;
  readonly #timeline: Timeline;
  readonly #status: HTMLElement;
  readonly #play: HTMLElement;
  readonly #slider: HTMLInputElement;

  constructor(document: Document, timeline: Timeline, hidden: Set<Layer>, { close, flip }: Actions) {
    this.#document = document;
    this.#timeline = timeline;
    const toggle = (): void => (timeline.isPaused ? timeline.play() : timeline.pause());
    const back = (): void => timeline.rewind(timeline.rewound + 1);
    const forward = (): void => timeline.step();

    this.#status = this.#element("p", { class: "status" });
    this.#play = this.#button("Pause", ICONS.pause, toggle, "play");
    this.#slider = this.#element("input", { type: "range", max: "0", "aria-label": "Time" });
    this.#slider.oninput = () => timeline.rewind(-this.#slider.valueAsNumber);
    // The history would otherwise grow under the pointer.
    this.#slider.onpointerdown = () => timeline.pause();
    const title = this.#element("h1", {}, "Wobble");
    const tools = [this.#button("Move to the other side", ICONS.flip, flip), this.#button("Close", ICONS.close, close)];
    const transport = [
      this.#button("Step back", ICONS.back, back),
      this.#play,
      this.#button("Step", ICONS.forward, forward),
    ];
    const layers = LAYERS.map((layer) => this.#layerButton(layer, hidden));

    document.documentElement.lang = "en";
    addStyle(document, PANEL_STYLE);
    document.body.replaceChildren(
      this.#element("header", {}, title, this.#status, ...tools),
      this.#element("div", { class: "row" }, ...transport, this.#slider),
      this.#element("div", { class: "row layers", role: "group", "aria-label": "Layers" }, ...layers),
    );
    const keys = new Map([
      ["ArrowLeft", back],
      ["ArrowRight", forward],
      ["Escape", close],
    ]);
    document.onkeydown = (event) => {
      const action = event.altKey || event.metaKey ? undefined : keys.get(event.key);
      if (action) event.preventDefault();
      action?.();
    };
  }

  update({ awake, bodies }: Counts): void {
    const { isPaused, rewound, length } = this.#timeline;
    const when = rewound ? `${rewound} ${rewound === 1 ? "tick" : "ticks"} ago` : isPaused ? "paused" : "live";
    const status = `${bodies ? `${awake} of ${bodies} awake` : "no bodies"} · ${when}`;
    if (this.#status.textContent !== status) this.#status.textContent = status;
    label(this.#play, isPaused ? "Play" : "Pause");
    set(this.#play.querySelector("path")!, "d", isPaused ? ICONS.play : ICONS.pause);
    // With no history yet, the thumb still stands at the present.
    set(this.#slider, "min", `${-Math.max(1, length - 1)}`);
    set(this.#slider, "aria-valuetext", when);
    if (this.#slider.valueAsNumber !== -rewound) this.#slider.value = `${-rewound}`;
  }

  #element<Tag extends keyof HTMLElementTagNameMap>(
    tag: Tag,
    attributes: Record<string, string>,
    ...children: (Node | string)[]
  ): HTMLElementTagNameMap[Tag] {
    const element = this.#document.createElement(tag);
    for (const [name, value] of Object.entries(attributes)) element.setAttribute(name, value);
    element.append(...children);
    return element;
  }

  #button(name: string, icon: string, action: () => void, style = ""): HTMLElement {
    const svg = this.#document.createElementNS(SVG, "svg");
    svg.appendChild(this.#document.createElementNS(SVG, "path")).setAttribute("d", icon);
    const button = this.#element("button", { class: `icon ${style}` }, svg);
    label(button, name);
    button.onclick = action;
    return button;
  }

  #layerButton(layer: Layer, hidden: Set<Layer>): HTMLElement {
    const button = this.#element("button", { "aria-pressed": `${!hidden.has(layer)}` }, layer.name);
    button.style.setProperty("--colour", layer.colour);
    button.onclick = () => {
      if (!hidden.delete(layer)) hidden.add(layer);
      set(button, "aria-pressed", `${!hidden.has(layer)}`);
    };
    return button;
  }
}

function set(element: Element, attribute: string, value: string): void {
  if (element.getAttribute(attribute) !== value) element.setAttribute(attribute, value);
}

function label(button: Element, name: string): void {
  set(button, "aria-label", name);
  set(button, "title", name);
}
