//! The parts of the scene, and the order that they step and draw in.

use crate::gaze::Gaze;
use crate::hand::Hand;
use crate::idle::Idle;
use crate::notes::Notes;
use crate::pocket::Pocket;
use crate::settings::{Choices, TITLE};
use crate::shelf::Shelf;
use crate::sparks::Spark;
use crate::speech::Speech;
use crate::stage::{Stage, plane};
use crate::title::{self, Title};
use crate::{room, toys::Toys};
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
    pub stage: Stage,
    pub phase: Phase,
    pub pocket: Pocket,
    pub title: Title,
    pub toys: Toys,
    pub hand: Hand,
    pub idle: Idle,
    pub notes: Notes,
    pub speech: Speech,
    gaze: Gaze,
    shelf: Option<Shelf>,
    backdrop: Backdrop,
}
hash_fields!(Scene {
    stage, phase, pocket, title, toys, hand, idle, notes, speech, gaze, shelf,
} skip { backdrop });

impl Scene {
    pub fn new(
        choices: &Choices,
        dispatcher: &mut EventDispatcher<Self, Error>,
    ) -> core::result::Result<Self, SettingError> {
        let mut layout = Layout::default();
        let letters = title::lay_out(&mut layout, choices.title)
            .map_err(|error| SettingError::new(TITLE, error))?;
        let shelf = Shelf::lay_out(&mut layout, choices.tagline)?;
        // Only the title decides how much of the engine the scene needs.
        Self::build(layout, letters, shelf, choices, dispatcher)
            .map_err(|error| SettingError::new(TITLE, error))
    }

    fn build(
        layout: Layout,
        letters: Vec<Letter>,
        shelf: Option<Shelf>,
        choices: &Choices,
        dispatcher: &mut EventDispatcher<Self, Error>,
    ) -> Result<Self> {
        let mut stage = Stage::new(layout, choices)?;
        dispatcher.subscribe(&mut stage.physics, stage.world, Self::react)?;
        room::build(&mut stage)?;
        let title = Title::new(&mut stage, letters)?;
        let pocket = Pocket::new(&mut stage)?;
        shelf.iter().try_for_each(|shelf| shelf.build(&mut stage))?;
        Ok(Self {
            stage,
            phase: Phase::Sleep,
            pocket,
            title,
            toys: Toys::new(),
            hand: Hand::default(),
            idle: Idle::new(),
            notes: Notes::new(),
            speech: Speech::default(),
            gaze: Gaze::new(),
            shelf,
            backdrop: Backdrop::default(),
        })
    }

    /// Everything between last frame's events and this frame's tick.
    pub fn step(&mut self, input: &Input) -> Result<()> {
        self.take_input(input)?;
        let gravity = room::tilt(&mut self.stage, input)?;
        if let Phase::Spill { frame } = self.phase {
            self.spill(frame)?;
        }
        self.pass_time()?;
        self.title.step(&mut self.stage, gravity)?;
        self.toys.step(&mut self.stage, &mut self.pocket)?;
        self.pocket.step();
        self.notes.step();
        self.speech.step();
        self.gaze.step(self.hand.controls.stylus().or_else(|| self.toys.liveliest(&self.stage)));
        Ok(())
    }

    /// Has a toy say one of its lines, if it has any.
    pub fn speak(&mut self, body: BodyId) {
        let lines = self.toys.with_body(body).map_or(&[][..], |toy| toy.kind.lines());
        if !lines.is_empty() {
            self.speech.say(body, lines[self.stage.random.index(lines.len())]);
        }
    }

    /// Back to front. Toys and letters go between the pocket's inside and its front, which is what
    /// makes them come out of it.
    pub fn draw(&self, canvas: &mut Canvas) {
        let Self { stage, gaze, .. } = self;
        let sparks = |canvas: &mut Canvas, spark| stage.sparks.draw(canvas, &stage.layout, spark);
        let pocket = self.pocket.transform(stage);

        self.backdrop.draw(canvas, stage.ambient_frame());
        self.pocket.draw_glow(canvas, stage);
        self.title.draw_behind(canvas, stage);
        self.toys.draw_halos(canvas, stage);
        Backdrop::draw_floor(canvas, room::FLOOR + 2.0);
        self.toys.draw_shadows(canvas, stage);
        self.notes.draw_small_print(canvas);
        if let Some(shelf) = &self.shelf {
            shelf.draw(canvas, stage, self.notes.words_opacity());
        }
        sparks(canvas, Spark::Twinkle);
        sparks(canvas, Spark::Trail);
        self.notes.draw_hint(canvas, stage);
        self.pocket.draw_inside(canvas, stage, pocket, gaze);
        self.toys.draw(canvas, stage, gaze);
        self.title.draw(canvas, stage, gaze);
        canvas.sprite(&art::pocket::FRONT, pocket, plane::GLASS);
        for spark in [Spark::Dust, Spark::Bottom, Spark::Top] {
            sparks(canvas, spark);
        }
        self.speech.draw(canvas, stage);
    }
}
