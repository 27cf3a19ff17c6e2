// Each engine builds a scene with its own defaults for all that the scene does not say. None sleeps.
import Rapier from "@dimforge/rapier2d-compat";
import Matter from "matter-js";
import * as contract from "wobble-physics";
import * as solid from "wobble-physics/solid";
import { FRICTION, RADIUS } from "./scenes.js";

/** @typedef {import("./scenes.js").Scene} Scene */
/** @typedef {[x: number, y: number, angle: number]} Pose */
/** `frame` steps once and reads every pose, as a page that draws must. */
/** @typedef {{ frame(): Pose[], end(): void }} Simulation */

const PX_A_METRE = 50;

await Rapier.init();

/** @param {contract.World | solid.World} world @param {() => void} step @param {Scene} scene @returns {Simulation} */
function wobble(world, step, { gravity, walls, bodies, ...material }) {
  world.setGravity(0, gravity);
  for (const { centre, halfSize } of walls) world.collider({ shape: { box: halfSize, at: centre } });
  const made = bodies.map(({ isBox, ...start }) =>
    world.body({ shape: isBox ? { box: [RADIUS, RADIUS] } : { circle: RADIUS }, ...start, ...material }),
  );
  return { frame: () => (step(), made.map(({ x, y, angle }) => [x, y, angle])), end: () => world.destroy() };
}

/** Its time is in ms, and its speeds and damping are by the sixtieth of a second. @param {Scene} scene @returns {Simulation} */
function matter({ gravity, walls, bodies, restitution, linearDamping }) {
  const { Bodies, Body, Composite, Engine } = Matter;
  const engine = Engine.create({ gravity: { x: 0, y: gravity, scale: 1e-6 } });
  for (const { centre, halfSize } of walls) {
    Composite.add(engine.world, Bodies.rectangle(...centre, 2 * halfSize[0], 2 * halfSize[1], { isStatic: true }));
  }
  const made = bodies.map(({ isBox, position, velocity: [x, y] }) => {
    const options = { restitution, friction: FRICTION.body, frictionAir: linearDamping / 60 };
    const body = isBox
      ? Bodies.rectangle(...position, 2 * RADIUS, 2 * RADIUS, options)
      : Bodies.circle(...position, RADIUS, options);
    Body.setVelocity(body, { x: x / 60, y: y / 60 });
    return body;
  });
  Composite.add(engine.world, made);
  return {
    frame: () => (Engine.update(engine, 1000 / 60), made.map(({ position, angle }) => [position.x, position.y, angle])),
    end: () => Engine.clear(engine),
  };
}

/** @param {Scene} scene @returns {Simulation} */
function rapier({ gravity, walls, bodies, restitution, linearDamping, angularDamping }) {
  const { CoefficientCombineRule, ColliderDesc, RigidBodyDesc, World } = Rapier;
  const world = new World({ x: 0, y: gravity / PX_A_METRE });
  /** @param {import("./scenes.js").Pair} pair @returns {import("./scenes.js").Pair} */
  const metres = ([x, y]) => [x / PX_A_METRE, y / PX_A_METRE];
  for (const { centre, halfSize } of walls) {
    const wall = ColliderDesc.cuboid(...metres(halfSize)).setTranslation(...metres(centre));
    world.createCollider(wall.setFriction(FRICTION.wall).setRestitution(1));
  }
  const made = bodies.map(({ isBox, position, velocity }) => {
    const moving = RigidBodyDesc.dynamic()
      .setTranslation(...metres(position))
      .setLinvel(...metres(velocity));
    const body = world.createRigidBody(
      moving.setLinearDamping(linearDamping).setAngularDamping(angularDamping).setCanSleep(false),
    );
    const size = RADIUS / PX_A_METRE;
    const shape = (isBox ? ColliderDesc.cuboid(size, size) : ColliderDesc.ball(size)).setFriction(FRICTION.body);
    world.createCollider(shape.setRestitution(restitution).setRestitutionCombineRule(CoefficientCombineRule.Min), body);
    return body;
  });
  return {
    frame() {
      world.step();
      return made.map((body) => {
        const { x, y } = body.translation();
        return [x * PX_A_METRE, y * PX_A_METRE, body.rotation()];
      });
    },
    end: () => world.free(),
  };
}

/** @type {Record<string, (scene: Scene) => Simulation>} */
export const ENGINES = {
  "contract, small": (scene) => wobble(contract.createWorld(), contract.step, scene),
  "contract, fast": (scene) => wobble(solid.createWorld({ solver: "contract" }), solid.step, scene),
  solid: (scene) => wobble(solid.createWorld({ sleep: false }), solid.step, scene),
  "Matter.js": matter,
  Rapier: rapier,
};
