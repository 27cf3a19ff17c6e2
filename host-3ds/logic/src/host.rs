//! One frame of the whole program.

use crate::card::Card;
use crate::controls::{Controls, Presses, Reading};
use crate::menu::{Menu, Options, Row};
use crate::notices::Notices;
use crate::overlay::Overlay;
use crate::session::{Mode, Session};
use crate::timing::{RenderTimes, Timings};
use std::ops::ControlFlow;
use std::path::PathBuf;
use wobble_contracts::input::{Buttons, Tilt};
use wobble_contracts::{Settings, frame::Frame};
use wobble_kit::{App, art::Atlas};
use wobble_launcher::{LAUNCHER, StartError};
use wobble_synth::Mixer;

/// Starts an app by name, as [`wobble_launcher::start`] does.
pub type Start = fn(&str, &Settings) -> Result<Box<dyn App>, StartError>;

/// The app, and all that the console adds to it: the menu, tapes, sound and notices.
#[derive(Debug)]
pub struct Host {
    start: Start,
    card: Card,
    controls: Controls,
    session: Session,
    /// The app stands still while it is open.
    menu: Option<Menu>,
    options: Options,
    mixer: Mixer,
    notices: Notices,
    timings: Timings,
    atlas: Atlas,
    overlay: Frame,
    /// START has been refused, since leaving would lose something. It is not refused twice.
    warned: bool,
}

impl Host {
    /// Samples a second that the [`mixer`](Self::mixer) makes: the DSP's own rate.
    pub const SAMPLE_RATE: u32 = 32_728;

    /// Starts the launcher, with tapes kept in `folder`.
    ///
    /// # Errors
    ///
    /// If the launcher does not start.
    pub fn new(folder: impl Into<PathBuf>, start: Start) -> Result<Self, StartError> {
        let mut host = Self {
            start,
            card: Card::new(folder.into()),
            controls: Controls::default(),
            session: Session::live(start(LAUNCHER, &Settings::new())?),
            menu: None,
            options: Options { sound: true, tilt: true, frame_times: false },
            mixer: Mixer::new(Self::SAMPLE_RATE),
            notices: Notices::default(),
            timings: Timings::default(),
            atlas: Atlas::load(),
            overlay: Frame::default(),
            warned: false,
        };
        // The A that started Wobble may still be down.
        host.controls.interrupt();
        host.notify("SELECT opens the menu. START leaves.");
        Ok(host)
    }

    /// Plays one frame, however long it has been since the last. Breaks when the owner leaves.
    pub fn step(&mut self, reading: &Reading) -> ControlFlow<()> {
        let presses = self.controls.read(reading);
        self.notices.tick();
        if presses.buttons.contains(Buttons::START) {
            self.leave()?;
        }
        if self.menu.is_some() {
            self.use_menu(presses);
        } else if presses.buttons.contains(Buttons::SELECT) {
            self.menu = Some(Menu::new(self.card.tapes()));
        } else {
            self.play();
        }
        self.draw_overlay();
        ControlFlow::Continue(())
    }

    /// Saves a recording that is under way, and says what became of it. Call it however the
    /// program ends.
    pub fn close(&mut self) -> Option<String> {
        self.session.stop(&self.card).unwrap_or_else(Some)
    }

    /// Lets the app save what it keeps, for when the system closes the program. An app that has
    /// crashed is not asked.
    pub fn close_app(&mut self) {
        // There is no screen left to tell of a failure on.
        self.session.close_app(&self.card).ok();
    }

    /// What the app drew last.
    pub fn scene(&self) -> &Frame {
        self.session.frame()
    }

    /// What the host draws over it. It is no part of any hash.
    pub fn overlay(&self) -> &Frame {
        &self.overlay
    }

    /// Holds the app's sounds, for a speaker to draw on. Nothing depends on whether one does.
    pub fn mixer(&mut self) -> &mut Mixer {
        &mut self.mixer
    }

