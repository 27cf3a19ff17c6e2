use wobble_kit::time::{Ease, Timer, Tween, oscillate};
use wobble_kit::{Area, Random};

#[test]
fn the_generator_gives_what_mulberry32_gives_in_javascript() {
    let mut random = Random::new(0x5eed_2026);
    assert_eq!([(); 3].map(|()| random.bits()), [3259798412, 1051856739, 1053957893]);
}

#[test]
fn the_oscillation_is_close_to_a_sine() {
    for frame in 0..500 {
        let sine = (f64::from(frame) / 229.0 * std::f64::consts::TAU).sin();
        assert!((f64::from(oscillate(frame, 229)) - sine).abs() < 0.002, "frame {frame}");
    }
}

#[test]
fn a_timer_runs_out_once() {
    let mut timer = Timer::new(0.05);
    assert_eq!([(); 5].map(|()| timer.step()), [false, false, true, false, false]);
}

#[test]
fn a_tween_turns_without_a_jump_and_arrives_exactly() {
    for ease in [Ease::Smooth, Ease::Out, Ease::Back] {
        let mut tween = Tween::at(3.0);
        tween.animate_to(10.0, 1.0, ease);
        (0..20).for_each(|_| assert!(!tween.step()));
        let part_way = tween.value();
        tween.animate_to(0.1, 0.5, ease);
        assert!(part_way > 4.0 && (tween.value() - part_way).abs() < 1e-5);
        assert_eq!((1..).find(|_| tween.step()), Some(30));
        assert_eq!(tween.value(), 0.1);
    }
}

#[test]
fn an_areas_cells_come_row_by_row() {
    let cells: Vec<_> = Area::new(1.0, 2.0, 30.0, 40.0).cells(3, 2).collect();
    let corners = [[1.0, 2.0], [11.0, 2.0], [21.0, 2.0], [1.0, 22.0], [11.0, 22.0], [21.0, 22.0]];
    assert_eq!(cells, corners.map(|[left, top]| Area::new(left, top, 10.0, 20.0)));
}
