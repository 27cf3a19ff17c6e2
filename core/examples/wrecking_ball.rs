//! The solid solver: a tower stands and falls asleep, and then a ball on a rope knocks it down.

use wobble_core::{
    BodyCommand, BodyDef, ColliderDef, Geometry, JointDef, Result, Shape, SolidStorage, Solver,
    WorldDef, vec2,
};

fn main() -> Result<()> {
    // Room for 16 bodies, six contacts each, and one joint.
    let mut physics = SolidStorage::<16, 96, 1>::new();
    let world = physics.create_world(&WorldDef::new().solver(Solver::Solid))?;
    let floor = Geometry::rounded_box(vec2(0.0, 20.0), vec2(2000.0, 20.0), 0.0);
    physics.create_collider(world, &floor, &ColliderDef::new())?;

    let brick = BodyDef::new().shape(Shape::rounded_box(12.0, 12.0, 2.0));
    let mut tower = Vec::new();
    for storey in 0..8_u8 {
        let place = vec2(0.0, -12.0 - 24.0 * f32::from(storey));
        tower.push(physics.create_body(world, &brick.position(place))?);
    }

    let hook = vec2(-40.0, -260.0);
    let start = vec2(-40.0, -60.0);
    let ball = BodyDef::new().shape(Shape::circle(20.0)).density(4.0).position(start);
    let ball = physics.create_body(world, &ball)?;
    let rope = physics.create_joint(ball, None, &JointDef::rope(start, hook))?;

    for when in ["at first", "after the swing"] {
        (0..180).for_each(|_| physics.tick(&mut ()));
        let top = physics.body(tower[7])?;
        let strain = physics.joint(rope)?.strain();
        let state = if top.is_asleep() { "asleep" } else { "awake" };
        println!(
            "{when}, the top brick is {state}, {:.0} px up, and the rope carries {strain:.0}",
            -top.position().y
        );
        physics.apply(ball, BodyCommand::Impulse { velocity: vec2(-450.0, 0.0), spin: 0.0 })?;
    }
    Ok(())
}
