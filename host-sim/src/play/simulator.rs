//! What the simulator adds to a session: pausing, screenshots and saving the tape.

use super::console::Panel;
use super::controls::{Controls, InputSource};
use super::keys::Action;
use crate::files::Output;
use crate::terminal;
use anyhow::{Context, Result, anyhow, ensure};
use std::io::Write;
use std::path::{Path, PathBuf};
use std::time::{Duration, Instant};
use wobble_contracts::{Settings, frame::Frame, host::Message, tape::RecordError};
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

#[derive(Clone, Copy, Debug, PartialEq, Eq)]
enum State {
    Playing,
    Paused,
    Over,
}

pub struct Simulator {
    pub controls: Controls,
    /// It always records, so that a recording which the user starts late has every frame.
    session: Session<Box<dyn App>, SharedStore<Folder>>,
    /// Where the tape will be saved, if the user has asked for a recording.
    recording: Option<PathBuf>,
    state: State,
    notice: Option<(String, Instant)>,
    #[cfg(feature = "sound")]
    speaker: super::speaker::Speaker,
}

impl Simulator {
    pub fn new(
        app: Box<dyn App>,
        settings: Settings,
        record: Option<PathBuf>,
        folder: Folder,
    ) -> Result<Self> {
        record.as_deref().map_or(Ok(()), Output::check_writable)?;
        Ok(Self {
            controls: Controls::default(),
            session: Session::record(app, settings, wobble_launcher::shared_store(folder)),
            recording: record,
            state: State::Playing,
            notice: None,
            #[cfg(feature = "sound")]
            speaker: super::speaker::Speaker::open(),
        })
    }

    pub fn frame(&self) -> &Frame {
        self.session.frame()
    }

    pub fn is_over(&self) -> bool {
        self.state == State::Over || terminal::interrupted()
    }

    /// How many frames have been played.
    pub fn frames(&self) -> u32 {
        self.session.frames()
    }

    /// Plays one frame, unless paused.
    pub fn tick(&mut self) {
        if self.state == State::Playing {
            self.step();
        }
    }

    pub fn press(&mut self, source: InputSource, action: Action) {
        self.controls.press(source, action);
        let done = match action {
            Action::Screenshot => self.screenshot(),
            Action::Record if self.recording.is_some() => self.stop_recording(),
            Action::Record => self.start_recording(),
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
            Action::Menu => self.session.send(Message::Menu),
            Action::Quit => self.state = State::Over,
            #[cfg(feature = "sound")]
            Action::Mute => self.speaker.toggle_mute(),
            _ => {}
        }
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
            (_, Some(path)) => format!("Recording to {}", path.display()),
            _ => "The mouse is the stylus, on the bottom screen".into(),
        };
        Panel { lit: self.controls.held().chain(on).collect(), status }
    }

    /// Gives the app a last frame, which is on no tape, in which to save its work.
    pub fn close_app(&mut self) -> Result<()> {
        let explain = |CloseError { file, cause }| anyhow!("cannot keep {file}: {cause}");
        self.session.close_app().map_err(explain)
    }

    /// Saves the recording, if there is one.
    pub fn close(&mut self) -> Result<()> {
        self.stop_recording().or_else(|error| {
            let name = format!("wobble-{}.tape.json", std::process::id());
            let fallback = std::env::temp_dir().join(name);
            self.recording = None;
            self.save_tape(&fallback)?;
            Err(error).context(format!("the recording went to {} instead", fallback.display()))
        })
    }

    fn step(&mut self) {
        if let StepOutcome::RecordingFailed(error) = self.session.step(self.controls.next_frame())
            && self.recording.is_some()
        {
            terminal::print_stderr(format_args!("warning: the recording ends here: {error}"));
            let saved = self.close();
            self.report(saved);
        }
        #[cfg(feature = "sound")]
        self.speaker.play(&self.session.frame().sounds);
    }

    fn start_recording(&mut self) -> Result<()> {
        ensure!(self.session.tape().frames() < Tape::MAX_FRAMES, RecordError::Full);
        let path = self.unused_name("tape.json");
        Output::check_writable(&path)?;
        self.notify(format!("Recording to {}, from the first frame", path.display()));
        self.recording = Some(path);
        Ok(())
    }

    /// If the tape cannot be saved, the recording goes on.
    fn stop_recording(&mut self) -> Result<()> {
        let Some(path) = self.recording.clone() else { return Ok(()) };
        self.save_tape(&path)?;
        self.recording = None;
        self.announce(&path);
        terminal::print(&format!("{}\n", self.session.summary())).map(drop)
    }

    fn save_tape(&self, path: &Path) -> Result<()> {
        let mut file = Output::create(path)?;
        write!(file, "{}", self.session.tape())?;
        file.finish()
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
        names.find(|path| !path.exists()).unwrap_or_default()
    }

    fn announce(&mut self, saved: &Path) {
        terminal::print_stderr(format_args!("saved {}", saved.display()));
        self.notify(format!("Saved {}", saved.display()));
    }

    fn report(&mut self, result: Result<()>) {
        if let Err(error) = result {
            terminal::print_stderr(format_args!("error: {error:#}"));
            self.notify(format!("{error:#}"));
        }
    }
}

/// Saves the recording even after a panic in the window's libraries.
impl Drop for Simulator {
    fn drop(&mut self) {
        let saved = self.close();
        self.report(saved);
    }
}
