//! Pouring, and filling a glass.

use crate::player::Player;

const GLASS: &str = "glass at=160,168 size=48,48\nrules ink=300 no-draw pour";

#[test]
fn a_glass_is_full_only_when_the_water_stays_near_its_mark() {
    // Under the mark there is room for 48 × 34 / 64 = 25 drops.
    let mut little = Player::in_scene(GLASS);
    little.draw(&[[160, 112], [160, 128]]);
    assert!((12..20).contains(&little.scene().water.drops.len()));
    assert_eq!(little.tap("Go").outcome(), None);

    let mut enough = Player::in_scene(GLASS);
    enough.draw(&[[160, 56], [160, 128]]);
    assert!((30..40).contains(&enough.scene().water.drops.len()));
    assert!(enough.tap("Go").outcome().is_some());
}

#[test]
fn a_glass_with_something_in_it_is_full_when_the_water_gets_to_its_mark() {
    let glass = "glass at=160,140 size=80,80\ntap at=128,80 rate=15 speed=60";
    for (name, thing) in [
        ("nothing", ""),
        ("stone", "ball at=164,148 size=64,64 weight=heavy"),
        ("slab", "box at=160,160 size=78,40 fixed"),
        ("float", "ball at=172,154 size=50,50"),
        ("boat", "bar at=170,140 fixed -24,-50 -24,20 24,20 24,-50"),
        ("shelf", "ground 120,150 200,150"),
    ] {
        let mut player = Player::in_scene(&format!("{glass}\n{thing}"));
        assert!(player.tap("Go").outcome().is_some(), "{name}");
        // The mark is at 124, and the rim at 100.
        let standing = player.picture(&format!("glass-{name}")).app().drops().into_iter();
        let standing = standing.filter(|drop| drop.velocity.length() < 40.0);
        let mut heights: Vec<_> = standing.map(|drop| drop.position.y).collect();
        heights.sort_by(f32::total_cmp);
        assert!((104.0..134.0).contains(&heights[2]), "{name}: {heights:?}");
    }
}

#[test]
fn a_shape_does_not_fill_a_glass_without_enough_water() {
    for thing in ["box at=160,168 size=46,46", "ball at=160,180 size=24,24 weight=heavy"] {
        let mut player = Player::in_scene(&format!("{GLASS}\n{thing}\ndrops 160,130"));
        assert_eq!(player.tap("Go").outcome(), None, "{thing}");
    }
}

#[test]
fn each_drop_costs_ink_once_and_the_water_ends_where_the_ink_does() {
    let mut player = Player::in_scene(GLASS);
    player.draw(&[[40, 40], [80, 40], [40, 40]]);
    let drops = player.scene().water.drops.len() as u32;
    assert_eq!(player.app().ink(), 3 * drops);
    assert_eq!(player.draw(&[[40, 40], [80, 40]]).app().ink(), 3 * drops);
    assert_eq!(player.draw(&[[20, 90], [300, 90]]).scene().water.drops.len(), 100);
    assert_eq!(player.tap("Undo").scene().water.drops.len() as u32, drops);
}

#[test]
fn water_cannot_be_poured_into_the_glass_the_stripes_or_a_shape() {
    let things = "keep-out at=60,60 size=80,80\nbox at=260,60 size=80,80";
    let mut player = Player::in_scene(&format!("{GLASS}\n{things}"));
    for point in [[160, 170], [60, 60], [260, 60]] {
        assert_eq!(player.draw(&[point]).app().ink(), 0, "{point:?}");
    }
}

#[test]
fn a_little_water_on_a_hollow_shape_does_not_fill_a_glass() {
    let lid = [[108, 96], [108, 42], [212, 42], [212, 96]];
    let cup = [[108, 20], [108, 80], [212, 80], [212, 20]];
    for (shape, splash) in [(lid, [160, 24]), (cup, [110, 4])] {
        let mut player = Player::in_scene("glass at=160,150 size=120,80\nrules ink=600 pour");
        player.draw(&shape).tap("Pour").draw(&[splash]);
        assert!(player.scene().shapes.len() == 1 && player.scene().water.drops.len() > 2);
        assert_eq!(player.tap("Go").outcome(), None);
    }
}

#[test]
fn a_pour_ends_where_the_room_for_drops_does() {
    let mut player = Player::in_scene("glass at=290,180 size=24,24\nrules ink=3000 no-draw pour");
    let rows = (0..4).map(|index| 12 + 40 * index);
    let path: Vec<_> = rows.flat_map(|y| [[5, y], [315, y], [315, y + 20], [5, y + 20]]).collect();
    assert_eq!(player.draw(&path).scene().water.drops.len(), 600);
    assert_eq!(player.draw(&[[60, 186]]).app().ink(), 1800);
    assert_eq!(player.app().notice(), Some("That's all the water there is room for."));
}
