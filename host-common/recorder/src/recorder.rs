//! The wrapper round an engine and its views.

use crate::statements::Statements;
use crate::transcript::Transcript;
use crate::{Recordable, Recording, definitions};
use alloc::boxed::Box;
use alloc::collections::BTreeMap;
use alloc::string::{String, ToString};
use core::cell::RefCell;
use core::ops::{Deref, DerefMut};
use wobble_core::{
    BodyDef, BodyId, ColliderDef, ColliderId, EmitterDef, EmitterId, Event, Geometry, Handle,
    LayoutBox, ParticlePose, Physics, Pose, Result, ViewId, Views, WorldDef, WorldId, ZoneDef,
    ZoneId,
};

/// An engine that writes down all that changes it.
///
/// `P` is where the engine is: a `Box<Physics>`, a [`Storage`](wobble_core::Storage) or a
/// `&mut Physics`. A recorder has each method of [`Physics`] that changes it, and dereferences to
/// it for reading only, so no change can go unrecorded.
#[derive(Debug)]
pub struct Recorder<P = Box<Physics>> {
    physics: P,
    transcript: Option<Transcript>,
    /// These two are kept while idle, for a recording that starts later.
    labels: BTreeMap<ViewId, String>,
    viewports: [Option<LayoutBox>; 2],
}

impl<P: DerefMut<Target = Physics>> Recorder<P> {
    /// Wraps an engine, and starts recording. The engine may already be in use.
    pub fn new(physics: P) -> Self {
        let mut recorder = Self::idle(physics);
        recorder.start();
        recorder
    }

    /// Wraps an engine, and only passes calls on to it until [`start`](Self::start).
    pub fn idle(physics: P) -> Self {
        Self { physics, transcript: None, labels: BTreeMap::new(), viewports: [None; 2] }
    }

    /// Starts recording from the engine's present state. A recording in progress is dropped.
    pub fn start(&mut self) {
        self.transcript = Some(self.new_transcript());
    }

    /// Ends the recording. The engine goes on working. An idle recorder gives a recording of the
    /// present state, with no ticks.
    pub fn stop(&mut self) -> Recording {
        self.transcript.take().unwrap_or_else(|| self.new_transcript()).finish()
    }

    /// Whether it is between [`start`](Self::start) and [`stop`](Self::stop).
    pub fn is_recording(&self) -> bool {
        self.transcript.is_some()
    }

    /// Says what to call a view in the recording, its pictures and its messages.
    pub fn name_view(&mut self, view: ViewId, label: &str) {
        if self.labels.get(&view).is_none_or(|old| old != label) {
            self.labels.insert(view, label.into());
            self.record(|transcript, _| transcript.name_view(view, label));
        }
    }

    /// Says which part of a surface the user sees, for the replay's pictures. A box that is not
    /// finite, or has a negative size, is ignored.
    pub fn set_viewport(&mut self, viewport: LayoutBox) {
        let LayoutBox { surface, position, size, .. } = viewport;
        let is_valid =
            (position.x + position.y + size.x + size.y).is_finite() && size.x.min(size.y) >= 0.0;
        if is_valid && self.viewports[surface as usize].replace(viewport) != Some(viewport) {
            self.record(|transcript, _| transcript.viewport(viewport));
        }
    }

    /// Notes the user's input, for whoever reads the recording. A replay skips it.
    pub fn note_input(&mut self, input: &str) {
        self.record(|transcript, _| transcript.text("input", input));
    }

    /// Changes the engine in any other way, such as by the byte-level ops. If the state has
    /// changed, it is recorded as a whole snapshot.
    pub fn edit<T>(&mut self, change: impl FnOnce(&mut Physics) -> T) -> T {
        let before = self.is_recording().then(|| self.state_hash());
        let result = change(&mut self.physics);
        if before.is_some_and(|before| before != self.state_hash()) {
            self.record(Transcript::snapshot);
        }
        result
    }

    /// [`Physics::load`], recorded as an [`edit`](Self::edit) is.
    pub fn load(&mut self, snapshot: &[u8]) -> Result<()> {
        self.edit(|physics| physics.load(snapshot))
    }

    /// [`Physics::copy_from`], recorded as an [`edit`](Self::edit) is.
    pub fn copy_from(&mut self, source: &Physics) -> Result<()> {
        self.edit(|physics| physics.copy_from(source))
    }

    /// [`Physics::set_tick_rate`], recorded.
    pub fn set_tick_rate(&mut self, rate: u32) -> Result<()> {
        self.attempt(|physics| physics.set_tick_rate(rate))?;
        self.record(|transcript, _| transcript.line("rate", &[&rate]));
        Ok(())
    }

    /// [`Physics::create_world`], recorded.
    pub fn create_world(&mut self, def: &WorldDef) -> Result<WorldId> {
        self.create(|it| it.create_world(def), |out| definitions::world(out, *def))
    }

    /// [`Physics::create_body`], recorded.
    pub fn create_body(&mut self, world: WorldId, def: &BodyDef<'_>) -> Result<BodyId> {
        self.create(|it| it.create_body(world, def), |out| definitions::body(out, world, *def))
    }

