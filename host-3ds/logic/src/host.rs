//! One tick of the whole program.

use crate::card::{Card, TAPE_SUFFIX};
use crate::controls::{Controls, Presses, Reading};
use crate::journal;
use crate::letterbox::Letterbox;
use crate::menu::{Menu, Row};
use crate::notices::Notices;
use crate::options::{Options, Switch};
use crate::overlay::Overlay;
use crate::tapes::{self, CardSession, Recording};
use crate::timing::{RenderTimes, TimedApp, Timings};
use std::ops::ControlFlow;
use wobble_contracts::input::{Buttons, Tilt};
use wobble_contracts::{Settings, frame::Frame, host::Message};
use wobble_kit::{App, art::Atlas};
use wobble_launcher::{LAUNCHER, StartError};
use wobble_session::{CloseError, Mode, Session, StepOutcome};
use wobble_synth::Mixer;

/// A larger tape needs the running app's memory to be parsed, so that app is closed first.
const SMALL_TAPE_BYTES: usize = 256 << 10;

const PRESS_AGAIN: &str = "Press START again to leave without it.";
const CHOOSE_AGAIN: &str = "Choose this again to go on without it.";

/// Starts an app by name, as [`wobble_launcher::start`] does.
pub type Start = fn(&str, &Settings) -> Result<Box<dyn App>, StartError>;

/// The tape that the session is recording or replaying.
#[derive(Debug)]
enum ActiveTape {
    Recording(Recording),
    /// The tape's name, without its suffix.
    Replay(String),
}

/// The app, and all that the console adds to it: the menu, tapes, sound and notices.
#[derive(Debug)]
pub struct Host {
    start: Start,
    card: Card,
    controls: Controls,
    session: CardSession,
    tape: Option<ActiveTape>,
    /// The app is paused while the menu is open.
    menu: Option<Menu>,
    options: Options,
    /// Boxed, because a `Host` is moved on a small stack.
    mixer: Box<Mixer>,
    notices: Notices,
    timings: Timings,
    atlas: Atlas,
    /// The app's picture, while it is shrunk to make room for a notice.
    shrunk_scene: Option<Frame>,
    overlay: Frame,
}

impl Host {
    /// Samples a second that the [`mixer`](Self::mixer) makes: the DSP's own rate.
    pub const SAMPLE_RATE: u32 = 32_728;

    /// Starts the launcher, and recovers whatever a loss of power has left on the `card`.
    ///
    /// # Errors
    ///
    /// If the launcher does not start.
    pub fn new(card: Card, start: Start) -> Result<Self, StartError> {
        let launcher = TimedApp::new(start(LAUNCHER, &Settings::new())?);
        let mut host = Self {
            start,
            controls: Controls::default(),
            session: Session::live(launcher, card.store()),
            tape: None,
            card,
            menu: None,
            options: Options::default(),
            mixer: Box::new(Mixer::new(Self::SAMPLE_RATE)),
            notices: Notices::default(),
            timings: Timings::default(),
            atlas: Atlas::load(),
            shrunk_scene: None,
            overlay: Frame::default(),
        };
        // The A that started Wobble may still be down.
        host.controls.interrupt();
        host.read_card();
        host.notify("SELECT opens the menu. START leaves.");
        Ok(host)
    }

    fn read_card(&mut self) {
        match Options::load(&self.card) {
            Ok(options) => self.set_options(options),
            Err(error) => self.notify(error),
        }
        self.card.clean_up().unwrap_or_else(|error| self.notify(error));
        for outcome in journal::recover_all(&self.card).unwrap_or_else(|error| vec![error]) {
            self.notify(outcome);
        }
    }

    /// Plays one tick, however long it has been since the last. Breaks when the owner leaves.
    pub fn step(&mut self, reading: &Reading) -> ControlFlow<()> {
        let presses = self.controls.read(reading);
        self.notices.tick();
        if presses.buttons.contains(Buttons::START) && self.save_or_warn(PRESS_AGAIN) {
            return ControlFlow::Break(());
        }
        if self.menu.is_some() {
            self.use_menu(presses);
        } else if presses.buttons.contains(Buttons::SELECT) {
            self.menu = Some(Menu::main_page(Row::Resume));
        } else {
            self.play();
        }
        ControlFlow::Continue(())
    }

