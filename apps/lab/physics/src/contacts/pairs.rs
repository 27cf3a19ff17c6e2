//! The pairs that could touch soon, found through a grid and kept until a body strays.

use crate::{Body, Laws, Vec3};
use alloc::vec::Vec;
use wobble_contracts::hash_fields;
use wobble_core::math::{max, sqrt};

/// Cells along each axis. Space wraps round them, so the grid needs no bounds.
const SIDE: u32 = 8;
const NOBODY: u16 = u16::MAX;
/// A pair is listed while its gap is under this fraction of the largest radius, or would be soon.
const MARGIN: f32 = 0.5;

/// A sphere, and an earlier one or a wall.
#[derive(Clone, Copy, Debug)]
pub struct Pair {
    pub body: u16,
    /// A body's place, or [`Pair::WALLS`] and a wall's.
    pub other: u16,
    /// The last substep's impulses across and along the surface, from which the next one starts.
    pub push: f32,
    pub rub: Vec3,
}
hash_fields!(Pair { body, other, push, rub });

impl Pair {
    pub const WALLS: u16 = 0x8000;
}

#[derive(Clone, Debug, Default)]
pub struct Pairs {
    /// In order of `body`.
    pub list: Vec<Pair>,
    /// Where each body was when they were listed.
    origins: Vec<Vec3>,
    /// Every pair that is not listed had a wider gap than this.
    margin: f32,
    older: Vec<Pair>,
    /// The last body in each cell, and for each body the one before it there.
    last_in_cell: Vec<u16>,
    before: Vec<u16>,
}
hash_fields!(Pairs { list, margin } skip { origins, older, last_in_cell, before });

impl Pairs {
    pub fn doubt(&mut self) {
        self.origins.clear();
    }

    /// Makes sure that every pair with a gap under `reach` is listed.
    pub fn cover(&mut self, bodies: &[Body], laws: &Laws, reach: f32) {
        let moves = bodies.iter().zip(&self.origins).map(|(body, origin)| body.position - *origin);
        let strayed = sqrt(moves.map(Vec3::length_squared).fold(0.0, max));
        if self.origins.len() != bodies.len() || self.margin < reach + 2.0 * strayed {
            self.list_again(bodies, laws, reach);
        }
    }

    fn list_again(&mut self, bodies: &[Body], laws: &Laws, reach: f32) {
        let largest = bodies.iter().map(|body| body.radius).fold(0.0, max);
        self.margin = MARGIN * largest + 2.0 * reach;
        self.origins.clear();
        self.origins.extend(bodies.iter().map(|body| body.position));
        self.last_in_cell.clear();
        self.last_in_cell.resize((SIDE * SIDE * SIDE) as usize, NOBODY);
        self.before.resize(bodies.len(), NOBODY);
        core::mem::swap(&mut self.list, &mut self.older);
        self.list.clear();

        let cells_per_px = 1.0 / (2.0 * largest + self.margin);
        for (index, body) in (0..).zip(bodies).filter(|(_, body)| body.radius > 0.0) {
            if let Some(room) = laws.room.filter(|_| !body.is_fixed()) {
                let walls = (Pair::WALLS..).zip(room.clearances(body.position));
                let near = body.radius + self.margin;
                for (wall, _) in walls.filter(|(_, clearance)| *clearance < near) {
                    self.add(index, wall);
                }
            }
            if laws.collides {
                self.enter_grid(bodies, index, cell_of(body.position * cells_per_px));
            }
        }
        self.inherit_impulses();
    }

    /// Pairs a body with those that are in the grid already, and then joins them.
    fn enter_grid(&mut self, bodies: &[Body], index: u16, [x, y, z]: [u32; 3]) {
        let body = &bodies[usize::from(index)];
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
                    while let Some(other) = bodies.get(usize::from(next)) {
                        let near = body.radius + other.radius + self.margin;
                        if (other.position - body.position).length_squared() < near * near
                            && (body.group == 0 || body.group != other.group)
                            && !(body.is_fixed() && other.is_fixed())
                        {
                            self.add(index, next);
                        }
                        next = self.before[usize::from(next)];
                    }
                }
            }
        }
        let last = &mut self.last_in_cell[(rows[1] + layers[1] + columns[1]) as usize];
        self.before[usize::from(index)] = core::mem::replace(last, index);
    }

    #[inline]
    fn add(&mut self, body: u16, other: u16) {
        self.list.push(Pair { body, other, push: 0.0, rub: Vec3::ZERO });
    }

    fn inherit_impulses(&mut self) {
        let mut rest = self.list.as_mut_slice();
        for old in self.older.iter().filter(|old| old.push > 0.0) {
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
