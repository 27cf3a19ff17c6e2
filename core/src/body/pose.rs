//! How a body looks: the transform for its views, and the shape that collides.

use super::{Body, Motion};
use crate::convex::sign;
use crate::math::{
    Bounds, Rotation, Vec2, atan2, degrees, lerp, limit, max, min, radians, sanitize, tan, vec2,
    wrap_angle,
};
use crate::snapshot::{hash_as_state, state};
use crate::{LayoutBox, Shape, Views, World};
use wobble_contracts::wire::SquashAxis;

/// A smaller squash along an impact axis is not drawn.
const MIN_DRAWN_DENT: f32 = 0.0001;
/// The shape follows a lean only this far, in radians: near a right angle, the shear is unbounded.
const MAX_COLLISION_LEAN: f32 = 1.3;
/// A pose that changes more slowly than this is at rest. The units are px, degrees and hundredths
/// of scale a second.
const REST_SPEED: f32 = 0.5;
/// Motion that averages less than [`REST_SPEED`] for this many seconds is jitter.
const JITTER_SECONDS: f32 = 1.0;

/// How to draw a view: as the CSS `translate() rotate() skewX() scale()`, about a point on the
/// view's vertical centre line.
#[derive(Clone, Copy, Debug, PartialEq)]
#[non_exhaustive]
pub struct Pose {
    /// From where layout put the view, in px.
    pub translation: Vec2,
    /// Clockwise, in degrees.
    pub rotation: f32,
    /// In degrees. A positive skew moves the bottom to the right.
    pub skew_x: f32,
    /// Along the view's own axes.
    pub scale: Vec2,
    /// How far below the view's centre it turns and scales about, as a share of its height.
    pub origin_y: f32,
    /// From 0 to 1. Only a [`Transition`](crate::Transition) lowers it.
    pub opacity: f32,
}
state!(fixed Pose { translation, rotation, skew_x, scale, origin_y, opacity });
hash_as_state!(Pose);

impl Pose {
    /// The pose of a view that is just where layout put it.
    pub const REST: Self = Self {
        translation: Vec2::ZERO,
        rotation: 0.0,
        skew_x: 0.0,
        scale: vec2(1.0, 1.0),
        origin_y: 0.0,
        opacity: 1.0,
    };

    /// The pose that is `share` of the way to `next`, turning the short way: for drawing between
    /// two ticks.
    #[must_use]
    pub fn lerp(&self, next: &Self, share: f32) -> Self {
        Self {
            translation: self.translation + (next.translation - self.translation) * share,
            rotation: self.rotation
                + degrees(wrap_angle(radians(next.rotation - self.rotation))) * share,
            skew_x: lerp(self.skew_x, next.skew_x, share),
            scale: self.scale + (next.scale - self.scale) * share,
            origin_y: lerp(self.origin_y, next.origin_y, share),
            opacity: lerp(self.opacity, next.opacity, share),
        }
    }

    /// The pose as the six numbers of CSS's `matrix()`, for a view with this layout. It takes the
    /// point (x, y) of the screen to (a·x + c·y + e, b·x + d·y + f), where it is `[a, b, c, d, e, f]`.
    ///
    /// For a matrix about the view's top left corner, pass a layout whose position is zero.
    pub fn matrix(&self, layout: &LayoutBox) -> [f32; 6] {
        let rotation = Rotation::new(radians(self.rotation));
        let right = rotation.apply(vec2(self.scale.x, 0.0)).sanitized();
        let down = rotation
            .apply(vec2(sanitize(tan(radians(self.skew_x))), 1.0) * self.scale.y)
            .sanitized();
        let origin = (layout.centre() + vec2(0.0, self.origin_y * layout.size.y)).sanitized();
        let shift = (origin - (right * origin.x + down * origin.y) + self.translation).sanitized();
        [right.x, right.y, down.x, down.y, shift.x, shift.y]
    }

    #[inline]
    fn is_within(&self, tolerance: f32, other: &Self) -> bool {
        let moved = self.translation - other.translation;
        let scaled = self.scale - other.scale;
        let turned = self.rotation - other.rotation;
        let skewed = self.skew_x - other.skew_x;
        // Most bodies that move at all fail the first test.
        max(moved.x.abs(), moved.y.abs()) <= tolerance
            && [turned, skewed, scaled.x * 100.0, scaled.y * 100.0]
                .iter()
                .all(|change| change.abs() <= tolerance)
    }
}

