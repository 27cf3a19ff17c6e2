use alloc::{boxed::Box, string::String, vec::Vec};
use wobble_contracts::{frame::Frame, hash::StateHasher, input::Input, wire::Mode};
use wobble_core::{Body, Physics};

/// A program that every host can run and a tape can replay.
///
/// An app is a pure function of its starting settings and its inputs: it reads no clock, file or
/// device.
pub trait App {
    /// The name that identifies the app in tapes and hash files, such as `nexus`.
    fn name(&self) -> &str;

    /// The app's revision. Raise it when the same inputs now lead to a different state, so that
    /// stored hashes are reported as outdated rather than as a determinism failure.
    fn revision(&self) -> u32;

    /// Applies one frame of input and advances the app by 1/60 s.
    fn step(&mut self, input: &Input);

    /// Writes the draws, sounds and host requests of the last step into an empty `frame`.
    fn draw(&self, frame: &mut Frame);

    /// Hashes all the state that later steps depend on.
    fn hash_state(&self, hasher: &mut StateHasher);

    /// The live bodies, for a person or a test to inspect.
    fn bodies(&self) -> Vec<BodyReport> {
        Vec::new()
    }

    /// The name and value of a starting setting that opens the scene on show, if the app has one.
    /// A host uses it to share that scene.
    fn scene_setting(&self) -> Option<(&'static str, String)> {
        None
    }
}

impl<A: App + ?Sized> App for Box<A> {
    fn name(&self) -> &str {
        A::name(self)
    }

    fn revision(&self) -> u32 {
        A::revision(self)
    }

    fn step(&mut self, input: &Input) {
        A::step(self, input);
    }

    fn draw(&self, frame: &mut Frame) {
        A::draw(self, frame);
    }

    fn hash_state(&self, hasher: &mut StateHasher) {
        A::hash_state(self, hasher);
    }

    fn bodies(&self) -> Vec<BodyReport> {
        A::bodies(self)
    }

    fn scene_setting(&self) -> Option<(&'static str, String)> {
        A::scene_setting(self)
    }
}

/// A body as `wobble replay --dump` lists it.
#[derive(Clone, Copy, Debug, PartialEq)]
#[non_exhaustive]
pub struct BodyReport {
    /// The world position, in px.
    pub position: [f32; 2],
    /// The speed, in px/s.
    pub speed: f32,
    /// The body's motion mode.
    pub mode: Mode,
    /// The target of its anchor, if it has one.
    pub home: Option<[f32; 2]>,
}

impl BodyReport {
    /// Creates a report.
    pub const fn new(position: [f32; 2], speed: f32, mode: Mode, home: Option<[f32; 2]>) -> Self {
        Self { position, speed, mode, home }
    }

    /// A report on every body of every world, in slot order.
    pub fn all(physics: &Physics) -> Vec<Self> {
        let report = |body: &Body| {
            Self::new(
                body.position().into(),
                body.speed(),
                body.mode(),
                body.home().map(Into::into),
            )
        };
        let bodies = physics.worlds().flat_map(|(world, _)| physics.bodies(world));
        bodies.map(|(_, body)| report(body)).collect()
    }
}
