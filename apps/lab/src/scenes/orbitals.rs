//! Where hydrogen's electron is found. Lengths are in Bohr radii, and the axis is upright.

use super::random::{Distributions, heading};
use super::sampling::{CAVEAT, Sampler, impl_sampler_access};
use super::{Experiment, Parameter, Parameters, Scene};
use crate::chart::Histogram;
use crate::screen::{Renderer3d, circle, colors};
use crate::{Camera, Chart};
use alloc::{boxed::Box, format, string::String};
use wobble_contracts::hash_fields;
use wobble_core::math::{decay, min, sqrt};
use wobble_kit::Random;
use wobble_lab_physics::{Vec3, vec3};

pub static SCENE: Scene = Scene {
    word: "orbitals",
    title: "hydrogen orbitals",
    caveat: CAVEAT,
    parameters: &[
        Parameter::choice("state", &["1s", "2s", "2p", "3d"]).with_default(3).restarting(),
        Parameter::choice("view", &["cloud", "folded"]),
    ],
    button: None,
    camera: Camera::new(20.0, 14.0, 1.0),
    build: |[state, ..], random| Box::new(Orbitals::new(State::ALL[state as usize], random)),
};

const DOTS: usize = 1100;
/// The dots sampled each frame until the cloud is full, and afterwards.
const FILLING: u32 = 40;
const RENEWING: u32 = 8;
/// The mean radius is drawn this long, in px.
const MEAN_LENGTH: f32 = 56.0;
/// The chart reaches to this many mean radii.
const CHART_REACH: f32 = 2.6;

#[derive(Clone, Copy, Debug, PartialEq, Eq)]
enum State {
    S1,
    S2,
    P2,
    D3,
}

impl State {
    const ALL: [Self; 4] = [Self::S1, Self::S2, Self::P2, Self::D3];

    /// (3n² − l(l + 1)) / 2.
    fn mean_radius(self) -> f32 {
        [1.5, 6.0, 5.0, 10.5][self as usize]
    }

    /// r²R², up to a factor.
    fn radial_density(self, r: f32) -> f32 {
        r * r
            * match self {
                Self::S1 => decay(2.0, r),
                Self::S2 => (2.0 - r) * (2.0 - r) * decay(1.0, r),
                Self::P2 => r * r * decay(1.0, r),
                Self::D3 => r * r * r * r * decay(2.0 / 3.0, r),
            }
    }

    /// The angular part of the wave function, from the cosine of the polar angle. It is at most 1.
    fn angular(self, cos: f32) -> f32 {
        match self {
            Self::S1 | Self::S2 => 1.0,
            Self::P2 => cos,
            Self::D3 => 1.5 * cos * cos - 0.5,
        }
    }

    fn sample(self, random: &mut Random) -> Vec3 {
        let radius = match self {
            Self::S1 => random.gamma(3) / 2.0,
            // Rejection sampling from r²(4 + r²)e⁻ʳ, which is Gamma(3) and Gamma(5) mixed one to
            // three.
            Self::S2 => loop {
                let count = if random.chance(0.25) { 3 } else { 5 };
                let r = random.gamma(count);
                if random.chance((2.0 - r) * (2.0 - r) / (4.0 + r * r)) {
                    break r;
                }
            },
            Self::P2 => random.gamma(5),
            Self::D3 => random.gamma(7) * 1.5,
        };
        loop {
            let cos = random.between([-1.0, 1.0]);
            if random.chance(self.angular(cos) * self.angular(cos)) {
                return (heading(cos, random.angle()) * radius).snapped();
            }
        }
    }

    /// Whether the wave function is above zero at `point`.
    fn is_positive(self, point: Vec3) -> bool {
        match self {
            Self::S1 => true,
            Self::S2 => point.length_squared() > 4.0,
            Self::P2 => point.y > 0.0,
            Self::D3 => 3.0 * point.y * point.y > point.length_squared(),
        }
    }
}

/// Turns a dot about the axis into one plane, where nothing hides the nodes.
#[inline]
fn folded(Vec3 { x, y, z }: Vec3) -> Vec3 {
    vec3(sqrt(x * x + z * z) * if x < 0.0 { -1.0 } else { 1.0 }, y, 0.0)
}

#[derive(Debug)]
struct Orbitals {
    state: State,
    sampler: Sampler,
    radii: Histogram,
    mean: f32,
}
hash_fields!(Orbitals { sampler, radii, mean } skip { state });

impl Orbitals {
    fn new(state: State, random: Random) -> Self {
        let reach = [0.0, CHART_REACH * state.mean_radius()];
        let radii = Histogram::new("radius", reach, |r| state.radial_density(r));
        let mut sampler = Sampler::new(random, DOTS);
        sampler.request(DOTS as u32);
        Self { state, sampler, radii, mean: 0.0 }
    }

    fn sample(&mut self, count: u32) {
        let mut total = self.sampler.count() as f32;
        self.sampler.take(count, |random| {
            let point = self.state.sample(random);
            total += 1.0;
            self.mean += (point.length() - self.mean) / total;
            self.radii.add(point.length());
            point
        });
    }
}

impl Experiment for Orbitals {
    impl_sampler_access!();

    fn advance(&mut self, _: Parameters) {
        let count = self.sampler.step(RENEWING, FILLING);
        self.sample(count);
    }

    fn draw(&self, renderer: &mut Renderer3d, [_, view, _]: Parameters) {
        let scale = MEAN_LENGTH / self.state.mean_radius();
        let [across, up, out] = [Vec3::X, Vec3::Y, Vec3::Z].map(|axis| axis * MEAN_LENGTH);
        renderer.decoration(|renderer| {
            renderer.polyline(
                circle(Vec3::ZERO, [across, if view == 0.0 { out } else { up }], 32),
                colors::FAINT,
            );
            [across * 2.4, up * 1.8, out * 2.4]
                .into_iter()
                .for_each(|end| renderer.line(-end, end, colors::FAINT));
        });
        renderer.halo(Vec3::ZERO, 120.0, colors::GREEN.faded(0.14));
        let place = |point: Vec3| (if view == 0.0 { point } else { folded(point) }) * scale;
        renderer.cloud(self.sampler.dots().map(|(age, point)| {
            let color = if self.state.is_positive(point) { colors::GREEN } else { colors::AMBER };
            (place(point), 1.25, color.faded(min(3.0 - age as f32 * (3.0 / DOTS as f32), 0.85)))
        }));
        self.sampler.draw_flash(renderer, place);
        renderer.dot(Vec3::ZERO, 1.6, colors::HOT);
    }

    fn hint(&self) -> &'static str {
        match self.state {
            State::S1 => "dots: where the electron is found",
            _ => "dots: where the electron is found; amber: negative wave",
        }
    }

    fn readout(&self) -> String {
        format!("mean radius {:.2}  theory {} Bohr radii", self.mean, self.state.mean_radius())
    }

    fn chart(&self) -> Chart {
        Chart::Bars(self.radii.clone())
    }
}
