//! The drops' density on a grid, and its contours by marching squares.

use alloc::vec::Vec;
use wobble_core::{Vec2, vec2};

/// The number of fixed-point steps in a cell.
pub const STEPS: usize = 64;
/// The density of still water.
pub const FULL: u32 = (STEPS * STEPS) as u32;
/// The density at the water's edge. It is under half, so that a single layer of drops is unbroken.
const EDGE: u16 = (FULL * 11 / 32) as u16;
/// Every drop must be this many cells inside the grid, so that the grid's border is dry.
pub const MARGIN: i32 = 3;

/// The quadratic B-spline weights of three nodes, for each step past half way to the middle one.
static WEIGHTS: [[u16; 3]; STEPS] = {
    const fn half_square(steps: usize) -> u16 {
        ((steps * steps + STEPS) / (2 * STEPS)) as u16
    }
    let mut weights = [[0; 3]; STEPS];
    let mut past = 0;
    while past < STEPS {
        let [first, last] = [half_square(STEPS - past), half_square(past)];
        weights[past] = [first, STEPS as u16 - first - last, last];
        past += 1;
    }
    weights
};

#[derive(Clone, Copy, Debug, Default)]
#[repr(align(4))]
struct Node {
    density: u16,
    /// The speed of a drop that is nearest to this node, in px/s.
    speed: u8,
    /// Whether a contour has passed above it.
    is_traced: bool,
}

/// A point of a contour.
#[derive(Clone, Copy, Debug)]
pub struct Crossing {
    pub point: Vec2,
    /// The speed of the water under it, in px/s.
    pub speed: u8,
    /// The index of the wet node beside it.
    node: usize,
}

/// A position on the grid, in fixed point.
#[derive(Clone, Copy, Debug)]
pub struct GridPoint(pub [usize; 2]);

#[derive(Debug, Default)]
pub struct Field {
    nodes: Vec<Node>,
    columns: usize,
}

/// The first of the three nodes that a coordinate touches, and their weights.
#[inline]
fn weights(coordinate: usize) -> (usize, [u16; 3]) {
    let start = coordinate - STEPS / 2;
    (start / STEPS, WEIGHTS[start % STEPS])
}

impl Field {
    pub fn reset(&mut self, [columns, rows]: [usize; 2]) {
        self.columns = columns;
        self.nodes.clear();
        self.nodes.resize(columns * rows, Node::default());
    }

    /// Changes the nine nodes round a drop, by its share of each. Returns the middle one.
    #[inline(always)]
    fn splat(&mut self, GridPoint([x, y]): GridPoint, change: fn(u16, u16) -> u16) -> &mut Node {
        let (column, across) = weights(x);
        let (row, down) = weights(y);
        // In this narrow a type, the compiler can see that one bounds check covers all three rows.
        let columns = usize::from(self.columns as u16);
        let nodes = &mut self.nodes[row * columns + column..][..2 * columns + 3];
        for (row, down) in down.into_iter().enumerate() {
            for (column, across) in across.into_iter().enumerate() {
                let node = &mut nodes[row * columns + column];
                node.density = change(node.density, across * down);
            }
        }
        &mut nodes[columns + 1]
    }

    #[inline]
    fn nearest(&self, GridPoint([x, y]): GridPoint) -> usize {
        let round = |coordinate: usize| (coordinate + STEPS / 2) / STEPS;
        round(y) * self.columns + round(x)
    }

    #[inline]
    pub fn add(&mut self, drop: GridPoint, speed: u8) {
        self.splat(drop, u16::wrapping_add).speed = speed;
    }

    pub fn remove(&mut self, drop: GridPoint) {
        self.splat(drop, u16::wrapping_sub);
    }

    /// The sum of the nine nodes round a drop. A lone drop gives [`FULL`].
    pub fn mass_near(&self, drop: GridPoint) -> u32 {
        let middle = self.nearest(drop);
        let row = |middle: usize| -> u32 {
            self.nodes[middle - 1..middle + 2].iter().map(|node| u32::from(node.density)).sum()
        };
        row(middle - self.columns) + row(middle) + row(middle + self.columns)
    }

    /// Whether any corner of a drop's cell is wet.
    #[inline]
    pub fn is_wet_near(&self, GridPoint([x, y]): GridPoint) -> bool {
        let corner = y / STEPS * self.columns + x / STEPS;
        let below = corner + self.columns;
        self.is_wet(below)
            || self.is_wet(below + 1)
            || self.is_wet(corner)
            || self.is_wet(corner + 1)
    }

    /// Whether the node that is nearest to any point is wet.
    pub fn is_wet_at(&self, point: Vec2) -> bool {
        let column = ((point.x + 0.5) as usize).min(self.columns - 1);
        let row = usize::from((point.y + 0.5) as u16);
        self.nodes.get(row * self.columns + column).is_some_and(|node| node.density > EDGE)
    }

    #[inline]
    fn is_wet(&self, node: usize) -> bool {
        self.nodes[node].density > EDGE
    }

    /// Dries the nodes along a contour.
    pub fn erase(&mut self, contour: &[Crossing]) {
        for crossing in contour {
            self.nodes[crossing.node].density = 0;
        }
    }

    /// The first node from `start` on that has an untraced contour above it.
    pub fn next_contour(&self, start: usize) -> Option<usize> {
        let start = start.max(self.columns);
        let mut pairs = self.nodes[start..].iter().zip(&self.nodes[start - self.columns..]);
        let is_start = |(node, above): (&Node, &Node)| {
            node.density > EDGE && above.density <= EDGE && !node.is_traced
        };
        Some(start + pairs.position(is_start)?)
    }

    /// Follows the contour that passes above node `start`, with the water on its right.
    pub fn trace(&mut self, start: usize, contour: &mut Vec<Crossing>) {
        const UP: usize = 0;
        const DIRECTIONS: [Vec2; 4] =
            [vec2(0.0, -1.0), vec2(1.0, 0.0), vec2(0.0, 1.0), vec2(-1.0, 0.0)];
        let steps = [-(self.columns as isize), 1, self.columns as isize, -1];
        let mut node = start;
        let mut position = vec2((start % self.columns) as f32, (start / self.columns) as f32);
        // The direction from `node` to its dry neighbour.
        let mut out = UP;
        contour.clear();
        loop {
            let wet = self.nodes[node];
            let dry = self.nodes[node.wrapping_add_signed(steps[out])];
            let inner = self.nodes[node.wrapping_add_signed(-steps[out])];
            let fraction = f32::from(wet.density - EDGE) / f32::from(wet.density - dry.density);
            let point = position + DIRECTIONS[out] * fraction;
            contour.push(Crossing { point, speed: wet.speed.max(inner.speed), node });
            self.nodes[node].is_traced |= out == UP;

            let on = (out + 1) % 4;
            let ahead = node.wrapping_add_signed(steps[on]);
            let diagonal = ahead.wrapping_add_signed(steps[out]);
            if self.is_wet(diagonal) {
                node = diagonal;
                position = position + DIRECTIONS[on] + DIRECTIONS[out];
                out = (out + 3) % 4;
            } else if self.is_wet(ahead) {
                node = ahead;
                position += DIRECTIONS[on];
            } else {
                out = on;
            }
            if node == start && out == UP {
                return;
            }
        }
    }
}
