//! Physics for user interfaces that gives the same bits on every machine.
//!
//! Bodies rest in the slots that your layout gives their views, wobble like jelly, fly, collide and
//! come home again. The engine has no UI tree: it reads layout and writes poses through [`Views`].
//! It needs neither `std` nor an allocator, and you own its memory: see [`Storage`].
//!
//! ```
//! use wobble_core::{BodyDef, ColliderDef, Event, Geometry, Shape, Storage, WorldDef, vec2};
//!
//! let mut physics = Storage::<8>::new();
//! let world = physics.create_world(&WorldDef::new())?;
//!
//! let floor = [vec2(0.0, 200.0), vec2(400.0, 200.0)];
//! physics.create_collider(world, &Geometry::chain(&floor, 4.0), &ColliderDef::new())?;
//!
//! let ball = BodyDef::new().shape(Shape::circle(12.0)).position(vec2(200.0, 0.0));
//! let ball = physics.create_body(world, &ball.hit_speed(300.0))?;
//!
//! for _ in 0..120 {
//!     physics.tick(&mut ());
//! }
//! assert!(matches!(physics.take_event(), Some(Event::Hit { body, .. }) if body == ball));
//! assert_eq!(physics.body(ball)?.position(), vec2(200.0, 184.0));
//! assert!(physics.world(world)?.is_at_rest());
//! # Ok::<(), wobble_core::Error>(())
//! ```
//!
//! Lengths are in px, times in seconds and angles in degrees, clockwise; +y is down. A number that
//! is NaN or infinite is refused, and any other is clamped to ±10⁹.
//!
//! [`self_test`] tells you whether your build gives the standard bits.
//!
//! The `alloc` feature adds `Physics::boxed`, which puts an engine of any size on the heap.
//!
//! The `solid` feature adds a second solver that stacks, sleeps and has joints. A world asks for it
//! with `WorldDef::solver`. The `soft` feature adds soft bodies and water to such a world.
//!
//! [`ops`] has the same engine behind the five byte-level calls of PocketJS's `ui.physics`
//! contract.

#![no_std]

#[cfg(any(test, feature = "alloc"))]
extern crate alloc;

mod body;
mod chain;
mod collider;
mod command;
mod contract_solver;
mod convex;
#[doc(hidden)]
pub mod debug_draw;
mod definition;
mod emitter;
mod enclosure;
mod error;
mod events;
mod filter;
mod geometry;
mod id;
mod invalidation;
pub mod math;
pub mod ops;
mod particle;
mod physics;
mod random;
mod self_test;
mod shape;
mod snapshot;
#[cfg_attr(not(feature = "solid"), path = "no_solid.rs")]
mod solid;
mod spring;
mod stages;
mod step;
mod storage;
mod tick;
mod views;
mod world;
mod zone;

pub use body::{
    AnchorDef, AnchorTarget, Body, BodyCommand, BodyDef, DragBounds, DragCommand, DragRules, Grab,
    JellyDef, Kick, Launch, Pose, Transition, ViewShape,
};
pub use collider::{Collider, ColliderCommand, ColliderDef, RecoilDef};
pub use command::Command;
pub use emitter::{Burst, Emitter, EmitterCommand, EmitterDef};
pub use error::{Error, Result};
pub use events::{Event, Obstacle};
pub use geometry::Geometry;
pub use id::{BodyId, ColliderId, EmitterId, WorldId, ZoneId};
pub use math::{Vec2, vec2};
pub use particle::ParticlePose;
pub use physics::Physics;
pub use self_test::{SelfTestError, self_test};
pub use shape::Shape;
pub use snapshot::SnapshotError;
#[cfg(feature = "soft")]
pub use solid::{Droplet, Flow, SoftBody, SoftDef, Water, WaterDef};
pub use spring::Spring;
#[cfg(feature = "soft")]
pub use storage::SoftStorage;
pub use storage::{Backed, Backing, Capacity, SpringStorage, Storage};
pub use views::{BodyView, LayoutBox, ViewId, Views};
pub use wobble_contracts::Surface;
pub use wobble_contracts::wire::{
    AlphaCurve, Axes, GrabMode, Handle, Kind, Mode, ScaleCurve, SquashAxis,
};
pub use world::{World, WorldCommand, WorldDef};
pub use zone::{Zone, ZoneCommand, ZoneDef};
#[cfg(feature = "solid")]
pub use {
    id::JointId,
    solid::{
        Bulk, Energy, Explosion, Joint, JointCommand, JointDef, Momentum, Part, RayHit, Touch,
    },
    storage::SolidStorage,
    wobble_contracts::wire::{JointKind, Solver},
};

/// Raised whenever the same calls give other bits. Store it with any hashes that you keep, to tell
/// a newer engine from a broken machine.
pub const REVISION: u32 = 4;
