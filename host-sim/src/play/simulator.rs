//! What the simulator adds to a session: pausing, screenshots, recording and options.

use super::console::Panel;
use super::controls::{Controls, InputSource};
use super::keys::Action;
use super::options::OptionsFile;
use super::recording::{self, Recording};
use crate::files::{self, Output};
use crate::{interrupt, message, outcome::Outcome, terminal};
use anyhow::{Context, Result, anyhow, ensure};
use std::path::{Path, PathBuf};
use std::time::{Duration, Instant};
use wobble_contracts::host::{Message, key};
use wobble_contracts::{Settings, frame::Frame, tape::RecordError};
use wobble_file_store::Folder;
use wobble_kit::App;
use wobble_launcher::SharedStore;
use wobble_raster::Renderer;
use wobble_replay::Tape;
use wobble_session::{CloseError, Session, StepOutcome};

/// How long a notice stays under the console.
const NOTICE_TIME: Duration = Duration::from_secs(4);
/// The art is drawn at two texels to a pixel, and a screenshot shows them all.
const SCREENSHOT_SCALE: f32 = 2.0;

const HINT: &str = if cfg!(target_os = "macos") {
    "The mouse is the stylus, on the bottom screen. Cmd+Q quits."
} else {
    "The mouse is the stylus, on the bottom screen. Ctrl+Q quits."
};

#[derive(Clone, Copy, Debug, PartialEq, Eq)]
enum State {
    Playing,
    Paused,
    Quitting,
    /// Everything has been saved, with this outcome.
    Closed(Outcome),
}

pub struct Simulator {
    pub controls: Controls,
    /// It always records, so that a recording which the user starts late has every frame.
    session: Session<Box<dyn App>, SharedStore<Folder>>,
    /// The recording that the user has asked for.
    recording: Option<Recording>,
    options: OptionsFile<Folder>,
    /// The window's size, if the user has changed it.
    resized_to: Option<[u32; 2]>,
    state: State,
    notice: Option<(String, Instant)>,
    #[cfg(feature = "sound")]
    speaker: super::speaker::Speaker,
}

impl Simulator {
    pub fn new(
        app: Box<dyn App>,
        settings: Settings,
        record: Option<&Path>,
        folder: Folder,
    ) -> Result<Self> {
        let options = OptionsFile::open(folder.clone());
        let session = Session::record(app, settings, wobble_launcher::shared_store(folder));
        Ok(Self {
            controls: Controls::default(),
            recording: record.map(|path| Recording::start(path, session.tape())).transpose()?,
            session,
            #[cfg(feature = "sound")]
            speaker: super::speaker::Speaker::open(!options.get().sound),
            options,
            resized_to: None,
            state: State::Playing,
            notice: None,
        })
    }

    pub fn frame(&self) -> &Frame {
        self.session.frame()
    }

    pub fn is_over(&self) -> bool {
        matches!(self.state, State::Quitting | State::Closed(_)) || interrupt::is_requested()
    }

    /// How many frames have been played.
    pub fn frames(&self) -> u32 {
        self.session.frames()
    }

    /// The size that the user last gave the window, in logical pixels.
    pub fn window_size(&self) -> Option<[u32; 2]> {
        self.options.get().window
    }

    pub fn note_window_size(&mut self, size: [u32; 2]) {
        self.resized_to = Some(size);
    }

    /// Tells the app of files that another program has added or removed.
    pub fn refresh_listings(&mut self) {
        self.session.refresh_listings();
    }

    /// Plays one frame, unless paused.
    pub fn tick(&mut self) {
        if self.state == State::Playing {
            self.step();
        }
        if let Some(error) = self.recording.as_ref().and_then(Recording::take_error) {
            self.report(Err(error));
        }
    }

    pub fn press(&mut self, source: InputSource, action: Action) {
        if self.is_over() {
            return;
        }
        self.controls.press(source, action);
        let done = match action {
            Action::Screenshot => self.screenshot(),
            Action::Record if self.recording.is_some() => self.stop_recording(),
            Action::Record => self.start_recording(),
            #[cfg(feature = "sound")]
            Action::Mute => {
                self.speaker.toggle_mute();
                self.options.update(|options| options.sound = !self.speaker.is_muted())
            }
            _ => return self.switch(action),
        };
        self.report(done);
    }

    fn switch(&mut self, action: Action) {
        match action {
            Action::Pause if self.state == State::Paused => self.state = State::Playing,
            Action::Pause => self.state = State::Paused,
            Action::Step => {
                self.state = State::Paused;
                self.step();
            }
            Action::Back if self.frame().wants_text || self.frame().wants_escape => {
                self.navigate(Message::Typed(key::ESCAPE));
            }
            Action::Back | Action::Menu => self.navigate(Message::Menu),
            Action::Quit => self.state = State::Quitting,
            _ => {}
        }
    }

    /// Ends a pause too, or the key would seem to do nothing.
    fn navigate(&mut self, message: Message) {
        self.session.send(message);
        self.state = State::Playing;
    }