    /// Brings [`scene`](Self::scene) and [`overlay`](Self::overlay) up to date.
    pub fn draw(&mut self) {
        let mut overlay = Overlay::new(&mut self.overlay, &self.atlas);
        let letterbox = Letterbox::new(self.notices.bar_height());
        self.shrunk_scene = (letterbox.foot > 0.0).then(|| letterbox.apply(self.session.frame()));
        if self.shrunk_scene.is_some() {
            overlay.notice(self.notices.lines(), letterbox);
        }
        overlay.tape_border(self.session.mode(), self.session.frames());
        if let Some(menu) = &self.menu {
            overlay.menu(menu, self.options, self.session.mode(), self.session.frames());
        }
        if self.options.is_on(Switch::FrameTimes) {
            overlay.frame_times(&self.timings);
        }
    }

    /// Saves a recording that is under way, and says what became of it. Call it however the
    /// program ends.
    pub fn close(&mut self) -> Option<String> {
        self.end_tape().unwrap_or_else(Some)
    }

    /// Lets the app save what it keeps, for when the system closes the program. An app that has
    /// crashed is not asked.
    pub(crate) fn close_app(&mut self) {
        // There is no screen left on which to report a failure.
        self.session.close_app().ok();
    }

    /// The app's picture.
    pub fn scene(&self) -> &Frame {
        self.shrunk_scene.as_ref().unwrap_or(self.session.frame())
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
        self.notices.queue(&text.to_string());
    }

    /// The notice that is being shown.
    pub fn notice(&self) -> Option<&str> {
        self.notices.current()
    }

    /// Adds the measurements of a picture to the frame times.
    pub fn time(&mut self, times: RenderTimes) {
        if self.menu.is_none() {
            self.timings.add(self.session.app(), times);
        }
    }

    fn play(&mut self) {
        let mut input = self.controls.input();
        if !self.options.is_on(Switch::Tilt) {
            input.tilt = Tilt::default();
        }
        if let (Some(ActiveTape::Recording(recording)), Mode::Recording) =
            (&mut self.tape, self.session.mode())
            && !recording.admit_frame(&self.session)
        {
            self.stop().unwrap_or_else(|error| self.notices.show_now(&error));
            self.notify("The recording has stopped: a tape holds only 1 MiB of opened files.");
        }
        let recording_failed = matches!(self.session.step(input), StepOutcome::RecordingFailed(_));
        self.session.frame().sounds.iter().for_each(|sound| self.mixer.play(sound));
        if recording_failed || tapes::is_finished(&self.session) {
            self.stop().unwrap_or_else(|error| self.notices.show_now(&error));
        }
        if let Some(ActiveTape::Recording(recording)) = &mut self.tape
            && let Err(error) = recording.update_journal(self.session.tape(), &self.card)
        {
            self.notices.show_now(&error);
        }
    }

    /// Saves the tape and the app's work, and says whether they may be left behind. If that fails,
    /// it warns the owner, who can insist while the `advice` is on the screen.
    fn save_or_warn(&mut self, advice: &str) -> bool {
        let insists = self.notice().is_some_and(|notice| notice.ends_with(advice));
        let explain = |CloseError { file, cause }| format!("Can't keep {file}: {cause}");
        let errors = [self.stop().err(), self.session.close_app().err().map(explain)];
        let errors: Vec<_> = errors.into_iter().flatten().collect();
        let may_leave = errors.is_empty() || insists;
        if !may_leave {
            self.notices.warn(&errors.join("\n"), advice);
        }
        may_leave
    }

    fn use_menu(&mut self, presses: Presses) {
        let Some(menu) = &mut self.menu else { return };
        let Some(row) = menu.update(presses) else { return };
        let outcome = match (row, menu.tape().map(String::from)) {
            (Row::Resume, _) => {
                self.close_menu();
                Ok(())
            }
            (Row::Back, _) => {
                *menu = Menu::main_page(Row::Tapes);
                Ok(())
            }
            (Row::Apps, _) => self.show_apps(),
            (Row::Switch(switch), _) => self.toggle(switch),
            (Row::Tapes, _) => self.show_tapes(),
            (Row::Record, _) if matches!(self.session.mode(), Mode::Live) => self.record(),
            (Row::Record, _) => self.stop().map(|()| self.close_menu()),
            (Row::Replay, Some(stem)) => self.replay(stem),
            (Row::Replay, None) => Err("Record a tape, or copy one to /3ds/wobble.".into()),
        };
        outcome.unwrap_or_else(|error| self.notices.show_now(&error));
    }

