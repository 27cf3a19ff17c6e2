//! Draws the water's mesh, in a layer behind the shapes and a layer in front of them.

use super::mesh::Mesh;
use crate::camera::Viewport;
use crate::math::bounds;
use crate::render::contour::{Trapezoid, draw_quad};
use wobble_contracts::frame::{Affine, Color, Priority};
use wobble_core::math::{clamp, max, min};
use wobble_core::{Vec2, vec2};
use wobble_kit::art::marks;
use wobble_kit::art::palette::mix;
use wobble_kit::art::widgets::STROKE;
use wobble_kit::{AffineExt, Area, Canvas, Paint};

/// The water's colour at its top and at its bottom.
pub const SHALLOW: Color = Color::hex(0x36_c6fd);
pub const DEEP: Color = Color::hex(0x16_3ec1);
/// The light just under the surface.
const GLOW: Color = Color::hex(0x8c_f0ff);
/// The rim where it faces up, and where it faces down.
const FOAM: Color = Color::hex(0xee_fdff);
const UNDERSIDE: Color = Color::hex(0x6c_c8f8);
/// Thin water, as in its sprites, and its rim.
pub const SPRAY: Color = Color::hex(0x4c_c2f6);
pub const SPRAY_RIM: Color = Color::hex(0xc4_eefc);
/// How much of the water's colour a submerged shape takes on.
const TINT: f32 = 0.32;

/// The colours from the water's top to its bottom.
static GRADIENT: [Color; 256] = {
    let mut colors = [SHALLOW; _];
    let mut index = 0;
    while index < colors.len() {
        colors[index] = mix(SHALLOW, DEEP, index as f32 / 255.0);
        index += 1;
    }
    colors
};

/// The width of the water's rim, in screen px.
pub fn rim_width(viewport: &Viewport) -> f32 {
    clamp(1.5 * viewport.zoom, 1.1, 2.6)
}

/// The water's level of detail, from lowest to highest.
#[derive(Clone, Copy, Debug, PartialEq, Eq, PartialOrd, Ord)]
enum Finish {
    /// Its body and its spray.
    Bare,
    /// It also has a rim, as does its spray.
    Plain,
    /// It also tints the shapes that are in it.
    Tinting,
    /// It also has a glow and highlights.
    Glossy,
}

/// The trapezoids that may overlap an area.
fn trapezoids(mesh: &Mesh, Area { low, high }: Area) -> impl Iterator<Item = &Trapezoid> {
    mesh.trapezoids.iter().filter(move |Trapezoid { top, bottom, .. }| {
        (top[1].x > low.x && top[0].x < high.x)
            && (bottom[0].y > low.y || bottom[1].y > low.y)
            && (top[0].y < high.y || top[1].y < high.y)
    })
}

/// The part of `visible` in which there may be shapes.
fn tinted(mesh: &Mesh, Area { low, high }: Area) -> Area {
    let [left, right] = mesh.shape_span;
    Area { low: vec2(max(left, low.x), low.y), high: vec2(min(right, high.x), high.y) }
}

/// Each finish, with the most draws that it makes.
fn costs(mesh: &Mesh) -> [(Finish, usize); 4] {
    let [left, right] = mesh.shape_span;
    let all = || mesh.trapezoids.iter();
    let bare = 2 * mesh.trapezoids.len() + mesh.spray.count();
    let plain = bare + mesh.surface.len() + mesh.spray.count();
    let tinting = plain + 2 * all().filter(|it| it.top[1].x > left && it.top[0].x < right).count();
    let glossy = tinting + 2 * all().filter(|it| it.is_marked).count() + mesh.glints.len();
    [
        (Finish::Bare, bare),
        (Finish::Plain, plain),
        (Finish::Tinting, tinting),
        (Finish::Glossy, glossy),
    ]
}

/// The water as one screen shows it.
pub struct WaterView<'a> {
    mesh: &'a Mesh,
    viewport: &'a Viewport,
    to_screen: Affine,
    /// What may be visible, on the mesh's grid.
    visible: Area,
    finish: Finish,
    /// The most draws that its two layers make.
    pub max_draws: usize,
}

impl<'a> WaterView<'a> {
    /// It has as much detail as `budget` draws allow.
    pub fn new(mesh: &'a Mesh, viewport: &'a Viewport, budget: usize) -> Self {
        let [right, down] = [mesh.to_world.x_axis, mesh.to_world.y_axis].map(Vec2::from);
        let corners = viewport.visible.corners().map(|corner| {
            let arm = corner - mesh.to_world.origin.into();
            vec2(arm.dot(right), arm.dot(down)) * (1.0 / right.length_squared())
        });
        let to_screen = viewport.transform * mesh.to_world;
        let visible = bounds(&corners).grown(1.0);
        let [least, others @ ..] = costs(mesh);
        let (finish, max_draws) = others.into_iter().rfind(|it| it.1 <= budget).unwrap_or(least);
        Self { mesh, viewport, to_screen, visible, finish, max_draws }
    }

