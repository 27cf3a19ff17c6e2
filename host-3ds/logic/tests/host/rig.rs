//! A simulated console, running a spy app that records its inputs.

use std::cell::RefCell;
use std::path::PathBuf;
use tempfile::TempDir;
use wobble_3ds_logic::{Host, Reading, Start};
use wobble_contracts::frame::{Frame, Sound, Voice};
use wobble_contracts::host::{Message, Path, Request};
use wobble_contracts::input::{Buttons, Input};
use wobble_contracts::{Settings, hash::StateHasher};
use wobble_kit::App;
use wobble_launcher::StartError;

/// The bits of libctru's `hid.h`.
pub mod key {
    pub const A: u32 = 1 << 0;
    pub const B: u32 = 1 << 1;
    pub const SELECT: u32 = 1 << 2;
    pub const START: u32 = 1 << 3;
    pub const RIGHT: u32 = 1 << 4;
    pub const LEFT: u32 = 1 << 5;
    pub const UP: u32 = 1 << 6;
    pub const DOWN: u32 = 1 << 7;
    pub const R: u32 = 1 << 8;
    pub const L: u32 = 1 << 9;
    pub const X: u32 = 1 << 10;
    pub const Y: u32 = 1 << 11;
    pub const ZL: u32 = 1 << 14;
    pub const ZR: u32 = 1 << 15;
    pub const TOUCH: u32 = 1 << 20;
    pub const CIRCLE_PAD_UP: u32 = 1 << 30;
}

/// The menu's rows, from the top.
#[derive(Clone, Copy)]
pub enum Row {
    Record = 1,
    Replay,
    Sound,
    Tilt,
    FrameTimes,
    Apps,
}

thread_local! {
    /// What the newest spy has been given.
    static INPUTS: RefCell<Vec<Input>> = const { RefCell::new(Vec::new()) };
}

/// Pops while X is held, saves a note on ZL, and panics on L and R together.
#[derive(Default)]
struct Spy(Input);

impl App for Spy {
    fn name(&self) -> &str {
        "spy"
    }

    fn revision(&self) -> u32 {
        1
    }

    fn step(&mut self, input: &Input) {
        assert_ne!(input.buttons, Buttons::L | Buttons::R, "the spy was told to crash");
        if !input.messages.contains(&Message::Closing) {
            INPUTS.with_borrow_mut(|inputs| inputs.push(input.clone()));
        }
        self.0 = input.clone();
    }

    fn draw(&self, frame: &mut Frame) {
        if self.0.buttons == Buttons::ZL {
            frame.requests.push(Request::Save(Path::new("note").unwrap(), "hello".into()));
        }
        frame.sounds.extend((self.0.buttons == Buttons::X).then_some(Sound::new(
            Voice::Pop,
            440.0,
            1.0,
        )));
    }

    fn hash_state(&self, hasher: &mut StateHasher) {
        hasher.add(format!("{:?}", self.0).as_bytes());
    }
}

pub fn start_spy(name: &str, _: &Settings) -> Result<Box<dyn App>, StartError> {
    if !matches!(name, "spy" | "launcher") {
        return Err(StartError::UnknownApp(name.into()));
    }
    INPUTS.take();
    Ok(Box::new(Spy::default()))
}

pub fn inputs() -> Vec<Input> {
    INPUTS.with_borrow(Clone::clone)
}

pub fn keys(keys: u32) -> Reading {
    Reading { keys, ..Reading::default() }
}

pub fn stylus(x: u16, y: u16) -> Reading {
    Reading { keys: key::TOUCH, stylus: Some((x, y)), ..Reading::default() }
}

pub struct Rig {
    pub host: Host,
    pub folder: PathBuf,
    pub card: TempDir,
}

impl Rig {
    pub fn new() -> Self {
        Self::running(start_spy)
    }

    /// One frame after the start, on a card with no folder of Wobble's yet.
    pub fn running(start: Start) -> Self {
        let card = TempDir::new().unwrap();
        let folder = card.path().join("3ds/wobble");
        let mut rig = Self { host: Host::new(&folder, start).unwrap(), folder, card };
        rig.idle(1);
        rig
    }

    pub fn hold(&mut self, reading: Reading, frames: u32) {
        (0..frames).for_each(|_| assert!(self.host.step(&reading).is_continue()));
    }

    pub fn idle(&mut self, frames: u32) {
        self.hold(Reading::default(), frames);
    }

    /// What the spy makes of one frame.
    pub fn input(&mut self, reading: Reading) -> Input {
        self.hold(reading, 1);
        INPUTS.with_borrow(|inputs| inputs.last().unwrap().clone())
    }

    pub fn press(&mut self, key: u32) {
        self.hold(keys(key), 1);
        self.idle(1);
    }

    pub fn go_to(&mut self, row: Row) {
        self.press(key::SELECT);
        (0..row as u8).for_each(|_| self.press(key::DOWN));
    }

    pub fn choose(&mut self, row: Row) {
        self.go_to(row);
        self.press(key::A);
    }

    pub fn notice(&self) -> &str {
        self.host.notice().unwrap_or_default()
    }

    pub fn put(&self, file: &str, text: &str) {
        std::fs::create_dir_all(&self.folder).unwrap();
        std::fs::write(self.folder.join(file), text).unwrap();
    }

    pub fn read(&self, file: &str) -> String {
        std::fs::read_to_string(self.folder.join(file)).unwrap()
    }

    pub fn files(&self) -> Vec<String> {
        let entries = std::fs::read_dir(&self.folder).into_iter().flatten();
        let mut files: Vec<_> =
            entries.map(|entry| entry.unwrap().file_name().into_string().unwrap()).collect();
        files.sort();
        files
    }
}
