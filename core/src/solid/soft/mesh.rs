//! Cuts a simple polygon into a few dozen triangles of about one size.
//!
//! The work is done at an area of 1, so a shape gets the same mesh at any size, unless it is small.

use crate::definition::validate_list;
use crate::math::{Rotation, Vec2, clamp, max, sqrt, vec2};
use crate::{Error, Result, Shape};
use core::f32::consts::{FRAC_PI_2, PI, TAU};
use heapless::Vec;
use wobble_contracts::limits::{SOFT_EDGES, SOFT_NODES, SOFT_POINTS, SOFT_TRIANGLES};

/// The length that edges should have. It gives a circle 16 of them.
const EDGE_LENGTH: f32 = 0.225;
/// A small body has longer ones, up to this. Edges of under [`MIN_EDGE_PIXELS`] cannot pass a heavy
/// load across it within a microstep.
const MAX_EDGE_LENGTH: f32 = 0.36;
const MIN_EDGE_PIXELS: f32 = 9.0;
/// A corner that adds or takes less area than this is a detail, and may be cut off.
const DETAIL_AREA: f32 = 0.003;
/// A triangle with less than this for twice its area is a line.
const DEGENERATE: f32 = 1e-5;
/// The smallest and the largest outline, in px².
const MIN_AREA: f32 = 1.0;
const MAX_AREA: f32 = 1e10;
/// Lawson's algorithm ends long before this many sweeps.
const MAX_FLIP_SWEEPS: usize = 32;

type Polygon = Vec<Vec2, SOFT_POINTS>;

#[derive(Debug)]
pub(crate) struct Mesh {
    /// The outline, clockwise on the screen, and then the inner nodes.
    pub nodes: Vec<Vec2, SOFT_NODES>,
    pub edge_count: usize,
    /// Each is clockwise on the screen.
    pub triangles: Vec<[u8; 3], SOFT_TRIANGLES>,
}

impl Mesh {
    /// Meshes `outline`, or `shape` if there is none.
    pub fn new(outline: &[Vec2], shape: Shape) -> Result<Self> {
        let mut polygon = match outline {
            [] => polygon_of(shape)?,
            points => validate_list(points, "points")?,
        };
        let origin = polygon[0];
        polygon.iter_mut().for_each(|point| *point = (*point - origin).sanitized());
        let area = signed_area(&polygon);
        if area.abs() < MIN_AREA {
            return Err(Error::NotSimple);
        }
        if area.abs() > 0.99 * MAX_AREA {
            return Err(Error::over_limit("px across a soft body", 100_000));
        }
        if area < 0.0 {
            polygon.reverse();
        }
        let size = sqrt(area.abs());
        polygon.iter_mut().for_each(|point| *point = (*point * (1.0 / size)).sanitized());
        if crosses_itself(&polygon) {
            return Err(Error::NotSimple);
        }
        let edge_length = edge_length(size);
        simplify(&mut polygon, edge_length);
        let nodes = subdivide(&polygon, edge_length).ok_or(Error::NotSimple)?;
        let mut mesh = Self { edge_count: nodes.len(), nodes, triangles: Vec::new() };
        mesh.clip_ears().ok_or(Error::NotSimple)?;
        mesh.add_inner_nodes(edge_length);
        mesh.flip_edges();
        mesh.nodes.iter_mut().for_each(|node| *node = (*node * size + origin).sanitized());
        // Far from the origin, rounding can flatten a triangle.
        if mesh.is_sound() { Ok(mesh) } else { Err(Error::NotSimple) }
    }

    /// Whether its triangles all have an area, use every node, and add up to its outline.
    pub fn is_sound(&self) -> bool {
        let used = self.triangles.iter().flatten().fold(0_u64, |bits, &it| bits | 1 << it.min(63));
        if used != (1 << self.nodes.len()) - 1
            || !(3..=self.nodes.len().min(SOFT_EDGES)).contains(&self.edge_count)
        {
            return false;
        }
        let area = signed_area(&self.nodes[..self.edge_count]);
        let mut doubled = self.triangles.iter().map(|&it| turn(self.corners(it)));
        (MIN_AREA / 2.0..=MAX_AREA).contains(&area)
            && (doubled.clone().sum::<f32>() / 2.0 - area).abs() < DETAIL_AREA * area
            && doubled.all(|it| it > DEGENERATE * area / 2.0)
    }

    pub fn corners(&self, triangle: [u8; 3]) -> [Vec2; 3] {
        triangle.map(|node| self.nodes[usize::from(node)])
    }

    fn clip_ears(&mut self) -> Option<()> {
        let mut ring: Vec<u8, SOFT_EDGES> = (0..self.edge_count as u8).collect();
        while ring.len() >= 3 {
            let corner = |place| around(&ring, place);
            let place = (0..ring.len()).find(|&place| {
                let ear = self.corners(corner(place));
                let mut others = ring.iter().filter(|node| !corner(place).contains(node));
                turn(ear) > DEGENERATE
                    && !others.any(|&it| covers(ear, self.nodes[usize::from(it)]))
            })?;
            self.triangles.push(corner(place)).ok()?;
            ring.remove(place);
        }
        Some(())
    }