    pub fn draw_behind(&self, canvas: &mut Canvas, paint: Paint) {
        if self.finish >= Finish::Plain {
            let rim = paint.priority(Priority::Decoration).tint(SPRAY_RIM);
            self.mesh.spray.draw_rims(canvas, self.viewport, 0.3 * rim_width(self.viewport), rim);
        }
        self.fill(canvas, self.visible, 1.0, paint);
    }

    pub fn draw_in_front(&self, canvas: &mut Canvas, paint: Paint) {
        let trim = paint.priority(Priority::Decoration);
        if self.finish >= Finish::Tinting {
            // The same colours over themselves change nothing, so only the shapes are tinted.
            self.fill(canvas, tinted(self.mesh, self.visible), TINT, trim);
        }
        if self.finish == Finish::Glossy {
            let lit = trapezoids(self.mesh, self.visible).filter(|it| it.is_marked);
            lit.for_each(|it| self.glow(canvas, it, trim));
            self.glints(canvas, trim);
        }
        if self.finish >= Finish::Plain {
            self.rim(canvas, paint);
        }
        let margin =
            if self.finish >= Finish::Plain { -0.3 * rim_width(self.viewport) } else { 0.0 };
        self.mesh.spray.draw(canvas, self.viewport, margin, paint);
    }

    #[inline]
    fn project(&self, point: Vec2) -> Vec2 {
        self.to_screen.apply(point.into()).into()
    }

    fn fill(&self, canvas: &mut Canvas, area: Area, opacity: f32, paint: Paint) {
        let [highest, lowest] = self.mesh.depth;
        let per_cell = GRADIENT.len() as f32 / (lowest - highest);
        let Color { a, .. } = Color::WHITE.faded(opacity);
        let to_screen = self.to_screen;
        let vertex = |point: Vec2| {
            let shade = (((point.y - highest) * per_cell) as usize).min(GRADIENT.len() - 1);
            (Vec2::from(to_screen.apply(point.into())), Color { a, ..GRADIENT[shade] })
        };
        for Trapezoid { top, bottom, .. } in trapezoids(self.mesh, area) {
            let corners = [vertex(top[0]), vertex(top[1]), vertex(bottom[1]), vertex(bottom[0])];
            draw_quad(canvas, corners, paint);
        }
    }

    /// Draws the light that fades from the surface down.
    fn glow(&self, canvas: &mut Canvas, Trapezoid { top, bottom, .. }: &Trapezoid, paint: Paint) {
        /// In cells.
        const DEPTH: f32 = 1.7;
        const OPACITY: f32 = 0.5;
        let upper = |end: usize| (self.project(top[end]), const { GLOW.faded(OPACITY) });
        let lower = |end: usize| {
            let depth = clamp(bottom[end].y - top[end].y, 0.0, DEPTH);
            let color = GLOW.faded(OPACITY - depth * (OPACITY / DEPTH));
            (self.project(top[end] + vec2(0.0, depth)), color)
        };
        draw_quad(canvas, [upper(0), upper(1), lower(1), lower(0)], paint);
    }

    fn glints(&self, canvas: &mut Canvas, paint: Paint) {
        /// The cell size that the highlight is drawn for, in px.
        const DRAWN_CELL: f32 = 8.0;
        for glint in self.mesh.glints.iter().filter(|it| self.visible.grown(1.0).contains(it.point))
        {
            let place = Affine {
                x_axis: [1.0, glint.slope],
                y_axis: [0.0, 1.0],
                origin: glint.point.into(),
            };
            let transform = (self.to_screen * place).scaled(1.0 / DRAWN_CELL);
            canvas.sprite(&marks::GLINT, transform, paint.faded(glint.opacity));
        }
    }

    /// Draws the open edge, which is brightest and widest where it faces up.
    fn rim(&self, canvas: &mut Canvas, paint: Paint) {
        /// Keeps a side with no length from dividing by zero, in cells.
        const EPSILON: f32 = 0.001;
        /// Each side runs on by this much, in cells, or a pinhole would show at a bend.
        const OVERLAP: f32 = 0.04;
        let width = rim_width(self.viewport);
        let Area { low, high } = self.visible;
        for &[from, to] in &self.mesh.surface {
            let is_out = |part: fn(Vec2) -> f32| {
                let [from, to, low, high] = [from, to, low, high].map(part);
                (from < low && to < low) || (from > high && to > high)
            };
            if is_out(|it| it.x) || is_out(|it| it.y) {
                continue;
            }
            let along = to - from;
            let heading = along * (1.0 / (along.x.abs() + along.y.abs() + EPSILON));
            let upward = heading.x;
            let color = mix(UNDERSIDE, FOAM, min(0.6 + 0.6 * upward, 1.0));
            let side = [self.project(from), self.project(to + heading * OVERLAP)];
            canvas.line(&STROKE, side, width * (0.45 + 0.1 * upward), paint.tint(color));
        }
    }
}
