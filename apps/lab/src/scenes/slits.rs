//! Photons that land one by one behind one slit or two, as Fraunhofer's intensity has them.

use super::sampling::{CAVEAT, Sampler, impl_sampler_access};
use super::{Experiment, Parameter, Parameters, Scene};
use crate::chart::Histogram;
use crate::screen::{Renderer3d, circle, colors};
use crate::{Camera, Chart};
use alloc::{boxed::Box, format, string::String, vec::Vec};
use core::f32::consts::PI;
use wobble_contracts::{FRAME_RATE, hash_fields};
use wobble_core::math::{min, sin_cos};
use wobble_kit::Random;
use wobble_lab_physics::{Vec3, snapped, vec3};

pub static SCENE: Scene = Scene {
    word: "slits",
    title: "light through slits",
    caveat: CAVEAT,
    parameters: &[
        Parameter::choice("slits", &["two", "one"]).restarting(),
        Parameter::slider("light", [400.0, 700.0], 550.0, " nm").restarting(),
        Parameter::slider("rate", [1.0, 600.0], 120.0, "/s"),
    ],
    button: None,
    camera: Camera::new(28.0, 26.0, 1.1),
    build: |[slits, light, _], random| Box::new(Slits::new(slits == 0.0, light, random)),
};

/// The apparatus, in mm: from the slits to the screen, between their middles, and across each.
const SCREEN_DISTANCE: f32 = 1000.0;
const SEPARATION: f32 = 0.2;
const WIDTH: f32 = 0.05;
/// Half the screen's width and height, in mm, and how large a mm of it is drawn.
const SCREEN: [f32; 2] = [11.0, 3.6];
const PX_PER_MM: f32 = 10.0;
/// Where things are drawn, in px. The slits are not to scale.
const SCREEN_Z: f32 = -60.0;
const SLITS_Z: f32 = 70.0;
const SOURCE_Z: f32 = 120.0;
const FLOOR: f32 = -SCREEN[1] * PX_PER_MM;
const DOTS: usize = 1000;
/// The photons of a poke land at this many a frame.
const PACE: u32 = 20;
/// Wave fronts visible, and the frames from one to the next.
const FRONTS: u32 = 6;
const PERIOD: u32 = 40;

#[derive(Debug)]
struct Slits {
    are_two: bool,
    /// The light's wavelength, in mm.
    wavelength: f32,
    sampler: Sampler,
    landings: Histogram,
    /// The fraction of a photon that is carried over to the next frame, in sixtieths.
    due: u32,
    frame: u32,
}
hash_fields!(Slits { are_two, wavelength, sampler, landings, due, frame });

/// The intensity at `x` mm from the middle of the screen, where it is 1.
fn intensity(are_two: bool, wavelength: f32, x: f32) -> f32 {
    let phase = snapped(PI * x / (wavelength * SCREEN_DISTANCE));
    let envelope = if phase == 0.0 { 1.0 } else { sin_cos(phase * WIDTH).0 / (phase * WIDTH) };
    let amplitude = snapped(envelope * if are_two { sin_cos(phase * SEPARATION).1 } else { 1.0 });
    amplitude * amplitude
}

impl Slits {
    fn new(are_two: bool, nanometres: f32, random: Random) -> Self {
        let wavelength = nanometres * 1e-6;
        let landings = Histogram::new("landings", [-SCREEN[0], SCREEN[0]], |x| {
            intensity(are_two, wavelength, x)
        });
        Self {
            are_two,
            wavelength,
            sampler: Sampler::new(random, DOTS),
            landings,
            due: 0,
            frame: 0,
        }
    }

    fn sample(&mut self, count: u32) {
        self.sampler.take(count, |random| {
            loop {
                let x = random.between([-SCREEN[0], SCREEN[0]]);
                if random.chance(intensity(self.are_two, self.wavelength, x)) {
                    self.landings.add(x);
                    return vec3(x, 0.94 * random.between([-SCREEN[1], SCREEN[1]]), 0.0);
                }
            }
        });
    }

