//! The broad phase: a hashed grid finds the pairs that could touch soon, and they are cached until
//! a body moves too far.

use crate::{Body, BodyId, Vec3, WorldParams};
use alloc::vec::Vec;
use wobble_contracts::hash::{StateHash, StateHasher};
use wobble_contracts::hash_fields;
use wobble_core::math::{max, sqrt};

/// Cells along each axis. Space wraps round them, so the grid needs no bounds.
const SIDE: u32 = 8;

/// A pair is listed while its gap is under this fraction of the largest radius, or would be soon.
const MARGIN: f32 = 0.5;

/// A sphere, and the earlier sphere or the wall that it may touch.
#[derive(Clone, Copy, Debug)]
pub struct Pair {
    pub body: BodyId,
    pub other: Obstacle,
    /// The last substep's normal and friction impulses, for warm starting.
    pub normal_impulse: f32,
    pub friction_impulse: Vec3,
}
hash_fields!(Pair { body, other, normal_impulse, friction_impulse });

/// What a sphere may touch.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub enum Obstacle {
    Body(BodyId),
    /// A wall, by its index in `Bounds::INWARD`.
    Wall(u16),
}

impl StateHash for Obstacle {
    fn hash_state(&self, hasher: &mut StateHasher) {
        /// Walls are numbered from here, above every body.
        const FIRST_WALL: u16 = 0x8000;
        match *self {
            Self::Body(body) => body.hash_state(hasher),
            Self::Wall(wall) => (FIRST_WALL + wall).hash_state(hasher),
        }
    }
}

#[derive(Clone, Debug, Default)]
pub struct Pairs {
    /// The cached pairs, sorted by `body`.
    pub list: Vec<Pair>,
    /// Each body's position when the pairs were last rebuilt.
    origins: Vec<Vec3>,
    /// Every pair that is not listed had a wider gap than this.
    margin: f32,
    previous: Vec<Pair>,
    /// Each cell is a linked list: this holds its last body, and `previous_in_cell` each body's
    /// predecessor.
    last_in_cell: Vec<Option<BodyId>>,
    previous_in_cell: Vec<Option<BodyId>>,
}
hash_fields!(Pairs { list, margin } skip { origins, previous, last_in_cell, previous_in_cell });

impl Pairs {
    pub fn invalidate(&mut self) {
        self.origins.clear();
    }

    /// Makes sure that every pair with a gap under `reach` is listed.
    pub fn update(&mut self, bodies: &[Body], params: &WorldParams, reach: f32) {
        let moves = bodies.iter().zip(&self.origins).map(|(body, origin)| body.position - *origin);
        let max_displacement = sqrt(moves.map(Vec3::length_squared).fold(0.0, max));
        if self.origins.len() != bodies.len() || self.margin < reach + 2.0 * max_displacement {
            self.rebuild(bodies, params, reach);
        }
    }

    fn rebuild(&mut self, bodies: &[Body], params: &WorldParams, reach: f32) {
        let largest = bodies.iter().map(|body| body.radius).fold(0.0, max);
        self.margin = MARGIN * largest + 2.0 * reach;
        self.origins.clear();
        self.origins.extend(bodies.iter().map(|body| body.position));
        self.last_in_cell.clear();
        self.last_in_cell.resize((SIDE * SIDE * SIDE) as usize, None);
        self.previous_in_cell.resize(bodies.len(), None);
        core::mem::swap(&mut self.list, &mut self.previous);
        self.list.clear();

        let cells_per_px = 1.0 / (2.0 * largest + self.margin);
        for (id, body) in (0..).map(BodyId).zip(bodies).filter(|(_, body)| body.radius > 0.0) {
            if let Some(bounds) = params.bounds.filter(|_| !body.is_fixed()) {
                let walls = (0..).zip(bounds.clearances(body.position));
                let near = body.radius + self.margin;
                for (wall, _) in walls.filter(|(_, clearance)| *clearance < near) {
                    self.add(id, Obstacle::Wall(wall));
                }
            }
            if params.collides {
                self.insert(bodies, id, cell_of(body.position * cells_per_px));
            }
        }
        self.copy_cached_impulses();
    }

    /// Pairs a body with its neighbours in the grid, and then inserts it.
    fn insert(&mut self, bodies: &[Body], id: BodyId, [x, y, z]: [u32; 3]) {
        let body = &bodies[id.index()];
        let around = |at: u32, stride: u32| {
            [(at + SIDE - 1) % SIDE * stride, at * stride, (at + 1) % SIDE * stride]
        };
        let columns = around(x, 1);
        let layers = around(y, SIDE);
        let rows = around(z, SIDE * SIDE);
        for row in rows {
            for layer in layers {
                for column in columns {
                    let mut next = self.last_in_cell[(row + layer + column) as usize];
                    while let Some(other_id) = next {
                        let other = &bodies[other_id.index()];
                        let near = body.radius + other.radius + self.margin;
                        if (other.position - body.position).length_squared() < near * near
                            && (body.group.is_none() || body.group != other.group)
                            && !(body.is_fixed() && other.is_fixed())
                        {
                            self.add(id, Obstacle::Body(other_id));
                        }
                        next = self.previous_in_cell[other_id.index()];
                    }
                }
            }
        }
        let last = &mut self.last_in_cell[(rows[1] + layers[1] + columns[1]) as usize];
        self.previous_in_cell[id.index()] = last.replace(id);
    }

    #[inline]
    fn add(&mut self, body: BodyId, other: Obstacle) {
        self.list.push(Pair { body, other, normal_impulse: 0.0, friction_impulse: Vec3::ZERO });
    }

    fn copy_cached_impulses(&mut self) {
        let mut rest = self.list.as_mut_slice();
        for old in self.previous.iter().filter(|old| old.normal_impulse > 0.0) {
            let earlier = rest.iter().take_while(|pair| pair.body < old.body).count();
            rest = &mut rest[earlier..];
            let mut own = rest.iter_mut().take_while(|pair| pair.body == old.body);
            if let Some(pair) = own.find(|pair| pair.other == old.other) {
                *pair = *old;
            }
        }
    }
}

#[inline]
fn cell_of(point: Vec3) -> [u32; 3] {
    let cell = |at: f32| (at as i32).wrapping_sub(i32::from(at < 0.0)) as u32 % SIDE;
    [cell(point.x), cell(point.y), cell(point.z)]
}
