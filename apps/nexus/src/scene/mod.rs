//! The parts of the scene, and the order that they step and draw in.

mod events;
mod idle;
mod input;
mod spill;

use self::idle::Idle;
use self::input::InputState;
use crate::context::Context;
use crate::gaze::Gaze;
use crate::hints::Hints;
use crate::plane;
use crate::pocket::Pocket;
use crate::settings::{Options, TITLE};
use crate::shelf::Shelf;
use crate::sparks::Spark;
use crate::speech::Speech;
use crate::title::{self, Title};
use crate::{toys::Toys, world};
use alloc::vec::Vec;
use wobble_contracts::hash::{StateHash, StateHasher};
use wobble_contracts::{hash_fields, input::Input};
use wobble_core::{BodyId, Error, Result};
use wobble_kit::headline::Letter;
use wobble_kit::layout::Layout;
use wobble_kit::{Backdrop, Canvas, EventDispatcher, SettingError, art};

/// The scene goes through these in order, and never back.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub enum Phase {
    Sleep,
    Spill { frame: u32 },
    Play,
}

impl StateHash for Phase {
    fn hash_state(&self, hasher: &mut StateHasher) {
        match self {
            Self::Sleep => hasher.word(0),
            Self::Spill { frame } => hasher.word(1).add(frame),
            Self::Play => hasher.word(2),
        };
    }
}

#[derive(Debug)]
pub struct Scene {
    pub context: Context,
    pub phase: Phase,
    pub pocket: Pocket,
    pub title: Title,
    pub toys: Toys,
    pub input_state: InputState,
    pub idle: Idle,
    pub hints: Hints,
    pub speech: Speech,
    gaze: Gaze,
    shelf: Option<Shelf>,
    backdrop: Backdrop,
}
hash_fields!(Scene {
    context, phase, pocket, title, toys, input_state, idle, hints, speech, gaze, shelf,
} skip { backdrop });

impl Scene {
    pub fn new(
        options: &Options,
        dispatcher: &mut EventDispatcher<Self, Error>,
    ) -> core::result::Result<Self, SettingError> {
        let mut layout = Layout::default();
        let letters = title::lay_out(&mut layout, options.title)
            .map_err(|error| SettingError::new(TITLE, error))?;
        let shelf = Shelf::lay_out(&mut layout, options.tagline)?;
        // Only the title decides how much of the engine the scene needs.
        Self::build(layout, letters, shelf, options, dispatcher)
            .map_err(|error| SettingError::new(TITLE, error))
    }

    fn build(
        layout: Layout,
        letters: Vec<Letter>,
        shelf: Option<Shelf>,
        options: &Options,
        dispatcher: &mut EventDispatcher<Self, Error>,
    ) -> Result<Self> {
        let mut context = Context::new(layout, options)?;
        dispatcher.subscribe(&mut context.physics, context.world, Self::handle_event)?;
        world::build(&mut context.physics, context.world)?;
        let title = Title::new(&mut context, letters)?;
        let pocket = Pocket::new(&mut context)?;
        shelf.iter().try_for_each(|shelf| shelf.build(&mut context))?;
        Ok(Self {
            context,
            phase: Phase::Sleep,
            pocket,
            title,
            toys: Toys::new(),
            input_state: InputState::default(),
            idle: Idle::new(),
            hints: Hints::new(),
            speech: Speech::default(),
            gaze: Gaze::new(),
            shelf,
            backdrop: Backdrop::default(),
        })
    }

    /// Everything between last frame's events and this frame's tick.
    pub fn step(&mut self, input: &Input) -> Result<()> {
        self.handle_input(input)?;
        let gravity = world::tilt(&mut self.context.physics, self.context.world, input)?;
        if let Phase::Spill { frame } = self.phase {
            self.spill(frame)?;
        }
        self.step_idle()?;
        self.title.step(&mut self.context, gravity)?;
        self.toys.step(&mut self.context, &mut self.pocket)?;
        self.pocket.step();
        self.hints.step();
        self.speech.step();
        self.gaze.step(
            self.input_state
                .controls
                .stylus()
                .or_else(|| self.toys.fastest_position(&self.context)),
        );
        Ok(())
    }

    /// Makes a toy say one of its lines, if it has any.
    pub fn speak(&mut self, body: BodyId) {
        let lines = self.toys.with_body(body).map_or(&[][..], |toy| toy.kind.lines());
        if !lines.is_empty() {
            self.speech.say(body, lines[self.context.random.index(lines.len())]);
        }
    }

    /// Back to front. Toys and letters go between the pocket's inside and its front, which is what
    /// makes them come out of it.
    pub fn draw(&self, canvas: &mut Canvas) {
        let Self { context, gaze, .. } = self;
        let sparks =
            |canvas: &mut Canvas, spark| context.sparks.draw(canvas, &context.layout, spark);
        let pocket = self.pocket.transform(context);

        self.backdrop.draw(canvas, context.ambient_frame());
        self.pocket.draw_glow(canvas, context);
        self.title.draw_behind(canvas, context);
        self.toys.draw_halos(canvas, context);
        Backdrop::draw_floor(canvas, world::FLOOR + 2.0);
        self.toys.draw_shadows(canvas, context);
        self.hints.draw_small_print(canvas);
        if let Some(shelf) = &self.shelf {
            shelf.draw(canvas, context, self.hints.words_opacity());
        }
        sparks(canvas, Spark::Twinkle);
        sparks(canvas, Spark::Trail);
        self.hints.draw_hint(canvas, context);
        self.pocket.draw_inside(canvas, context, pocket, gaze);
        self.toys.draw(canvas, context, gaze);
        self.title.draw(canvas, context, gaze);
        canvas.sprite(&art::pocket::FRONT, pocket, plane::SCREEN);
        for spark in [Spark::Dust, Spark::Bottom, Spark::Top] {
            sparks(canvas, spark);
        }
        self.speech.draw(canvas, context);
    }
}