/// How long a body has been moving around one pose. It affects only whether its world is at rest.
#[derive(Clone, Copy, Debug)]
pub(super) struct Jitter {
    about: Pose,
    lasted: f32,
}

state!(Jitter { about, lasted in 0.0..=JITTER_SECONDS });

impl Jitter {
    pub const NONE: Self = Self { about: Pose::REST, lasted: 0.0 };
}

/// A body's shape after its jelly and pivot are applied.
#[derive(Clone, Copy, Debug)]
pub(crate) struct PosedShape {
    pub shape: Shape,
    /// From the body's position to the shape's centre.
    pub offset: Vec2,
    /// Not computed for a circle with no pivot, which looks the same at any angle.
    pub rotation: Rotation,
}

impl Body {
    /// Its pose after the last tick, for a view centred on the world's origin and one px high: the
    /// translation is its position, and `origin_y` is its pivot in px. To draw views between two
    /// ticks, use [`Physics::interpolate`](crate::Physics::interpolate).
    pub fn pose(&self) -> Pose {
        self.pose
    }

    /// Its [`pose`](Self::pose) a tick earlier. After a teleport or a launch both are the new one,
    /// so that nothing is drawn on the way there.
    pub fn previous_pose(&self) -> Pose {
        self.previous_pose
    }

    pub(super) fn reset_poses(&mut self) {
        self.pose = self.transitioned_pose();
        self.previous_pose = self.pose;
        self.last_offset = Some(self.posed_shape().offset);
    }

    /// Moves its past poses with it, so that a shift does not count as motion.
    pub(super) fn shift_poses(&mut self, by: Vec2) {
        for pose in [&mut self.pose, &mut self.previous_pose, &mut self.jitter.about] {
            pose.translation = (pose.translation + by).sanitized();
        }
    }

    /// Whether the tick of `seconds` that just ended moved it visibly.
    pub(crate) fn is_moving(&self, seconds: f32) -> bool {
        matches!(self.motion, Motion::Flying(_) | Motion::Hopping)
            || !self.pose.is_within(REST_SPEED * seconds, &self.previous_pose)
    }

    /// As [`is_moving`](Self::is_moving), but jitter does not count, because under the
    /// contract's solver a box on a floor jitters forever. Call it once a tick.
    #[cfg_attr(not(target_os = "none"), inline(always))]
    pub(crate) fn prevents_rest(&mut self, seconds: f32) -> bool {
        if !self.is_moving(seconds) {
            return false;
        }
        let Jitter { about, lasted } = &mut self.jitter;
        if self.pose.is_within(REST_SPEED * JITTER_SECONDS, about) {
            *lasted = min(*lasted + seconds, JITTER_SECONDS);
        } else {
            *about = self.pose;
            *lasted = 0.0;
        }
        *lasted < JITTER_SECONDS || matches!(self.motion, Motion::Flying(_) | Motion::Hopping)
    }

    #[cfg_attr(not(target_os = "none"), inline(always))]
    pub(crate) fn write_poses(&mut self, pose: Pose, world: &World, views: &mut dyn Views) {
        self.previous_pose = self.pose;
        self.pose = pose;
        self.pose_views(&self.pose, world, views);
    }

    /// Poses its views `share` of the way from the tick before the last to the last.
    pub(crate) fn interpolate(&self, share: f32, world: &World, views: &mut dyn Views) {
        self.pose_views(&self.previous_pose.lerp(&self.pose, share), world, views);
    }

    /// Gives each view `pose`, which is in the world's terms, in the view's own.
    #[inline(always)]
    fn pose_views(&self, pose: &Pose, world: &World, views: &mut dyn Views) {
        for body_view in &self.views.0 {
            let Some(layout) = LayoutBox::of(body_view.view, views) else { continue };
            let translation =
                (pose.translation + body_view.offset - world.centre_of(&layout)).sanitized();
            let height = layout.size.y;
            let origin_y = if height > 0.0 { sanitize(pose.origin_y / height) } else { 0.0 };
            views.set_pose(body_view.view, &Pose { translation, origin_y, ..*pose });
        }
    }

