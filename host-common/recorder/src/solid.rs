//! The solid solver's definitions and commands.

use crate::Recorder;
use crate::commands::Encode;
use crate::definitions::{create_in, point_list, take_user_data};
use crate::statements::{Statements, arguments, take_keys};
use alloc::vec::Vec;
use core::mem::take;
use core::ops::DerefMut;
use wobble_contracts::wire::{Command, Key, ShapeKind};
use wobble_core::{
    BodyDef, BodyId, Explosion, Handle, JointCommand, JointDef, JointId, JointKind, Part, Physics,
    Result, Shape, WorldId,
};

impl<P: DerefMut<Target = Physics>> Recorder<P> {
    /// [`Physics::create_joint`], recorded.
    pub fn create_joint(
        &mut self,
        a: BodyId,
        b: Option<BodyId>,
        def: &JointDef,
    ) -> Result<JointId> {
        let world = self.world_of(a);
        self.create(|it| it.create_joint(a, b, def), |out| joint(out, world.ok()?, (a, b), *def))
    }
}

fn joint(
    out: &mut Statements<'_>,
    world: WorldId,
    (a, b): (BodyId, Option<BodyId>),
    mut rest: JointDef,
) -> Option<()> {
    let default = JointDef::new();
    let kind = core::mem::replace(&mut rest.kind, default.kind);
    create_in(out, world);
    out.pair(Key::Type, &kind);
    out.pair(Key::BodyA, &Handle::from(a));
    b.into_iter().for_each(|b| out.pair(Key::BodyB, &Handle::from(b)));
    point_list(out, &[take(&mut rest.point_a), take(&mut rest.point_b)]);
    let has_axis = matches!(kind, JointKind::Slider | JointKind::Wheel);
    if has_axis || rest.axis != default.axis {
        out.point([Key::AxisX, Key::AxisY], core::mem::replace(&mut rest.axis, default.axis));
    }
    if let Some(limits) = rest.limits.take() {
        let translation = [Key::LowerTranslation, Key::UpperTranslation];
        out.point(
            if has_axis { translation } else { [Key::LowerAngle, Key::UpperAngle] },
            limits.into(),
        );
    }
    if let Some(collide) = rest.collide.take() {
        out.pair(Key::Collide, &collide);
    }
    if kind == JointKind::Slider {
        take_keys! { out, rest, default; MotorForce: motor_torque, }
    }
    take_keys! { out, rest, default;
        Stiffness: elasticity.stiffness,
        Damping: elasticity.damping,
        MotorSpeed: motor_speed,
        MotorTorque: motor_torque,
        Length: length,
        BreakStrain: break_strain,
    }
    take_user_data(out, &mut rest.user_data);
    (rest == default).then_some(())
}

pub fn take_body_options(out: &mut Statements<'_>, rest: &mut BodyDef<'_>) -> Option<()> {
    let default = BodyDef::new();
    take_keys! { out, rest, default;
        Kinematic: kinematic,
        RollingResistance: rolling_resistance,
        ContactEvents: contact_events,
    }
    if !rest.parts.is_empty() {
        // Parts take the place of both.
        (rest.shape, rest.view_shape) = (Shape::None, None);
    }
    take(&mut rest.parts).iter().try_for_each(|it| part(out, it))
}

fn part(out: &mut Statements<'_>, part: &Part) -> Option<()> {
    let points: Vec<_> = part.points().iter().map(|point| point.sanitized()).collect();
    let kind = match points.len() {
        1 => ShapeKind::Circle,
        2 => ShapeKind::Capsule,
        // The wire drops a corner that is nearly straight.
        _ if Part::polygon(&points, 0.0).ok()?.points() == points => ShapeKind::Polygon,
        _ => return None,
    };
    out.pair(Key::Part, &kind.name());
    out.pair(Key::Radius, &part.radius());
    match points[..] {
        [centre] => out.point([Key::PartX, Key::PartY], centre),
        _ => point_list(out, &points),
    }
    Some(())
}

pub fn explode(out: &mut Statements<'_>, it: Explosion) -> Option<()> {
    if it.mask == Explosion::new().mask {
        out.command(Command::Explode, arguments!(it: Explosion; at, radius, speed));
    } else {
        out.typed_command("explodeLayers", arguments!(it: Explosion; at, radius, speed, mask));
    }
    Some(())
}

impl Encode for JointCommand {
    fn encode(self, out: &mut Statements<'_>) -> Option<()> {
        match self {
            Self::Motor { speed, torque } => out.command(Command::Motor, &[&speed, &torque]),
            Self::Spring(it) => out.command(Command::Spring, &[&it.stiffness, &it.damping]),
            Self::Length(length) => out.command(Command::Length, &[&length]),
            Self::UserData(data) => out.user_data(data),
            _ => return None,
        }
        Some(())
    }
}
