//! A short, chaotic scene for each solver. Their hashes change only with [`REVISION`].
//!
//! [`REVISION`]: crate::REVISION

use super::Check;
use crate::{
    AnchorDef, BodyDef, BodyId, ColliderDef, Geometry, JellyDef, Physics, Result, Shape, Spring,
    SquashAxis, Storage, WorldDef, vec2,
};

const TICKS: u32 = 60;

const OTHER_BUILD: &str =
    "The maths is standard, so suspect the compiler, its flags or a patched dependency.";

pub(super) const CHECKS: &[Check] = &[
    Check {
        name: "the contract solver's scene",
        // A refusal is a difference too.
        compute: || contract_scene().unwrap_or(0),
        expected: 0xc091_666d_9567_a83a,
        cause: OTHER_BUILD,
    },
    #[cfg(feature = "solid")]
    Check {
        name: "the solid solver's scene",
        compute: || solid_scene().unwrap_or(0),
        expected: 0xb036_8614_5126_5545,
        cause: OTHER_BUILD,
    },
    #[cfg(feature = "soft")]
    Check {
        name: "the scene of a soft body and water",
        compute: || soft_scene().unwrap_or(0),
        expected: 0x1542_6e04_cb04_a1a9,
        cause: OTHER_BUILD,
    },
];

fn contract_scene() -> Result<u64> {
    let physics: &mut Physics = &mut const { Storage::<3, 1, 0, 0, 1, 8>::new() };
    fill_bowl(physics, &WorldDef::new())?;
    Ok(play(physics))
}

#[cfg(feature = "solid")]
fn solid_scene() -> Result<u64> {
    let physics: &mut Physics = &mut const { Storage::<3, 1, 0, 0, 1, 8, 12, 1>::new() };
    let [brick, ball] = fill_bowl(physics, &WorldDef::new().solver(crate::Solver::Solid))?;
    let rope = crate::JointDef::rope(vec2(-20.0, -35.0), vec2(22.0, -50.0));
    physics.create_joint(brick, Some(ball), &rope)?;
    Ok(play(physics))
}

#[cfg(feature = "soft")]
fn soft_scene() -> Result<u64> {
    let physics: &mut Physics = &mut const { crate::SoftStorage::<4, 12, 1, 12, 0, 0, 1>::new() };
    let wet = WorldDef::new().solver(crate::Solver::Solid).water(crate::WaterDef::new());
    let [brick, _] = fill_bowl(physics, &wet)?;
    let world = physics.world_of(brick)?;
    let jelly = BodyDef::new().shape(Shape::circle(12.0)).soft(crate::SoftDef::new());
    physics.create_body(world, &jelly.position(vec2(0.0, -90.0)))?;
    physics.fill(world, &Geometry::rounded_box(vec2(0.0, -130.0), vec2(16.0, 12.0), 0.0))?;
    Ok(play(physics))
}

/// Throws a brick and a ball into a bowl, and onto a letter that is anchored there. Returns those
/// two.
fn fill_bowl(physics: &mut Physics, world: &WorldDef) -> Result<[BodyId; 2]> {
    const JELLY: JellyDef =
        JellyDef::new().squash(Spring::WOBBLY).lean(Spring::BOUNCY).lean_gain(0.05).dent(0.001);
    const BRICK: BodyDef<'_> = BodyDef::new().shape(Shape::rounded_box(14.0, 9.0, 2.0));
    const BODIES: [BodyDef<'_>; 3] = [
        BRICK
            .jelly(JELLY.pivot(9.0))
            .anchor(AnchorDef::point(vec2(0.0, 10.0)).spring(Spring::SMOOTH)),
        BRICK.position(vec2(-25.0, -35.0)).velocity(vec2(90.0, 200.0)).spin(400.0),
        BodyDef::new()
            .shape(Shape::circle(10.0))
            .jelly(JELLY.squash_axis(SquashAxis::Impact))
            .position(vec2(22.0, -50.0))
            .velocity(vec2(-40.0, 300.0)),
    ];

    let world = physics.create_world(world)?;
    let bowl = [vec2(-70.0, -60.0), vec2(-25.0, 40.0), vec2(30.0, 45.0), vec2(70.0, -60.0)];
    physics.create_collider(world, &Geometry::chain(&bowl, 3.0), &ColliderDef::new())?;
    let [letter, brick, ball] = &BODIES;
    physics.create_body(world, letter)?;
    Ok([physics.create_body(world, brick)?, physics.create_body(world, ball)?])
}

fn play(physics: &mut Physics) -> u64 {
    (0..TICKS).for_each(|_| physics.tick(&mut ()));
    physics.state_hash()
}
