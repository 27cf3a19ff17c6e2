//! What the benchmark asks of the peers' program. The answer is an [`Outcome`](crate::Outcome).

use serde::{Deserialize, Serialize};

/// One run of one benchmark.
#[derive(Clone, Debug, Deserialize, Serialize)]
pub struct Request {
    /// What runs it.
    pub engine: PeerEngine,
    /// With none, the engine keeps its defaults.
    pub tuning: Option<ContactTuning>,
    /// See [`Benchmark::named`](crate::Benchmark::named).
    pub benchmark: String,
    /// How many ticks are timed.
    pub ticks: u32,
}

/// An engine that Wobble is compared with.
#[derive(Clone, Copy, Debug, Deserialize, Serialize)]
pub enum PeerEngine {
    /// Box2D v3.
    Box2d,
    /// Rapier.
    Rapier,
}

/// The two settings that decide how far a stack sinks.
#[derive(Clone, Copy, Debug, Deserialize, Serialize)]
pub struct ContactTuning {
    /// In each tick.
    pub substeps: u8,
    /// Of a contact's spring. Both peers double it for a contact with a static body.
    pub hertz: f32,
}
