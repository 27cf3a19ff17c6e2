//! The host's menu, which SELECT opens.

use crate::controls::Presses;
use crate::options::Switch;
use wobble_contracts::{FRAME_RATE, frame::Rect, input::Buttons};
use wobble_session::Mode;

/// The first row, on the bottom screen. A thumb can hit it.
const FIRST_ROW: Rect = Rect { x: 20, y: 12, width: 280, height: 36 };
/// From one row's top to the next, in px.
const ROW_PITCH: u16 = 40;
/// The width of each arrow that picks a tape, in px.
pub const ARROW_WIDTH: u16 = 36;

const MAIN_PAGE: &[Row] =
    &[Row::Resume, Row::Apps, Row::Switch(Switch::Sound), Row::Switch(Switch::Tilt), Row::Tapes];
const TAPES_PAGE: &[Row] = &[Row::Record, Row::Replay, Row::Switch(Switch::FrameTimes), Row::Back];

#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub enum Row {
    Resume,
    Apps,
    Switch(Switch),
    Tapes,
    Record,
    Replay,
    Back,
}

/// One page of the menu.
#[derive(Debug)]
pub struct Menu {
    rows: &'static [Row],
    selected: usize,
    /// The names of the tapes on the card, rotated so that the selected one is last.
    tapes: Vec<String>,
}

impl Menu {
    /// The page for players, with `row` selected.
    pub fn main_page(row: Row) -> Self {
        let selected = MAIN_PAGE.iter().position(|other| *other == row).unwrap_or(0);
        Self { rows: MAIN_PAGE, selected, tapes: Vec::new() }
    }

    pub fn tapes_page(tapes: Vec<String>) -> Self {
        Self { rows: TAPES_PAGE, selected: 0, tapes }
    }

    /// Each row, and its place on the bottom screen.
    pub fn rows(&self) -> impl Iterator<Item = (Row, Rect)> {
        let rect = |index: u16| Rect { y: FIRST_ROW.y + index * ROW_PITCH, ..FIRST_ROW };
        self.rows.iter().copied().zip((0..).map(rect))
    }

    pub fn selected(&self) -> Row {
        self.rows[self.selected]
    }

    /// Follows the d-pad and the stylus, and gives the row that was chosen.
    pub fn update(&mut self, Presses { mut buttons, stylus }: Presses) -> Option<Row> {
        if let Some(((x, _), index)) = stylus.zip(stylus.and_then(|point| self.index_at(point))) {
            self.selected = index;
            let arrows = self.has_arrows(self.selected());
            buttons = match x - FIRST_ROW.x {
                across if arrows && across < ARROW_WIDTH => Buttons::LEFT,
                across if arrows && across >= FIRST_ROW.width - ARROW_WIDTH => Buttons::RIGHT,
                _ => Buttons::A,
            };
        }
        let count = self.rows.len();
        let picking = self.has_arrows(self.selected());
        match buttons.iter().next()? {
            Buttons::A => return Some(self.selected()),
            Buttons::B if self.rows.contains(&Row::Back) => return Some(Row::Back),
            Buttons::B | Buttons::SELECT => return Some(Row::Resume),
            Buttons::DOWN => self.selected = (self.selected + 1) % count,
            Buttons::UP => self.selected = (self.selected + count - 1) % count,
            Buttons::LEFT if picking => self.tapes.rotate_right(1),
            Buttons::RIGHT if picking => self.tapes.rotate_left(1),
            _ => {}
        }
        None
    }

    fn index_at(&self, (x, y): (u16, u16)) -> Option<usize> {
        let index = usize::from(y.checked_sub(FIRST_ROW.y)? / ROW_PITCH);
        let is_across = (FIRST_ROW.x..FIRST_ROW.x + FIRST_ROW.width).contains(&x);
        (is_across && index < self.rows.len()).then_some(index)
    }

    /// The name of the selected tape, without its suffix.
    pub fn tape(&self) -> Option<&str> {
        self.tapes.last().map(String::as_str)
    }

    /// Whether `row` offers a choice of tapes.
    pub fn has_arrows(&self, row: Row) -> bool {
        row == Row::Replay && self.tapes.len() > 1
    }

    /// The text of `row`, in a session that has played `frames` frames.
    pub fn label(&self, row: Row, mode: &Mode, frames: u32) -> String {
        match (row, mode) {
            (Row::Resume, _) => "Back to the game",
            (Row::Apps, _) => "All apps",
            (Row::Switch(Switch::Sound), _) => "Sound",
            (Row::Switch(Switch::Tilt), _) => "Tilt",
            (Row::Switch(Switch::FrameTimes), _) => "Frame times",
            (Row::Tapes, Mode::Live) => "Tapes: record and replay",
            (Row::Tapes, Mode::Recording) => return format!("Tapes: recording {}", clock(frames)),
            (Row::Tapes, Mode::RecordingStopped) => "Tapes: one is not saved",
            (Row::Tapes, Mode::Replaying(tape)) => {
                return format!("Tapes: {} of {}", clock(frames), clock(tape.frames()));
            }
            (Row::Record, Mode::Live) => "Restart and record a tape",
            (Row::Record, Mode::Recording) => "Stop and save the tape",
            (Row::Record, Mode::RecordingStopped) => "Try again to save the tape",
            (Row::Record, Mode::Replaying(_)) => "Stop the replay",
            (Row::Replay, _) => match self.tape() {
                Some(name) => return format!("Replay {name}"),
                None => "No tapes to replay",
            },
            (Row::Back, _) => "Back",
        }
        .into()
    }
}

/// Minutes and seconds.
fn clock(frames: u32) -> String {
    let seconds = frames / FRAME_RATE;
    format!("{}:{:02}", seconds / 60, seconds % 60)
}
