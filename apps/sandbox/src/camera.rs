//! What part of the world a screen shows.

use crate::numbers::{bounds, turned};
use wobble_contracts::{frame::Affine, hash_fields};
use wobble_core::math::{clamp, min};
use wobble_core::{Vec2, vec2};
use wobble_kit::{AffineExt, Area, at};

/// The part of the touch screen that is above the dock.
pub const CANVAS: Area = Area::new(0.0, 0.0, 320.0, 200.0);
/// How far above the dock the floor shows, in the screen's px.
pub const FLOOR_GAP: f32 = 10.0;

/// A view of the world.
#[derive(Clone, Copy, Debug, PartialEq)]
pub struct Camera {
    /// The point of the world in the middle of the view.
    pub centre: Vec2,
    /// Pixels of the screen for each of the world's.
    pub zoom: f32,
    /// How far the picture is turned clockwise, in degrees.
    pub angle: f32,
}
hash_fields!(Camera { centre, zoom, angle });

impl Camera {
    /// The least and the most zoom.
    pub const ZOOMS: [f32; 2] = [0.25, 4.0];

    /// The upright view that has `floor` in the middle of its bottom edge.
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

    /// A step on the screen, as one in the world.
    pub(crate) fn step_in_world(&self, step: Vec2) -> Vec2 {
        turned(step * (1.0 / self.zoom), -self.angle)
    }

    /// A point of the touch screen, in the world.
    pub fn to_world(&self, point: Vec2) -> Vec2 {
        self.centre + self.step_in_world(point - CANVAS.middle())
    }

    /// A point of the world, on the touch screen.
    pub fn to_screen(&self, point: Vec2) -> Vec2 {
        CANVAS.middle() + turned((point - self.centre) * self.zoom, self.angle)
    }

    /// This view, moved so that a window of `size` shows no more than `margin` px past the world.
    pub(crate) fn kept_in(self, world: Area, size: Vec2, margin: f32) -> Self {
        let half = (size * 0.5 - vec2(margin, margin)) * (1.0 / self.zoom);
        let half = vec2(min(half.x, world.size().x / 2.0), min(half.y, world.size().y / 2.0));
        Self {
            centre: Area { low: world.low + half, high: world.high - half }.nearest(self.centre),
            ..self
        }
    }
}

/// A camera, set up to draw on part of a screen.
#[derive(Clone, Copy, Debug)]
pub struct Lens {
    /// From the world to the screen.
    pub transform: Affine,
    pub zoom: f32,
    /// All of the world that can show.
    pub sight: Area,
}

impl Lens {
    /// Puts the camera's centre in the middle of `window`.
    pub fn new(camera: Camera, window: Area) -> Self {
        let Camera { centre, zoom, angle } = camera;
        let transform = at(window.middle()).turned(angle).scaled(zoom).moved((-centre).into());
        let corners =
            window.corners().map(|corner| centre + camera.step_in_world(corner - window.middle()));
        Self { transform, zoom, sight: bounds(&corners) }
    }

    /// Shows all of `subject`, as large as fits in `window`.
    pub fn fitting(subject: Area, window: Area) -> Self {
        let zoom = min(window.size().x / subject.size().x, window.size().y / subject.size().y);
        Self::new(Camera { centre: subject.middle(), zoom, angle: 0.0 }, window)
    }

    #[inline]
    pub fn show(&self, point: Vec2) -> Vec2 {
        self.transform.apply(point.into()).into()
    }

    /// Whether any of `area` may show.
    #[inline]
    pub fn sees(&self, Area { low, high }: Area) -> bool {
        let sight = &self.sight;
        low.x < sight.high.x && high.x > sight.low.x && low.y < sight.high.y && high.y > sight.low.y
    }
}