    fn close_menu(&mut self) {
        self.menu = None;
        self.controls.interrupt();
    }

    fn show_apps(&mut self) -> Result<(), String> {
        if matches!(self.session.mode(), Mode::Replaying(_)) {
            self.stop()?;
        }
        self.session.send(Message::Menu);
        self.close_menu();
        Ok(())
    }

    /// Opens the page even if the card cannot be read, since a recording may have to be stopped.
    fn show_tapes(&mut self) -> Result<(), String> {
        let tapes = self.card.stems(TAPE_SUFFIX);
        self.menu = Some(Menu::tapes_page(tapes.clone().unwrap_or_default()));
        tapes.map(drop)
    }

    fn toggle(&mut self, switch: Switch) -> Result<(), String> {
        let mut options = self.options;
        options.toggle(switch);
        self.set_options(options);
        options.save(&self.card)
    }

    fn set_options(&mut self, options: Options) {
        self.options = options;
        self.mixer.set_muted(!options.is_on(Switch::Sound));
    }

    fn launcher(&self) -> Result<TimedApp, String> {
        let launcher = (self.start)(LAUNCHER, &Settings::new());
        launcher.map(TimedApp::new).map_err(|error| error.to_string())
    }

    fn record(&mut self) -> Result<(), String> {
        let app = self.launcher()?;
        if self.save_or_warn(CHOOSE_AGAIN) {
            self.notices.show_now("Recording. To stop, press SELECT and choose Tapes.");
            let recording = Recording::new(app.name(), &self.card);
            let recording = recording.map_err(|error| self.notify(error)).unwrap_or_default();
            let session = Recording::session(app, &self.card);
            self.begin(session, ActiveTape::Recording(recording));
        }
        Ok(())
    }

    fn replay(&mut self, stem: String) -> Result<(), String> {
        // There is no memory for two tapes.
        self.stop()?;
        let file = format!("{stem}{TAPE_SUFFIX}");
        let json = self.card.read_json(&file)?;
        if json.len() > SMALL_TAPE_BYTES {
            if !self.save_or_warn(CHOOSE_AGAIN) {
                return Ok(());
            }
            self.session = Session::live(self.launcher()?, self.card.store());
        }
        let (tape, warnings) = tapes::parse(json, &file)?;
        let app = (self.start)(tape.app().unwrap_or(LAUNCHER), tape.settings())
            .map_err(|error| format!("{file}: {error}"))?;
        if self.save_or_warn(CHOOSE_AGAIN) {
            self.notices.show_now(&format!("Replaying {stem}"));
            let frames = tape.frames();
            let session = Session::replay(TimedApp::new(app), tape, self.card.store());
            self.begin(session.with_hashes(frames), ActiveTape::Replay(stem));
            warnings.iter().for_each(|warning| self.notify(format_args!("{file}: {warning}")));
        }
        Ok(())
    }

    fn begin(&mut self, session: CardSession, tape: ActiveTape) {
        self.session = session;
        self.tape = Some(tape);
        self.close_menu();
        self.controls.forget_contact();
    }

    /// Ends any recording or replay, and shows what became of it.
    fn stop(&mut self) -> Result<(), String> {
        if let Some(outcome) = self.end_tape()? {
            self.notices.show_now(&outcome);
        }
        Ok(())
    }

    /// Ends any recording or replay, writes its files, and says what became of it.
    fn end_tape(&mut self) -> Result<Option<String>, String> {
        let Self { session, card, .. } = self;
        let outcome = match &mut self.tape {
            None => None,
            Some(ActiveTape::Recording(recording)) => Some(recording.save(session, card)?),
            Some(ActiveTape::Replay(stem)) => tapes::end_replay(session, stem, card),
        };
        self.tape = None;
        Ok(outcome)
    }
}
