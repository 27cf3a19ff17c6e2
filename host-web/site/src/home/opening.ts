// The opening, in which the pocket spills the title and the first two toys.
import { find } from "../dom.ts";
import { after } from "./clock.ts";
import type { Pocket } from "./pocket.ts";
import { stage } from "./stage.ts";
import type { Title } from "./title.ts";
import { HANDHELD, MYSTERY } from "./toy-kinds.ts";
import type { Toys } from "./toys.ts";

/** From the scene's start to the spill's, in seconds. */
const DELAY = 0.74;
/** When each special toy is tossed, in seconds into the spill, and where it is aimed. */
const SPECIALS = [
  [2, HANDHELD, 0.5],
  [2.14, MYSTERY, -0.44],
] as const;

export class Opening {
  /** What cancels each step that is still to come. */
  #pending: (() => void)[] = [];

  constructor(
    readonly pocket: Pocket,
    readonly title: Title,
    readonly toys: Toys,
  ) {}

  get isOver(): boolean {
    return stage.dataset.phase === "play";
  }

  start(): void {
    const { pocket, title, toys } = this;
    stage.dataset.phase = "spill";
    pocket.peek(DELAY);
    const steps: (readonly [number, () => void])[] = [
      [0, () => pocket.body.press(-0.22)],
      ...[70, -140, 140, -120, 90].map((spin, index) => [0.05 * index, () => pocket.body.kick({ spin })] as const),
      [0.28, () => pocket.body.press(0)],
      ...title.launches,
      ...SPECIALS.map(([time, kind, aim]) => [time, () => toys.toss(kind, aim)] as const),
      [2.1, () => (stage.dataset.phase = "settle")],
      [2.5, () => this.#end()],
    ];
    this.#pending = steps.map(([time, step]) => after(DELAY + time, step));
  }

  /** Puts everything where the opening would have left it. */
  skip(): void {
    if (this.isOver) return;
    const { pocket, title, toys } = this;
    this.#pending.forEach((cancel) => cancel());
    pocket.body.press(0);
    title.appear();
    for (const [, kind, aim] of SPECIALS) if (!toys.find(kind)) toys.place(kind, aim);
    this.#end();
  }

  /** Any press skips it. A link that appears under that press is not followed. */
  skipOnInput(): void {
    let isSkippingPress = false;
    const onPress = (event: Event): void => {
      isSkippingPress = !this.isOver && event.type === "pointerdown";
      this.skip();
    };
    addEventListener("pointerdown", onPress, { capture: true });
    addEventListener("keydown", onPress, { capture: true });
    stage.addEventListener("click", (event) => {
      if (isSkippingPress) event.preventDefault();
      isSkippingPress = false;
    });
  }

  #end(): void {
    stage.dataset.phase = "play";
    find(".hint").classList.add("shown");
  }
}
