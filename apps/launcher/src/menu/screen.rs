//! The menu's screen: Wobble's name on the top screen, and a button for each app below.

use super::Menu;
use super::button::{Button, Place};
use crate::Entry;
use alloc::{boxed::Box, string::String, vec::Vec};
use wobble_contracts::Surface;
use wobble_contracts::frame::{Frame, Sound, Voice};
use wobble_contracts::hash::{StateHash, StateHasher};
use wobble_contracts::input::{Buttons, Input};
use wobble_core::{
    BodyCommand, BodyId, Capacity, Error, Kick, Physics, Result, Vec2, WorldDef, WorldId, vec2,
};
use wobble_kit::art::{Atlas, TEXT, palette};
use wobble_kit::headline::{self, Letter};
use wobble_kit::layout::{Layout, absolute, fixed_size, paragraph};
use wobble_kit::time::{Timer, frames};
use wobble_kit::{
    Backdrop, BodyReport, Canvas, Controls, Paint, Stylus, at, boxed_physics, create_quiet_world,
    whole_pixels,
};

const NAME: &str = "WOBBLE";
const PROMPT: &str = "Pick something to play with";
/// The middle of the first baseline under the name, and the px from one line to the next.
const MESSAGE_AT: [f32; 2] = [200.0, 182.0];
const LINE_HEIGHT: f32 = 16.0;
/// The number of rows of buttons, and the gap between two of them, in px.
const ROWS: usize = 3;
const BUTTON_GAP: f32 = 8.0;
/// The width that the rows are centred in when the column is there, and that one's corner, in px.
const ROWS_WIDTH: f32 = 266.0;
const COLUMN_AT: [f32; 2] = [266.0, 28.0];
/// Frames between the name's waves, and between one letter's hop and the next one's.
const WAVE_EVERY: u32 = frames(4.0);
const WAVE_STAGGER: u32 = frames(0.07);
/// How long a picked button wobbles before its app starts, in seconds.
const LAUNCH_DELAY: f32 = 0.35;

#[derive(Debug)]
pub struct MenuScreen {
    physics: Box<Physics>,
    world: WorldId,
    layout: Layout,
    letters: Vec<(Letter, BodyId)>,
    buttons: Vec<Button>,
    controls: Controls,
    selected: usize,
    /// The row that was selected last.
    row: usize,
    /// Whether the stylus went down on the selected button.
    pressed: bool,
    launch_timer: Timer,
    frame: u32,
    message: String,
    sound: Option<Sound>,
    backdrop: Backdrop,
    atlas: Atlas,
}

impl MenuScreen {
    pub fn new(entries: &'static [Entry]) -> Result<Self> {
        match entries.len() {
            0 => return Err(Error::Missing("an app")),
            1..=Menu::MAX_APPS => {}
            _ => return Err(Error::over_limit("apps", Menu::MAX_APPS)),
        }
        let mut physics =
            boxed_physics(Capacity::new().bodies((NAME.len() + entries.len()) as u32));
        let touch_screen = Surface::Auxiliary.screen_origin().map(f32::from).into();
        let world =
            create_quiet_world(&mut physics, &WorldDef::new().auxiliary_origin(touch_screen))?;

        let mut layout = Layout::default();
        let area =
            layout.add(Layout::screen(Surface::Primary), absolute([0.0, 40.0], [400.0, 120.0]));
        let mut letters = Vec::new();
        for letter in headline::lay_out(&mut layout, area, NAME).unwrap_or_default() {
            letters.push((letter, letter.create_body(&mut physics, world, |def| def.mask(0))?));
        }
        let screen = Layout::screen(Surface::Auxiliary);
        let width = if entries.len() > ROWS { ROWS_WIDTH } else { 320.0 };
        let list =
            layout.add(screen, paragraph(absolute([0.0; 2], [width, 240.0]), [0.0, BUTTON_GAP]));
        let mut buttons = Vec::new();
        for (index, entry) in entries.iter().enumerate() {
            let place = if index < ROWS { Place::Row } else { Place::Column };
            let view = match place {
                Place::Row => layout.add(list, fixed_size(place.size())),
                Place::Column => layout.add(screen, absolute(COLUMN_AT, place.size())),
            };
            buttons.push(Button::new(&mut physics, world, view, place, index, entry)?);
        }
        layout.compute();

        let mut screen = Self {
            physics,
            world,
            layout,
            letters,
            buttons,
            controls: Controls::default(),
            selected: 0,
            row: 0,
            pressed: false,
            launch_timer: Timer::default(),
            frame: 0,
            message: PROMPT.into(),
            sound: None,
            backdrop: Backdrop::default(),
            atlas: Atlas::load(),
        };
        screen.select(0).map(|()| screen)
    }

