// `npm run bench [SCENE…]`: the time of a frame on each engine, as a Markdown table.
import { ENGINES } from "./engines.js";
import { sceneNamed } from "./scenes.js";

const USUAL = ["circles-25", "circles-100", "circles-300", "circles-1000", "boxes-100", "boxes-300", "sparse-1000"];
/** A time is the mean of the first so many frames, from the best of so many interleaved runs. */
const FRAMES = 600;
const RUNS = 3;

/** The processor time that this process has had, in µs, so that a busy machine matters less. */
function processorTime() {
  const { user, system } = process.cpuUsage();
  return user + system;
}

/** In µs a frame. @param {import("./engines.js").Simulation} simulation */
function time(simulation) {
  const start = processorTime();
  for (let frame = 0; frame < FRAMES; frame++) simulation.frame();
  const micros = (processorTime() - start) / FRAMES;
  if (!simulation.frame().flat().every(Number.isFinite)) throw new Error("a pose is not finite");
  simulation.end();
  return micros;
}

/** @param {string[]} cells */
const row = (cells) => console.log(`| ${cells.join(" | ")} |`);

const names = process.argv.length > 2 ? process.argv.slice(2) : USUAL;
const scenes = names.flatMap((name) => sceneNamed(name) ?? []);
if (scenes.length < names.length) {
  console.error("a scene is circles-N, boxes-N or sparse-N, with N from 1 to 4096");
  process.exit(2);
}

const engines = Object.values(ENGINES);
row(["µs a frame", ...Object.keys(ENGINES)]);
row(["---", ...engines.map(() => "--:")]);
scenes.forEach((scene, index) => {
  const runs = Array.from({ length: RUNS }, () => engines.map((build) => time(build(scene))));
  const best = engines.map((_, engine) => Math.min(...runs.map((run) => run[engine] ?? NaN)));
  row([`\`${names[index]}\``, ...best.map((micros) => Math.round(micros).toLocaleString("en"))]);
});
