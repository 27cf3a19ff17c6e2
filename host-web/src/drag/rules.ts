// A body's drag rules: sends them to the core, and keeps them true to the layout.
import { Command, Query } from "../../generated/wire.js";
import type { Body } from "../body.js";
import * as check from "../check.js";
import { invalidateViews, requestFrame } from "../loop.js";
import { type AxisIndex, byAxis, byDistance, clamp, distance } from "../points.js";
import { springArguments } from "../springs.js";
import type { Point, Unsubscribe } from "../types.js";
import { attachView, detachView, Role, type ViewRecord } from "../views.js";
import { extentOf, type Range, readLimits, spillRange } from "./bounds.js";
import { AXES, type DragLimits, type DragOptions } from "./options.js";
import { readStops, SAME_PLACE, type Stops } from "./snap.js";

/** The core holds this many snap points, and a command takes half of them. */
const SNAP_POINTS = 16;
/** How far a drag can stretch past its bounds, in px. */
const OVERSCROLL = 300;

/** Whether options ask for a glide. It is undefined if they need no rules at all. */
export function wantsGlide(body: Body, options: DragOptions): boolean | undefined {
  const { glide, momentum, snap, friction, spring, keyboard, axis, bounds } = options;
  if (glide !== undefined) return glide;
  if (snap ?? friction ?? spring ?? (keyboard || momentum === false)) return true;
  if (axis === undefined && bounds === undefined) return undefined;
  return !body.isSprung && (!!axis || !body.falls);
}

const isElement = (bounds: DragOptions["bounds"]): boolean =>
  typeof bounds === "object" ? "nodeType" in Object(bounds) : typeof bounds !== "function" && bounds !== undefined;

export class Rules {
  readonly axis: AxisIndex | undefined;
  /** The element that bounds it. */
  readonly frame: ViewRecord | undefined;
  stops: Stops;
  #limits: Range | undefined;
  /** The snap point that it is heading for, as its index, or as a count of grid lines on each axis. */
  #stop: readonly number[] | undefined;
  /** The arguments that each command was last sent with. Sending one again would disturb a glide. */
  readonly sent = new Map<Command, string>();
  #subscriptions: Unsubscribe[] = [];

  /** Checks the options, and changes nothing until `start`. */
  constructor(
    readonly body: Body,
    public options: DragOptions,
    public glides: boolean,
  ) {
    const { axis, snap, bounds } = options;
    this.axis = axis && AXES[axis];
    this.stops = readStops(snap, this.axis);
    this.#limits = this.#readLimits();
    if (isElement(bounds)) {
      const path = "draggable.bounds";
      this.frame = attachView(check.element(bounds, path), body.world.roots, Role.Outline, path);
    }
  }

  /** The offsets that the core allowed in the last tick. */
  get range(): Range {
    const ask = (...queries: Query[]): Point => byAxis((axis) => this.body.query(queries[axis]!));
    return [ask(Query.DragMinX, Query.DragMinY), ask(Query.DragMaxX, Query.DragMaxY)];
  }

  get snaps(): boolean {
    return this.stops.points.length > 0 || this.stops.grid.some(Boolean);
  }

  /** Its snap points, each moved inside its bounds. */
  get reachable(): Point[] {
    const { range } = this;
    return this.stops.points.map((point) => this.clamp(point, range));
  }

  clamp(offset: Point, [min, max] = this.range): Point {
    return byAxis((axis) => ((this.axis ?? axis) === axis ? clamp(offset[axis], min[axis], max[axis]) : 0));
  }

