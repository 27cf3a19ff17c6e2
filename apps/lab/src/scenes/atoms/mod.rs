//! Things built of atoms and rods. A rod is red in compression and green in tension.

mod models;

use super::rolling::ENDLESS;
use super::{Experiment, Parameter, Parameters, Scene, impl_world_access, position_of, positions};
use crate::Camera;
use crate::screen::{Renderer3d, Trails, colors};
use alloc::{boxed::Box, format, string::String};
use models::{BOUNDS, GLIDER_TIPS, Structure};
use wobble_contracts::{frame::Color, hash_fields};
use wobble_core::math::{max, min, sqrt};
use wobble_kit::{Random, art::palette::mix};
use wobble_lab_physics::{Bounds, Vec3, World, WorldParams, vec3};

pub static SCENE: Scene = Scene {
    word: "atoms",
    title: "atoms and rods",
    caveat: "",
    parameters: &[
        Parameter::choice("show", &["dodecahedra", "pencil", "glider"]).restarting(),
        Parameter::choice("faces", &["filled", "open"]),
    ],
    button: None,
    camera: Camera::new(36.0, 26.0, 1.1).raised(40.0),
    build: |[show, ..], random| Box::new(Atoms::new(Model::ALL[show as usize], random)),
};

/// The colour of an unloaded rod.
const SLACK: Color = Color::hex(0x6f_8f88);
const AIR: f32 = 0.0011;
/// Larger spheres are the hubs that keep solids apart, and show as atoms of this radius.
const LARGEST_ATOM: f32 = 3.0;

#[derive(Clone, Copy, Debug, PartialEq, Eq)]
enum Model {
    Dodecahedra,
    Pencil,
    Glider,
}

impl Model {
    const ALL: [Self; 3] = [Self::Dodecahedra, Self::Pencil, Self::Glider];

    /// The force at which a rod has its full colour.
    fn full_color_force(self) -> f32 {
        match self {
            Self::Dodecahedra => 1200.0,
            Self::Pencil => 500.0,
            Self::Glider => 150.0,
        }
    }

    /// The air is thinned for solids, which would otherwise float down like paper.
    fn air(self) -> f32 {
        if self == Self::Glider { AIR } else { AIR / 400.0 }
    }
}

#[derive(Debug)]
struct Atoms {
    world: World,
    model: Model,
    /// The first this many springs are edges. The rest are braces.
    edges: usize,
    random: Random,
    trails: Trails,
}
hash_fields!(Atoms { world, random } skip { model, edges, trails });

impl Atoms {
    fn new(model: Model, mut random: Random) -> Self {
        let params = WorldParams {
            substeps: 8,
            gravity: 300.0,
            bounds: Some(BOUNDS),
            friction: 0.6,
            ..WorldParams::EMPTY
        };
        let params = WorldParams { spin_damping: 200.0, sleeps: true, ..params };
        let (params, structures) = match model {
            Model::Dodecahedra => (
                WorldParams { restitution: 0.9, ..params },
                models::dodecahedra(&mut random).into(),
            ),
            Model::Pencil => (params, alloc::vec![models::pencil()]),
            Model::Glider => (
                WorldParams { gravity: 120.0, bounds: Some(ENDLESS), ..params },
                alloc::vec![models::glider(&mut random)],
            ),
        };
        let mut world = World::new(params);
        let edges = Structure::assemble(&structures, &mut world);
        Self { world, model, edges, random, trails: Trails::new(16, 6) }
    }

    fn middle(&self) -> Vec3 {
        positions(&self.world).sum::<Vec3>() * (1.0 / self.world.bodies().len() as f32)
    }

    fn wing_tips(&self) -> [Vec3; 2] {
        GLIDER_TIPS.map(|tip| position_of(&self.world, tip))
    }

    fn draw_rods(&self, renderer: &mut Renderer3d, braces: bool) {
        let (edges, rest) = self.world.springs().split_at(self.edges);
        for rod in if braces { rest } else { edges } {
            let load = min(rod.tension().abs() / self.model.full_color_force(), 1.0);
            let color = mix(
                SLACK,
                if rod.tension() < 0.0 { colors::RED } else { colors::GREEN },
                sqrt(load),
            );
            let [from, to] = rod.ends.map(|end| position_of(&self.world, end));
            renderer.line(from, to, if braces { color.faded(0.1 + 0.35 * load) } else { color });
        }
    }
}