    /// Adds the points of a triangular lattice that are well inside the outline.
    fn add_inner_nodes(&mut self, edge_length: f32) {
        const REACH: i16 = 8;
        let outline = &self.nodes[..self.edge_count];
        let centre = outline.iter().fold(Vec2::ZERO, |sum, &it| sum + it);
        let centre = centre * (1.0 / outline.len() as f32);
        for (column, row) in (-REACH..=REACH).flat_map(|y| (-REACH..=REACH).map(move |x| (x, y))) {
            let step = vec2(f32::from(column) + f32::from(row & 1) / 2.0, f32::from(row) * 0.866);
            let point = centre + step * (1.1 * edge_length);
            let outline = &self.nodes[..self.edge_count];
            let is_clear =
                |[start, end]: [Vec2; 2]| nearest(start, end, point).1 > 0.36 * square(edge_length);
            if self.nodes.len() < self.edge_count + SOFT_NODES - SOFT_EDGES
                && encloses(outline, point)
                && edges(outline).all(is_clear)
            {
                self.insert(point);
            }
        }
    }

    /// Splits the triangle that holds `point`. One of the three may be flat, until it is flipped.
    fn insert(&mut self, point: Vec2) {
        let holder = self.triangles.iter().position(|&it| covers(self.corners(it), point));
        let Some(holder) = holder else { return };
        let [a, b, c] = self.triangles[holder];
        let new = self.nodes.len() as u8;
        self.nodes.extend([point]);
        self.triangles[holder] = [a, b, new];
        self.triangles.extend([[b, c, new], [c, a, new]]);
        self.flip_edges();
    }

    /// Lawson's algorithm, which leaves the constrained Delaunay triangulation.
    fn flip_edges(&mut self) {
        // The triangle that each directed edge belongs to. An entry may be out of date.
        let mut owners = [[0_u8; SOFT_NODES]; SOFT_NODES];
        let own = |owners: &mut [[u8; SOFT_NODES]; SOFT_NODES], place: usize, triangle| {
            for [from, to, _] in rotations(triangle) {
                owners[usize::from(from)][usize::from(to)] = place as u8;
            }
        };
        self.triangles.iter().enumerate().for_each(|(place, &it)| own(&mut owners, place, it));
        for _ in 0..MAX_FLIP_SWEEPS {
            let mut any_flipped = false;
            for place in 0..self.triangles.len() {
                let flip = rotations(self.triangles[place]).into_iter().find_map(|[a, b, c]| {
                    let other = (a < b).then(|| owners[usize::from(b)][usize::from(a)])?.into();
                    let across: [u8; 3] = self.triangles[..][other];
                    let [_, _, d] = rotations(across).into_iter().find(|it| it[..2] == [b, a])?;
                    self.should_flip([a, b, c, d]).then_some((other, [[a, d, c], [b, c, d]]))
                });
                if let Some((other, halves)) = flip {
                    for (place, triangle) in [place, other].into_iter().zip(halves) {
                        self.triangles[place] = triangle;
                        own(&mut owners, place, triangle);
                    }
                    any_flipped = true;
                }
            }
            if !any_flipped {
                break;
            }
        }
    }

    /// Whether the angles at `c` and `d`, across the edge from `a` to `b`, add up to more than 180°.
    fn should_flip(&self, quadrilateral: [u8; 4]) -> bool {
        let [a, b, c, d] = quadrilateral.map(|node| self.nodes[usize::from(node)]);
        let sine = turn([a, b, c]) * (a - d).dot(b - d) + (a - c).dot(b - c) * turn([b, a, d]);
        sine < -DEGENERATE * DETAIL_AREA
            && turn([a, d, c]) > DEGENERATE
            && turn([b, c, d]) > DEGENERATE
    }
}

/// For a body whose area is the square of `size`.
fn edge_length(size: f32) -> f32 {
    clamp(MIN_EDGE_PIXELS / size, EDGE_LENGTH, MAX_EDGE_LENGTH)
}

fn polygon_of(shape: Shape) -> Result<Polygon> {
    let direction = |angle: f32| Rotation::new(angle).apply(vec2(1.0, 0.0));
    match shape {
        Shape::Circle { radius } => {
            let count = (2.0 * sqrt(PI) / edge_length(sqrt(PI) * radius) + 0.5) as u8;
            let angle = TAU / f32::from(count);
            // A little larger than the circle, to have its area.
            let radius = radius * sqrt(angle / direction(angle).y);
            Ok((0..count).map(|it| direction(angle * f32::from(it)) * radius).collect())
        }
        Shape::Box { half_size, corner } => {
            let inner = half_size - vec2(corner, corner);
            let signs = [(1.0, 1.0), (-1.0, 1.0), (-1.0, -1.0), (1.0, -1.0)];
            let arcs = (0_u8..).zip(signs).flat_map(|(quarter, (x, y))| {
                (0..=4_u8).map(move |step| {
                    let angle = FRAC_PI_2 * (f32::from(quarter) + f32::from(step) / 4.0);
                    vec2(inner.x * x, inner.y * y) + direction(angle) * corner
                })
            });
            Ok(arcs.collect())
        }
        _ => Err(Error::Missing("a soft body's outline")),
    }
}