    /// The scale along the body's own axes. A dent along an impact axis is not part of it.
    #[inline]
    fn local_scale(&self) -> Vec2 {
        let jelly = &self.jelly;
        let size = sanitize(jelly.pulse.value * jelly.view_scale);
        if jelly.def.squash_axis == SquashAxis::Body && jelly.squash.value != 0.0 {
            (self.squash_factors() * size).sanitized()
        } else {
            vec2(size, size)
        }
    }

    /// What the squash multiplies lengths by, across its axis and along it.
    #[inline]
    fn squash_factors(&self) -> Vec2 {
        let def = &self.jelly.def;
        let squash = self.jelly.squash.value;
        vec2(1.0 + squash * def.squash_across, 1.0 - squash * def.squash_along)
    }

    #[inline]
    fn shear(&self) -> f32 {
        sanitize(tan(self.jelly.lean.value))
    }

    /// Its pose, without any transition.
    #[cfg_attr(not(target_os = "none"), inline(always))]
    pub(crate) fn compute_pose(&self) -> Pose {
        let jelly = &self.jelly;
        let dented = jelly.def.squash_axis == SquashAxis::Impact
            && jelly.squash.value.abs() > MIN_DRAWN_DENT;
        let (angle, skew, scale) =
            if dented { self.dented() } else { (self.angle, jelly.lean.value, self.local_scale()) };
        Pose {
            translation: self.position,
            rotation: sanitize(degrees(angle)),
            skew_x: sanitize(degrees(skew)),
            scale,
            origin_y: jelly.def.pivot,
            opacity: 1.0,
        }
    }

    /// Squashes the body along its impact axis, and splits that map into angle, skew and scale.
    #[inline(never)]
    fn dented(&self) -> (f32, f32, Vec2) {
        let along = self.jelly.impact_axis;
        let factors = self.squash_factors().sanitized();
        let across = along.perpendicular();
        let rotation = Rotation::new(self.angle);
        let size = self.local_scale().x;
        let map = |own: Vec2| {
            let turned = rotation.apply(own) * sign(size);
            (across * (turned.dot(across) * factors.x) + along * (turned.dot(along) * factors.y))
                .sanitized()
        };
        let right = map(vec2(1.0, 0.0));
        let down = map(vec2(self.shear(), 1.0));
        let width = right.length();
        let area = sanitize(right.cross(down));
        if area == 0.0 {
            return (self.angle, 0.0, Vec2::ZERO);
        }
        let skew = libm::atanf(sanitize(right.dot(down) / area));
        (atan2(right.y, right.x), skew, (vec2(width, area / width) * size.abs()).sanitized())
    }

    #[cfg_attr(not(target_os = "none"), inline(always))]
    pub(crate) fn posed_shape(&self) -> PosedShape {
        let scale = self.local_scale();
        let pivot = self.jelly.def.pivot;
        let shape = self.shape.scaled(scale);
        if pivot == 0.0 && !matches!(shape, Shape::Box { .. }) {
            return PosedShape { shape, offset: Vec2::ZERO, rotation: Rotation::IDENTITY };
        }
        let rotation = Rotation::new(self.angle);
        let shear = sanitize(tan(limit(self.jelly.lean.value, MAX_COLLISION_LEAN)));
        let offset = vec2(0.0, pivot) - rotation.apply(vec2(shear, 1.0) * (pivot * scale.y));
        PosedShape { shape, offset: offset.sanitized(), rotation }
    }

    /// The upright box around its shape before any jelly, measured from its position.
    pub(crate) fn extent(&self) -> Bounds {
        let Shape::Box { half_size, corner } = self.shape else {
            return Bounds::square(
                self.centre_of_mass() - self.position,
                self.shape.bounding_radius(),
            );
        };
        let Rotation { sin, cos } = Rotation::new(self.angle);
        let core = half_size - vec2(corner, corner);
        let reach =
            vec2(core.dot(vec2(cos.abs(), sin.abs())), core.dot(vec2(sin.abs(), cos.abs())));
        Bounds::centred(Vec2::ZERO, reach.sanitized()).grown(corner)
    }

    /// Whether a point of the world is within `slop` of the posed shape.
    pub(crate) fn contains_point(&self, point: Vec2, slop: f32) -> bool {
        let PosedShape { shape, offset, rotation } = self.posed_shape();
        shape.contains(rotation.apply_inverse(point - (self.position + offset)), slop)
    }
}
