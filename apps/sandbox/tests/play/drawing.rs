//! What freehand strokes become.

use crate::player::{Pixel, Player, assert_near, world};
use std::f32::consts::{PI, TAU};
use wobble_core::{Vec2, vec2};
use wobble_kit::Random;
use wobble_sandbox::{Outline, Scene};

fn pixel(point: Vec2) -> Pixel {
    [point.x, point.y].map(|part| part.round() as u16)
}

/// A stroke round `centre` through a range of turns, clockwise from the right. `radius` is given
/// the fraction of the way.
pub fn polar(centre: Pixel, [from, to]: [f32; 2], radius: impl Fn(f32) -> f32) -> Vec<Pixel> {
    let steps = ((to - from).abs() * 60.0) as u16;
    let point = |step: u16| {
        let fraction = f32::from(step) / f32::from(steps);
        let (sin, cos) = (TAU * (from + (to - from) * fraction)).sin_cos();
        pixel(Vec2::from(centre.map(f32::from)) + vec2(cos, sin) * radius(fraction))
    };
    (0..=steps).map(point).collect()
}

/// A stroke through some corners, at about 3 px a frame.
fn lines(corners: &[Pixel]) -> Vec<Pixel> {
    let side = |ends: &[Pixel; 2]| {
        let [from, to] = ends.map(|end| Vec2::from(end.map(f32::from)));
        let steps = ((to - from).length() / 3.0).ceil() as u16;
        (1..=steps)
            .map(move |step| pixel(from + (to - from) * (f32::from(step) / f32::from(steps))))
    };
    [corners[0]].into_iter().chain(corners.array_windows().flat_map(side)).collect()
}

/// The corners of a regular polygon or star that takes `step` of a turn for each side.
fn regular(centre: Pixel, sides: u8, step: f32, radius: impl Fn(u8) -> f32) -> Vec<Pixel> {
    let corner = |index: u8| {
        let (sin, cos) = (TAU * step * f32::from(index)).sin_cos();
        pixel(Vec2::from(centre.map(f32::from)) + vec2(sin, -cos) * radius(index))
    };
    lines(&(0..=sides).map(corner).collect::<Vec<_>>())
}

fn paused() -> Player {
    let mut player = Player::in_preset("empty");
    player.tap("Pause");
    player
}

fn last_outline(player: &Player) -> &Outline {
    &player.scene().shapes.last().expect("a shape").geometry.outline
}

fn covers(player: &Player, pixel: Pixel, slop: f32) -> bool {
    let shape = player.scene().shapes.last().unwrap();
    shape.geometry.contains_point(shape.start.to_local(world(pixel)), slop)
}

#[test]
fn a_stroke_whose_ends_are_apart_or_that_crosses_itself_is_a_bar_of_that_shape() {
    let zigzag: Vec<_> = (0..9).map(|at| [170 + 16 * at, 150 + at % 2 * 28]).collect();
    let eight = (0..=80_u8).map(|step| TAU * f32::from(step) / 80.0);
    let eight = eight.map(|t| pixel(vec2(160.0 + 50.0 * t.cos(), 100.0 + 22.0 * (2.0 * t).sin())));
    let hook = [lines(&[[140, 120], [140, 160]]), polar([124, 160], [0.0, 0.55], |_| 16.0)];
    let letter_p = [lines(&[[100, 160], [100, 80]]), polar([100, 100], [-0.25, 0.25], |_| 20.0)];
    // Each comes with a pixel that must stay empty. The first six fit on the screen together.
    let strokes = [
        ("cup", lines(&[[14, 130], [18, 180], [70, 180], [76, 130]]), [44, 150]),
        ("spiral", polar([56, 82], [0.0, 2.6], |way| 5.0 + 38.0 * way), [56, 58]),
        ("star", regular([160, 72], 5, 0.4, |_| 44.0), [160, 72]),
        ("C", polar([260, 84], [0.12, 0.88], |_| 32.0), [288, 84]),
        ("hook", hook.concat(), [124, 160]),
        ("zigzag", lines(&zigzag), [186, 152]),
        ("L", lines(&[[100, 60], [100, 140], [160, 140]]), [120, 120]),
        ("arc", polar([160, 160], [0.6, 0.9], |_| 80.0), [160, 100]),
        ("shallow arc", polar([160, 260], [0.7, 0.8], |_| 200.0), [160, 70]),
        ("test tube", lines(&[[100, 60], [100, 150], [120, 150], [120, 60]]), [110, 80]),
        ("V", lines(&[[100, 60], [112, 130], [124, 60]]), [112, 65]),
        ("eight", eight.collect(), [190, 100]),
        ("P", letter_p.concat(), [110, 100]),
        ("fish", lines(&[[60, 70], [150, 130], [190, 100], [150, 70], [60, 130]]), [150, 100]),
        ("short spiral", polar([160, 100], [0.0, 1.3], |way| 18.0 + 26.0 * way), [160, 100]),
    ];
    let mut player = paused();
    for (index, (name, stroke, empty)) in strokes.iter().enumerate() {
        player.draw(stroke);
        assert_eq!(player.scene().shapes.len(), index + 1, "{name}");
        assert!(matches!(last_outline(&player), Outline::Bar(_)), "{name}");
        assert!(stroke.iter().all(|pixel| covers(&player, *pixel, 0.0)), "{name}");
        assert!(!covers(&player, *empty, 0.0), "{name}");
        if index == 5 {
            player.wait(30).picture("bars");
        }
    }
    assert_eq!(Player::with_disk(player.leave()).scene().shapes, player.scene().shapes);
}

