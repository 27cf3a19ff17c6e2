//! The solid solver's part of the five ops.

use super::params::Params;
use crate::math::{Vec2, vec2};
use crate::solid::Probe;
use crate::{
    BodyCommand, BodyDef, BodyId, ColliderCommand, ColliderDef, ColliderId, Error, Explosion,
    JointCommand, JointDef, JointId, JointKind, Part, Physics, Result, Spring, World, WorldCommand,
    WorldId,
};
use heapless::Vec;
use wobble_contracts::limits::{BODY_PARTS, POLYGON_POINTS};
use wobble_contracts::wire::{Command, Handle, Key, Kind, Query, ShapeKind};

pub(super) fn create_joint(
    physics: &mut Physics,
    world: WorldId,
    params: &Params<'_>,
) -> Result<JointId> {
    let kind = params.word(Key::Type, JointKind::from_number).ok_or(Error::Missing("the type"))?;
    let a = params.handle(Key::BodyA).map(BodyId).ok_or(Error::Missing("the first body"))?;
    // A body that was refused has the handle 0, and must not be taken for the world.
    let b = params.get(Key::BodyB).map(|word| BodyId(super::handle(word)));
    if physics.world_of(a)? != world {
        return Err(Error::Unjoinable);
    }
    let points = params.points()?;
    if points.len() > 2 {
        return Err(Error::over_limit("points", 2));
    }
    let point_a = points.first().copied().unwrap_or(physics.body(a)?.position());
    let point_b = match (points.get(1), kind, b) {
        (Some(&point), ..) => point,
        (None, JointKind::Pin | JointKind::Weld | JointKind::Slider | JointKind::Wheel, _) => {
            point_a
        }
        (None, _, Some(b)) => physics.body(b)?.position(),
        (None, _, None) => return Err(Error::Missing("the second point")),
    };
    let optional = |key| params.get(key).map(|word| word as f32);
    let [lower, upper] = match kind {
        JointKind::Slider | JointKind::Wheel => [Key::LowerTranslation, Key::UpperTranslation],
        _ => [Key::LowerAngle, Key::UpperAngle],
    }
    .map(optional);
    let strength = if kind == JointKind::Slider { Key::MotorForce } else { Key::MotorTorque };
    let axis = match optional(Key::AxisX).or(optional(Key::AxisY)) {
        Some(_) => vec2(params.number(Key::AxisX), params.number(Key::AxisY)),
        None if kind == JointKind::Wheel => vec2(0.0, 1.0),
        None => JointDef::new().axis,
    };
    let def = JointDef {
        kind,
        point_a,
        point_b,
        elasticity: Spring::new(params.number(Key::Stiffness), params.number(Key::Damping)),
        motor_speed: params.number(Key::MotorSpeed),
        motor_torque: params.number(strength),
        axis,
        length: optional(Key::Length),
        limits: lower.or(upper).map(|_| [lower.unwrap_or(f32::MIN), upper.unwrap_or(f32::MAX)]),
        break_strain: optional(Key::BreakStrain),
        collide: optional(Key::Collide).map(|word| word != 0.0),
        ..JointDef::new()
    };
    physics.create_joint(a, b, &def)
}

/// A world of the contract's solver ignores these keys.
pub(super) fn body_options<'a>(
    world: &World,
    def: BodyDef<'a>,
    params: &Params<'_>,
) -> BodyDef<'a> {
    if !world.solid.is_solid {
        return def;
    }
    def.kinematic(params.flag(Key::Kinematic))
        .rolling_resistance(params.number(Key::RollingResistance))
        .contact_events(params.flag(Key::ContactEvents))
}

/// A world of the contract's solver ignores these keys.
pub(super) fn collider_options(
    world: &World,
    def: ColliderDef,
    params: &Params<'_>,
) -> ColliderDef {
    if !world.solid.is_solid {
        return def;
    }
    def.angle(params.number(Key::Angle))
        .surface_speed(params.number(Key::SurfaceSpeed))
        .one_way(params.flag(Key::OneWay))
}

pub(super) fn has_parts(params: &Params<'_>) -> bool {
    let shape = params.word(Key::Shape, ShapeKind::from_number);
    params.get(Key::Part).is_some()
        || matches!(shape, Some(ShapeKind::Capsule | ShapeKind::Polygon))
}

