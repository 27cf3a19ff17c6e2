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