#[test]
fn a_bar_weighs_as_much_as_a_straight_one_of_its_length() {
    let arc = (0..=32_u8).map(|step| (PI * f32::from(step) / 32.0).sin_cos());
    let arc: String = arc.map(|(sin, cos)| format!(" {},{}", 50.0 * cos, 50.0 * sin)).collect();
    let player = Player::in_scene(&format!("bar at=480,300 thickness=8{arc}"));
    let area = PI * 50.0 * 8.0 + PI * 4.0 * 4.0;
    assert_near(player.app().masses()[0] * 1024.0 / area, 1.0, 0.002);
    // The centroid of a half ring is 2r/π from its centre.
    assert_near(player.scene().shapes[0].geometry.offset().y, 100.0 / PI, 0.05);
}

#[test]
fn a_drawn_cup_catches_balls_and_is_carried_with_them() {
    let mut player = Player::in_preset("empty");
    player.drag(&[[40, 120], [44, 180], [106, 180], [110, 120]]).wait(20);
    player.tap_at([64, 90]).tap_at([88, 60]).wait(50);
    player.tap("Hand/Direct").trace(&[[75, 186], [75, 140], [220, 140]], 30).touch([220, 140], 20);
    let cup = player.picture("cup").state(0).position;
    assert_near(cup.x, world([220, 0]).x, 2.0);
    for ball in [1, 2].map(|index| player.state(index).position) {
        assert!((ball.x - cup.x).abs() < 24.0 && (ball.y - cup.y).abs() < 12.0, "{ball:?}");
    }
    player.assert_matches_tape("cup");
}

#[test]
fn a_drawn_hook_hangs_on_a_peg_and_a_rope_ties_to_its_middle_line() {
    let mut player = Player::in_scene("ball at=480,370 size=10,10 fixed");
    let crook = polar([160, 76], [0.45, 1.0], |_| 18.0);
    player.draw(&[crook, lines(&[[178, 76], [178, 140], [150, 150]])].concat()).wait(240);
    assert_near(player.state(1).position.x, 480.0, 8.0);
    assert!(player.state(1).position.y < world([0, 125]).y);

    player.tap("Pause/Reset/Joint/Rope").drag(&[[183, 120], [240, 60]]);
    let [tied, _] = player.scene().joints[0].ends(player.scene());
    assert_near((tied - world([178, 120])).length(), 0.0, 1.0);
}

#[test]
fn a_circle_as_a_hand_draws_it_is_a_ball() {
    let mut random = Random::new(11);
    let mut player = paused();
    for _ in 0..150 {
        let radius = random.between([10.0, 55.0]);
        let from = random.unit();
        let turns = random.between([0.92, 1.25]) * [1.0, -1.0][random.index(2)];
        let drift = random.between([-0.15, 0.15]);
        let waves = [(2.0, 0.1), (3.0, 0.035), (5.0, 0.015)];
        let waves = waves.map(|(count, most)| (count, most * random.unit(), random.unit()));
        let stroke = polar([160, 115], [from, from + turns], |way| {
            let wave = |(count, height, phase): (f32, f32, f32)| {
                height * (TAU * (count * turns * way + phase)).sin()
            };
            radius * (1.0 + drift * (way - 0.5) + waves.map(wave).iter().sum::<f32>())
        });
        let stroke = stroke.into_iter().step_by(1 + random.index(3));
        let shake = |pixel: Pixel| pixel.map(|part| part + random.index(3) as u16 - 1);
        let stroke: Vec<_> = stroke.map(shake).collect();
        let Outline::Ball(found) = *last_outline(player.draw(&stroke)) else {
            panic!("{radius} px, {turns} turns, {drift} drift, {waves:?}: {}", player.scene())
        };
        assert_near(found, radius, 1.0 + 0.06 * radius);
        assert_near(
            (player.state(0).position - world([160, 115])).length(),
            0.0,
            1.0 + 0.15 * radius,
        );
        player.tap("Undo");
    }
    let twice_round = polar([160, 100], [0.0, 2.1], |way| 30.0 + 4.0 * way);
    assert!(matches!(last_outline(player.draw(&twice_round)), Outline::Ball(_)));
}