    /// Advances one frame. Returns the index of the app to start, once its button has finished
    /// animating.
    pub fn step(&mut self, input: &Input) -> Result<Option<usize>> {
        self.sound = None;
        self.frame = self.frame.wrapping_add(1);
        let changes = self.controls.read(input);
        if !self.launch_timer.is_running() {
            changes.stylus.map_or(Ok(()), |stylus| self.handle_stylus(stylus))?;
            changes.pressed.iter().try_for_each(|button| self.press(button))?;
        }
        for (index, &(_, body)) in (1..).zip(&self.letters) {
            if self.frame % WAVE_EVERY == index * WAVE_STAGGER {
                self.physics
                    .apply(body, BodyCommand::Hop { up: 180.0, stretch: 5.0, spin: 70.0 })?;
            }
        }
        self.physics.tick(&mut self.layout);
        Ok(self.launch_timer.step().then_some(self.selected))
    }

    /// Shows why the picked app did not start.
    pub fn show_error(&mut self, message: &str) {
        self.message = message.into();
    }

    fn handle_stylus(&mut self, stylus: Stylus) -> Result<()> {
        let was_pressed = self.pressed;
        match stylus {
            Stylus::Down(contact) => {
                let Some(index) = self.button_under(contact.point) else { return Ok(()) };
                self.pressed = true;
                self.select(index)
            }
            Stylus::Lifted(contact)
                if was_pressed && self.button_under(contact.point) == Some(self.selected) =>
            {
                self.pick()
            }
            Stylus::Lifted(_) | Stylus::Cancelled if was_pressed => {
                self.pressed = false;
                self.update_buttons()
            }
            _ => Ok(()),
        }
    }

    fn press(&mut self, button: Buttons) -> Result<()> {
        let rows = self.buttons.len().min(ROWS);
        let is_in_column = self.selected == ROWS;
        match button {
            Buttons::UP => self.select((self.row + rows - 1) % rows),
            Buttons::DOWN => self.select((self.row + 1) % rows),
            Buttons::RIGHT if !is_in_column && self.buttons.len() > ROWS => self.select(ROWS),
            Buttons::LEFT if is_in_column => self.select(self.row),
            Buttons::A => self.pick(),
            _ => Ok(()),
        }
    }

    fn button_under(&self, point: Vec2) -> Option<usize> {
        // The top screen is at the world's origin, so its coordinates are console coordinates.
        let body = self.physics.pick(self.world, Surface::Primary, point, 4.0)?;
        self.buttons.iter().position(|button| button.body == body)
    }

    fn select(&mut self, index: usize) -> Result<()> {
        self.selected = index;
        if index < ROWS {
            self.row = index;
        }
        // The column has no room for its description.
        self.message =
            if index < ROWS { PROMPT } else { self.buttons[index].entry.description }.into();
        self.sound = Some(Sound::new(Voice::Click, 1200.0 - 120.0 * index as f32, 0.4));
        let nudge = BodyCommand::Impulse { velocity: vec2(120.0, 0.0), spin: 20.0 };
        self.physics.apply(self.buttons[index].body, nudge)?;
        self.update_buttons()
    }

    fn pick(&mut self) -> Result<()> {
        self.pressed = false;
        self.launch_timer = Timer::new(LAUNCH_DELAY);
        self.sound = Some(Sound::new(Voice::Boing, 330.0, 0.7));
        let kick = Kick::new().squash(-7.0).pulse(2.0);
        self.physics.apply(self.buttons[self.selected].body, BodyCommand::Kick(kick))?;
        self.update_buttons()
    }

    /// Squashes the selected button while it is pressed. At rest all are full size, for sharp text.
    fn update_buttons(&mut self) -> Result<()> {
        self.buttons.iter().enumerate().try_for_each(|(index, button)| {
            let squash = if index == self.selected && self.pressed { 0.12 } else { 0.0 };
            self.physics.apply(button.body, BodyCommand::Press { squash, pulse: 1.0 })
        })
    }

    pub fn draw(&self, frame: &mut Frame) {
        frame.sounds.extend(self.sound);
        let canvas = &mut Canvas::new(frame, &self.atlas);
        self.backdrop.draw(canvas, self.frame);
        let [middle, mut y] = MESSAGE_AT;
        for line in self.message.split_inclusive([':', ';']).map(str::trim) {
            let left = whole_pixels(middle - TEXT.width(line) / 2.0);
            canvas.text(&TEXT, line, at([left, y]), Paint::PLAIN.tint(palette::DIM));
            y += LINE_HEIGHT;
        }
        let letters =
            self.letters.iter().map(|(letter, _)| (letter, self.layout.transform(letter.view)));
        headline::draw(canvas, letters, Paint::PLAIN.depth(0.4), |_, _, _| {});
        for (index, button) in self.buttons.iter().enumerate() {
            button.draw(canvas, &self.layout, index == self.selected, self.frame);
        }
    }

    pub fn bodies(&self) -> Vec<BodyReport> {
        BodyReport::all(&self.physics)
    }
}

impl StateHash for MenuScreen {
    fn hash_state(&self, hasher: &mut StateHasher) {
        hasher.add(&*self.physics).add(&self.controls).word(self.selected as u32);
        hasher.word(self.row as u32);
        hasher.add(&self.pressed).add(&self.launch_timer).add(&self.frame);
    }
}