    /// Shows `text` once, after any other notices.
    pub fn notify(&mut self, text: impl ToString) {
        self.notices.queue(text.to_string());
    }

    /// The notice on show.
    pub fn notice(&self) -> Option<&str> {
        self.notices.current()
    }

    /// Adds the shell's measurements of this frame to the frame times.
    pub fn time(&mut self, times: RenderTimes) {
        if self.menu.is_none() {
            self.timings.add(self.session.app(), times);
        }
    }

    fn play(&mut self) {
        let mut input = self.controls.input();
        if !self.options.tilt {
            input.tilt = Tilt::default();
        }
        if let Some(outcome) = self.session.step(input, &self.card) {
            self.notices.answer(outcome);
        }
        self.session.frame().sounds.iter().for_each(|sound| self.mixer.play(sound));
    }

    fn leave(&mut self) -> ControlFlow<()> {
        match self.session.stop(&self.card).and(self.session.close_app(&self.card)) {
            Err(error) if !self.warned => {
                self.warned = true;
                self.notices.answer(format!("{error}\nPress START again to leave without it."));
                ControlFlow::Continue(())
            }
            _ => ControlFlow::Break(()),
        }
    }

    fn use_menu(&mut self, presses: Presses) {
        let Some(menu) = &mut self.menu else { return };
        let Some(row) = menu.update(presses) else { return };
        if let Some(option) = row.switch(&mut self.options) {
            *option = !*option;
            return self.mixer.set_muted(!self.options.sound);
        }
        let outcome = match (row, menu.tape().map(String::from)) {
            (Row::Record, _) => self.record_or_stop(),
            (Row::Replay, Some(file)) => self.replay(file),
            (Row::Replay, None) => Err("Record a tape, or copy one to /3ds/wobble.".into()),
            (Row::Apps, _) => self.show_apps(),
            _ => Ok(()),
        };
        match outcome {
            Ok(()) => self.menu = None,
            Err(error) => self.notices.answer(error),
        }
        self.controls.interrupt();
    }

    fn record_or_stop(&mut self) -> Result<(), String> {
        if !matches!(self.session.mode(), Mode::Live) {
            return self.stop();
        }
        self.begin(Session::record(self.launcher()?));
        Ok(())
    }

    fn show_apps(&mut self) -> Result<(), String> {
        if self.session.is_detached() {
            self.begin(Session::live(self.launcher()?));
        } else {
            self.session.ask_for_menu();
        }
        Ok(())
    }

    fn launcher(&self) -> Result<Box<dyn App>, String> {
        (self.start)(LAUNCHER, &Settings::new()).map_err(|error| error.to_string())
    }

    fn replay(&mut self, file: String) -> Result<(), String> {
        self.stop()?;
        let (tape, warnings) = self.card.read_tape(&file)?;
        let app = (self.start)(tape.app().unwrap_or(LAUNCHER), tape.settings())
            .map_err(|error| format!("{file}: {error}"))?;
        self.begin(Session::replay(app, tape, file.clone())?);
        warnings.iter().for_each(|warning| self.notify(format_args!("{file}: {warning}")));
        Ok(())
    }

    fn begin(&mut self, session: Session) {
        if let Err(error) = self.session.close_app(&self.card) {
            self.notify(error);
        }
        self.session = session;
        self.controls.forget_contact();
        self.warned = false;
    }

    fn stop(&mut self) -> Result<(), String> {
        if let Some(outcome) = self.session.stop(&self.card)? {
            self.notices.answer(outcome);
        }
        Ok(())
    }

    fn draw_overlay(&mut self) {
        let mut overlay = Overlay::new(&mut self.overlay, &self.atlas);
        if let Some(menu) = &self.menu {
            overlay.menu(menu, self.options, self.session.mode());
        }
        overlay.status(self.session.mode(), self.session.frames());
        if self.options.frame_times {
            overlay.frame_times(&self.timings);
        }
        if let Some(notice) = self.notices.current() {
            overlay.notice(notice);
        }
    }
}
