use crate::player::{POCKET, Player};
use wobble_contracts::frame::Voice;
use wobble_contracts::input::{Buttons, Input, Stick, Tilt};
use wobble_contracts::wire::Mode;

fn height_of(toy: usize) -> impl Fn(&Player) -> f32 {
    move |player| 506.0 - player.toys()[toy].position[1]
}

#[test]
fn a_tap_on_the_pocket_pops_one_toy_which_lands_beside_it() {
    let mut player = Player::playing();
    assert_eq!(player.tap(POCKET).toys().len(), 3);
    assert_eq!(player.sounds[0].voice, Voice::Pop);
    let [x, y] = player.wait(180).toys()[2].position;
    assert!((x - 200.0).abs() > 45.0 && y > 430.0, "it is at {x}, {y}");
}

#[test]
fn pops_come_no_faster_than_ten_a_second() {
    let mut player = Player::playing();
    for _ in 0..15 {
        player.press(Buttons::X);
    }
    assert_eq!(player.toys().len(), 2 + 5);
}

#[test]
fn ten_toys_stay_however_many_are_popped_and_the_specials_are_among_them() {
    let mut player = Player::playing();
    for _ in 0..40 {
        assert!(player.press(Buttons::Y).wait(4).toys().len() <= 12);
    }
    let toys = player.wait(60).toys();
    assert_eq!(toys.len(), 10);
    assert_eq!(toys.iter().filter(|toy| toy.mode == Mode::Anchored).count(), 2);
}

#[test]
fn a_toy_follows_the_stylus_and_flies_on_when_it_is_let_go() {
    let mut player = Player::playing();
    let toy = player.point_of(0);
    player.slide(toy, [280, 120], 20).touch([280, 120], 20);
    assert_eq!(player.toys()[0].mode, Mode::Grabbed);
    let [x, y] = player.point_of(0);
    assert!(x.abs_diff(280) < 6 && y.abs_diff(120) < 6, "it is at {x}, {y}");
    assert!(player.slide([280, 120], [280, 20], 6).peak(40, height_of(0)) > 280.0);
}

#[test]
fn a_tapped_toy_jumps_and_a_long_press_leaves_it_be() {
    let jump = |frames| {
        let mut player = Player::playing();
        let toy = player.point_of(0);
        let rest = height_of(0)(&player);
        player.touch(toy, frames).peak(30, height_of(0)) - rest
    };
    // 360 px/s against 1450 px/s² rises 45 px.
    assert!((40.0..60.0).contains(&jump(3)), "{}", jump(3));
    assert!(jump(30) < 2.0);
}

#[test]
fn a_cancelled_touch_lets_go_and_is_no_tap() {
    assert_eq!(Player::asleep().touch(POCKET, 3).cancel().wait(200).toys(), []);

    let mut player = Player::playing();
    assert_eq!(player.touch(POCKET, 3).cancel().wait(5).toys().len(), 2);
    let toy = player.point_of(0);
    let rest = height_of(0)(&player);
    assert!(player.touch(toy, 3).cancel().peak(30, height_of(0)) < rest + 2.0);
    assert_ne!(player.toys()[0].mode, Mode::Grabbed);
}

#[test]
fn the_pocket_swallows_a_toy_that_is_dropped_or_pushed_in() {
    for last in [[160, 80], [160, 170]] {
        let mut player = Player::playing();
        let toy = player.point_of(0);
        player.slide(toy, [260, 80], 20).slide([260, 80], [160, 80], 20).touch([160, 80], 20);
        assert_eq!(player.slide([160, 80], last, 30).wait(60).toys().len(), 1);
    }
}

#[test]
fn the_pocket_spits_out_a_toy_that_nobody_touched() {
    let is_in_pocket = |[x, y]: [f32; 2]| (x - 200.0).abs() < 45.0 && (433.0..480.0).contains(&y);
    let mut player = Player::playing();
    // With gravity turned against it, a pop falls back in.
    let tilts = [-300, 300, -200, 200].map(|x| Input::default().tilt(Tilt { x, y: 0 }));
    let mut fell_back = 0;
    for tilt in tilts.iter().cycle().take(8) {
        let count = player.press(Buttons::X).hold(tilt, 25).toys().len();
        fell_back += (0..60)
            .filter(|_| is_in_pocket(player.hold(tilt, 1).toys()[count - 1].position))
            .count();
        assert_eq!(player.wait(120).toys().len(), count);
        assert!(!player.toys().iter().any(|toy| is_in_pocket(toy.position)));
    }
    assert!(fell_back > 0);
}

#[test]
fn buttons_the_circle_pad_and_the_console_itself_all_tilt_gravity() {
    let level = Input::default();
    let rightward = [
        level.clone().buttons(Buttons::R),
        level.clone().buttons(Buttons::RIGHT),
        level.clone().stick(Stick { x: 255, y: 128 }),
        level.clone().tilt(Tilt { x: 450, y: 0 }),
    ];
    let dropped = |input: &Input| {
        let mut player = Player::playing();
        let toy = player.point_of(1);
        player.slide(toy, [40, 20], 20).touch([40, 20], 40);
        player.hold(input, 18).toys()[1].position[0]
    };
    let drift = |input: &Input| dropped(input) - dropped(&Input::default());
    for input in &rightward {
        // Half of 652 px/s² times (0.3 s)².
        assert!((drift(input) - 29.3).abs() < 1.5, "{input:?}: {}", drift(input));
    }
    assert!(drift(&level.clone().buttons(Buttons::L)) < -10.0);
    assert!(drift(&level.stick(Stick { x: 140, y: 120 })).abs() < 1.0);
}

#[test]
fn toys_lifted_among_the_letters_all_come_back_within_reach() {
    let mut player = Player::playing();
    for _ in 0..8 {
        player.press(Buttons::X).wait(10);
    }
    for sideways in [Buttons::empty(), Buttons::L, Buttons::R] {
        player.hold(&Input::default().buttons(Buttons::UP | sideways), 150);
        assert!(player.toys().iter().any(|toy| toy.position[1] < 150.0));
        let toys = player.wait(400).toys();
        assert!(toys.len() == 10 && toys.iter().all(|toy| toy.position[1] > 296.0), "{toys:?}");
    }
}

#[test]
fn a_harder_fall_is_louder_and_a_smaller_toy_is_higher() {
    let first_click = |toy, y| {
        let mut player = Player::playing();
        let from = player.point_of(toy);
        player.slide(from, [from[0], y], 20).touch([from[0], y], 30).sounds.clear();
        *player.wait(40).sounds.iter().find(|sound| sound.voice == Voice::Click).unwrap()
    };
    let handheld = first_click(0, 10);
    let gently = first_click(0, 140);
    let mystery_box = first_click(1, 10);
    assert!(handheld.volume > 1.5 * gently.volume);
    assert!(mystery_box.pitch > handheld.pitch);
    assert!(mystery_box.pan < 0.0 && 0.0 < handheld.pan);
}

#[test]
fn a_toppled_special_jumps_back_onto_its_feet() {
    // The handheld is 54 px by 39, so its middle is higher when it stands on end.
    let is_on_end = |player: &Player| {
        player.toys()[0].speed < 20.0 && (24.0..30.0).contains(&height_of(0)(player))
    };
    let mut player = Player::playing();
    let mut topples = 0;
    for _ in 0..10 {
        let toy = player.point_of(0);
        player.tap(toy).wait(40);
        topples += usize::from((0..50).any(|_| is_on_end(player.wait(1))));
        assert!(height_of(0)(player.wait(240)) < 22.0);
    }
    assert!(topples > 0);
}