    fn draw_apparatus(&self, renderer: &mut Renderer3d) {
        let pane =
            |renderer: &mut Renderer3d, [left, right]: [f32; 2], top: f32, z: f32, shade: f32| {
                let [a, b, c, d] = [[left, FLOOR], [right, FLOOR], [right, top], [left, top]]
                    .map(|[x, y]| vec3(x, y, z));
                renderer.polyline([a, b, c, d, a], colors::DIM);
                renderer.decoration(|renderer| {
                    [[a, b, d], [c, d, b]]
                        .into_iter()
                        .for_each(|half| renderer.face(half, colors::DIM.faded(shade)));
                });
            };
        let half = SCREEN[0] * PX_PER_MM;
        pane(renderer, [-half, half], -FLOOR, SCREEN_Z, 0.0);
        let (slits, edges): (&[f32], &[f32]) = match self.are_two {
            true => (&[-12.0, 12.0], &[-60.0, -15.0, -9.0, 9.0, 15.0, 60.0]),
            false => (&[0.0], &[-60.0, -3.0, 3.0, 60.0]),
        };
        edges
            .as_chunks()
            .0
            .iter()
            .for_each(|sides| pane(renderer, *sides, FLOOR + 26.0, SLITS_Z, 0.2));
        renderer.star(vec3(0.0, FLOOR, SOURCE_Z), 14.0, colors::HOT);

        let moved = (self.frame % PERIOD) as f32 / PERIOD as f32;
        renderer.decoration(|renderer| {
            let mut front = |centre: Vec3, radius: f32, strength: f32| {
                let arc =
                    circle(centre, [Vec3::X * radius, Vec3::Z * -radius], 36).skip(4).take(11);
                renderer.polyline(arc, colors::CYAN.faded(0.5 * strength));
            };
            for index in 0..FRONTS {
                let fraction = (index as f32 + moved) / FRONTS as f32;
                for x in slits {
                    front(
                        vec3(*x, FLOOR, SLITS_Z),
                        fraction * (SLITS_Z - SCREEN_Z),
                        1.0 - fraction,
                    );
                }
            }
            for fraction in [moved / 2.0, (moved + 1.0) / 2.0] {
                front(
                    vec3(0.0, FLOOR, SOURCE_Z),
                    fraction * (SOURCE_Z - SLITS_Z),
                    1.0 - fraction * fraction,
                );
            }
        });
    }
}

impl Experiment for Slits {
    impl_sampler_access!();

    fn advance(&mut self, [_, _, rate]: Parameters) {
        let due = self.due + rate as u32;
        self.due = due % FRAME_RATE;
        self.frame = self.frame.wrapping_add(1);
        let count = self.sampler.step(due / FRAME_RATE, PACE);
        self.sample(count);
    }

    fn draw(&self, renderer: &mut Renderer3d, _: Parameters) {
        self.draw_apparatus(renderer);
        let on_screen = |point: Vec3| point * PX_PER_MM + Vec3::Z * SCREEN_Z;
        let curve = (-55..=55_i8).map(|step| f32::from(step) / 55.0 * SCREEN[0]).map(|x| {
            on_screen(vec3(
                x,
                SCREEN[1] + 0.4 + 2.6 * intensity(self.are_two, self.wavelength, x),
                0.0,
            ))
        });
        renderer.decoration(|renderer| renderer.polyline(curve, colors::AMBER.faded(0.8)));
        renderer.cloud(self.sampler.dots().map(|(age, dot)| {
            let freshness = 1.0 - min(age as f32 / 12.0, 1.0);
            (
                on_screen(dot),
                1.1 + 2.0 * freshness,
                if freshness > 0.0 { colors::HOT } else { colors::GREEN },
            )
        }));
        self.sampler.draw_flash(renderer, on_screen);
    }

    fn hint(&self) -> &'static str {
        "a dot is a photon"
    }

    fn readout(&self) -> String {
        match self.sampler.count() {
            1 => "1 photon has landed".into(),
            count => format!("{count} photons have landed"),
        }
    }

    fn landmarks(&self) -> Vec<Vec3> {
        [Vec3::Z * SCREEN_Z, vec3(0.0, FLOOR, SLITS_Z)].into()
    }

    fn chart(&self) -> Chart {
        Chart::Bars(self.landings.clone())
    }
}
