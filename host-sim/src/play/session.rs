//! A run in the window, apart from the window: pausing, recording and screenshots.

use super::console::Panel;
use super::controls::{Controls, Finger};
use super::keys::Action;
use crate::files::Output;
use crate::terminal;
use anyhow::{Context, Result, bail, ensure};
use std::io::Write;
use std::path::{Path, PathBuf};
use std::time::{Duration, Instant};
use wobble_contracts::host::{Message, Store};
use wobble_contracts::{Settings, frame::Frame, input::Input, tape::RecordError};
use wobble_file_store::Folder;
use wobble_kit::App;
use wobble_launcher::SharedStore;
use wobble_raster::Renderer;
use wobble_replay::{Run, Tape};

/// How long a notice stays under the console.
const NOTICE_TIME: Duration = Duration::from_secs(4);
/// The art is drawn at two texels to a pixel, and a screenshot shows them all.
const SCREENSHOT_SCALE: f32 = 2.0;

#[derive(Clone, Copy, Debug, PartialEq, Eq)]
enum Pace {
    Playing,
    Paused,
    Over,
}

pub struct Session {
    pub controls: Controls,
    run: Run<Box<dyn App>>,
    /// Kept from the first frame, so a recording that is started late still replays.
    tape: Tape,
    /// Where the tape goes, while recording.
    recording: Option<PathBuf>,
    folder: SharedStore<Folder>,
    pace: Pace,
    notice: Option<(String, Instant)>,
    #[cfg(feature = "sound")]
    speaker: super::speaker::Speaker,
}

impl Session {
    pub fn new(
        app: Box<dyn App>,
        settings: Settings,
        record: Option<PathBuf>,
        folder: Folder,
    ) -> Result<Self> {
        record.as_deref().map_or(Ok(()), Output::check_writable)?;
        Ok(Self {
            controls: Controls::default(),
            tape: Tape::new(app.name(), settings),
            run: Run::new(app),
            recording: record,
            folder: wobble_launcher::shared_store(folder),
            pace: Pace::Playing,
            notice: None,
            #[cfg(feature = "sound")]
            speaker: super::speaker::Speaker::open(),
        })
    }

    pub fn frame(&self) -> &Frame {
        self.run.frame()
    }

    pub fn is_over(&self) -> bool {
        self.pace == Pace::Over || terminal::interrupted()
    }

    /// How many frames have been played.
    pub fn frames(&self) -> u32 {
        self.run.summary().frames
    }

    /// Lets one frame's time pass.
    pub fn tick(&mut self) {
        if self.pace == Pace::Playing {
            self.step();
        }
    }

    pub fn press(&mut self, finger: Finger, action: Action) {
        self.controls.press(finger, action);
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
            Action::Pause if self.pace == Pace::Paused => self.pace = Pace::Playing,
            Action::Pause => self.pace = Pace::Paused,
            Action::Step => {
                self.pace = Pace::Paused;
                self.step();
            }
            Action::Menu => self.controls.messages.push(Message::Menu),
            Action::Quit => self.pace = Pace::Over,
            #[cfg(feature = "sound")]
            Action::Mute => self.speaker.toggle_mute(),
            _ => {}
        }
    }

    pub fn notify(&mut self, notice: impl Into<String>) {
        self.notice = Some((notice.into(), Instant::now()));
    }

    pub fn panel(&self) -> Panel {
        let switches = [
            (Action::Pause, self.pace == Pace::Paused),
            (Action::Record, self.recording.is_some()),
            #[cfg(feature = "sound")]
            (Action::Mute, self.speaker.is_muted()),
        ];
        let on = switches.into_iter().filter_map(|(action, is_on)| is_on.then_some(action));
        let status = match (&self.notice, &self.recording) {
            (Some((notice, since)), _) if since.elapsed() < NOTICE_TIME => notice.clone(),
            _ if self.pace == Pace::Paused => format!("Paused after {} frames", self.frames()),
            (_, Some(path)) => format!("Recording to {}", path.display()),
            _ => "The mouse is the stylus, on the bottom screen".into(),
        };
        Panel { lit: self.controls.held().chain(on).collect(), status }
    }

    /// Gives the app a last frame, which is on no tape, to save what it keeps.
    pub fn close_app(&mut self) -> Result<()> {
        let mut input = Input::default();
        input.messages.append(&mut self.controls.messages);
        self.run.step_unseen(&input.message(Message::Closing));
        for request in &self.run.frame().requests {
            if let Message::Failed(file, cause) = self.folder.serve(request) {
                bail!("cannot keep {file}: {cause}");
            }
        }
        Ok(())
    }

    /// Saves the recording, if there is one.
    pub fn close(&mut self) -> Result<()> {
        self.stop_recording().or_else(|error| {
            let name = format!("wobble-{}.tape.json", std::process::id());
            let rescue = std::env::temp_dir().join(name);
            self.recording = None;
            self.save_tape(&rescue)?;
            Err(error).context(format!("the recording went to {} instead", rescue.display()))
        })
    }

    fn step(&mut self) {
        let input = self.controls.next_frame();
        if let Err(error) = self.tape.push(&input)
            && self.recording.is_some()
        {
            terminal::tell(format_args!("warning: the recording ends here: {error}"));
            let saved = self.close();
            self.report(saved);
        }
        self.run.step(&input);
        let answers = self.run.frame().requests.iter().map(|request| self.folder.serve(request));
        self.controls.messages.extend(answers);
        #[cfg(feature = "sound")]
        self.speaker.play(&self.run.frame().sounds);
    }

    fn start_recording(&mut self) -> Result<()> {
        ensure!(self.tape.frames() < Tape::MAX_FRAMES, RecordError::Full);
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
        terminal::print(&format!("{}\n", self.run.summary())).map(drop)
    }

    fn save_tape(&self, path: &Path) -> Result<()> {
        let mut file = Output::create(path)?;
        write!(file, "{}", self.tape)?;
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

    /// Such as `nexus-3.png`, in the current folder.
    fn unused_name(&self, extension: &str) -> PathBuf {
        let mut names = (1..)
            .map(|number| PathBuf::from(format!("{}-{number}.{extension}", self.run.app().name())));
        names.find(|path| !path.exists()).unwrap_or_default()
    }

    fn announce(&mut self, saved: &Path) {
        terminal::tell(format_args!("saved {}", saved.display()));
        self.notify(format!("Saved {}", saved.display()));
    }

    fn report(&mut self, result: Result<()>) {
        if let Err(error) = result {
            terminal::tell(format_args!("error: {error:#}"));
            self.notify(format!("{error:#}"));
        }
    }
}

/// A recording outlives even a panic in the window's libraries.
impl Drop for Session {
    fn drop(&mut self) {
        let saved = self.close();
        self.report(saved);
    }
}
