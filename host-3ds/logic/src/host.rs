//! One frame of the whole program.

use crate::card::{Card, CardStore};
use crate::controls::{Controls, Presses, Reading};
use crate::menu::{Menu, Options, Row};
use crate::notices::Notices;
use crate::overlay::Overlay;
use crate::tapes;
use crate::timing::{RenderTimes, TimedApp, Timings};
use std::ops::ControlFlow;
use std::path::PathBuf;
use wobble_contracts::input::{Buttons, Tilt};
use wobble_contracts::{Settings, frame::Frame, host::Message};
use wobble_kit::{App, art::Atlas};
use wobble_launcher::{LAUNCHER, StartError};
use wobble_session::{CloseError, Mode, Session, StepOutcome};
use wobble_synth::Mixer;

/// Starts an app by name, as [`wobble_launcher::start`] does.
pub type Start = fn(&str, &Settings) -> Result<Box<dyn App>, StartError>;

/// The app, and all that the console adds to it: the menu, tapes, sound and notices.
#[derive(Debug)]
pub struct Host {
    start: Start,
    card: Card,
    controls: Controls,
    session: Session<TimedApp, CardStore>,
    /// The file name of the tape that the session is replaying.
    replay_file: Option<String>,
    /// The app is paused while the menu is open.
    menu: Option<Menu>,
    options: Options,
    mixer: Mixer,
    notices: Notices,
    timings: Timings,
    atlas: Atlas,
    overlay: Frame,
    /// Whether START was refused once because leaving would lose work. The next press leaves.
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
        let card = Card::new(folder.into());
        let launcher = TimedApp::new(start(LAUNCHER, &Settings::new())?);
        let mut host = Self {
            start,
            controls: Controls::default(),
            session: Session::live(launcher, card.store()),
            replay_file: None,
            card,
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
        self.end_tape().unwrap_or_else(Some)
    }

    /// Lets the app save what it keeps, for when the system closes the program. An app that has
    /// crashed is not asked.
    pub fn close_app(&mut self) {
        // There is no screen left on which to report a failure.
        self.session.close_app().ok();
    }

    /// What the app drew last.
    pub fn scene(&self) -> &Frame {
        self.session.frame()
    }

    /// What the host draws over it. It is not hashed.
    pub fn overlay(&self) -> &Frame {
        &self.overlay
    }

    /// The mixer of the app's sounds. The app runs the same whether or not a speaker reads it.
    pub fn mixer(&mut self) -> &mut Mixer {
        &mut self.mixer
    }

    /// Shows `text` once, after any other notices.
    pub fn notify(&mut self, text: impl ToString) {
        self.notices.queue(text.to_string());
    }

    /// The notice that is being shown.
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
        let recording_failed = matches!(self.session.step(input), StepOutcome::RecordingFailed(_));
        if (recording_failed || tapes::is_finished(&self.session))
            && let Some(outcome) = self.end_tape().unwrap_or_else(Some)
        {
            self.notices.show_now(outcome);
        }
        self.session.frame().sounds.iter().for_each(|sound| self.mixer.play(sound));
    }

    fn leave(&mut self) -> ControlFlow<()> {
        match self.end_tape().and(self.save_app()) {
            Err(error) if !self.warned => {
                self.warned = true;
                self.notices.show_now(format!("{error}\nPress START again to leave without it."));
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
            Err(error) => self.notices.show_now(error),
        }
        self.controls.interrupt();
    }

    fn record_or_stop(&mut self) -> Result<(), String> {
        if !matches!(self.session.mode(), Mode::Live) {
            return self.stop();
        }
        self.begin(tapes::record(self.launcher()?, &self.card));
        Ok(())
    }

    fn show_apps(&mut self) -> Result<(), String> {
        if matches!(self.session.mode(), Mode::Replaying(_)) {
            self.stop()?;
        }
        self.session.send(Message::Menu);
        Ok(())
    }

    fn launcher(&self) -> Result<TimedApp, String> {
        (self.start)(LAUNCHER, &Settings::new())
            .map(TimedApp::new)
            .map_err(|error| error.to_string())
    }

    fn replay(&mut self, file: String) -> Result<(), String> {
        self.stop()?;
        let (tape, warnings) = self.card.read_tape(&file)?;
        let app = (self.start)(tape.app().unwrap_or(LAUNCHER), tape.settings())
            .map_err(|error| format!("{file}: {error}"))?;
        self.begin(tapes::replay(TimedApp::new(app), tape, &file, &self.card)?);
        warnings.iter().for_each(|warning| self.notify(format_args!("{file}: {warning}")));
        self.replay_file = Some(file);
        Ok(())
    }

    fn begin(&mut self, session: Session<TimedApp, CardStore>) {
        if let Err(error) = self.save_app() {
            self.notify(error);
        }
        self.session = session;
        self.replay_file = None;
        self.controls.forget_contact();
        self.warned = false;
    }

    fn stop(&mut self) -> Result<(), String> {
        if let Some(outcome) = self.end_tape()? {
            self.notices.show_now(outcome);
        }
        Ok(())
    }

    /// Ends any recording or replay, writes its files, and says what became of it.
    fn end_tape(&mut self) -> Result<Option<String>, String> {
        match (self.replay_file.take(), self.session.mode()) {
            (_, Mode::Live) => Ok(None),
            (Some(file), _) => Ok(tapes::end_replay(&mut self.session, &file, &self.card)),
            (None, _) => tapes::save_recording(&mut self.session, &self.card).map(Some),
        }
    }

    fn save_app(&mut self) -> Result<(), String> {
        let explain = |CloseError { file, cause }| format!("Can't keep {file}: {cause}");
        self.session.close_app().map_err(explain)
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
