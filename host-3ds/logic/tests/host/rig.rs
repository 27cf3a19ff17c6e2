//! A simulated console, running a spy app that records its inputs.

use crate::fake_card::FakeCard;
use std::cell::RefCell;
use std::path::PathBuf;
use std::sync::Arc;
use wobble_3ds_logic::{Card, Host, Reading, Start};
use wobble_contracts::frame::{Frame, Sound, Voice};
use wobble_contracts::host::{Message, Path, Request};
use wobble_contracts::input::{Buttons, Input, Tilt};
use wobble_contracts::{Settings, Surface, hash::StateHasher, tape::Tape};
use wobble_file_store::FileSystem;
use wobble_kit::App;
use wobble_launcher::StartError;

pub const FOLDER: &str = "3ds/wobble";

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

/// The menu's rows.
#[derive(Clone, Copy)]
pub enum Row {
    Apps,
    Sound,
    Tilt,
    Record,
    Replay,
    FrameTimes,
}

impl Row {
    /// The keys that lead to it from the top of the menu.
    fn keys(self) -> &'static [u32] {
        use key::{A, DOWN, UP};
        match self {
            Self::Apps => &[DOWN],
            Self::Sound => &[DOWN, DOWN],
            Self::Tilt => &[DOWN, DOWN, DOWN],
            Self::Record => &[UP, A],
            Self::Replay => &[UP, A, DOWN],
            Self::FrameTimes => &[UP, A, DOWN, DOWN],
        }
    }
}

thread_local! {
    /// What the newest spy has been given.
    static INPUTS: RefCell<Vec<Input>> = const { RefCell::new(Vec::new()) };
}

/// Pops while X is held, saves a note on ZL, loads it on L, and panics on L and R together. After ZR
/// it has a drawing, which it saves when it closes.
#[derive(Default)]
struct Spy {
    input: Input,
    has_unsaved_work: bool,
    /// It neither keeps nor hashes its inputs, which would take time and memory.
    is_quiet: bool,
}

impl App for Spy {
    fn name(&self) -> &str {
        "spy"
    }

    fn revision(&self) -> u32 {
        1
    }

    fn step(&mut self, input: &Input) {
        assert_ne!(input.buttons, Buttons::L | Buttons::R, "the spy was told to crash");
        if !self.is_quiet && !input.messages.contains(&Message::Closing) {
            INPUTS.with_borrow_mut(|inputs| inputs.push(input.clone()));
        }
        self.has_unsaved_work |= input.buttons == Buttons::ZR;
        self.has_unsaved_work &= !input.messages.contains(&Message::Done(path("drawing")));
        self.input = input.clone();
    }

    fn draw(&self, frame: &mut Frame) {
        match self.input.buttons {
            Buttons::ZL => frame.requests.push(Request::Save(path("note"), "hello".into())),
            Buttons::L => frame.requests.push(Request::Load(path("note"))),
            Buttons::X => frame.sounds.push(Sound::new(Voice::Pop, 440.0, 1.0)),
            _ if self.has_unsaved_work && self.input.messages.contains(&Message::Closing) => {
                frame.requests.push(Request::Save(path("drawing"), "work".into()));
            }
            _ => {}
        }
    }

    fn hash_state(&self, hasher: &mut StateHasher) {
        if !self.is_quiet {
            hasher.add(format!("{:?}", self.input).as_bytes());
        }
    }
}

fn in_folder(file: &str) -> PathBuf {
    [FOLDER, file].iter().collect()
}

fn path(name: &str) -> Path {
    Path::new(name).unwrap()
}

pub fn start_quiet_spy(_: &str, _: &Settings) -> Result<Box<dyn App>, StartError> {
    Ok(Box::new(Spy { is_quiet: true, ..Spy::default() }))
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
    pub card: Arc<FakeCard>,
    start: Start,
}

impl Rig {
    pub fn new() -> Self {
        Self::running(start_spy)
    }

    /// On a card with no folder of Wobble's yet.
    pub fn running(start: Start) -> Self {
        Self::on(Arc::default(), start)
    }

    /// One frame after the start. Background jobs run at once, so that every run is the same.
    pub fn on(card: Arc<FakeCard>, start: Start) -> Self {
        let own = Card::new(card.clone(), FOLDER, |job| {
            job();
            Box::new(())
        });
        let mut rig = Self { host: Host::new(own, start).unwrap(), card, start };
        rig.idle(1);
        rig
    }

    /// Cuts the power, and starts again.
    pub fn restart(&mut self) {
        *self = Self::on(self.card.clone(), self.start);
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
        self.close_menu();
        self.press(key::SELECT);
        row.keys().iter().for_each(|key| self.press(*key));
    }

    pub fn is_menu_open(&mut self) -> bool {
        self.host.draw();
        !self.host.overlay().screen(Surface::Auxiliary).draws.is_empty()
    }

    pub fn close_menu(&mut self) {
        if self.is_menu_open() {
            self.press(key::SELECT);
        }
    }

    /// Whether the next second has any sound in it.
    pub fn is_heard(&mut self) -> bool {
        let mut samples = vec![[0; 2]; Host::SAMPLE_RATE as usize];
        self.host.mixer().fill(&mut samples);
        samples.iter().any(|&sample| sample != [0; 2])
    }

    pub fn has_sound(&mut self) -> bool {
        self.press(key::X);
        self.is_heard()
    }

    pub fn has_tilt(&mut self) -> bool {
        let tipped = |left| Reading { acceleration: (left, -400, 0), ..Reading::default() };
        self.hold(tipped(0), 30);
        self.input(tipped(300)).tilt != Tilt::default()
    }

    pub fn choose(&mut self, row: Row) {
        self.go_to(row);
        self.press(key::A);
    }

    pub fn notice(&self) -> &str {
        self.host.notice().unwrap_or_default()
    }

    pub fn put(&self, file: &str, text: &str) {
        let path = in_folder(file);
        self.card.create_folder(path.parent().unwrap()).unwrap();
        self.card.write(&path, &text).unwrap();
    }

    pub fn read(&self, file: &str) -> String {
        String::from_utf8(self.card.read(&in_folder(file), 1 << 30).unwrap()).unwrap()
    }

    pub fn files(&self) -> Vec<String> {
        let mut files = self.card.list(FOLDER.as_ref()).unwrap_or_default();
        files.sort();
        files
    }

    /// The tape called `name`, once the hashes beside it have passed the simulator's check.
    pub fn checked_tape(&self, name: &str) -> Tape {
        let (tape, _) = Tape::parse(self.read(&format!("{name}.tape.json")).as_bytes()).unwrap();
        let hashes = self.read(&format!("{name}.hashes"));
        assert_eq!(wobble_replay::check(Spy::default(), &tape, &hashes), Ok(vec![]));
        tape
    }
}
