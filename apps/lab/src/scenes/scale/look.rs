//! What the same bodies are drawn as, at each stop of the scale.

use super::{Scale, stages::Stage};
use crate::scenes::random::{Draws, heading};
use crate::screen::{Scope, hue};
use alloc::vec::Vec;
use core::f32::consts::{PI, TAU};
use wobble_core::math::{max, sin_cos, tame};
use wobble_kit::{Random, art::palette::mix};
use wobble_lab_physics::{Body, Vec3, vec3};

/// So many of the bodies leave trails.
pub const TRAILED: usize = 20;
/// Among the objects, one in so many is coloured and shows its spin.
const MARKED: usize = 3;
const DUST: u16 = 800;
/// Frames for one turn of the galaxy's arms.
const ARM_PERIOD: u32 = 2400;

/// The faint stars of two spiral arms. They are a picture: no force moves them.
pub fn dust(random: &mut Random) -> Vec<Vec3> {
    let mote = |index: u16| {
        let out = f32::from(index) / f32::from(DUST);
        let [x, z] = random.bell();
        let [y, _] = random.bell();
        let arm = heading(0.0, PI * f32::from(index % 2) + 2.6 * libm::logf(1.0 + 9.0 * out));
        (arm * (6.0 + 135.0 * out) + vec3(x, y * (0.9 - 0.7 * out), z) * (4.5 + 4.0 * out))
            .snapped()
    };
    (0..DUST).map(mote).collect()
}

impl Scale {
    /// How much of the look of a stop there is.
    fn presence(&self, stop: u8) -> f32 {
        tame(max(1.0 - (self.level - f32::from(stop)).abs(), 0.0))
    }

    pub(super) fn paint(&self, scope: &mut Scope) {
        let stage = Stage::at(self.level);
        let bodies = &self.world.bodies()[1..];
        if let Some(room) = self.world.laws().room.filter(|_| stage.space < 1.0) {
            scope.tiles(room, 6, hue::FAINT.faded(0.8 * (1.0 - stage.space)));
            scope.cage(room, hue::DIM.faded(1.0 - stage.space));
        }
        let trailing = 0.6 * self.presence(0) + self.presence(4) + 0.4 * self.presence(5);
        if trailing > 0.0 {
            let heads = bodies.iter().map(|body| (body.position, hue::GREEN.faded(trailing)));
            scope.trails(&self.trails, heads.take(TRAILED));
        }
        let sun = self.presence(4);
        let galaxy = self.presence(6);
        if stage.space > 0.0 {
            scope.halo(Vec3::ZERO, 70.0 + 40.0 * galaxy, hue::GREEN.faded(0.5 * stage.space));
            scope.star(Vec3::ZERO, 36.0, hue::HOT.faded(sun));
        }
        if galaxy > 0.0 {
            self.paint_dust(scope, galaxy);
        }
        for (stop, presence) in (0..7).map(|stop| (stop, self.presence(stop))) {
            if presence > 0.0 {
                scope.in_depth(bodies, |scope, index, body| {
                    paint_body(scope, stop, index, body, presence)
                });
            }
        }
    }

    fn paint_dust(&self, scope: &mut Scope, presence: f32) {
        let (sin, cos) = sin_cos(TAU * (self.frame % ARM_PERIOD) as f32 / ARM_PERIOD as f32);
        scope.halo(Vec3::ZERO, 34.0, hue::AMBER.faded(0.8 * presence));
        scope.cloud(self.dust.iter().enumerate().map(|(index, &Vec3 { x, y, z })| {
            let color =
                mix(hue::HOT, hue::GREEN, index as f32 / f32::from(DUST)).faded(0.6 * presence);
            (vec3(x * cos + z * sin, y, z * cos - x * sin), 1.15, color)
        }));
    }
}

fn paint_body(scope: &mut Scope, stop: u8, index: usize, body: &Body, presence: f32) {
    let Body { position, radius, axes: [axis, side], .. } = *body;
    let green = hue::GREEN.faded(presence);
    let tinted = [hue::HOT, hue::GREEN, hue::CYAN, hue::HOT, hue::AMBER][index % 5].faded(presence);
    match stop {
        0 => {
            scope.ball(position + axis * (0.5 * radius), 0.62 * radius, green);
            scope.trimming(|scope| {
                scope.ball(position - axis * (0.5 * radius), 0.62 * radius, tinted)
            });
        }
        1 => {
            scope.ring(position, [Vec3::X * radius, Vec3::Z * radius], green);
            scope.trimming(|scope| {
                scope.dot(position + axis * (0.3 * radius), 1.8, hue::CYAN.faded(presence))
            });
        }
        // A body is a clump of grains.
        2 => scope.cloud(
            [axis, side, -axis, -side, axis.cross(side)]
                .map(|way| (position + way * radius, 1.1, hue::AMBER.faded(0.6 * presence))),
        ),
        3 if index.is_multiple_of(MARKED) => {
            scope.ball(position, radius, tinted);
            scope.markings(body, tinted.faded(0.6));
        }
        3 => scope.ball(position, radius, green),
        4 if index < TRAILED => scope.ball(position, 1.5 * radius, tinted),
        5 => scope.star(position, 4.5 * radius, tinted),
        _ => scope.dot(position, 0.5 * radius + 0.5, tinted),
    }
}
