extern crate std;

use super::*;
use crate::random::Random;
use crate::{BodyDef, Capacity, ColliderDef, Geometry, Physics, Shape, WorldDef, vec2};
use std::vec::Vec;

const MAX_BODIES: usize = 200;

#[test]
fn the_list_has_every_overlapping_pair_and_no_other_in_slot_order() {
    let mut random = Random::new(1);
    // Each is how many bodies there are, where, how far they spread, and how large a few are.
    for (count, origin, spread, largest) in [
        (20, 0.0, 150.0, 60.0),
        (32, 0.0, 150.0, 9.0),
        (33, 0.0, 150.0, 9.0),
        (64, -75.0, 300.0, 90.0),
        (65, 0.0, 300.0, 5000.0),
        (MAX_BODIES, -2000.0, 4000.0, 400.0),
        (MAX_BODIES, 9e8, 900.0, 60.0),
        (MAX_BODIES, -9e8, 900.0, 60.0),
        (MAX_BODIES, -1.2e8, 900.0, 60.0),
    ] {
        let mut words = [[0; _]; MAX_BODIES];
        let mut pairs = [[Pair::BLANK; _]; MAX_BODIES];
        let mut fat_circles = [FatCircle::BLANK; MAX_BODIES];
        let mut proxies = [Proxy::BLANK; MAX_BODIES];
        let mut list =
            PairList::new(&mut words[..count], &mut fat_circles[..count], &mut pairs[..count]);
        for round in 0..20 {
            // After the first round, most stay where they were.
            for proxy in &mut proxies[..count] {
                if round == 0 || random.unit() < 0.3 {
                    let [x, y] = [(); 2].map(|()| random.between([origin, origin + spread]));
                    let size = if random.unit() < 0.03 { largest } else { 9.0 };
                    proxy.centre = vec2(x, y);
                    proxy.radius = random.between([0.5, size]);
                    proxy.kind =
                        if random.unit() < 0.1 { ProxyKind::None } else { ProxyKind::Circle };
                    proxy.filter = Filter { layer: 1 << u32::from(random.unit() < 0.1), mask: 1 };
                }
            }
            list.rebuild(&mut proxies[..count]);

            let all = (0..count).flat_map(|a| (a + 1..count).map(move |b| (a, b)));
            let overlapping =
                all.filter(|&(a, b)| list.fat_circles[a].overlaps(&list.fat_circles[b]));
            let listed = list.pairs().unwrap().iter().copied();
            assert!(listed.eq(overlapping.map(|(a, b)| Pair::new(a, b))), "{count} from {origin}");
            for (circle, proxy) in list.fat_circles.iter().zip(&proxies) {
                let is_inside =
                    (proxy.centre - circle.centre).length() + proxy.radius < circle.radius;
                assert_eq!(is_inside, proxy.kind != ProxyKind::None);
            }
        }
    }
}

#[test]
fn a_margin_grows_to_its_limit_while_the_body_escapes_and_then_shrinks_back() {
    const BODIES: usize = 40;
    let mut words = [[0; _]; BODIES];
    let mut pairs = [[Pair::BLANK; _]; BODIES];
    let mut fat_circles = [FatCircle::BLANK; BODIES];
    let mut proxies = [Proxy::BLANK; BODIES];
    proxies[0].kind = ProxyKind::Circle;
    proxies[0].radius = 4.0;
    let mut list = PairList::new(&mut words, &mut fat_circles, &mut pairs);
    let margin = |list: &PairList<'_>| list.fat_circles[0].radius - 4.0;

    list.rebuild(&mut proxies);
    assert_eq!(margin(&list), 2.0);
    for expected in [4.0, 8.0, 8.0] {
        proxies[0].centre.x += 100.0;
        list.update(0, &mut proxies[0]);
        assert_eq!(margin(&list), expected);
    }

    list.rebuild(&mut proxies);
    assert!(margin(&list) > 7.0);
    (0..200).for_each(|_| list.rebuild(&mut proxies));
    assert_eq!(margin(&list), 2.0);
}

const PILE_BODIES: usize = 400;
/// This many bodies on one point overflow the pair list, which forces the brute-force pass.
const OVERFLOW_BODIES: usize = 200;
const _: () = assert!(
    OVERFLOW_BODIES * (OVERFLOW_BODIES - 1) / 2 > PAIRS_PER_BODY * (PILE_BODIES + OVERFLOW_BODIES)
);

/// Drops a tight pile into a bin, and returns the bits of its bodies' states after one second.
/// The `extra_bodies` are immovable and far away, so they cannot affect the pile.
fn drop_pile(box_share: f32, extra_bodies: usize) -> Vec<[u32; 6]> {
    let capacity = Capacity::new().bodies((PILE_BODIES + extra_bodies) as u32);
    let mut physics = Physics::boxed(capacity);
    let world = physics.create_world(&WorldDef::new().gravity(vec2(0.0, 1450.0))).unwrap();
    let bin = [vec2(-20.0, -900.0), vec2(-20.0, 20.0), vec2(310.0, 20.0), vec2(310.0, -900.0)];
    physics.create_collider(world, &Geometry::chain(&bin, 10.0), &ColliderDef::new()).unwrap();

    let mut random = Random::new(7);
    for nth in 0..PILE_BODIES {
        let is_box = random.unit() < box_share;
        let shape = if is_box { Shape::rounded_box(7.0, 6.0, 1.0) } else { Shape::circle(8.0) };
        let position = vec2((nth % 20) as f32 * 15.0 + random.unit(), (nth / 20) as f32 * -15.0);
        physics.create_body(world, &BodyDef::new().shape(shape).position(position)).unwrap();
    }
    let extra = BodyDef::new().shape(Shape::circle(8.0)).position(vec2(-5000.0, 0.0)).mass(0.0);
    for _ in 0..extra_bodies {
        physics.create_body(world, &extra).unwrap();
    }

    for _ in 0..60 {
        physics.tick(&mut ());
    }
    let states = physics.bodies(world).take(PILE_BODIES).map(|(_, body)| {
        [body.position.x, body.position.y, body.velocity.x, body.velocity.y, body.angle, body.spin]
    });
    states.map(|state| state.map(f32::to_bits)).collect()
}

#[test]
fn a_large_pile_gives_the_same_bits_as_testing_every_pair() {
    for box_share in [0.0, 0.3] {
        let listed = drop_pile(box_share, 0);
        let brute_force = drop_pile(box_share, OVERFLOW_BODIES);
        let first_difference = listed.iter().zip(&brute_force).position(|(a, b)| a != b);
        assert_eq!(first_difference, None, "with a share of {box_share} boxes");
    }
}
