//! The camera, and its projection from the world to a screen.

use crate::math::{bounds, overlap, turned};
use wobble_contracts::{frame::Affine, hash_fields};
use wobble_core::math::{clamp, min};
use wobble_core::{Vec2, vec2};
use wobble_kit::{AffineExt, Area, at};

/// The part of the touch screen that is above the dock.
pub const CANVAS: Area = Area::new(0.0, 0.0, 320.0, 200.0);
/// The gap between the floor and the dock, in screen px.
pub const FLOOR_GAP: f32 = 10.0;

/// A view of the world.
#[derive(Clone, Copy, Debug, PartialEq)]
pub struct Camera {
    /// The point of the world in the middle of the view.
    pub centre: Vec2,
    /// Screen pixels for each world pixel.
    pub zoom: f32,
    /// How far the picture is turned clockwise, in degrees.
    pub angle: f32,
}
hash_fields!(Camera { centre, zoom, angle });

impl Camera {
    /// The range of the zoom.
    pub const ZOOMS: [f32; 2] = [0.25, 4.0];

    /// An unrotated camera that shows the point `floor` at the bottom centre.
    pub fn over(floor: Vec2, zoom: f32) -> Self {
        Self {
            centre: floor - vec2(0.0, (CANVAS.size().y / 2.0 - FLOOR_GAP) / zoom),
            zoom,
            angle: 0.0,
        }
    }

    /// Zooms in by `factor`. A floor that is in view stays where it is on the screen.
    pub(crate) fn zoom_by(&mut self, factor: f32, floor: f32) {
        let zoom = clamp(self.zoom * factor, Self::ZOOMS[0], Self::ZOOMS[1]);
        if (floor - self.centre.y) * self.zoom < CANVAS.size().y / 2.0 {
            self.centre.y = floor + (self.centre.y - floor) * (self.zoom / zoom);
        }
        self.zoom = zoom;
    }

    /// Converts a vector from screen space to world space.
    pub(crate) fn vector_to_world(&self, step: Vec2) -> Vec2 {
        turned(step * (1.0 / self.zoom), -self.angle)
    }

    /// Converts a point from the touch screen to the world.
    pub fn to_world(&self, point: Vec2) -> Vec2 {
        self.centre + self.vector_to_world(point - CANVAS.middle())
    }

    /// Converts a point from the world to the touch screen.
    pub fn to_screen(&self, point: Vec2) -> Vec2 {
        CANVAS.middle() + turned((point - self.centre) * self.zoom, self.angle)
    }

    /// Whether a point of the world is on the touch screen, above the dock.
    pub fn shows(&self, point: Vec2) -> bool {
        CANVAS.contains(self.to_screen(point))
    }

    /// This view, moved so that a window of `size` shows no more than `margin` px past the world.
    pub(crate) fn clamped_to(self, world: Area, size: Vec2, margin: f32) -> Self {
        let half = (size * 0.5 - vec2(margin, margin)) * (1.0 / self.zoom);
        let half = vec2(min(half.x, world.size().x / 2.0), min(half.y, world.size().y / 2.0));
        Self {
            centre: Area { low: world.low + half, high: world.high - half }.nearest(self.centre),
            ..self
        }
    }
}

/// A camera's projection onto a rectangle of a screen.
#[derive(Clone, Copy, Debug)]
pub struct Viewport {
    /// The transform from the world to the screen.
    pub transform: Affine,
    pub zoom: f32,
    /// The world-space bounds of everything that may be visible.
    pub visible: Area,
}

impl Viewport {
    /// Puts the camera's centre in the middle of `window`.
    pub fn new(camera: Camera, window: Area) -> Self {
        let Camera { centre, zoom, angle } = camera;
        let transform = at(window.middle()).turned(angle).scaled(zoom).moved((-centre).into());
        let corners = window
            .corners()
            .map(|corner| centre + camera.vector_to_world(corner - window.middle()));
        Self { transform, zoom, visible: bounds(&corners) }
    }

    /// Shows all of `content`, as large as fits in `window`.
    pub fn fitting(content: Area, window: Area) -> Self {
        let zoom = min(window.size().x / content.size().x, window.size().y / content.size().y);
        Self::new(Camera { centre: content.middle(), zoom, angle: 0.0 }, window)
    }

    #[inline]
    pub fn project(&self, point: Vec2) -> Vec2 {
        self.transform.apply(point.into()).into()
    }

    /// Whether `area` overlaps the visible bounds.
    #[inline]
    pub fn overlaps(&self, area: Area) -> bool {
        overlap(area, self.visible)
    }
}