/// Each `part` key starts a part, and the keys of a shape that follow it are its own. Those before
/// the first belong to `shape`, which is a part too.
// Out of line, because the list takes 4 KB of stack.
#[inline(never)]
pub(super) fn create_body(
    physics: &mut Physics,
    world: WorldId,
    def: &BodyDef<'_>,
    params: &Params<'_>,
) -> Result<BodyId> {
    let mut parts = Vec::<Part, BODY_PARTS>::new();
    let mut add = |draft: &Draft| match draft.part()? {
        Some(part) => parts.push(part).map_err(|_| Error::over_limit("parts", BODY_PARTS)),
        None => Ok(()),
    };
    let mut draft = Draft::new(params.get(Key::Shape).unwrap_or(0.0));
    for (key, word) in params.pairs() {
        let value = word as f32;
        match key {
            Key::Part => add(&core::mem::replace(&mut draft, Draft::new(word)))?,
            Key::Radius => draft.radius = value,
            Key::HalfWidth => draft.half_size.x = value,
            Key::HalfHeight => draft.half_size.y = value,
            Key::Corner => draft.corner = value,
            Key::PartX => draft.centre.x = value,
            Key::PartY => draft.centre.y = value,
            Key::PartAngle => draft.angle = value,
            Key::PointX => draft
                .points
                .push(vec2(value, 0.0))
                .map_err(|_| Error::over_limit("points", POLYGON_POINTS))?,
            Key::PointY => draft.points.last_mut().into_iter().for_each(|point| point.y = value),
            _ => {}
        }
    }
    add(&draft)?;
    physics.create_body(world, &def.parts(&parts))
}

/// A part whose keys are being read.
#[derive(Default)]
struct Draft {
    shape: Option<ShapeKind>,
    centre: Vec2,
    angle: f32,
    radius: f32,
    half_size: Vec2,
    corner: f32,
    points: Vec<Vec2, POLYGON_POINTS>,
}

impl Draft {
    fn new(shape: f64) -> Self {
        Self { shape: ShapeKind::from_number(shape as u32), ..Self::default() }
    }

    fn part(&self) -> Result<Option<Part>> {
        let (centre, half) = (self.centre.sanitized(), self.half_size.sanitized());
        let points: Vec<Vec2, POLYGON_POINTS> =
            self.points.iter().map(|point| centre + point.sanitized()).collect();
        let part = match (self.shape, &*points) {
            (None | Some(ShapeKind::None), _) => return Ok(None),
            (Some(ShapeKind::Circle), _) => Part::circle(centre, self.radius),
            (Some(ShapeKind::Box), _) => Part::rounded_box(centre, half, self.corner),
            (Some(ShapeKind::Capsule), []) => {
                Part::capsule(centre - half, centre + half, self.radius)
            }
            (Some(ShapeKind::Capsule), &[start, end]) => Part::capsule(start, end, self.radius),
            (Some(ShapeKind::Polygon), points) => Part::polygon(points, self.radius)?,
            _ => return Err(Error::Missing("a part's shape")),
        };
        Ok(Some(if self.angle == 0.0 { part } else { part.turned(self.angle) }))
    }
}

/// Runs a command, unless it is one of the contract's.
pub(super) fn run(
    physics: &mut Physics,
    target: Handle,
    command: Command,
    given: &[f32],
) -> Option<Result<()>> {
    let [a, b, c, d] = [0, 1, 2, 3].map(|place| given.get(place).copied().unwrap_or(0.0));
    let position = vec2(a, b);
    let angle = Some(c).filter(|angle| !angle.is_nan());
    Some(match command {
        Command::Move => {
            physics.apply(ColliderId(target), ColliderCommand::Move { position, angle })
        }
        Command::Teleport if target.kind() == Some(Kind::Collider) => {
            physics.apply(ColliderId(target), ColliderCommand::Teleport { position, angle })
        }
        Command::Explode => {
            let explosion = Explosion::new().at(position).radius(c).speed(d);
            physics.apply(WorldId(target), WorldCommand::Explode(explosion))
        }
        Command::Motor => {
            physics.apply(JointId(target), JointCommand::Motor { speed: a, torque: b })
        }
        Command::Spring => physics.apply(JointId(target), JointCommand::Spring(Spring::new(a, b))),
        Command::Length => physics.apply(JointId(target), JointCommand::Length(a)),
        Command::Force => {
            let point = (given.len() >= 4).then_some(vec2(c, d));
            physics.apply(BodyId(target), BodyCommand::Force { force: vec2(a, b), point })
        }
        Command::Torque => physics.apply(BodyId(target), BodyCommand::Torque(a)),
        Command::SurfaceSpeed => {
            physics.apply(ColliderId(target), ColliderCommand::SurfaceSpeed(a))
        }
        _ => return None,
    })
}

