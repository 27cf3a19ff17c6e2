// Draws figures on a canvas, in the window's coordinates.
import { type Figure, Kind, type Point } from "./figures.js";
import { type Layer, LAYER_OF } from "./layers.js";
import type { Projection } from "./projection.js";

/** Every line has a dark edge, so that it shows on any page. */
const EDGE_COLOUR = "#140d24b0";
const LINE_WIDTH = 1.5;
const EDGE_WIDTH = 3.5;
const FILL_OPACITY = 0.14;
const DASHES = [5, 7];
/** The sizes of marks, in px of the window. */
const MARK_RADIUS = 2.5;
const HOME_RADIUS = 4;
const NORMAL_LENGTH = 12;
/** A figure on a container's edge is drawn whole. */
const CLIP_MARGIN = 2;

type Context = CanvasRenderingContext2D;

export function paint(context: Context, figures: Figure[], projection: Projection, hidden: ReadonlySet<Layer>): void {
  context.save();
  context.lineJoin = "round";
  context.lineCap = "round";
  for (const { x, y, width, height } of projection.clips) {
    context.beginPath();
    context.rect(x - CLIP_MARGIN, y - CLIP_MARGIN, width + 2 * CLIP_MARGIN, height + 2 * CLIP_MARGIN);
    context.clip();
  }
  for (const figure of figures) {
    const layer = LAYER_OF.get(figure.kind)!;
    if (hidden.has(layer)) continue;
    const path = pathOf(figure, projection);
    context.setLineDash(figure.kind === Kind.Zone ? DASHES : []);
    stroke(context, path, EDGE_COLOUR, EDGE_WIDTH);
    context.fillStyle = layer.colour;
    if (figure.kind !== Kind.Enclosure) {
      context.globalAlpha = figure.kind >= Kind.Home ? 1 : FILL_OPACITY;
      context.fill(path);
      context.globalAlpha = 1;
    }
    stroke(context, path, layer.colour, LINE_WIDTH);
  }
  context.restore();
}

function stroke(context: Context, path: Path2D, colour: string, width: number): void {
  context.strokeStyle = colour;
  context.lineWidth = width;
  context.stroke(path);
}

function pathOf(figure: Figure, projection: Projection): Path2D {
  const { kind, owners, points, radius } = figure;
  const { fixed, moving } = projection.of(owners[0]);
  const start = moving.transformPoint(points[0]);
  const path = new Path2D();
  if (kind === Kind.Home) {
    const home = fixed.transformPoint(points[1]);
    line(path, start, home);
    diamond(path, home);
  } else if (kind === Kind.Joint) {
    const end = (owners[1] ? projection.of(owners[1]).moving : fixed).transformPoint(points[1]);
    line(path, start, end);
    dot(path, start);
    dot(path, end);
  } else if (kind === Kind.Contact) {
    const toward = moving.transformPoint(points[1]);
    const scale = NORMAL_LENGTH / Math.hypot(toward.x - start.x, toward.y - start.y);
    line(path, start, new DOMPoint(start.x + (toward.x - start.x) * scale, start.y + (toward.y - start.y) * scale));
    dot(path, start);
  } else if (points.length === 1 && radius === 0) {
    dot(path, start, 2 * HOME_RADIUS);
  } else {
    path.addPath(outline(figure), moving);
  }
  return path;
}

function line(path: Path2D, from: DOMPoint, to: DOMPoint): void {
  path.moveTo(from.x, from.y);
  path.lineTo(to.x, to.y);
}

function dot(path: Path2D, { x, y }: DOMPoint, radius = MARK_RADIUS): void {
  path.moveTo(x + radius, y);
  path.arc(x, y, radius, 0, 2 * Math.PI);
}

function diamond(path: Path2D, { x, y }: DOMPoint): void {
  path.moveTo(x - HOME_RADIUS, y);
  path.lineTo(x, y - HOME_RADIUS);
  path.lineTo(x + HOME_RADIUS, y);
  path.lineTo(x, y + HOME_RADIUS);
  path.closePath();
}

/** A figure's points grown by its radius: an arc at each, from one edge's normal to the next one's. */
function outline({ points, radius }: Figure): Path2D {
  const same = (a: Point, b: Point): boolean => a.x === b.x && a.y === b.y;
  const normal = (from: Point, to: Point): number => Math.atan2(from.x - to.x, to.y - from.y);
  // The corners of a box whose ends are fully round come in equal pairs.
  const corners = points.filter((point, index) => !same(point, points.at(index - 1)!));
  const path = new Path2D();
  if (!corners.length) path.arc(points[0]!.x, points[0]!.y, radius, 0, 2 * Math.PI);
  corners.forEach((corner, index) => {
    const [before, after] = [corners.at(index - 1)!, corners[(index + 1) % corners.length]!];
    path.arc(corner.x, corner.y, radius, normal(before, corner), normal(corner, after));
  });
  path.closePath();
  return path;
}
