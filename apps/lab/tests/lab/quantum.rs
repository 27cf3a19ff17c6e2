//! The sampled distributions, against the textbook's formulas.

use crate::player::Player;
use crate::{assert_near, run, simulation};
use std::f64::consts::PI;
use wobble_lab::Chart;
use wobble_lab_physics::Vec3;

/// Twenty wholly new clouds.
fn clouds(state: &str) -> Vec<Vec3> {
    let mut simulation = simulation(&format!("scene=orbitals state={state}"));
    let cloud = |_| {
        run(&mut simulation, 2.5, |_| {});
        simulation.points()
    };
    (0..20).flat_map(cloud).collect()
}

fn fraction(points: &[Vec3], is_counted: impl Fn(Vec3) -> bool) -> f32 {
    points.iter().filter(|point| is_counted(**point)).count() as f32 / points.len() as f32
}

#[test]
fn hydrogens_mean_radii_are_right_within_two_hundredths() {
    for (state, radius) in [("1s", 1.5), ("2s", 6.0), ("2p", 5.0), ("3d", 10.5)] {
        let points = clouds(state);
        let mean = points.iter().map(|point| point.length()).sum::<f32>() / points.len() as f32;
        println!("{state}: {mean} from {}", points.len());
        assert_near(mean, radius, 0.02);
    }
}

#[test]
fn the_nodes_are_empty_and_the_lobes_beside_them_hold_their_share() {
    let s = clouds("2s");
    let p = clouds("2p");
    let d = clouds("3d");
    let cos = |point: Vec3| point.y.abs() / point.length();
    let cone = 3_f32.sqrt().recip();
    assert!(fraction(&s, |point| (point.length() - 2.0).abs() < 0.05) < 1e-4);
    assert!(fraction(&p, |point| cos(point) < 0.02) < 1e-4);
    assert!(fraction(&d, |point| (cos(point) - cone).abs() < 0.01) < 1e-4);
    assert_near(fraction(&s, |point| point.length() < 2.0), 1.0 - 7.0 * (-2_f32).exp(), 0.1);
    assert_near(fraction(&p, |point| cos(point) < 0.5), 0.125, 0.05);
    assert_near(fraction(&d, |point| cos(point) < cone), 2.0 * cone / 3.0, 0.03);
}

#[test]
fn the_reading_is_half_of_h_bar_and_its_95_percent_intervals_hold_the_true_spreads_that_often() {
    const SEEDS: u32 = 300;
    let mut hits = 0;
    for seed in 0..SEEDS {
        let width = (35 + seed % 111) as f32 / 100.0;
        let mut simulation = simulation(&format!("scene=uncertainty seed={seed} width={width}"));
        run(&mut simulation, 0.7, |_| {});
        let readout = simulation.readout();
        let words = readout.split([' ', '\n', '±', ',']);
        let numbers: Vec<f32> = words.filter_map(|word| word.parse().ok()).collect();
        let [true_x, true_p, x, x_error, p, p_error, 200.0] = numbers[..] else {
            panic!("{readout}")
        };
        assert!(readout.contains("= ħ/2") && true_x == width, "{readout}");
        assert_near(true_x * true_p, 0.5, 0.002);
        hits += u32::from((x - true_x).abs() <= x_error) + u32::from((p - true_p).abs() <= p_error);
    }
    println!("{hits} of {} intervals hold the true spread", 2 * SEEDS);
    assert_near(hits as f32 / (2 * SEEDS) as f32, 0.95, 0.03);
}

#[test]
fn the_spreads_of_position_and_momentum_multiply_to_half_of_h_bar_at_any_width() {
    for (seed, fraction, width) in [(1, 0.0, 0.35), (2, 0.5, 0.9), (3, 1.0, 1.45)] {
        let mut player = Player::new(&format!("scene=uncertainty seed={seed}"));
        player.slide("width", fraction);
        (0..14).for_each(|_| player.press("measure"));
        player.wait(10.0);
        assert!(player.lab.simulation().readout().ends_with("from 3000 pairs"));
        let Chart::Lines(_, [x, p, ..]) = player.lab.simulation().chart() else { panic!() };
        println!("the spreads multiply to {}", x * p);
        // Three standard errors.
        assert_near(x, width, 3.0 / 6000_f32.sqrt());
        assert_near(x * p, 0.5, 3.0 / 3000_f32.sqrt());

        let dots = player.lab.simulation().points();
        let spread = |of: fn(&Vec3) -> f32| {
            (dots.iter().map(|dot| of(dot).powi(2)).sum::<f32>() / dots.len() as f32).sqrt()
        };
        assert_near(
            spread(|dot| dot.x) * spread(|dot| dot.z),
            0.5,
            3.0 / (dots.len() as f32).sqrt(),
        );
    }
}

/// Pearson's χ² for each bin, against slits 0.05 mm wide and `apart` mm apart, a metre away.
fn chi_squared(words: &str, nanometres: f64, apart: f64) -> f64 {
    let mut simulation = simulation(&format!("scene=slits rate=600 light={nanometres} {words}"));
    run(&mut simulation, 60.0, |_| {});
    let Chart::Bars(histogram) = simulation.chart() else { panic!() };
    assert_eq!(histogram.counts.iter().sum::<u32>(), 36_000);
    let [left, right] = histogram.range.map(f64::from);
    let bins = histogram.counts.len();
    let intensity = |step: usize| {
        let x = left + (right - left) * (step as f64 + 0.5) / (100 * bins) as f64;
        let phase = PI * x / (nanometres * 1e-3);
        ((phase * 0.05).sin() / phase * (phase * apart).cos()).powi(2)
    };
    let light: Vec<f64> =
        (0..bins).map(|bin| (100 * bin..100 * bin + 100).map(intensity).sum()).collect();
    let expected = light.iter().map(|own| 36_000.0 * own / light.iter().sum::<f64>());
    let terms =
        expected.zip(histogram.counts).map(|(due, count)| (f64::from(count) - due).powi(2) / due);
    terms.sum::<f64>() / bins as f64
}

#[test]
fn the_landings_fit_fraunhofers_intensity_and_not_the_other_one() {
    for nanometres in [400.0, 550.0, 700.0] {
        let fits =
            [chi_squared("slits=two", nanometres, 0.2), chi_squared("slits=one", nanometres, 0.0)];
        println!("χ² a bin {fits:?}");
        // With 51 degrees of freedom, chance goes past this once in a thousand times.
        assert!(fits.iter().all(|fit| *fit < 1.7), "{fits:?}");
    }
    assert!(chi_squared("slits=two", 550.0, 0.0) > 100.0);
}

#[test]
fn at_its_slowest_one_dot_lands_each_second() {
    let mut simulation = simulation("scene=slits rate=1");
    run(&mut simulation, 3.0, |_| {});
    assert_eq!(simulation.points().len(), 3);
}
