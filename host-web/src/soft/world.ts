import * as check from "../check.js";
import { explained } from "../solid/refusal.js";
import { requireSolid } from "../solid/solver.js";
import { OPTIONS as SOLID_OPTIONS, World as SolidWorld } from "../solid/world.js";
import { SoftBody } from "./body.js";
import { Drain, Source } from "./flow.js";
import type { DrainOptions, SoftBodyOptions, SourceOptions, WorldOptions } from "./types.js";
import { DEFAULT_DROP_SIZE, Water, WATER_OPTIONS } from "./water.js";

const OPTIONS = { ...SOLID_OPTIONS, water: WATER_OPTIONS };

/** A space that bodies and water share. Objects of different worlds never meet. Make one with `createWorld()`. */
export class World extends SolidWorld {
  readonly water: Water;

  /** @internal */
  constructor({ water, ...options }: WorldOptions) {
    const { dropSize = DEFAULT_DROP_SIZE } = check.options(water ?? {}, "world.water", WATER_OPTIONS);
    const hasWater = options.solver !== "contract";
    if (water && !hasWater) check.fail("world.water needs the solid solver");
    // The wire gives a world water by giving it a drop size.
    super({ ...options, water: hasWater ? { ...water, dropSize } : undefined } as WorldOptions, OPTIONS);
    this.water = new Water(this, dropSize as number);
    this.on("update", () => this.softBodies.forEach((body) => (body.previousOutline = body.outline)));
    this.on("restore", () => this.softBodies.forEach((body) => (body.previousOutline = undefined)));
  }

  /** Oldest first. They are among its `bodies` too. */
  get softBodies(): SoftBody[] {
    return this.all(SoftBody);
  }

  get sources(): Source[] {
    return this.all(Source);
  }

  get drains(): Drain[] {
    return this.all(Drain);
  }

  /** Adds a body that squashes and bends. */
  softBody(options: SoftBodyOptions): SoftBody {
    return explained("soft body", () => new SoftBody(options, this));
  }

  /** Adds a tap, a spring or a fountain. */
  source(options: SourceOptions): Source {
    requireSolid(this, "world.source()");
    return explained("source", () => new Source(options, this));
  }

  /** Adds an area that removes water. */
  drain(options: DrainOptions): Drain {
    requireSolid(this, "world.drain()");
    return explained("drain", () => new Drain(options, this));
  }
}