    pub fn type_text(&mut self, text: &str) {
        text.chars().for_each(|character| self.session.send(Message::Typed(character)));
    }

    pub fn notify(&mut self, notice: impl Into<String>) {
        self.notice = Some((notice.into(), Instant::now()));
    }

    pub fn panel(&self) -> Panel {
        let switches = [
            (Action::Pause, self.state == State::Paused),
            (Action::Record, self.recording.is_some()),
            #[cfg(feature = "sound")]
            (Action::Mute, self.speaker.is_muted()),
        ];
        let on = switches.into_iter().filter_map(|(action, is_on)| is_on.then_some(action));
        let status = match (&self.notice, &self.recording) {
            (Some((notice, since)), _) if since.elapsed() < NOTICE_TIME => notice.clone(),
            _ if self.state == State::Paused => format!("Paused after {} frames", self.frames()),
            (_, Some(recording)) => format!("Recording to {}", recording.path().display()),
            _ => HINT.into(),
        };
        Panel { lit: self.controls.held().chain(on).collect(), status: message::sanitize(&status) }
    }

    /// Saves the app's work, the recording and the options, and prints whatever fails. A second
    /// call only repeats the outcome.
    pub fn close(&mut self) -> Outcome {
        if let State::Closed(outcome) = self.state {
            return outcome;
        }
        let explain = |CloseError { file, cause }| anyhow!("cannot keep {file}: {cause}");
        let results = [self.session.close_app().map_err(explain), self.end_recording()];
        let failures = results.iter().filter_map(|result| result.as_ref().err());
        failures.for_each(terminal::print_error);
        if let Some(size) = self.resized_to
            && let Err(error) = self.options.update(|options| options.window = Some(size))
        {
            terminal::print_stderr(format_args!("warning: {error:#}"));
        }
        let outcome =
            if results.iter().all(Result::is_ok) { Outcome::Done } else { Outcome::Failed };
        self.state = State::Closed(outcome);
        outcome
    }

    fn step(&mut self) {
        let outcome = self.session.step(self.controls.next_frame());
        if let Some(recording) = &mut self.recording {
            recording.follow(self.session.tape());
            if let StepOutcome::RecordingFailed(error) = outcome {
                terminal::print_stderr(format_args!("warning: the recording ends here: {error}"));
                let saved = self.end_recording();
                self.report(saved);
            }
        }
        #[cfg(feature = "sound")]
        self.speaker.play(&self.session.frame().sounds);
    }

    fn start_recording(&mut self) -> Result<()> {
        ensure!(self.session.tape().frames() < Tape::MAX_FRAMES, RecordError::Full);
        let path = self.unused_name("tape.json");
        self.recording = Some(Recording::start(&path, self.session.tape())?);
        self.notify(format!("Recording to {}, from the first frame", path.display()));
        Ok(())
    }

    /// If the tape cannot be saved, the recording goes on.
    fn stop_recording(&mut self) -> Result<()> {
        let Some(recording) = &mut self.recording else { return Ok(()) };
        recording.save(self.session.tape())?;
        let path = recording.path().to_owned();
        self.recording = None;
        self.announce(&path);
        // The terminal may have closed, and the tape is safe either way.
        terminal::print(&format!("{}\n", self.session.summary())).ok();
        Ok(())
    }

    /// If the tape cannot be saved, it goes to the system's temporary folder.
    fn end_recording(&mut self) -> Result<()> {
        if self.session.tape().frames() == 0 {
            // An empty tape is not worth an older one.
            self.recording = None;
        }
        self.stop_recording().or_else(|error| {
            self.recording = None;
            let fallback = recording::save_elsewhere(self.session.tape())
                .with_context(|| format!("{error:#}"))?;
            Err(anyhow!("{error:#}; the recording went to {} instead", fallback.display()))
        })
    }

    fn screenshot(&mut self) -> Result<()> {
        let path = self.unused_name("png");
        let mut file = Output::create(&path)?;
        Renderer::new(SCREENSHOT_SCALE).face(self.frame()).write_png(&mut file)?;
        file.finish()?;
        self.announce(&path);
        Ok(())
    }

    /// A file name that is free in the current folder, such as `nexus-3.png`.
    fn unused_name(&self, extension: &str) -> PathBuf {
        let mut names = (1..).map(|number| {
            PathBuf::from(format!("{}-{number}.{extension}", self.session.app().name()))
        });
        names.find(|path| !path.exists() && !path.is_symlink()).unwrap_or_default()
    }

    fn announce(&mut self, path: &Path) {
        let verb = if files::is_stream(path) { "Sent to" } else { "Saved" };
        terminal::print_stderr(format_args!("{} {}", verb.to_lowercase(), path.display()));
        self.notify(format!("{verb} {}", path.display()));
    }

    fn report(&mut self, result: Result<()>) {
        if let Err(error) = result {
            terminal::print_error(&error);
            self.notify(format!("{error:#}"));
        }
    }
}

/// Saves the recording even after a panic in the window's libraries.
impl Drop for Simulator {
    fn drop(&mut self) {
        let saved = self.end_recording();
        self.report(saved);
    }
}
