//! The host's menu, which SELECT opens.

use crate::card;
use crate::controls::Presses;
use wobble_contracts::{frame::Rect, input::Buttons};
use wobble_session::Mode;

/// The first row, on the bottom screen. A thumb can hit it.
const FIRST_ROW: Rect = Rect { x: 20, y: 8, width: 280, height: 26 };
/// From one row's top to the next, in px.
const ROW_PITCH: u16 = 29;
/// The width of each arrow that picks a tape, in px.
pub const ARROW_WIDTH: u16 = 36;

/// What the owner can switch on and off.
#[derive(Clone, Copy, Debug)]
pub struct Options {
    pub sound: bool,
    pub tilt: bool,
    pub frame_times: bool,
}

#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub enum Row {
    Resume,
    Record,
    Replay,
    Sound,
    Tilt,
    FrameTimes,
    Apps,
}

impl Row {
    pub const ALL: [Self; 7] = [
        Self::Resume,
        Self::Record,
        Self::Replay,
        Self::Sound,
        Self::Tilt,
        Self::FrameTimes,
        Self::Apps,
    ];

    pub fn rect(self) -> Rect {
        Rect { y: FIRST_ROW.y + self as u16 * ROW_PITCH, ..FIRST_ROW }
    }

    fn at((x, y): (u16, u16)) -> Option<Self> {
        let row = Self::ALL.get(usize::from(y.checked_sub(FIRST_ROW.y)? / ROW_PITCH))?;
        (FIRST_ROW.x..FIRST_ROW.x + FIRST_ROW.width).contains(&x).then_some(*row)
    }

    /// The option that this row switches.
    pub fn switch(self, options: &mut Options) -> Option<&mut bool> {
        match self {
            Self::Resume | Self::Record | Self::Replay | Self::Apps => None,
            Self::Sound => Some(&mut options.sound),
            Self::Tilt => Some(&mut options.tilt),
            Self::FrameTimes => Some(&mut options.frame_times),
        }
    }
}

#[derive(Debug)]
pub struct Menu {
    pub selected: Row,
    /// The file names of the tapes on the card, rotated so that the selected one is last.
    tapes: Vec<String>,
}

impl Menu {
    pub fn new(tapes: Vec<String>) -> Self {
        Self { selected: Row::Resume, tapes }
    }

    /// Follows the d-pad and the stylus, and gives the row that was chosen.
    pub fn update(&mut self, Presses { mut buttons, stylus }: Presses) -> Option<Row> {
        if let Some(((x, _), row)) = stylus.zip(stylus.and_then(Row::at)) {
            self.selected = row;
            let arrows = row == Row::Replay && self.has_choice();
            buttons = match x - FIRST_ROW.x {
                across if arrows && across < ARROW_WIDTH => Buttons::LEFT,
                across if arrows && across >= FIRST_ROW.width - ARROW_WIDTH => Buttons::RIGHT,
                _ => Buttons::A,
            };
        }
        let row_after = |steps| Row::ALL[(self.selected as usize + steps) % Row::ALL.len()];
        let picking = self.selected == Row::Replay && self.has_choice();
        match buttons.iter().next()? {
            Buttons::A => return Some(self.selected),
            Buttons::B | Buttons::SELECT => return Some(Row::Resume),
            Buttons::DOWN => self.selected = row_after(1),
            Buttons::UP => self.selected = row_after(Row::ALL.len() - 1),
            Buttons::LEFT if picking => self.tapes.rotate_right(1),
            Buttons::RIGHT if picking => self.tapes.rotate_left(1),
            _ => {}
        }
        None
    }

    /// The file name of the selected tape.
    pub fn tape(&self) -> Option<&str> {
        self.tapes.last().map(String::as_str)
    }

    /// Whether there is another tape to select.
    pub fn has_choice(&self) -> bool {
        self.tapes.len() > 1
    }

    pub fn label(&self, row: Row, mode: &Mode) -> String {
        match (row, mode) {
            (Row::Resume, _) => "Back to the game",
            (Row::Record, Mode::Live) => "Restart and record a tape",
            (Row::Record, Mode::Recording) => "Stop and save the tape",
            (Row::Record, Mode::RecordingStopped) => "Try again to save the tape",
            (Row::Record, Mode::Replaying(_)) => "Stop the replay",
            (Row::Replay, _) => match self.tape().and_then(card::stem) {
                Some(name) => return format!("Replay {name}"),
                None => "No tapes to replay",
            },
            (Row::Sound, _) => "Sound",
            (Row::Tilt, _) => "Tilt",
            (Row::FrameTimes, _) => "Frame times",
            (Row::Apps, _) => "All apps",
        }
        .into()
    }
}
