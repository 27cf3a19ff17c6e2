//! Rounds and fills closed outlines that change in every frame.

use alloc::vec::Vec;
use wobble_contracts::frame::Color;
use wobble_core::math::min;
use wobble_core::{Vec2, vec2};
use wobble_kit::{Canvas, Paint};

/// Cuts a corner at a quarter of each side (Chaikin's algorithm), but at no more than `reach`.
/// Returns `None` if that would move the outline by less than `tolerance`.
#[inline]
pub fn cut_corner(
    [before, corner, after]: [Vec2; 3],
    reach: f32,
    tolerance: f32,
) -> Option<[Vec2; 2]> {
    let back = ((before - corner) * 0.25).capped(reach);
    let on = ((after - corner) * 0.25).capped(reach);
    let area = back.cross(on);
    let is_visible = area * area > tolerance * tolerance * (on - back).length_squared();
    is_visible.then(|| [corner + back, corner + on])
}

/// Draws a convex quadrilateral whose colour runs between its corners'.
#[inline(always)]
pub fn draw_quad(canvas: &mut Canvas, [a, b, c, d]: [(Vec2, Color); 4], paint: Paint) {
    canvas.shaded_triangle([a, b, c], paint);
    canvas.shaded_triangle([a, c, d], paint);
}

/// A part of a filled region, between two vertical lines.
#[derive(Clone, Copy, Debug, PartialEq)]
pub struct Trapezoid {
    /// The left and right corners.
    pub top: [Vec2; 2],
    pub bottom: [Vec2; 2],
    /// Whether the side of the outline along its top was marked.
    pub is_marked: bool,
}

#[derive(Clone, Copy, Debug)]
struct Side {
    left: Vec2,
    right: f32,
    slope: f32,
    /// 1 if the inside is below it, and −1 if the inside is above it.
    winding: i8,
    is_marked: bool,
}

impl Side {
    #[inline]
    fn y_at(&self, x: f32) -> f32 {
        self.left.y + (x - self.left.x) * self.slope
    }
}

/// A trapezoid whose right end the sweep has not reached.
#[derive(Clone, Copy, Debug)]
struct Span {
    /// The indexes of its top and bottom sides.
    sides: [usize; 2],
    left: f32,
}

/// Splits clockwise outlines, and anticlockwise holes, into trapezoids with a sweep from left to
/// right. Outlines may touch or cross. It keeps its memory between uses.
#[derive(Debug, Default)]
pub struct Tessellator {
    sides: Vec<Side>,
    /// Each side's left end in the high half, and its index in the low half.
    starts: Vec<u64>,
    /// The sides that the sweep line crosses, from the top: each one's height and index.
    active: Vec<(f32, usize)>,
    open: Vec<Span>,
    next_open: Vec<Span>,
}

impl Tessellator {
    /// Adds a side of an outline. Its coordinates must not be negative.
    #[inline]
    pub fn add(&mut self, [from, to]: [Vec2; 2], is_marked: bool) {
        let (left, right, winding) = if from.x < to.x { (from, to, 1) } else { (to, from, -1) };
        if left.x < right.x {
            let slope = (right.y - left.y) / (right.x - left.x);
            // The bits of positive floats sort as the floats do, and far more cheaply on the ARM11.
            self.starts.push(u64::from(left.x.to_bits()) << 32 | self.sides.len() as u64);
            self.sides.push(Side { left, right: right.x, slope, winding, is_marked });
        }
    }

    /// Fills the outlines that were added, and forgets them.
    pub fn fill(&mut self, trapezoids: &mut Vec<Trapezoid>) {
        self.starts.sort_unstable();
        let mut started = 0;
        let mut x = 0.0;
        while x < f32::MAX {
            let sides = &self.sides;
            self.active.retain(|(_, index)| sides[*index].right > x);
            let mut next = f32::MAX;
            for start in &self.starts[started..] {
                let index = *start as u32 as usize;
                if sides[index].left.x > x {
                    next = sides[index].left.x;
                    break;
                }
                self.active.push((0.0, index));
                started += 1;
            }
            next = self.active.iter().fold(next, |next, (_, index)| min(next, sides[*index].right));
            self.sort_active((x + next) * 0.5);
            self.pair_active(x, trapezoids);
            x = next;
        }
        self.sides.clear();
        self.starts.clear();
    }

    /// An insertion sort, because the order seldom changes.
    fn sort_active(&mut self, x: f32) {
        for end in 0..self.active.len() {
            let index = self.active[end].1;
            let y = self.sides[index].y_at(x);
            let mut place = end;
            while place > 0 && self.active[place - 1].0 > y {
                self.active[place] = self.active[place - 1];
                place -= 1;
            }
            self.active[place] = (y, index);
        }
    }

    /// Finds the spans with a positive winding number, and closes those that end at `x`.
    fn pair_active(&mut self, x: f32, trapezoids: &mut Vec<Trapezoid>) {
        let mut winding = 0;
        let mut top = 0;
        for &(_, index) in &self.active {
            let was_inside = winding > 0;
            winding += i32::from(self.sides[index].winding);
            if !was_inside {
                top = index;
            } else if winding == 0 {
                let sides = [top, index];
                let known = self.open.iter().position(|span| span.sides == sides);
                let span = known.map_or(Span { sides, left: x }, |at| self.open.swap_remove(at));
                self.next_open.push(span);
            }
        }
        for span in &self.open {
            let top = &self.sides[span.sides[0]];
            let ends = |side: &Side| [vec2(span.left, side.y_at(span.left)), vec2(x, side.y_at(x))];
            let bottom = ends(&self.sides[span.sides[1]]);
            trapezoids.push(Trapezoid { top: ends(top), bottom, is_marked: top.is_marked });
        }
        self.open.clear();
        core::mem::swap(&mut self.open, &mut self.next_open);
    }
}
