//! Soft bodies and water: a tap fills a tank, and lifts the jelly that lies in it.

use wobble_core::{
    BodyDef, ColliderDef, Flow, Geometry, Result, Shape, SoftDef, SoftStorage, Solver, WaterDef,
    WorldDef, ZoneDef, vec2,
};

fn main() -> Result<()> {
    // Room for 4 bodies, 24 contacts, one soft body and 300 drops. The tap stops at that many.
    let mut physics = SoftStorage::<4, 24, 1, 300>::new();
    let water = WaterDef::new().drop_size(8.0);
    let world = physics.create_world(&WorldDef::new().solver(Solver::Solid).water(water))?;
    let tank = [vec2(0.0, -200.0), vec2(0.0, 0.0), vec2(160.0, 0.0), vec2(160.0, -200.0)];
    physics.create_collider(world, &Geometry::chain(&tank, 0.0), &ColliderDef::new())?;

    let jelly = BodyDef::new().shape(Shape::circle(24.0)).density(0.5).soft(SoftDef::new());
    let jelly = physics.create_body(world, &jelly.position(vec2(110.0, -25.0)))?;

    let spout = Geometry::rounded_box(vec2(30.0, -180.0), vec2(12.0, 4.0), 0.0);
    let tap = Flow::Source { rate: 60.0, velocity: vec2(0.0, 200.0) };
    physics.create_zone(world, &spout, &ZoneDef::new().flow(tap))?;

    for second in 1..=8 {
        (0..60).for_each(|_| physics.tick(&mut ()));
        let (drops, height) = (physics.drops(world).len(), -physics.body(jelly)?.position().y);
        println!("after {second} s there are {drops} drops, and the jelly is {height:.0} px up");
    }
    Ok(())
}
