//! One run of an app: played by hand and recorded, or played from a tape.

use crate::page::{self, Storage};
use alloc::{boxed::Box, format, string::String, string::ToString, vec::Vec};
use core::fmt::Write;
use wobble_contracts::host::{Message, Store};
use wobble_contracts::{Settings, input::Input};
use wobble_kit::App;
use wobble_launcher::SharedStore;
use wobble_replay::{FrameHashes, Header, Run, Tape};

pub struct Session {
    pub run: Run<Box<dyn App>>,
    pub tape: Tape,
    /// For the next input.
    pub messages: Vec<Message>,
    hashes: Vec<FrameHashes>,
    source: Source,
    store: SharedStore<Storage>,
}

#[derive(PartialEq)]
enum Source {
    /// The controls, which the tape has kept from the first frame.
    Recorded,
    /// The controls, after the tape could take no more.
    Unrecorded,
    Tape,
}

impl Session {
    pub fn live(app: &str, settings: Settings) -> Result<Self, String> {
        let app = wobble_launcher::start(app, &settings).map_err(|it| it.to_string())?;
        Ok(Self::new(Tape::new(app.name(), settings), app, Source::Recorded))
    }

    pub fn replay(file: &[u8]) -> Result<Self, String> {
        let (tape, warnings) = Tape::parse(file).map_err(|error| {
            format!("line {}, column {}: {}", error.line, error.column, error.cause)
        })?;
        let name = tape.app().ok_or("it does not say which app it is for")?;
        let app = wobble_launcher::start(name, tape.settings());
        let app = app.map_err(|error| error.to_string())?;
        warnings.iter().for_each(|warning| page::warn(warning.to_string().as_bytes()));
        Ok(Self::new(tape, app, Source::Tape))
    }

    fn new(tape: Tape, app: Box<dyn App>, source: Source) -> Self {
        let store = wobble_launcher::shared_store(Storage);
        Self { run: Run::new(app), tape, messages: Vec::new(), hashes: Vec::new(), source, store }
    }

    /// Plays a frame, unless the tape that is being played has ended.
    pub fn step(&mut self, mut controls: Input) -> bool {
        controls.messages = core::mem::take(&mut self.messages);
        if self.source == Source::Tape {
            // A tape holds the answers too, so a replay never touches the visitor's files.
            let input = self.tape.input(self.run.summary().frames);
            return input.map(|input| self.hashes.push(self.run.step(&input))).is_some();
        }
        if self.source == Source::Recorded
            && let Err(error) = self.tape.push(&controls)
        {
            page::warn(format!("the recording ends here: {error}").as_bytes());
            self.source = Source::Unrecorded;
        }
        let hashes = self.run.step(&controls);
        self.hashes.extend((self.source == Source::Recorded).then_some(hashes));
        self.messages.extend(self.run.frame().requests.iter().map(|it| self.store.serve(it)));
        true
    }

    /// What `wobble replay --check` takes.
    pub fn file_of_hashes(&self) -> String {
        let mut file = format!("{}\n", Header::of(self.run.app()));
        self.hashes.iter().for_each(|line| _ = writeln!(file, "{line}"));
        file
    }
}
