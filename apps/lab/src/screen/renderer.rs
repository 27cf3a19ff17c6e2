//! 3D drawing through a camera's projection.

use super::sprite_sheet::{BALLS, DOT, GLOW, RINGS, STAR, WEDGE, fitting};
use super::{Pen, Trails, colors};
use crate::camera::Projection;
use alloc::vec::Vec;
use core::f32::consts::TAU;
use wobble_contracts::frame::{Blend, Color, Priority};
use wobble_core::math::{clamp, sin_cos, sqrt};
use wobble_kit::art::palette::mix;
use wobble_lab_physics::{Body, Bounds, Vec3, vec3};

#[derive(Debug)]
pub struct Renderer3d<'a, 'b> {
    pen: &'a mut Pen<'b>,
    projection: Projection,
    /// Whether trails and haloes are drawn.
    has_effect: bool,
}

impl<'a, 'b> Renderer3d<'a, 'b> {
    pub fn new(pen: &'a mut Pen<'b>, projection: Projection, has_effect: bool) -> Self {
        Self { pen, projection, has_effect }
    }

    /// Runs `draw` at decoration priority. The touch screen's preview omits those draws.
    pub fn decoration(&mut self, draw: impl FnOnce(&mut Self)) {
        self.with_priority(Priority::Decoration, draw);
    }

    fn with_priority(&mut self, priority: Priority, draw: impl FnOnce(&mut Self)) {
        let default = core::mem::replace(&mut self.pen.priority, priority);
        draw(self);
        self.pen.priority = default;
    }

    pub fn line(&mut self, from: Vec3, to: Vec3, color: Color) {
        self.pen.beam(self.projection.project(from), self.projection.project(to), color);
    }

    /// A line through `points`.
    pub fn polyline(&mut self, points: impl IntoIterator<Item = Vec3>, color: Color) {
        self.pen.polyline(points.into_iter().map(|point| self.projection.project(point)), color);
    }

    pub fn arrow(&mut self, from: Vec3, step: Vec3, color: Color) {
        const BARB: f32 = 5.0;
        let tip = self.projection.project(from + step);
        let from = self.projection.project(from);
        let back = vec3(from.x - tip.x, from.y - tip.y, 0.0).capped(BARB);
        let side = vec3(back.y, -back.x, 0.0) * 0.5;
        for end in [from, tip + back + side, tip + back - side] {
            self.pen.beam(end, tip, color);
        }
    }

    /// A point of light, whose radius is in the screen's pixels.
    pub fn dot(&mut self, at: Vec3, radius: f32, color: Color) {
        self.pen.round(DOT, self.projection.project(at), radius, color, Blend::Additive);
    }

    /// Many such points, of which the touch screen shows a few.
    pub fn cloud(&mut self, dots: impl IntoIterator<Item = (Vec3, f32, Color)>) {
        self.with_priority(Priority::Particle, |Self { pen, projection, .. }| {
            for (at, radius, color) in dots {
                pen.round(DOT, projection.project(at), radius, color, Blend::Additive);
            }
        });
    }

    pub fn star(&mut self, at: Vec3, radius: f32, color: Color) {
        self.pen.round(
            STAR,
            self.projection.project(at),
            radius * self.projection.zoom,
            color,
            Blend::Additive,
        );
    }

    pub fn halo(&mut self, at: Vec3, radius: f32, color: Color) {
        if self.has_effect {
            let at = self.projection.project(at);
            let radius = radius * self.projection.zoom;
            self.decoration(|renderer| {
                renderer.pen.round(GLOW, at, radius, color, Blend::Additive)
            });
        }
    }

    /// The circle with these two radii. One sprite, so for small ones.
    pub fn ring(&mut self, centre: Vec3, radii: [Vec3; 2], color: Color) {
        let sprite = fitting(&RINGS, radii[0].length() * self.projection.zoom);
        let [across, down] = radii.map(|radius| {
            self.projection.project_vector(radius) * (f32::from(sprite.cell.width) / sprite.radius)
        });
        let corner = self.projection.project(centre) - (across + down) * 0.5;
        self.pen.quad(sprite.cell, [corner, across, down], color, Blend::Additive);
    }

    pub fn face(&mut self, [a, b, c]: [Vec3; 3], color: Color) {
        let [a, b, c] = [a, b, c].map(|corner| self.projection.project(corner));
        self.pen.quad(WEDGE, [a, b - a, c - a], color, Blend::Additive);
    }

    /// A sphere that hides what was drawn behind it, and is dimmer the farther it is.
    pub fn ball(&mut self, at: Vec3, radius: f32, color: Color) {
        let at = self.projection.project(at);
        let radius = radius * self.projection.zoom;
        let dimmed =
            mix(Color { a: color.a, ..colors::FAINT }, color, clamp(1.0 + 0.8 * at.z, 0.3, 1.0));
        self.pen.round(fitting(&BALLS, radius), at, radius, dimmed, Blend::Normal);
    }

