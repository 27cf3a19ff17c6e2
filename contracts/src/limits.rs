//! The contract's limits, and those of Wobble's extensions.

/// Views on one body.
pub const BODY_VIEWS: usize = 4;
/// Views on one emitter, which is also its number of particles.
pub const EMITTER_VIEWS: usize = 64;
/// Textures on one emitter.
pub const EMITTER_TEXTURES: usize = 16;
/// Points in one chain.
pub const CHAIN_POINTS: usize = 32;
/// Arguments in one command record.
pub const COMMAND_ARGUMENTS: usize = 16;
/// Substeps in one tick.
pub const SUBSTEPS: u32 = 8;
/// Particles in one burst.
pub const BURST_COUNT: u32 = 64;
/// Particles a second in a stream.
pub const STREAM_RATE: f32 = 10_000.0;
/// Events that one world adds in one tick.
pub const EVENTS_PER_TICK: usize = 128;
/// Events that wait to be taken.
pub const EVENTS_WAITING: usize = 1024;
/// Objects of one kind: a handle has 16 bits for the slot, and slot 0 is not used.
pub const SLOTS: usize = 0xffff;
/// Points in one convex polygon.
pub const POLYGON_POINTS: usize = 8;
/// Parts in one body.
pub const BODY_PARTS: usize = 32;
/// Snap points on one body.
pub const SNAP_POINTS: usize = 16;
/// Points in the outline that a soft body is made from.
pub const SOFT_POINTS: usize = 64;
/// Edges in the outline of a soft body's mesh.
pub const SOFT_EDGES: usize = 32;
/// Nodes in a soft body's mesh.
pub const SOFT_NODES: usize = 48;
/// Triangles in a soft body's mesh.
pub const SOFT_TRIANGLES: usize = 62;
