//! Keeps spheres out of each other and inside the walls, by impulses before they would overlap.

mod contact;
mod pairs;

use crate::{Body, Laws, Room, Vec3};
use alloc::vec::Vec;
use contact::{Contact, Mover};
use pairs::{Pair, Pairs};
use wobble_contracts::hash_fields;
use wobble_core::math::{max, min, sqrt};

/// A gap under this is always a contact, however slowly the world moves.
const NEAR: f32 = 0.1;
/// Overlap up to this fraction of the radius is left alone, so that a pile can rest.
const SLOP: f32 = 0.001;
/// The share of any more that a substep undoes, and the most speed that this may give.
const RECOVERY: f32 = 0.2;
const RECOVERY_SPEED: f32 = 40.0;
/// Slower meetings neither bounce nor count as blows.
const BLOW_SPEED: f32 = 12.0;
/// Passes go on until none moves a sphere by this fraction of the smallest radius, or there are so
/// many.
const TOLERANCE: f32 = 0.002;
const MAX_PASSES: u32 = 16;

#[derive(Clone, Debug, Default)]
pub struct Contacts {
    pairs: Pairs,
    /// The deepest, as a fraction of the smaller radius.
    pub overlap: f32,
    movers: Vec<Mover>,
    live: Vec<Contact>,
}
hash_fields!(Contacts { pairs, overlap } skip { movers, live });

impl Contacts {
    /// Notes that any body may have another place or size.
    pub fn doubt_pairs(&mut self) {
        self.pairs.doubt();
    }

    /// Changes the velocities so that a drift of `seconds` leaves no overlap.
    pub fn solve(&mut self, bodies: &mut [Body], laws: &Laws, seconds: f32) {
        let speeds = bodies.iter().map(|body| body.velocity.snapped().length_squared());
        let reach = NEAR + 2.0 * sqrt(speeds.fold(0.0, max)) * seconds;
        self.pairs.cover(bodies, laws, reach);
        let smallest = self.gather(bodies, laws, reach, seconds);
        if self.live.is_empty() {
            return;
        }

        self.movers.clear();
        self.movers.extend(bodies.iter().map(Mover::of));
        self.movers.push(Mover::default());
        let movers = self.movers.as_mut_slice();
        self.live.iter().for_each(|contact| contact.resume(movers));
        for contact in &mut self.live {
            contact.push(movers);
            if laws.friction > 0.0 {
                contact.rub(movers, laws.friction);
            }
        }
        for _ in 0..MAX_PASSES {
            let worst = self.live.iter_mut().map(|contact| contact.push(movers)).fold(0.0, max);
            if worst * seconds < TOLERANCE * smallest {
                break;
            }
        }

        for (body, mover) in bodies.iter_mut().zip(movers) {
            body.velocity = mover.velocity;
            body.spin = mover.spin.snapped();
        }
        for contact in &self.live {
            if let Some(heir) = contact.heir {
                let pair = &mut self.pairs.list[heir as usize];
                pair.push = contact.push;
                pair.rub = contact.rub;
            }
        }
    }

    /// Makes a contact of each pair with a gap under `reach`. Gives the smallest radius among them.
    fn gather(&mut self, bodies: &[Body], laws: &Laws, reach: f32, seconds: f32) -> f32 {
        let wall = Body::point(Vec3::ZERO, 1.0).fixed();
        let rate = 1.0 / seconds;
        let mut smallest = f32::MAX;
        self.live.clear();
        self.overlap = 0.0;
        for (index, pair) in (0..).zip(&mut self.pairs.list) {
            let push = core::mem::take(&mut pair.push);
            let Some(meeting) = Meeting::of(pair, bodies, laws.room.as_ref(), reach) else {
                continue;
            };
            let Meeting { normal, gap, arms, radius } = meeting;
            let movers = [usize::from(pair.body), usize::from(pair.other).min(bodies.len())];
            let a = &bodies[movers[0]];
            let b = bodies.get(movers[1]).unwrap_or(&wall);

            let mut least_speed = -gap * rate;
            if gap < 0.0 {
                self.overlap = max(self.overlap, -gap / radius);
                least_speed = min(max(-gap - SLOP * radius, 0.0) * RECOVERY * rate, RECOVERY_SPEED);
            }
            let closing = (b.velocity - a.velocity).dot(normal);
            let is_blow = closing > BLOW_SPEED && closing > -least_speed;
            if is_blow && laws.restitution > 0.0 {
                least_speed = closing * laws.restitution;
            }
            smallest = min(smallest, radius);
            self.live.push(Contact {
                movers,
                normal,
                least_speed,
                mass: 1.0 / (a.inverse_mass + b.inverse_mass),
                push,
                rub: match push > 0.0 && laws.friction > 0.0 {
                    true => pair.rub - normal * pair.rub.dot(normal),
                    false => Vec3::ZERO,
                },
                arms,
                heir: (!is_blow).then_some(index),
            });
        }
        smallest
    }
}

/// Where a pair is nearest.
struct Meeting {
    normal: Vec3,
    gap: f32,
    arms: [f32; 2],
    /// The smaller.
    radius: f32,
}

impl Meeting {
    #[inline]
    fn of(pair: &Pair, bodies: &[Body], room: Option<&Room>, reach: f32) -> Option<Self> {
        let body = &bodies[usize::from(pair.body)];
        let Some(other) = bodies.get(usize::from(pair.other)) else {
            let wall = usize::from(pair.other - Pair::WALLS);
            let radius = body.radius;
            let normal = Room::INWARD[wall];
            let gap = room?.clearances(body.position)[wall] - radius;
            return (gap < reach).then_some(Self { normal, gap, arms: [radius, 0.0], radius });
        };
        let apart = body.position - other.position;
        let radii = body.radius + other.radius;
        (apart.length_squared() < (radii + reach) * (radii + reach)).then(|| {
            let (normal, distance) = apart.split();
            let arm = distance * body.radius / radii;
            let radius = min(body.radius, other.radius);
            Self { normal, gap: distance - radii, arms: [arm, distance - arm], radius }
        })
    }
}