/// Visvalingam's algorithm: cuts off the smallest corner until none is a detail and few enough are
/// left.
fn simplify(polygon: &mut Polygon, edge_length: f32) {
    while polygon.len() > 3 {
        let mut least: Option<(usize, f32)> = None;
        for place in 0..polygon.len() {
            let [before, point, after] = around(polygon, place);
            let turned = turn([before, point, after]);
            let corner = if turned < 0.0 { [after, point, before] } else { [before, point, after] };
            let size = turned.abs();
            let is_flat = size <= DEGENERATE;
            let is_detail = size < 2.0 * DETAIL_AREA
                && (after - before).length_squared() < square(1.3 * edge_length);
            let is_blocked =
                || polygon.iter().any(|it| !corner.contains(it) && covers(corner, *it));
            if (is_flat || is_detail || polygon.len() > SOFT_EDGES)
                && least.is_none_or(|(_, least)| size < least)
                && (is_flat || !is_blocked())
            {
                least = Some((place, size));
            }
        }
        let Some((place, _)) = least else { break };
        polygon.remove(place);
    }
}

/// Cuts long edges into even pieces, as short as the limit on their number allows.
fn subdivide(polygon: &[Vec2], edge_length: f32) -> Option<Vec<Vec2, SOFT_NODES>> {
    let pieces = |[start, end]: [Vec2; 2], length: f32| {
        (clamp((end - start).length() / length + 0.5, 1.0, 255.0)) as u8
    };
    let count =
        |length| edges(polygon).map(|edge| usize::from(pieces(edge, length))).sum::<usize>();
    let lengths = core::iter::successors(Some(edge_length), |length| Some(length * 1.1));
    let length = lengths.take(64).find(|&length| count(length) <= SOFT_EDGES)?;
    let points = edges(polygon).flat_map(|[start, end]| {
        let pieces = pieces([start, end], length);
        (0..pieces).map(move |it| start + (end - start) * (f32::from(it) / f32::from(pieces)))
    });
    Some(points.collect())
}

fn crosses_itself(polygon: &[Vec2]) -> bool {
    let straddles = |[a, b]: [Vec2; 2], ends: [Vec2; 2]| {
        let [first, second] = ends.map(|end| turn([a, b, end]));
        max(first, second) > DEGENERATE && max(-first, -second) > DEGENERATE
    };
    edges(polygon).enumerate().any(|(place, one)| {
        edges(polygon).take(place).any(|other| straddles(one, other) && straddles(other, one))
    })
}

/// Each edge of a closed polygon, from the one that starts at its first point.
#[inline(always)]
pub(super) fn edges(polygon: &[Vec2]) -> impl Iterator<Item = [Vec2; 2]> {
    (0..polygon.len()).map(|it| [polygon[it], *polygon.get(it + 1).unwrap_or(&polygon[0])])
}

/// It is above zero for a polygon that is clockwise on the screen.
#[inline]
pub(super) fn signed_area(polygon: &[Vec2]) -> f32 {
    polygon.windows(2).map(|two| turn([polygon[0], two[0], two[1]])).sum::<f32>() / 2.0
}

/// The even-odd rule.
#[inline]
pub(super) fn encloses(polygon: &[Vec2], point: Vec2) -> bool {
    edges(polygon).fold(false, |is_inside, [start, end]| {
        let is_rising = end.y <= point.y;
        is_inside
            ^ ((start.y <= point.y) != is_rising && (turn([start, end, point]) < 0.0) == is_rising)
    })
}

/// The fraction of the way along a segment that is nearest to `point`, and the squared distance.
#[inline(always)]
pub(super) fn nearest(start: Vec2, end: Vec2, point: Vec2) -> (f32, f32) {
    let [edge, offset] = [end - start, point - start];
    let fraction = clamp(offset.dot(edge) / (edge.length_squared() + DEGENERATE), 0.0, 1.0);
    (fraction, (offset - edge * fraction).length_squared())
}

/// Twice a triangle's area, which is above zero if it is clockwise on the screen.
#[inline(always)]
pub(super) fn turn([a, b, c]: [Vec2; 3]) -> f32 {
    (b - a).cross(c - a)
}

/// Whether a point is in a clockwise triangle, or on it.
fn covers(triangle: [Vec2; 3], point: Vec2) -> bool {
    rotations(triangle).into_iter().all(|[start, end, _]| turn([start, end, point]) >= -DEGENERATE)
}

fn rotations<T: Copy>([a, b, c]: [T; 3]) -> [[T; 3]; 3] {
    [[a, b, c], [b, c, a], [c, a, b]]
}

/// An item of a ring, between its neighbours.
fn around<T: Copy>(ring: &[T], place: usize) -> [T; 3] {
    let before = place.checked_sub(1).unwrap_or(ring.len() - 1);
    [ring[before], ring[place], *ring.get(place + 1).unwrap_or(&ring[0])]
}

fn square(length: f32) -> f32 {
    length * length
}