impl Experiment for Atoms {
    impl_world_access!();

    fn advance(&mut self, [_, faces, _]: Parameters) {
        if self.model == Model::Glider {
            if self.world.is_asleep() {
                *self = Self::new(self.model, self.random.clone());
            }
            self.trails.follow(self.wing_tips());
        }
        let air = if faces == 0.0 { self.model.air() } else { 0.0 };
        self.world.set_params(WorldParams { air, ..*self.world.params() });
        self.world.tick();
    }

    fn draw(&self, renderer: &mut Renderer3d, [_, faces, _]: Parameters) {
        if self.model == Model::Glider {
            let middle = self.middle();
            let foot = Vec3 { y: 0.0, ..self.middle() };
            renderer.ground(foot, 170.0, 34.0);
            renderer.line(foot, middle, colors::FAINT);
            renderer.ring(foot, [Vec3::X * 8.0, Vec3::Z * 8.0], colors::DIM);
            renderer.trails(
                &self.trails,
                self.wing_tips().into_iter().map(|tip| (tip, colors::GREEN.faded(0.7))),
            );
        } else {
            renderer.floor_grid(BOUNDS, 8, colors::FAINT);
            renderer
                .wire_box(Bounds { high: Vec3 { y: 0.0, ..BOUNDS.high }, ..BOUNDS }, colors::DIM);
        }
        renderer.decoration(|renderer| {
            for face in self.world.faces().iter().filter(|_| faces == 0.0) {
                let [a, b, c] = face.corners.map(|corner| position_of(&self.world, corner));
                let lit = (b - a).cross(c - a).snapped().unit().dot(vec3(0.3, 0.85, 0.43)).abs();
                renderer.face([a, b, c], colors::DIM.faded(0.06 + 0.2 * lit));
            }
            self.draw_rods(renderer, true);
        });
        self.draw_rods(renderer, false);
        renderer.depth_sorted(self.world.bodies(), |renderer, _, atom| {
            renderer.ball(atom.position, min(atom.radius, LARGEST_ATOM), colors::HOT);
        });
    }

    fn hint(&self) -> &'static str {
        match self.model {
            Model::Dodecahedra => "solids: red rods push, green rods pull",
            Model::Pencil => "a pencil: red rods push, green rods pull",
            Model::Glider => "a glider: red rods push, green rods pull",
        }
    }

    fn readout(&self) -> String {
        let tensions = self.world.springs().iter().map(|rod| rod.tension());
        let (push, pull) =
            tensions.fold((0.0, 0.0), |(push, pull), own| (max(-own, push), max(own, pull)));
        let velocity = self.world.bodies()[0].velocity.snapped();
        match self.model {
            Model::Pencil if self.world.is_asleep() && self.middle().y > 40.0 => {
                "balanced: tap it".into()
            }
            Model::Glider if velocity.y < -2.0 => {
                let ahead = Vec3 { y: 0.0, ..velocity }.length();
                format!("{:.1} ahead for each 1 down", ahead / -velocity.y)
            }
            _ => format!("most compression {push:.0}  most tension {pull:.0}"),
        }
    }

    fn push(&self, ahead: Vec3, _: Vec3) -> Vec3 {
        match self.model {
            Model::Dodecahedra => vec3(ahead.x, 2.0, ahead.z) * 300.0,
            Model::Pencil | Model::Glider => ahead * 30.0,
        }
    }

    fn focus(&self) -> Vec3 {
        if self.model != Model::Glider {
            return Vec3::ZERO;
        }
        // The camera stays low enough to show the ground, unless the glider is thrown high.
        let Vec3 { x, y, z } = self.middle();
        vec3(x, max(0.7 * y, y - 40.0) - 38.0, z)
    }

    fn adjust_camera(&self, camera: Camera) -> Camera {
        match self.model {
            Model::Dodecahedra => camera,
            Model::Pencil => camera.zoomed(1.4),
            Model::Glider => camera.zoomed(1.6),
        }
    }
}