#[test]
fn a_loop_that_is_no_circle_keeps_its_corners_and_its_hollows() {
    let middle = [160, 110];
    let star = regular(middle, 10, 0.1, |corner| [50.0, 22.0][usize::from(corner % 2)]);
    let horseshoe = [polar(middle, [0.1, 0.9], |_| 50.0), polar(middle, [0.9, 0.1], |_| 30.0)];
    let horseshoe = lines(&[&horseshoe.concat()[..], &horseshoe[0][..1]].concat());
    let teeth = (0..7).flat_map(|at| {
        [[0, 60], [14, 60], [14, 120], [28, 120]].map(|[x, y]| [60 + 28 * at + x, y])
    });
    let comb: Vec<_> = teeth.chain([[256, 150], [60, 150], [60, 64]]).collect();
    let oval = polar(middle, [0.0, 1.0], |way| {
        1.0 / ((TAU * way).cos() / 48.0).hypot((TAU * way).sin() / 30.0)
    });
    let bitten =
        polar(middle, [0.0, 1.0], |way| 40.0 - (12.0 - 200.0 * (way - 0.5).abs()).max(0.0));
    let flower = polar(middle, [0.0, 1.0], |way| 44.0 + 5.0 * (6.0 * TAU * way).sin());
    // Each comes with a pixel inside it, and one outside.
    let strokes = [
        ("triangle", regular(middle, 3, 1.0 / 3.0, |_| 40.0), middle, [135, 90]),
        ("small square", regular(middle, 4, 0.25, |_| 15.0), middle, [170, 120]),
        ("pentagon", regular(middle, 5, 0.2, |_| 40.0), middle, [160, 146]),
        ("hexagon", regular(middle, 6, 1.0 / 6.0, |_| 45.0), middle, [202, 110]),
        ("oval", oval, middle, [160, 145]),
        ("star", star, middle, [160, 140]),
        ("horseshoe", horseshoe, [120, 110], middle),
        ("comb", lines(&comb), [150, 80], [165, 110]),
        ("bitten", bitten, middle, [125, 110]),
        ("flower", flower, middle, [191, 141]),
    ];
    let mut player = paused();
    for (name, stroke, inside, outside) in strokes {
        assert!(matches!(last_outline(player.draw(&stroke)), Outline::Polygon(_)), "{name}");
        assert!(stroke.iter().all(|pixel| covers(&player, *pixel, 3.5)), "{name}");
        assert!(covers(&player, inside, 0.0) && !covers(&player, outside, 0.0), "{name}");
    }
}

#[test]
fn a_line_with_more_bends_than_a_shape_holds_is_refused_with_advice() {
    let zigzag: Vec<_> = (0..40).map(|at| [20 + 7 * at, 70 + at % 2 * 60]).collect();
    let mut player = paused();
    assert_eq!(player.drag(&zigzag).scene().shapes.len(), 0);
    assert!(player.app().notice().unwrap().contains("too many bends"));
    assert_eq!(player.drag(&zigzag[..33]).scene().shapes.len(), 1);
}

#[test]
fn any_scribble_becomes_a_shape_that_follows_it_and_reads_back() {
    let mut random = Random::new(4);
    let mut player = paused();
    for _ in 0..200 {
        let corner = |_| pixel(vec2(random.between([60.0, 260.0]), random.between([50.0, 170.0])));
        let corners: Vec<_> = (0..2 + player.frames() % 9).map(corner).collect();
        player.drag(&corners);
        // A loop may lose a twist or an overshoot, as wide as the gap that it could have had.
        let slop = if matches!(last_outline(&player), Outline::Bar(_)) { 10.0 } else { 40.0 };
        assert!(corners.iter().all(|pixel| covers(&player, *pixel, slop)), "{corners:?}");
        let text = player.scene().to_string();
        assert_eq!(text.parse::<Scene>().unwrap().to_string(), text);
        player.tap("Undo");
    }
}

#[test]
fn the_inspector_stretches_a_bar_and_keeps_its_thickness() {
    let mut player = Player::in_scene("world gravity=0\nbar at=480,340 thickness=6 0,0 0,40 40,40");
    player.tap("Hand/Inspect").tap_at([150, 40]).slide("Width", 1.0);
    let Outline::Bar(bar) = last_outline(&player) else { panic!("no bar") };
    assert_eq!(bar.radius, 3.0);
    assert_near((player.scene().shapes[0].geometry.size - vec2(300.0, 46.0)).length(), 0.0, 0.05);
}
