//! Random heaps of water, jelly and rigid bodies in a closed box.

use crate::rig::{BODY, Rig, assert_near, largest, rectangle, slab};
use fastrand::Rng;
use wobble_core::{Shape, SoftDef, WaterDef, vec2};

const WIDTH: f32 = 200.0;
const HEIGHT: f32 = 320.0;

fn heap(random: &mut Rng) -> Rig {
    let water = WaterDef::new().pressure_interval(random.u32(1..=2));
    let mut rig = Rig::new(360.0 * random.f32(), water);
    let corners = rectangle(WIDTH, HEIGHT);
    rig.wall(&[&corners[..], &corners[..1]].concat());
    rig.add_water(corners[3], random.u16(8..25), random.u16(2..10));
    for place in 0..9_u8 {
        let [width, height] = [0; 2].map(|_| 14.0 + 26.0 * random.f32());
        let def = match random.bool() {
            true => slab(width, height),
            false => BODY.shape(Shape::circle(width / 2.0)),
        };
        let def = match random.bool() {
            true => def.soft(SoftDef::new().softness(0.01 + 0.15 * random.f32())),
            false => def,
        };
        let def = def.density([0.125, 0.5, 1.0, 2.0, 4.0][random.usize(..5)]);
        let velocity = vec2(random.f32() - 0.5, random.f32() - 0.5) * 800.0;
        let at = vec2(f32::from(place % 3) - 1.0, f32::from(place / 3) - 2.0) * 60.0;
        rig.add(at, &def.angle(90.0 * random.f32()).velocity(velocity));
    }
    rig
}

#[test]
fn a_heap_stays_in_its_box_and_calms_down() {
    for seed in 0..6 {
        let mut rig = heap(&mut Rng::with_seed(seed));
        let energy = |rig: &Rig| rig.physics.energy(rig.world).unwrap();
        let start = energy(&rig).total();
        let (mut most, mut most_kinetic) = (start, 0.0_f32);
        for _ in 0..480 {
            rig.run(1);
            most = most.max(energy(&rig).total());
            most_kinetic = most_kinetic.max(energy(&rig).kinetic);
        }
        let bodies =
            rig.physics.bodies(rig.world).flat_map(|(id, _)| match rig.physics.soft_body(id) {
                Ok(_) => rig.outline(id).collect(),
                Err(_) => vec![rig.centre(id)],
            });
        let points = bodies.chain(rig.drops());
        let furthest = largest(points.map(|it| (it.x.abs() / WIDTH).max(it.y.abs() / HEIGHT)));
        assert_near(furthest, 0.0, 0.5, (seed, "out of the box"));
        assert_near((most - start) / most_kinetic, 0.0, 0.1, (seed, "energy gained"));
        assert_near(energy(&rig).kinetic / most_kinetic, 0.0, 0.01, (seed, "energy left"));
        for (id, _) in rig.physics.bodies(rig.world) {
            if let Ok(mesh) = rig.physics.soft_body(id) {
                assert_near(mesh.area() / mesh.rest_area(), 1.0, 0.05, (seed, "area"));
            }
        }
    }
}
