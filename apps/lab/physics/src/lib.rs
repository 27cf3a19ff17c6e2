//! The Lab's 3D physics, with the same bits on every machine. Internal to Wobble.
//!
//! A [`World`] moves spheres and point masses by velocity Verlet. Between a substep's first kick
//! and its drift, the air, the springs and the contacts change the velocities, in that order. Each
//! of those impulses acts on two bodies at one point or along one line, so both momenta are kept.
//!
//! ```
//! use wobble_lab_physics::{Body, WorldParams, Bounds, World, vec3};
//!
//! let mut world = World::new(WorldParams { gravity: 400.0, bounds: Some(Bounds::cube(100.0)), ..WorldParams::EMPTY });
//! world.add(Body::sphere(vec3(0.0, 50.0, 0.0), 10.0));
//! (0..120).for_each(|_| world.tick());
//! assert!((world.bodies()[0].position.y + 90.0).abs() < 0.1);
//! ```
//!
//! Lengths are in px, times in seconds and angles in radians. +y is up.

#![no_std]

extern crate alloc;

mod attraction;
mod body;
mod body_id;
mod contacts;
mod face;
mod measure;
mod params;
mod spring;
mod vec3;
mod world;

pub use body::Body;
pub use body_id::BodyId;
pub use face::Face;
pub use measure::{Energy, Momentum};
pub use params::{Bounds, WorldParams};
pub use spring::{Spring, Stiffness};
pub use vec3::{Vec3, snapped, vec3};
pub use world::{Drag, World};
