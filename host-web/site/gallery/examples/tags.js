import { createWorld } from "wobble-physics";

const box = document.getElementById("tags");
const world = createWorld({ bounds: box, reducedMotion: "user" });

for (const tag of box.children) {
  world.body({ views: [tag], shape: "view", asleep: true }).draggable();
}

// They wait in their places until they are seen.
const watcher = new IntersectionObserver(
  ([seen]) => seen.isIntersecting && world.bodies.forEach((it) => it.wake()),
  { threshold: 0.6 },
);
watcher.observe(box);
