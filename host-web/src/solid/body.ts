import { BODY_PARTS, Key, Query } from "../../generated/wire.js";
import { Body as ContractBody } from "../body.js";
import { BODY_OPTIONS as CONTRACT_OPTIONS } from "../body-options.js";
import { type Group, list, shape, SHAPES } from "../encode.js";
import { objects } from "../loop.js";
import { ROUNDED } from "./shapes.js";
import type { Contact } from "./types.js";

const OUTLINES = { ...SHAPES, ...ROUNDED };

/** @internal The keys of `shape` must come before those of the first part. */
export const BODY_OPTIONS: Group = {
  ...CONTRACT_OPTIONS,
  shape: shape(OUTLINES),
  parts: list(BODY_PARTS, shape(OUTLINES, { at: [Key.PartX, Key.PartY], angle: Key.PartAngle }, Key.Part)),
};

/** Something that moves. Make one with `world.body()`. */
export class Body extends ContractBody {
  /** Whether it has been still for long enough to cost nothing. A touch or a command wakes it. */
  get sleeping(): boolean {
    return !!this.query(Query.Sleeping);
  }

  /** Its area times its density, unless it was given one. */
  get mass(): number {
    return this.query(Query.Mass);
  }

  /** Where it touched things in the last tick: one point for a corner or a curve, and two for an edge. */
  get contacts(): Contact[] {
    return Array.from({ length: this.query(Query.Contacts) }, (_, nth) => {
      const ask = (query: Query): number => this.query(query, nth);
      const isFirst = ask(Query.ContactBody) === this.handle;
      const side = isFirst ? 1 : -1;
      return {
        other: objects.get(ask(isFirst ? Query.ContactOther : Query.ContactBody)) as Contact["other"],
        x: ask(Query.ContactX),
        y: ask(Query.ContactY),
        nx: side * ask(Query.ContactNx),
        ny: side * ask(Query.ContactNy),
        depth: ask(Query.ContactDepth),
        force: ask(Query.ContactForce),
      };
    });
  }
}
