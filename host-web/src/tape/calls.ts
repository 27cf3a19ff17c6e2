// Records all that crosses into one engine: calls, layout and ticks.
import * as wire from "../../generated/wire.js";
import { type Hook, inspect, intercept, patch, type Undo } from "../inspector/index.js";
import { Row } from "../view-row.js";
import type { ViewRecord } from "../views.js";
import { cssAnimations } from "./css-animations.js";
import { addressOf } from "./elements.js";
import type { Pose } from "./format.js";
import type { Log } from "./log.js";
import { loadStatements, nameOfEngine, numberText, Statements } from "./statements.js";

const CAPACITY =
  `capacity worlds=${wire.WORLDS} bodies=${wire.BODIES} colliders=${wire.COLLIDERS} zones=${wire.ZONES} ` +
  `emitters=${wire.EMITTERS} events=${wire.EVENTS_WAITING} contacts=${wire.CONTACTS} joints=${wire.JOINTS} ` +
  `parts=${wire.PARTS}`;
const SOFT_CAPACITY = `${CAPACITY} softBodies=${wire.SOFT_BODIES} drops=${wire.DROPS}`;

/** Poses are noted once in this many ticks, and for no more than this many views, to keep the file small. */
export const POSE_INTERVAL = 20;
const MAX_POSES = 32;

/** The engine that each log's last statement was for. */
const currentEngines = new WeakMap<Log, Hook>();

export class CallRecorder {
  readonly #engine: Hook;
  readonly #log: Log;
  readonly #statements: Statements;
  /** What the tape last said of each view id. */
  readonly #named = new Map<number, ViewRecord>();
  readonly #boxes = new Float32Array(wire.VIEWS * Row.Pose);
  readonly #poses = new Map<number, string>();
  readonly #roots = new Map<number, string>();
  #ticks = 0;

  /** `isRunning` is for an engine that started before the recording, whose state must go on the tape. */
  constructor(engine: Hook, log: Log, isRunning: boolean) {
    this.#engine = engine;
    this.#log = log;
    this.#statements = new Statements(engine);
    if (!isRunning) log.cause();
    this.#add(engine.build.startsWith("soft") ? SOFT_CAPACITY : CAPACITY);
    if (!isRunning) return;
    this.#nameViews();
    for (const line of loadStatements(inspect(engine).save())) this.#add(line);
    for (const line of this.#statements.existingObjects()) this.#add(line);
  }

  /** Starts to record the calls. */
  watch(): Undo[] {
    const engine = this.#engine;
    const statements = this.#statements;
    const inspector = inspect(engine);
    const wordsAt = (start: number, bytes: number) => new Float64Array(engine.wasm.memory.buffer, start, bytes / 8);
    const stopCalls = intercept(engine, (wasm) => ({
      ui_physics_create: (kind, start, bytes) => {
        const handle = wasm.ui_physics_create(kind, start, bytes);
        this.#log.cause();
        this.#nameViews();
        this.#addEffect(statements.create(kind, handle, wordsAt(start, bytes)));
        return handle;
      },
      ui_physics_apply: (start, bytes) => {
        for (const line of statements.commands(wordsAt(start, bytes))) this.#addEffect(line);
        wasm.ui_physics_apply(start, bytes);
      },
      ui_physics_destroy: (handle) => {
        this.#addEffect(statements.destroy(handle));
        wasm.ui_physics_destroy(handle);
      },
      ui_physics_take_events: () => {
        const count = wasm.ui_physics_take_events();
        if (count) this.#addEffect("events");
        return count;
      },
      ui_tick: () => {
        this.#addLayout();
        wasm.ui_tick();
        this.#log.hashes.push(inspector.hash());
        this.#addEffect("tick");
        if (++this.#ticks % POSE_INTERVAL === 0) this.#addPoses();
      },
    }));
    const stopMeasures = patch(engine.layoutReader, "read", (read) => (isDue) => {
      const hasMoved = read(isDue);
      if (hasMoved === undefined) return hasMoved;
      const times = cssAnimations().map(({ currentTime }) => (typeof currentTime === "number" ? currentTime : 0));
      const animations = times.length ? times : undefined;
      this.#log.addEffect({ type: "measure", engine: nameOfEngine(engine), animations });
      // Before the commands that handlers of the new layout will send.
      this.#addLayout();
      this.#addRoots();
      return hasMoved;
    });
    const stopLoads = patch(inspector, "load", (load) => (snapshot) => {
      load.call(inspector, snapshot);
      for (const line of loadStatements(snapshot)) this.#addEffect(line);
    });
    return [stopCalls, stopMeasures, stopLoads];
  }

  #add(statement: string): void {
    if (currentEngines.get(this.#log) !== this.#engine) this.#log.add(`engine ${nameOfEngine(this.#engine)}`);
    currentEngines.set(this.#log, this.#engine);
    this.#log.add(statement);
  }

  #addEffect(statement: string): void {
    this.#log.cause();
    this.#add(statement);
  }

  #nameViews(): void {
    for (const record of this.#engine.viewRecords) {
      const { id, element } = record;
      if (this.#named.get(id) === record) continue;
      this.#named.set(id, record);
      this.#add(`view ${this.#statements.viewName(id)} ${id} ${JSON.stringify(addressOf(element))}`);
    }
  }

  #addLayout(): void {
    const { rows, viewRecords } = this.#engine;
    for (const record of viewRecords) {
      const { id } = record;
      if (this.#named.get(id) !== record) this.#nameViews();
      let field = 0;
      while (field < +Row.Pose && Object.is(rows[id * Row.Length + field], this.#boxes[id * Row.Pose + field])) field++;
      if (field === +Row.Pose) continue;
      const row = rows.subarray(id * Row.Length, id * Row.Length + Row.Pose);
      const [surface, ...box] = row;
      this.#boxes.set(row, id * Row.Pose);
      const place = surface ? [surface - 1, ...box].map(numberText).join(" ") : "none";
      this.#addEffect(`layout ${this.#statements.viewName(id)} ${place}`);
    }
  }

  /** Says where on the page each world that has a `root` is, for pictures. */
  #addRoots(): void {
    for (const world of this.#engine.worlds) {
      if (!world.roots[0]) continue;
      const [x, y] = world.fromClient({ clientX: 0, clientY: 0 });
      const line = `root ${this.#statements.objectName(world.handle)} 0 ${scrollX - x} ${scrollY - y}`;
      if (line !== this.#roots.get(world.handle)) this.#add(line);
      this.#roots.set(world.handle, line);
    }
  }

  #addPoses(): void {
    const { rows, viewRecords } = this.#engine;
    const poses: Record<string, Pose> = {};
    let count = 0;
    for (const { id } of viewRecords) {
      const at = id * Row.Length + Row.Pose;
      const pose = [0, 1, 2].map((field) => Math.round(rows[at + field]! * 1000) / 1000) as Pose;
      if (String(pose) === (this.#poses.get(id) ?? "0,0,0")) continue;
      this.#poses.set(id, String(pose));
      poses[this.#statements.viewName(id)] = pose;
      if (++count === MAX_POSES) break;
    }
    this.#log.add({ type: "poses", tick: this.#log.hashes.length, poses });
  }
}
