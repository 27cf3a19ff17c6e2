// Reduced motion: bodies end where they would have, and only what the user moves is seen to travel.
import { Command } from "../generated/wire.js";
import type { Body } from "./body.js";
import type { World } from "./world.js";

/** A body that is nearer than this to where it rests, in px or in degrees, has arrived. */
const TOLERANCE = 0.1;

/** Puts a body that a spring or a glide is moving at the end of its way. */
function arrive(body: Body): void {
  const { target, offset, x, y, angle } = body;
  const restAngle = body.definition.anchor?.spin ? body.restAngle : angle;
  const way = [target[0] - offset[0], target[1] - offset[1], restAngle - angle] as const;
  if (Math.hypot(...way, body.speed, body.spin) < TOLERANCE) return;
  body.teleport(x + way[0], y + way[1], restAngle);
  if (body.rules?.glides) body.command(Command.GlideTo, "", ...target);
}

export function reduceMotion(world: World): void {
  /** Whether the user has held a body since the world last rested. What follows from that is shown. */
  let isHandled = false;
  const hasDestination = (body: Body): boolean => !!body.home && (body.rules?.glides || body.isSprung);

  world.on("update", () => {
    if (!world.isMotionReduced) return;
    for (const body of world.bodies) {
      const { mode } = body;
      if (mode === "grabbed") isHandled = true;
      else if (mode !== "flight" && hasDestination(body)) arrive(body);
    }
  });
  world.on("draw", () => {
    const { isMotionReduced, resting } = world;
    if (resting) isHandled = false;
    // Only the simulation knows where a loose body will end, so it runs unseen.
    world.isFrozen = isMotionReduced && !resting && !isHandled;
    for (const body of world.bodies) {
      const isFrozen = world.isFrozen && !hasDestination(body);
      for (const record of body.viewRecords) Object.assign(record, { isFrozen, isRigid: isMotionReduced });
    }
  });
}