pub(super) fn query(
    physics: &Physics,
    query: Query,
    handle: Handle,
    arguments: [f64; 4],
) -> Option<f64> {
    let body = || physics.body(BodyId(handle)).ok();
    let joint = || physics.joint(JointId(handle)).ok();
    let world = WorldId(handle);
    let [x0, y0, x1, y1] = arguments.map(|word| word as f32);
    let energy = || physics.energy(world).ok();
    let momentum = || physics.momentum(world).ok();
    // A body lends its shape to these two.
    let probe = |angle| Probe::of_body(physics, BodyId(handle), vec2(x0, y0), angle);
    let overlaps = || {
        let probe = probe(Some(x1).filter(|angle| !angle.is_nan()))?;
        Some(physics.overlap_probe(physics.world_of(handle).ok()?, probe))
    };
    let cast = || {
        physics.cast_probe(physics.world_of(handle).ok()?, &probe(None)?, vec2(x1 - x0, y1 - y0))
    };
    let ray = || physics.cast_ray(world, vec2(x0, y0), vec2(x1, y1), u32::MAX);
    // Those of a world, a body or a collider.
    let touches = || {
        let touches =
            physics.world_of(handle).into_iter().flat_map(|world| physics.contacts(world));
        touches.filter(|it| {
            handle.kind() == Some(Kind::World) || [it.body.0, it.other.into()].contains(&handle)
        })
    };
    let touch = || touches().nth(arguments[0] as u32 as usize);
    let number = match query {
        Query::Ray => return Some(Handle::from(ray()?.target).0.into()),
        Query::ContactBody => return Some(touch()?.body.0.0.into()),
        Query::ContactOther => return Some(Handle::from(touch()?.other).0.into()),
        Query::Cast => return Some(Handle::from(cast()?.target).0.into()),
        Query::Overlap => {
            return Some(Handle::from(overlaps()?.nth(arguments[3] as u32 as usize)?).0.into());
        }
        Query::Overlaps => overlaps()?.count() as f32,
        Query::CastX => cast()?.point.x,
        Query::CastY => cast()?.point.y,
        Query::CastNx => cast()?.normal.x,
        Query::CastNy => cast()?.normal.y,
        Query::CastFraction => cast()?.share,
        Query::Translation => physics.joint_translation(JointId(handle)).ok()?,
        Query::Sleeping => body()?.is_asleep().into(),
        Query::Mass => body()?.mass(),
        Query::Strain => joint()?.strain(),
        Query::Torque => joint()?.torque(),
        Query::Length => physics.joint_ends(JointId(handle)).map(|[a, b]| (a - b).length()).ok()?,
        Query::Energy => energy()?.total(),
        Query::KineticEnergy => energy()?.kinetic,
        Query::HeightEnergy => energy()?.height,
        Query::SpringEnergy => energy()?.spring,
        Query::MomentumX => momentum()?.linear.x,
        Query::MomentumY => momentum()?.linear.y,
        Query::AngularMomentum => momentum()?.angular,
        Query::RayX => ray()?.point.x,
        Query::RayY => ray()?.point.y,
        Query::RayNx => ray()?.normal.x,
        Query::RayNy => ray()?.normal.y,
        Query::Contacts => touches().count() as f32,
        Query::MissedContacts => physics.world(world).ok()?.missed_contacts() as f32,
        Query::ContactX => touch()?.point.x,
        Query::ContactY => touch()?.point.y,
        Query::ContactNx => touch()?.normal.x,
        Query::ContactNy => touch()?.normal.y,
        Query::ContactDepth => touch()?.depth,
        Query::ContactForce => touch()?.force,
        _ => return None,
    };
    Some(number.into())
}
