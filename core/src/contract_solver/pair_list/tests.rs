use super::*;
use crate::random::Random;
use crate::vec2;

const MOST: usize = 200;

#[test]
fn the_list_has_every_pair_that_meets_and_no_other_in_slot_order() {
    let mut random = Random::new(1);
    // Each is how many bodies there are, where, how far they spread, and how large a few are.
    for (count, origin, spread, largest) in [
        (20, 0.0, 150.0, 60.0),
        (32, 0.0, 150.0, 9.0),
        (33, 0.0, 150.0, 9.0),
        (64, -75.0, 300.0, 90.0),
        (65, 0.0, 300.0, 5000.0),
        (MOST, -2000.0, 4000.0, 400.0),
        (MOST, 9e8, 900.0, 60.0),
        (MOST, -9e8, 900.0, 60.0),
        (MOST, -1.2e8, 900.0, 60.0),
    ] {
        let (mut words, mut pairs) = ([[0; _]; MOST], [[Pair::BLANK; _]; MOST]);
        let (mut spots, mut proxies) = ([Spot::BLANK; MOST], [Proxy::BLANK; MOST]);
        let mut list = PairList::new(&mut words[..count], &mut spots[..count], &mut pairs[..count]);
        for round in 0..20 {
            // After the first round, most stay where they were.
            for proxy in &mut proxies[..count] {
                if round == 0 || random.unit() < 0.3 {
                    let [x, y] = [(); 2].map(|()| random.between([origin, origin + spread]));
                    let size = if random.unit() < 0.03 { largest } else { 9.0 };
                    (proxy.centre, proxy.radius) = (vec2(x, y), random.between([0.5, size]));
                    proxy.hull = if random.unit() < 0.1 { Hull::None } else { Hull::Circle };
                    proxy.filter = Filter { layer: 1 << u32::from(random.unit() < 0.1), mask: 1 };
                }
            }
            list.find(&mut proxies[..count]);

            let all = (0..count).flat_map(|a| (a + 1..count).map(move |b| (a, b)));
            let meeting = all.filter(|&(a, b)| list.spots[a].meets(&list.spots[b]));
            let listed = list.pairs().unwrap().iter().copied();
            assert!(listed.eq(meeting.map(|(a, b)| Pair::new(a, b))), "{count} from {origin}");
            for (spot, proxy) in list.spots.iter().zip(&proxies) {
                let is_inside = (proxy.centre - spot.centre).length() + proxy.radius < spot.reach;
                assert_eq!(is_inside, proxy.hull != Hull::None);
            }
        }
    }
}