    /// [`Physics::create_collider`], recorded.
    pub fn create_collider(
        &mut self,
        world: WorldId,
        geometry: &Geometry<'_>,
        def: &ColliderDef,
    ) -> Result<ColliderId> {
        self.create(
            |it| it.create_collider(world, geometry, def),
            |out| definitions::collider(out, world, geometry, *def),
        )
    }

    /// [`Physics::create_zone`], recorded.
    pub fn create_zone(
        &mut self,
        world: WorldId,
        geometry: &Geometry<'_>,
        def: &ZoneDef,
    ) -> Result<ZoneId> {
        self.create(
            |it| it.create_zone(world, geometry, def),
            |out| definitions::zone(out, world, geometry, *def),
        )
    }

    /// [`Physics::create_emitter`], recorded.
    pub fn create_emitter(&mut self, world: WorldId, def: &EmitterDef<'_>) -> Result<EmitterId> {
        self.create(
            |it| it.create_emitter(world, def),
            |out| definitions::emitter(out, world, *def),
        )
    }

    /// [`Physics::apply`], recorded.
    pub fn apply<C: Recordable>(&mut self, target: C::Target, command: C) -> Result<()> {
        self.change(target, |it| it.apply(target, command), |out| command.encode(out))
    }

    /// [`Physics::destroy`], recorded.
    pub fn destroy(&mut self, id: impl Into<Handle>, views: &mut dyn Views) -> Result<()> {
        let handle = id.into();
        self.attempt(|physics| physics.destroy(handle, views))?;
        self.record(|transcript, _| transcript.line("destroy", &[&handle]));
        Ok(())
    }

    /// [`Physics::take_event`], recorded.
    pub fn take_event(&mut self) -> Option<Event> {
        let event = self.physics.take_event()?;
        self.record(|transcript, _| transcript.take_event());
        Some(event)
    }

    /// [`Physics::tick`], recorded with the layouts that it reads. While recording, it asks `views`
    /// for each layout once in a tick.
    pub fn tick(&mut self, views: &mut dyn Views) {
        let Some(transcript) = &mut self.transcript else { return self.physics.tick(views) };
        let mut watched = WatchedViews { views, layouts: RefCell::default() };
        self.physics.tick(&mut watched);
        for (view, layout) in watched.layouts.into_inner() {
            transcript.layout(view, layout);
        }
        transcript.tick(self.physics.state_hash());
    }

    pub(crate) fn create<Id: Copy + Into<Handle>>(
        &mut self,
        create: impl FnOnce(&mut Physics) -> Result<Id>,
        encode: impl FnOnce(&mut Statements<'_>) -> Option<()>,
    ) -> Result<Id> {
        let id = self.attempt(create)?;
        self.record(|transcript, physics| transcript.call(physics, id.into(), encode));
        Ok(id)
    }

    pub(crate) fn change<T>(
        &mut self,
        subject: impl Into<Handle>,
        change: impl FnOnce(&mut Physics) -> Result<T>,
        encode: impl FnOnce(&mut Statements<'_>) -> Option<()>,
    ) -> Result<T> {
        let result = self.attempt(change)?;
        self.record(|transcript, physics| transcript.call(physics, subject.into(), encode));
        Ok(result)
    }

    /// A refused call changes nothing, so it leaves only a comment.
    fn attempt<T>(&mut self, call: impl FnOnce(&mut Physics) -> Result<T>) -> Result<T> {
        call(&mut self.physics)
            .inspect_err(|error| self.record(|it, _| it.text("# refused:", &error.to_string())))
    }

    fn record(&mut self, write: impl FnOnce(&mut Transcript, &Physics)) {
        if let Some(transcript) = &mut self.transcript {
            write(transcript, &self.physics);
        }
    }

    fn new_transcript(&self) -> Transcript {
        let mut transcript = Transcript::start(&self.physics);
        self.viewports.into_iter().flatten().for_each(|viewport| transcript.viewport(viewport));
        self.labels.iter().for_each(|(&view, label)| transcript.name_view(view, label));
        transcript
    }
}

impl<P: Deref<Target = Physics>> Deref for Recorder<P> {
    type Target = Physics;

    fn deref(&self) -> &Physics {
        &self.physics
    }
}

/// Keeps the first answer for each view, so that a tick sees the one layout that is recorded.
struct WatchedViews<'a> {
    views: &'a mut dyn Views,
    layouts: RefCell<BTreeMap<ViewId, Option<LayoutBox>>>,
}

impl Views for WatchedViews<'_> {
    fn layout(&self, view: ViewId) -> Option<LayoutBox> {
        *self.layouts.borrow_mut().entry(view).or_insert_with(|| self.views.layout(view))
    }

    fn set_pose(&mut self, view: ViewId, pose: &Pose) {
        self.views.set_pose(view, pose);
    }

    fn set_particle(&mut self, view: ViewId, pose: Option<&ParticlePose>) {
        self.views.set_particle(view, pose);
    }

    fn release(&mut self, view: ViewId) {
        self.views.release(view);
    }
}
