//! Definitions as the wire's keys.
//!
//! Each function returns `None` for a definition that the statements cannot give exactly, such as
//! one with a field that is newer than this crate. The recorder then writes a snapshot.

use crate::statements::{Statements, Word, take_keys};
use core::mem::take;
use wobble_contracts::wire::{AnchorKind, Key, ShapeKind};
use wobble_core::{
    AnchorDef, AnchorTarget, Axes, BodyDef, ColliderDef, EmitterDef, Geometry, Handle, JellyDef,
    Shape, Vec2, ViewId, ViewShape, WorldDef, WorldId, ZoneDef,
};

pub fn world(out: &mut Statements<'_>, mut rest: WorldDef) -> Option<()> {
    let default = WorldDef::new();
    out.create();
    #[cfg(feature = "solid")]
    take_keys! { out, rest, default; Solver: solver, Sleep: sleep, }
    take_keys! { out, rest, default;
        GravityX: gravity.x,
        GravityY: gravity.y,
        Substeps: substeps,
        Seed: seed,
        PrimaryX: primary_origin.x,
        PrimaryY: primary_origin.y,
        AuxiliaryX: auxiliary_origin.x,
        AuxiliaryY: auxiliary_origin.y,
        MaxSpeed: max_speed,
    }
    #[cfg(feature = "soft")]
    rest.water.take().map_or(Some(()), |water| crate::soft::water(out, water))?;
    take_user_data(out, &mut rest.user_data);
    (rest == default).then_some(())
}

pub fn body(out: &mut Statements<'_>, world: WorldId, mut rest: BodyDef<'_>) -> Option<()> {
    let default = BodyDef::new();
    create_in(out, world);
    for view in take(&mut rest.views) {
        out.pair(Key::View, &view.view);
        if view.offset != Vec2::ZERO {
            out.point([Key::ViewOffsetX, Key::ViewOffsetY], view.offset);
        }
    }
    if let Some(position) = rest.position.take() {
        out.point([Key::X, Key::Y], position);
    }
    #[cfg(feature = "soft")]
    crate::soft::take_soft(out, &mut rest)?;
    #[cfg(feature = "solid")]
    crate::solid::take_body_options(out, &mut rest)?;
    shape(out, take(&mut rest.shape), rest.view_shape.take())?;
    if let Some(mass) = rest.mass.take() {
        // The wire ignores a negative mass, where a definition clamps it.
        out.pair(Key::Mass, &mass.max(0.0));
    }
    if let Some(ghost) = rest.ghost.take() {
        out.pair(Key::Ghost, &Handle::from(ghost));
    }
    take_keys! { out, rest, default;
        Angle: angle,
        Vx: velocity.x,
        Vy: velocity.y,
        Spin: spin,
        Density: density,
        Inertia: inertia,
        Restitution: restitution,
        Friction: friction,
        GravityScale: gravity_scale,
        LinearDamping: linear_damping,
        AngularDamping: angular_damping,
        MaxSpin: max_spin,
        BounceSpeed: bounce_speed,
        HitSpeed: hit_speed,
        Pickable: pickable,
        Asleep: parked,
        Layer: layer,
        Mask: mask,
    }
    anchor(out, take(&mut rest.anchor))?;
    jelly(out, take(&mut rest.jelly))?;
    take_user_data(out, &mut rest.user_data);
    (rest == default).then_some(())
}

fn shape(out: &mut Statements<'_>, shape: Shape, view_shape: Option<ViewShape>) -> Option<()> {
    match (shape, view_shape) {
        (Shape::None, None) => {}
        (Shape::None, Some(mut rest)) => {
            let default = ViewShape::new();
            shape_kind(out, ShapeKind::View, &[]);
            take_keys! { out, rest, default; Pad: pad, Corner: corner, }
            (rest == default).then_some(())?;
        }
        (Shape::Circle { radius }, None) => {
            shape_kind(out, ShapeKind::Circle, &[(Key::Radius, &radius)]);
        }
        (Shape::Box { half_size, corner }, None) => rounded_box(out, half_size, corner),
        _ => return None,
    }
    Some(())
}

fn anchor(out: &mut Statements<'_>, mut rest: AnchorDef) -> Option<()> {
    let default = AnchorDef::new();
    Axes::from_bits(rest.axes.bits())?;
    match take(&mut rest.target) {
        AnchorTarget::None => {}
        AnchorTarget::Layout => out.pair(Key::Anchor, &AnchorKind::Layout.name()),
        AnchorTarget::Point(home) => {
            out.pair(Key::Anchor, &AnchorKind::Point.name());
            out.point([Key::AnchorX, Key::AnchorY], home);
        }
        _ => return None,
    }
    take_keys! { out, rest, default;
        AnchorAngle: angle,
        AnchorAxes: axes,
        Stiffness: spring.stiffness,
        Damping: spring.damping,
        SpinStiffness: spin_spring.stiffness,
        SpinDamping: spin_spring.damping,
        AirGravity: air_gravity,
        AnchorFree: free,
    }
    (rest == default).then_some(())
}

fn jelly(out: &mut Statements<'_>, mut rest: JellyDef) -> Option<()> {
    let default = JellyDef::new();
    take_keys! { out, rest, default;
        SquashStiffness: squash.stiffness,
        SquashDamping: squash.damping,
        SquashLimit: squash_limit,
        SquashX: squash_across,
        SquashY: squash_along,
        SquashAxis: squash_axis,
        SquashImpact: squash_impact,
        Dent: dent,
        DentLimit: dent_limit,
        JellySpeed: min_speed,
        LandGain: land_gain,
        LandMin: land_min,
        LandMax: land_max,
        LandSpin: land_spin,
        LeanStiffness: lean.stiffness,
        LeanDamping: lean.damping,
        LeanGain: lean_gain,
        LeanLimit: lean_limit,
        LeanImpact: lean_impact,
        PulseStiffness: pulse.stiffness,
        PulseDamping: pulse.damping,
        StretchGain: stretch_gain,
        StretchLimit: stretch_limit,
        Pivot: pivot,
    }
    (rest == default).then_some(())
}