    /// The great circles that show how a sphere has turned.
    pub fn markings(&mut self, body: &Body, color: Color) {
        let [pole, side] = body.axes.map(|axis| axis * (0.94 * body.radius));
        let third = body.axes[0].cross(side);
        self.decoration(|renderer| {
            for radii in [[side, third], [pole, third]] {
                renderer.ring(body.position, radii, color);
            }
        });
    }

    /// Calls `draw` for each body, from back to front.
    pub fn depth_sorted(&mut self, bodies: &[Body], mut draw: impl FnMut(&mut Self, usize, &Body)) {
        let ahead = self.projection.forward();
        let target = self.projection.target;
        // The key is the depth in 16ths of a px above the body's index: integers sort quickly, and
        // never tie.
        let key = |(index, body): (i32, &Body)| {
            i32::from(((body.position - target).dot(ahead) * -16.0) as i16) << 16 | index
        };
        let mut order: Vec<_> = (0..).zip(bodies).map(key).collect();
        order.sort_unstable();
        for index in order.into_iter().map(|key| usize::from(key as u16)) {
            draw(self, index, &bodies[index]);
        }
    }

    pub fn wire_box(&mut self, Bounds { low, high }: Bounds, color: Color) {
        let level = |y| {
            [[low.x, low.z], [high.x, low.z], [high.x, high.z], [low.x, high.z], [low.x, low.z]]
                .map(|[x, z]| vec3(x, y, z))
        };
        let floor = level(low.y);
        let top = level(high.y);
        self.polyline(floor, color);
        if high.y > low.y {
            self.polyline(top, color.faded(0.6));
            (0..4).for_each(|corner| self.line(floor[corner], top[corner], color.faded(0.6)));
        }
    }

    /// Draws a grid on a box's floor.
    pub fn floor_grid(&mut self, Bounds { low, high }: Bounds, count: u8, color: Color) {
        self.decoration(|renderer| {
            for line in 1..count {
                let Vec3 { x, z, .. } = low.lerp(high, f32::from(line) / f32::from(count));
                renderer.line(vec3(x, low.y, low.z), vec3(x, low.y, high.z), color);
                renderer.line(vec3(low.x, low.y, z), vec3(high.x, low.y, z), color);
            }
        });
    }

    /// Draws the part of an endless floor grid that is within `reach` of `centre`.
    pub fn ground(&mut self, centre: Vec3, reach: f32, step: f32) {
        for (across, along) in [(Vec3::X, Vec3::Z), (Vec3::Z, Vec3::X)] {
            let first =
                libm::ceilf((centre.dot(across) - reach) / step) * step - centre.dot(across);
            for line in 0..=(2.0 * reach / step) as u8 {
                let offset = first + f32::from(line) * step;
                let nearness = 1.0 - offset * offset / (reach * reach);
                if nearness > 0.0 {
                    let middle = centre + across * offset;
                    let half = along * (reach * sqrt(nearness));
                    self.line(middle - half, middle + half, colors::FAINT.faded(nearness));
                }
            }
        }
    }

    /// Draws each trail back from where its `head` is now.
    pub fn trails(&mut self, trails: &Trails, heads: impl Iterator<Item = (Vec3, Color)>) {
        if !self.has_effect {
            return;
        }
        let past = trails.past();
        let projection = self.projection;
        self.decoration(|Self { pen, .. }| {
            for (index, (head, color)) in heads.enumerate() {
                let mut last = projection.project(head);
                for (points, strength) in &past {
                    let Some(point) = points.get(index) else { break };
                    let point = projection.project(*point);
                    let a = ((u16::from(color.a) * strength) >> 8) as u8;
                    pen.beam(last, point, Color { a, ..color });
                    last = point;
                }
            }
        });
    }

    pub fn label(&mut self, at: Vec3, text: &str, color: Color) {
        let left = self.projection.project(at) - Vec3::X * (Pen::width(text) / 2.0);
        self.decoration(|renderer| renderer.pen.text_at_depth(text, left, color));
    }
}

/// The vertices of an ellipse with the semi-axes `u` and `v`. The first is repeated at the end.
pub fn circle(centre: Vec3, [u, v]: [Vec3; 2], sides: u8) -> impl Iterator<Item = Vec3> {
    let (step_sin, step_cos) = sin_cos(TAU / f32::from(sides));
    (0..=sides).scan((0.0, 1.0), move |(sin, cos), _| {
        let corner = centre + u * *cos + v * *sin;
        let next_sin = *sin * step_cos + *cos * step_sin;
        *cos = *cos * step_cos - *sin * step_sin;
        *sin = next_sin;
        Some(corner)
    })
}