  /** Takes the place of the body's rules, and goes on to where they were taking it. */
  start(): void {
    const { body } = this;
    const heading = body.rules?.glides ? body.target : body.offset;
    const wasAway = distance(heading, [0, 0]) > SAME_PLACE && (body.rules?.glides || body.home);
    body.rules?.stop();
    body.rules = this;
    const [nearest] = byDistance(this.stops.points, heading);
    this.#sendAll(heading);
    if (this.glides && wasAway) body.command(Command.GlideTo, "", ...(nearest ?? this.#onGrid(heading)));
    this.#stop = this.#stopAt(nearest ?? heading);
    this.#subscriptions = [
      body.world.on("layout", () => this.#followLayout()),
      body.world.on("frame", () => this.#reportSnap()),
      body.on("destroy", () => this.stop()),
    ];
    if (body.viewRecords.length) invalidateViews();
  }

  stop(): void {
    for (const unsubscribe of this.#subscriptions) unsubscribe();
    this.body.rules = undefined;
    this.body.command(Command.ClearDrag, "");
    if (!this.frame) return;
    detachView(this.frame);
    invalidateViews();
  }

  /** Stops at the next tick. Rules that take their place before then still find the body on its way. */
  expire(): void {
    this.#subscriptions.push(this.body.world.on("update", () => this.stop()));
    requestFrame();
  }

  glideTo(offset: Point): void {
    this.glides = true;
    // The caller may just have changed the layout, as by opening the dialog that the body is in.
    this.#readLayout();
    this.#sendAll(offset);
    this.body.command(Command.GlideTo, "glideTo", ...offset);
    this.#reportSnap([this.stops.points.findIndex((point) => distance(point, offset) < SAME_PLACE)]);
  }

  /** Call it when the body has a new velocity. Of a long list, the core gets the points nearest to the fling's end. */
  aim(): void {
    const { body } = this;
    if (this.stops.points.length > SNAP_POINTS) {
      const fling = (points: readonly Point[]): void => {
        this.#sendPoints(points, body.target);
        if (body.mode !== "grabbed") body.command(Command.Impulse, "", 0, 0, 0);
      };
      fling([]);
      fling(this.stops.points);
    }
    this.#reportSnap();
  }

  #readLimits(): Range | undefined {
    const { bounds } = this.options;
    const { points } = this.stops;
    if (bounds === undefined) return this.axis !== undefined && points.length > 1 ? extentOf(points) : undefined;
    if (!isElement(bounds)) return readLimits(bounds as DragLimits);
    const [view] = this.body.viewRecords;
    return this.frame && view && this.axis !== undefined ? spillRange(view, this.frame, this.axis) : undefined;
  }

  #readLayout(): void {
    this.stops = readStops(this.options.snap, this.axis);
    this.#limits = this.#readLimits();
  }

  /** Keeps it on the same snap point, wherever that has moved to. */
  #followLayout(): void {
    const [old, stop] = [this.stops, this.#stop];
    this.#readLayout();
    const { points, grid } = this.stops;
    const hasMoved = String([points, grid]) !== String([old.points, old.grid]);
    const keepsStop = stop && hasMoved && points.length === old.points.length && this.body.mode !== "grabbed";
    const target = keepsStop ? (points[stop[0]!] ?? byAxis((axis) => stop[axis]! * grid[axis])) : undefined;
    this.#sendAll(target ?? this.body.target);
    if (target && this.glides) this.body.command(Command.GlideTo, "", ...target);
  }

  #sendAll(heading: Point): void {
    const { body, axis, frame, glides, stops } = this;
    const { elastic = 0.5, friction = 4, spring = "smooth" } = this.options;
    const axes = axis === undefined ? 3 : 1 << axis;
    const rules = [axes, elastic, friction, ...stops.grid, ...springArguments(spring, ""), OVERSCROLL, +glides];
    this.#send(Command.DragRules, rules);
    if (glides) body.ensureHome();
    // For a body that has no home, the core measures bounds from the world's origin.
    const origin = body.isAnchored ? undefined : body.origin;
    const box = this.#limits?.flatMap((end) => byAxis((each) => end[each] + (origin?.[each] ?? 0)));
    this.#send(Command.DragBounds, box ?? (frame ? [frame.id] : []));
    this.#sendPoints(stops.points, heading);
  }

  #sendPoints(points: readonly Point[], near: Point): void {
    const nearest = byDistance(points, near).slice(0, SNAP_POINTS);
    const chosen = points.filter((point) => nearest.includes(point)).flat();
    if (!this.#isNew(Command.Snap, chosen)) return;
    this.body.command(Command.Snap, "", ...chosen.slice(0, SNAP_POINTS));
    this.body.command(Command.AddSnap, "", ...chosen.slice(SNAP_POINTS));
  }

  #send(command: Command, args: number[]): void {
    if (this.#isNew(command, args)) this.body.command(command, "", ...args);
  }

  #isNew(command: Command, args: unknown[]): boolean {
    const before = this.sent.get(command);
    return this.sent.set(command, String(args)).get(command) !== before;
  }

  #onGrid(offset: Point): Point {
    const { grid } = this.stops;
    return byAxis((axis) => (grid[axis] ? Math.round(offset[axis] / grid[axis]) * grid[axis] : offset[axis]));
  }

  #stopAt(offset: Point, preferred = this.#stop): readonly number[] | undefined {
    const { grid } = this.stops;
    if (grid.some(Boolean)) {
      // An end of the bounds that is past a line counts as the next line.
      const lines = (axis: AxisIndex): number => Math.ceil((Math.abs(offset[axis]) - SAME_PLACE) / grid[axis]);
      return byAxis((axis) => (grid[axis] && Math.sign(offset[axis]) * lines(axis)) || 0);
    }
    // Bounds can bring several points to one place.
    const isThere = this.reachable.map((point) => distance(point, offset) < SAME_PLACE);
    if (preferred && isThere[preferred[0]!]) return preferred;
    return isThere.includes(true) ? [isThere.indexOf(true)] : undefined;
  }

  #reportSnap(preferred?: readonly number[]): void {
    if (!this.glides || !this.snaps || this.body.mode === "grabbed") return;
    const [{ target }, before] = [this.body, this.#stop];
    const stop = (this.#stop = this.#stopAt(target, preferred));
    if (stop && String(stop) !== String(before)) this.options.onSnap?.(stop[this.axis ?? 0] ?? stop[0]!, target);
  }
}
