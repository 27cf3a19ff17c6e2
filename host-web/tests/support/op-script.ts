// Runs an op script on a wasm module's bare exports, with none of the package in between.
import { readFileSync } from "node:fs";
import * as wire from "../../generated/wire.ts";

type Names = Record<string, number>;
const WORDS: Record<string, Names> = {
  shape: wire.ShapeKindNames,
  anchor: wire.AnchorKindNames,
  squashAxis: wire.SquashAxisNames,
  scaleCurve: wire.ScaleCurveNames,
  alphaCurve: wire.AlphaCurveNames,
};
const POSE = ["translateX", "translateY", "rotate", "skewX", "scaleX", "scaleY", "originY", "opacity"];
const ROW = { length: 14, pose: 5 };

const number = (word = ""): number => Number(word.replace("inf", "Infinity"));
const numbered = (names: Names, word = ""): number => names[word] ?? number(word);
const fields = (names: string[], values: ArrayLike<number>): string =>
  names.map((name, index) => ` ${name}=${values[index]}`).join("");

export function runScript(wasmFile: string, script: string): string[] {
  const { exports } = new WebAssembly.Instance(new WebAssembly.Module(readFileSync(wasmFile)));
  const call = (name: string, ...args: number[]) => (exports[name] as (...args: number[]) => number)(...args);
  const { buffer } = exports.memory as WebAssembly.Memory;
  const nodes = new Map<string, number>();
  const objects = new Map<string, number>();
  const printed: string[] = [];
  const row = (node: string) =>
    new Float32Array(buffer, call("wobble_views_ptr") + 4 * ROW.length * nodes.get(node)!, ROW.length);
  const nameOf = (handle?: number) => [...objects].find(([, each]) => handle && each === handle)?.[0] ?? "-";

  function send(name: string, lead: number[], words: number[]): number {
    const start = call("ui_alloc", 8 * words.length);
    new Float64Array(buffer, start).set(words);
    const answer = call(name, ...lead, start, 8 * words.length);
    call("ui_free", start, 8 * words.length);
    return answer;
  }

  function place(name: string, [surface = 0, x = 0, y = 0, width = 0, height = 0]: number[]): void {
    if (!nodes.has(name)) {
      nodes.set(name, nodes.size + 3);
      row(name).set([0, 0, 0, 0, 1, 1, 0, 1], ROW.pose);
    }
    // The reference's layout snaps edges to whole pixels.
    const left = Math.round(x);
    const top = Math.round(y);
    row(name).set([surface + 1, left, top, Math.round(x + width) - left, Math.round(y + height) - top]);
  }

  function create(kind: string, name: string, params: string[]): void {
    const pairs = params.flatMap((param) => {
      const [key = "", value = ""] = param.split("=");
      const named = (key === "view" || key === "node" ? nodes : objects).get(value);
      return [numbered(wire.KeyNames, key), WORDS[key]?.[value] ?? named ?? number(value)];
    });
    objects.set(name, send("ui_physics_create", [numbered(wire.KindNames, kind)], pairs));
    if (!objects.get(name)) printed.push(`${name} refused`);
  }

  function events(): void {
    const count = call("ui_physics_take_events");
    const words = new Float64Array(buffer, call("ui_physics_events_ptr"), count);
    printed.push(`events ${count / wire.EVENT_WORDS}`);
    for (let at = 0; at < count; at += wire.EVENT_WORDS) {
      const kind = Object.entries(wire.EventKindNames).find(([, each]) => each === words[at])?.[0];
      printed.push(
        `${kind} ${nameOf(words[at + 1])} ${nameOf(words[at + 2])}${fields(["x", "y", "nx", "ny", "speed"], words.subarray(at + 3))}`,
      );
    }
  }

  call("ui_init", 1);
  for (const line of script.split("\n")) {
    const [verb = "", name = "", ...rest] = line.split("#")[0]!.trim().split(/\s+/);
    const handle = objects.get(name)!;
    const ask = (query: string, ...args: number[]) =>
      call("ui_physics_query", numbered(wire.QueryNames, query), handle, ...args);
    if (verb === "rate") call("wobble_set_tick_rate", number(name));
    else if (verb === "tick") for (let tick = 0; tick < number(name); tick++) call("ui_tick");
    else if (verb === "node") place(name, rest.map(number));
    else if (verb === "remove") row(name)[0] = 0;
    else if (verb === "do")
      send(
        "ui_physics_apply",
        [],
        [handle, numbered(wire.CommandNames, rest[0]), rest.length - 1, ...rest.slice(1).map(number)],
      );
    else if (verb === "destroy") call("ui_physics_destroy", handle);
    else if (verb === "events") events();
    else if (verb === "pick") printed.push(`pick ${nameOf(ask("pick", ...rest.map(number)))}`);
    else if (verb === "pose") printed.push(name + fields(POSE, row(name).subarray(ROW.pose)));
    else if (verb === "print")
      printed.push(
        name +
          rest
            .map((query) => (query === "handle" ? ` handle=0x${handle.toString(16)}` : ` ${query}=${ask(query)}`))
            .join(""),
      );
    else if (verb) create(verb, name, rest);
  }
  return printed;
}
