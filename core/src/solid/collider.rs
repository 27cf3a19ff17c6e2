//! What the solid solver keeps with a collider: where it has been turned and moved to.

use super::collision::{Hull, rotated_half_size};
use super::twist::Twist;
use crate::definition::{NO_MINIMUM, Validate};
use crate::geometry::{ALL_PARTS, OutlineShape};
use crate::math::{Bounds, Rotation, Vec2, degrees, radians, sanitize};
use crate::snapshot::{Optional, state};
use crate::{Collider, ColliderDef, Result};

#[derive(Clone, Copy, Debug, PartialEq)]
pub(crate) struct SolidCollider {
    /// From where its geometry put it.
    offset: Vec2,
    angle: f32,
    rotation: Rotation,
    /// How far it moves and turns during the next tick.
    pub motion: Twist,
    pub surface_speed: f32,
    pub is_one_way: bool,
    /// Whether its contacts are as it is now.
    pub are_contacts_valid: bool,
}

impl SolidCollider {
    const DEFAULT: Self = Self {
        offset: Vec2::ZERO,
        angle: 0.0,
        rotation: Rotation::IDENTITY,
        motion: Twist::ZERO,
        surface_speed: 0.0,
        is_one_way: false,
        are_contacts_valid: false,
    };

    pub fn new(def: &ColliderDef) -> Result<Self> {
        let angle = sanitize(radians(def.angle.validate("angle", NO_MINIMUM)?));
        let mut solid = Self {
            angle,
            rotation: Rotation::new(angle),
            is_one_way: def.one_way,
            ..Self::DEFAULT
        };
        solid.set_surface_speed(def.surface_speed)?;
        Ok(solid)
    }

    pub fn set_surface_speed(&mut self, speed: f32) -> Result<()> {
        self.surface_speed = sanitize(speed.validate("surface_speed", NO_MINIMUM)?);
        Ok(())
    }

    pub fn invalidate(&mut self) {
        self.are_contacts_valid = false;
    }

    /// Takes it back to where its geometry is, at the angle that it has.
    pub fn recentre(&mut self) {
        self.offset = Vec2::ZERO;
        self.motion = Twist::ZERO;
    }

    /// Its geometry has just moved by `travel`. This makes it travel there during the tick instead.
    pub fn sweep_to_geometry(&mut self, travel: Vec2) {
        let travel = travel.sanitized();
        self.offset = (self.offset - travel).sanitized();
        self.motion = (self.motion + Twist::new(travel, 0.0)).sanitized();
    }

    #[inline]
    pub fn is_moving(&self) -> bool {
        self.motion != Twist::ZERO
    }

    /// Completes its motion. Contacts that were found on the way are found again in the next tick.
    pub fn finish_motion(&mut self) {
        self.are_contacts_valid = !self.is_moving();
        if self.is_moving() {
            let motion = core::mem::take(&mut self.motion);
            self.offset = (self.offset + motion.linear()).sanitized();
            self.angle = sanitize(self.angle + motion.angular);
            self.rotation = Rotation::new(self.angle);
        }
    }

    /// Its rotation once `progress` of this tick, from 0 to 1, has passed.
    #[inline]
    pub fn rotation_at(&self, progress: f32) -> Rotation {
        let turned = self.motion.angular * progress;
        if turned == 0.0 { self.rotation } else { Rotation::new(self.angle + turned) }
    }

    /// Whether it is anywhere but where its geometry says, at any time in this tick.
    #[inline]
    fn is_transformed(&self) -> bool {
        self.angle != 0.0 || self.offset != Vec2::ZERO || self.is_moving()
    }
}

state!(SolidCollider { offset, angle, motion, surface_speed, is_one_way, are_contacts_valid }
    derived { rotation: Rotation::new(angle) });

/// A collider of the contract's solver never uses it, so its state is the same in every build.
impl Optional for SolidCollider {
    fn unused() -> Self {
        Self::DEFAULT
    }

    fn is_used(&self) -> bool {
        *self != Self::DEFAULT
    }
}

impl Collider {
    /// The middle of the upright box around its geometry, which it turns about, after any move.
    pub fn position(&self) -> Vec2 {
        self.pivot() + self.solid.offset
    }

    /// Clockwise, in degrees.
    pub fn angle(&self) -> f32 {
        sanitize(degrees(self.solid.angle))
    }

    /// See [`ColliderDef::surface_speed`].
    pub fn surface_speed(&self) -> f32 {
        self.solid.surface_speed
    }

    fn pivot(&self) -> Vec2 {
        self.outline.bounds.centre()
    }

    /// Its position once `progress` of this tick, from 0 to 1, has passed.
    #[inline]
    pub(super) fn position_at(&self, progress: f32) -> Vec2 {
        self.position() + self.solid.motion.linear() * progress
    }

    /// Sends it somewhere during the next tick.
    pub(crate) fn move_to(&mut self, position: Vec2, angle: Option<f32>) -> Result<()> {
        let position = position.validate("position", NO_MINIMUM)?;
        let angle = angle.validate("angle", NO_MINIMUM)?;
        let turn = angle.map_or(0.0, |angle| radians(angle) - self.solid.angle);
        self.solid.motion = Twist::new(position - self.position(), turn).sanitized();
        Ok(())
    }

    /// Around all of it, wherever this tick takes it.
    #[inline]
    pub(crate) fn swept_bounds(&self) -> Bounds {
        let bounds = self.outline.bounds;
        if !self.solid.is_transformed() || bounds == Bounds::EMPTY {
            return bounds;
        }
        let half_size = bounds.half_size();
        let motion = self.solid.motion;
        Bounds::centred(self.position(), rotated_half_size(half_size, self.solid.rotation))
            .swept(motion.linear())
            .grown(motion.angular.abs() * (half_size.x + half_size.y))
    }

    /// Visits each convex part that may meet `area` in the rest of this tick, with its number. The
    /// parts are where they are at `progress`, and are measured from `origin`.
    #[inline]
    pub(super) fn for_each_hull(
        &self,
        mut area: Bounds,
        origin: Vec2,
        progress: f32,
        mut visit: impl FnMut(u8, &Hull),
    ) {
        let mut local_origin = origin;
        let mut transform = None;
        if self.solid.is_transformed() {
            let rotation = self.solid.rotation_at(progress);
            let position = self.position_at(progress);
            let half_size = area.half_size();
            let arm = area.centre() - position;
            let radius = arm.x.abs() + arm.y.abs() + half_size.x + half_size.y;
            local_origin = self.pivot();
            transform = Some((rotation, position - origin));
            let centre = local_origin + rotation.apply_inverse(arm);
            area = Bounds::centred(centre, rotated_half_size(half_size, rotation))
                .grown(self.solid.motion.bound(radius) * (1.0 - progress));
        }
        let mut place = |number: u32, hull: &mut Hull| {
            if let Some((rotation, offset)) = transform {
                hull.transform(rotation, offset);
            }
            visit(number as u8, hull);
        };
        match &self.outline.shape {
            OutlineShape::Chain(chain) if let Some(corners) = chain.corners() => {
                let mut hull = Hull::new(corners, chain.radius());
                hull.translate(-local_origin);
                place(0, &mut hull);
            }
            _ => {
                self.outline.for_each_part(ALL_PARTS, &area, |bit, convex| {
                    let mut hull = Hull::filled(local_origin);
                    hull.set_convex(convex, local_origin);
                    place(bit.trailing_zeros(), &mut hull);
                });
            }
        }
    }
}
