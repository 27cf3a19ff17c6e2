//! Position and momentum, each measured on its own copy of one Gaussian packet. ħ is 1.

use super::random::Distributions;
use super::sampling::{CAVEAT, Sampler, impl_sampler_access};
use super::{Experiment, Parameter, Parameters, Scene};
use crate::screen::{Renderer3d, circle, colors};
use crate::{Camera, Chart};
use alloc::{boxed::Box, format, string::String};
use core::f32::consts::TAU;
use wobble_contracts::{frame::Color, hash_fields};
use wobble_core::math::{decay, max, min, sin_cos, sqrt};
use wobble_kit::Random;
use wobble_lab_physics::{Bounds, Vec3, snapped, vec3};

pub static SCENE: Scene = Scene {
    word: "uncertainty",
    title: "quantum uncertainty",
    caveat: CAVEAT,
    parameters: &[Parameter::slider("width", [0.35, 1.45], 1.2, "").in_hundredths().restarting()],
    button: Some("measure"),
    camera: Camera::ISOMETRIC.raised(20.0),
    build: |[width, ..], random| Box::new(Uncertainty::new(width, random)),
};

const DOTS: usize = 600;
/// Measurements for each press, and in each frame.
const BATCH: u32 = 200;
const PACE: u32 = 5;
/// Px for each unit of position or momentum, and from the middle of the floor to its edge.
const UNIT: f32 = 22.0;
const HALF: f32 = 88.0;
/// The packets are drawn this high, with this many points, and turn once in this many frames.
const LIFT: f32 = 34.0;
const POINTS: u8 = 120;
const PERIOD: u32 = 90;
/// The phase of a packet advances by this many radians in each px.
const WAVE_NUMBER: f32 = 0.36;
/// A 95% confidence interval reaches this many standard errors to each side.
const CONFIDENCE: f32 = 1.96;

#[derive(Debug)]
struct Uncertainty {
    /// The theoretical standard deviations of position and momentum.
    spreads: [f32; 2],
    /// A dot's x is a position and its z a momentum.
    sampler: Sampler,
    /// For position and for momentum: the sum of the samples, and of their squares.
    sums: [[f32; 2]; 2],
    frame: u32,
}
hash_fields!(Uncertainty { spreads, sampler, sums, frame });

impl Uncertainty {
    fn new(width: f32, random: Random) -> Self {
        // A Gaussian's Fourier transform is a Gaussian, of this spread.
        let spreads = [width, 0.5 / width];
        let mut sampler = Sampler::new(random, DOTS);
        sampler.request(BATCH);
        Self { spreads, sampler, sums: [[0.0; 2]; 2], frame: 0 }
    }

    fn sample(&mut self, count: u32) {
        self.sampler.take(count, |random| {
            let mut found = random.normal_pair();
            for ((value, spread), [sum, squares]) in
                found.iter_mut().zip(self.spreads).zip(&mut self.sums)
            {
                *value *= spread;
                *sum = snapped(*sum + *value);
                *squares += *value * *value;
            }
            vec3(found[0], 0.0, found[1])
        });
    }

    fn sampled_spreads(&self) -> [f32; 2] {
        let count = max(self.sampler.count() as f32, 2.0);
        self.sums.map(|[sum, squares]| sqrt(max(squares - sum * sum / count, 0.0) / (count - 1.0)))
    }

    /// The wave function as a helix along `axis`: its real part is up, and its imaginary part
    /// across.
    fn draw_packet(
        &self,
        renderer: &mut Renderer3d,
        [axis, across]: [Vec3; 2],
        spread: f32,
        color: Color,
    ) {
        let middle = Vec3::Y * LIFT - across * HALF;
        let turned = TAU * (self.frame % PERIOD) as f32 / PERIOD as f32;
        let (mut sin, mut cos) = sin_cos(-HALF * WAVE_NUMBER - turned);
        let (step_sin, step_cos) = sin_cos(2.0 * HALF * WAVE_NUMBER / f32::from(POINTS));
        let height = 17.0 / sqrt(spread);
        let helix = (0..=POINTS).map(|point| {
            let along = HALF * (2.0 * f32::from(point) / f32::from(POINTS) - 1.0);
            let units = along / (UNIT * spread);
            let size = snapped(height * decay(0.25, units * units));
            let offset = Vec3::Y * (size * cos) + across * (size * sin);
            (sin, cos) = (sin * step_cos + cos * step_sin, cos * step_cos - sin * step_sin);
            middle + axis * along + offset
        });
        renderer.halo(middle, 40.0 + 20.0 * spread, color.faded(0.2));
        renderer.polyline(helix, color);
    }
}

impl Experiment for Uncertainty {
    impl_sampler_access!();

    fn advance(&mut self, _: Parameters) {
        self.frame = self.frame.wrapping_add(1);
        let count = self.sampler.step(0, PACE);
        self.sample(count);
    }

    fn draw(&self, renderer: &mut Renderer3d, _: Parameters) {
        let floor = Bounds::around(vec3(HALF, 0.0, HALF));
        renderer.floor_grid(floor, 8, colors::FAINT.faded(0.7));
        renderer.wire_box(floor, colors::DIM);
        self.draw_packet(renderer, [Vec3::X, Vec3::Z], self.spreads[0], colors::GREEN);
        self.draw_packet(renderer, [Vec3::Z, Vec3::X], self.spreads[1], colors::AMBER);
        renderer.label(vec3(20.0, 0.0, HALF + 26.0), "position", colors::GREEN);
        renderer.label(vec3(HALF + 26.0, 0.0, 20.0), "momentum", colors::AMBER);
        let is_measuring = self.sampler.has_pending();
        renderer.cloud(self.sampler.dots().map(|(age, dot)| {
            let freshness = if is_measuring { 1.0 - min(age as f32 / 40.0, 1.0) } else { 0.0 };
            (dot * UNIT, 1.1 + 1.5 * freshness, colors::HOT.faded(0.55 + 0.45 * freshness))
        }));
        self.sampler.draw_flash(renderer, |dot| dot * UNIT);
        // Twice the spreads: however the width is set, this ellipse keeps its area.
        let [x, p] = self.spreads.map(|spread| 2.0 * UNIT * spread);
        renderer.polyline(circle(Vec3::ZERO, [Vec3::X * x, Vec3::Z * p], 32), colors::CYAN);
    }

    fn hint(&self) -> &'static str {
        "dots: x and p, measured on copies of one wave packet"
    }

    /// The bound is on the packet's own spreads. Estimates from samples scatter to both sides of
    /// them, so they are given with their errors and are not multiplied.
    fn readout(&self) -> String {
        let [true_x, true_p] = self.spreads;
        let [x, p] = self.sampled_spreads();
        let count = self.sampler.count();
        let error = CONFIDENCE / sqrt(2.0 * max(count as f32 - 1.0, 1.0));
        format!(
            "Δx {true_x:.2} · Δp {true_p:.3} ħ = ħ/2, the least that nature allows\n\
             estimates: Δx {x:.2} ±{:.2}, Δp {p:.2} ±{:.2} (95%) from {count} pairs",
            x * error,
            p * error,
        )
    }

    fn chart(&self) -> Chart {
        let [true_x, true_p] = self.spreads;
        let [x, p] = self.sampled_spreads();
        Chart::Lines(["Δx", "Δp", "true Δx", "true Δp"], [x, p, true_x, true_p])
    }

    fn press(&mut self) {
        self.sampler.request(BATCH);
    }
}