pub fn collider(
    out: &mut Statements<'_>,
    world: WorldId,
    outline: &Geometry<'_>,
    mut rest: ColliderDef,
) -> Option<()> {
    let default = ColliderDef::new();
    create_in(out, world);
    if let Some(owner) = rest.owner.take() {
        out.pair(Key::Owner, &Handle::from(owner));
    }
    #[cfg(feature = "solid")]
    take_keys! { out, rest, default; Angle: angle, SurfaceSpeed: surface_speed, OneWay: one_way, }
    take_keys! { out, rest, default;
        Restitution: restitution,
        Friction: friction,
        Layer: layer,
        Mask: mask,
        OwnerSquash: recoil.squash,
        OwnerSquashLimit: recoil.squash_limit,
        OwnerSpin: recoil.spin,
        OwnerSpinLimit: recoil.spin_limit,
        OwnerSpeed: recoil.min_speed,
    }
    geometry(out, outline)?;
    take_user_data(out, &mut rest.user_data);
    (rest == default).then_some(())
}

pub fn zone(
    out: &mut Statements<'_>,
    world: WorldId,
    outline: &Geometry<'_>,
    mut rest: ZoneDef,
) -> Option<()> {
    let default = ZoneDef::new();
    create_in(out, world);
    take_keys! { out, rest, default; Mask: mask, }
    #[cfg(feature = "soft")]
    rest.flow.take().map_or(Some(()), |flow| crate::soft::flow_keys(out, flow))?;
    geometry(out, outline)?;
    take_user_data(out, &mut rest.user_data);
    (rest == default).then_some(())
}

pub fn emitter(out: &mut Statements<'_>, world: WorldId, mut rest: EmitterDef<'_>) -> Option<()> {
    let default = EmitterDef::new();
    create_in(out, world);
    take(&mut rest.views).iter().for_each(|view| out.pair(Key::View, view));
    take(&mut rest.textures).iter().for_each(|texture| out.pair(Key::Texture, texture));
    take_keys! { out, rest, default;
        LifeMin: life[0],
        LifeMax: life[1],
        SpeedMin: speed[0],
        SpeedMax: speed[1],
        SizeMin: size[0],
        SizeMax: size[1],
        SpinMin: spin[0],
        SpinMax: spin[1],
        Drag: drag,
        GravityX: gravity.x,
        GravityY: gravity.y,
        ScaleCurve: scale_curve,
        AlphaCurve: alpha_curve,
        StreamAngle: stream_angle,
        StreamSpread: stream_spread,
    }
    take_user_data(out, &mut rest.user_data);
    (rest == default).then_some(())
}

/// Writes the last keys of the line.
fn geometry(out: &mut Statements<'_>, geometry: &Geometry<'_>) -> Option<()> {
    match *geometry {
        Geometry::Circle { centre, radius, .. } => {
            shape_kind(out, ShapeKind::Circle, &[(Key::Radius, &radius)]);
            out.point([Key::X, Key::Y], centre);
        }
        Geometry::Box { centre, half_size, corner, .. } => {
            rounded_box(out, half_size, corner);
            out.point([Key::X, Key::Y], centre);
        }
        Geometry::Chain { points, radius, closed, .. } => {
            shape_kind(out, ShapeKind::Chain, &[(Key::Radius, &radius), (Key::Closed, &closed)]);
            point_list(out, points);
        }
        #[cfg(feature = "solid")]
        Geometry::Polygon { points, radius, .. } => {
            shape_kind(out, ShapeKind::Polygon, &[(Key::Radius, &radius)]);
            point_list(out, points);
        }
        // On the wire, node 0 is no node.
        Geometry::View { view: ViewId(0), .. } | Geometry::Enclosure { view: ViewId(0), .. } => {
            shape_kind(out, ShapeKind::Circle, &[]);
            crate::commands::with_geometry(out, "setGeometry", geometry)?;
        }
        Geometry::View { view, pad, corner, .. } => {
            let keys: &[(_, &dyn Word)] =
                &[(Key::Node, &view), (Key::Pad, &pad), (Key::Corner, &corner)];
            shape_kind(out, ShapeKind::Node, keys);
        }
        Geometry::Enclosure { view, pad, .. } => {
            shape_kind(out, ShapeKind::Enclosure, &[(Key::Node, &view), (Key::Pad, &pad)]);
        }
        _ => return None,
    }
    Some(())
}

fn shape_kind(out: &mut Statements<'_>, kind: ShapeKind, keys: &[(Key, &dyn Word)]) {
    out.pair(Key::Shape, &kind.name());
    keys.iter().for_each(|&(key, value)| out.pair(key, value));
}

fn rounded_box(out: &mut Statements<'_>, half_size: Vec2, corner: f32) {
    shape_kind(out, ShapeKind::Box, &[(Key::Corner, &corner)]);
    out.point([Key::HalfWidth, Key::HalfHeight], half_size);
}

pub fn point_list(out: &mut Statements<'_>, points: &[Vec2]) {
    points.iter().for_each(|&point| out.point([Key::PointX, Key::PointY], point));
}

pub fn create_in(out: &mut Statements<'_>, world: WorldId) {
    out.create();
    out.pair(Key::World, &Handle::from(world));
}

/// The wire has no key for it, so it follows as a command.
pub fn take_user_data(out: &mut Statements<'_>, data: &mut u64) {
    if *data != 0 {
        out.user_data(take(data));
    }
}
