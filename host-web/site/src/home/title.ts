// The letters together: the spill, the wave, and what the O looks at.
import type { Body, Point } from "wobble-physics";
import { find } from "../dom.ts";
import { after } from "./clock.ts";
import { Letter } from "./letter.ts";
import type { Pocket } from "./pocket.ts";

/** When each letter leaves the pocket and how long it flies, in seconds. */
const LAUNCHES = [0.3, 0.55, 0.77, 0.96, 1.13, 1.28, 1.46, 1.58, 1.69, 1.79, 1.88];
const FLIGHTS = [0.66, 0.64, 0.62, 0.6, 0.58, 0.56, 0.56, 0.54, 0.52, 0.5, 0.5];

export class Title {
  readonly letters: Letter[];
  readonly #heading = find("h1");

  constructor(pocket: Pocket) {
    this.letters = [...this.#heading.querySelectorAll("b")].map((element, index) => new Letter(element, index, pocket));
    this.letters.forEach((letter, index) => {
      const beside = [this.letters[index - 1], this.letters[index + 1]];
      const neighbours = beside.filter((other) => other?.element.parentNode === letter.element.parentNode);
      letter.onLand = (force) => {
        this.#glow();
        for (const other of neighbours.filter((each) => each?.state === "home")) {
          other?.body.kick({ squash: 0.38 * force });
          other?.body.impulse(0, 6.5 * force);
        }
      };
    });
    this.#glow();
  }

  /** Each letter's launch, as a time and what happens then. */
  get launches(): [number, () => void][] {
    return this.letters.map((letter, index) => [LAUNCHES[index]!, () => letter.launch(FLIGHTS[index]!)]);
  }

  /** Puts every letter that is not yet home there. */
  appear(): void {
    for (const letter of this.letters) if (letter.state !== "home") letter.appear();
    this.#glow();
  }

  wave(): void {
    this.letters.forEach((letter, index) => {
      after(0.055 * index, () => letter.body.kick({ squash: 3 }));
      after(0.055 * index + 0.09, () => letter.hop(0.9, index % 2 ? 78 : -78));
      letter.face?.feel("happy", 0.9);
    });
  }

  type(key: string): void {
    for (const letter of this.letters) if (letter.capital === key.toUpperCase()) letter.hop();
  }

  /** The letter that is held. */
  get held(): Body | undefined {
    return this.letters.find((letter) => letter.state === "held")?.body;
  }

  look(mouse: Point | undefined, target: Point | undefined): void {
    for (const letter of this.letters) {
      letter.lean(mouse);
      letter.face?.watch(letter.body, target);
    }
  }

  #glow(): void {
    const out = this.letters.filter(({ state }) => state === "home" || state === "held");
    this.#heading.style.setProperty("--haze", `${out.length / this.letters.length}`);
  }
}
