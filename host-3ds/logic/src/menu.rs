//! The host's menu, which SELECT opens.

use crate::controls::Presses;
use crate::options::Switch;
use crate::tape_list::TapeList;
use wobble_contracts::{FRAME_RATE, frame::Rect, input::Buttons};
use wobble_session::Mode;

/// The first row, on the bottom screen. A thumb can hit it.
const FIRST_ROW: Rect = Rect { x: 20, y: 12, width: 280, height: 36 };
/// From one row's top to the next, in px.
const ROW_PITCH: u16 = 40;

const MAIN_PAGE: &[Row] =
    &[Row::Resume, Row::Apps, Row::Switch(Switch::Sound), Row::Switch(Switch::Tilt), Row::Tapes];
const TAPES_PAGE: &[Row] = &[Row::Record, Row::Replay, Row::Switch(Switch::FrameTimes), Row::Back];
/// The list of tapes takes the place of the first rows.
const LIST_PAGE: &[Row] = &[Row::Back];
const ROWS_UNDER_LIST: u16 = 4;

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
    /// The names of the tapes on the card.
    tapes: Vec<String>,
    /// The list to pick one from, while it is open.
    list: Option<Box<TapeList>>,
}

impl Menu {
    /// The page for players, with `row` selected.
    pub fn main_page(row: Row) -> Self {
        let selected = MAIN_PAGE.iter().position(|other| *other == row).unwrap_or(0);
        Self { rows: MAIN_PAGE, selected, tapes: Vec::new(), list: None }
    }

    pub fn tapes_page(tapes: Vec<String>) -> Self {
        Self { rows: TAPES_PAGE, selected: 0, tapes, list: None }
    }

    /// Each row, and its place on the bottom screen.
    pub fn rows(&self) -> impl Iterator<Item = (Row, Rect)> {
        let rect = |index: u16| Rect { y: FIRST_ROW.y + index * ROW_PITCH, ..FIRST_ROW };
        let (rows, first) =
            if self.list.is_some() { (LIST_PAGE, ROWS_UNDER_LIST) } else { (self.rows, 0) };
        rows.iter().copied().zip((first..).map(rect))
    }

    pub fn selected(&self) -> Row {
        self.rows[self.selected]
    }

    pub fn list(&self) -> Option<&TapeList> {
        self.list.as_deref()
    }

    /// Follows the d-pad and the stylus, and gives the row that was chosen.
    pub fn update(&mut self, presses: Presses) -> Option<Row> {
        if self.list.is_some() {
            return self.update_list(presses);
        }
        match self.update_rows(presses)? {
            Row::Replay if self.tapes.len() > 1 => {
                self.list = Some(Box::new(TapeList::new(self.tapes.clone())));
                None
            }
            row => Some(row),
        }
    }

    fn update_list(&mut self, presses: Presses) -> Option<Row> {
        if presses.buttons.contains(Buttons::SELECT) {
            return Some(Row::Resume);
        }
        let taps_back = presses.stylus.and_then(|point| self.index_at(point)).is_some();
        if taps_back || presses.buttons.contains(Buttons::B) {
            self.list = None;
        }
        self.list.as_mut()?.update(presses).then_some(Row::Replay)
    }

    fn update_rows(&mut self, Presses { mut buttons, stylus, .. }: Presses) -> Option<Row> {
        if let Some(index) = stylus.and_then(|point| self.index_at(point)) {
            self.selected = index;
            buttons = Buttons::A;
        }
        let count = self.rows.len();
        match buttons.iter().next()? {
            Buttons::A => return Some(self.selected()),
            Buttons::B if self.rows.contains(&Row::Back) => return Some(Row::Back),
            Buttons::B | Buttons::SELECT => return Some(Row::Resume),
            Buttons::DOWN => self.selected = (self.selected + 1) % count,
            Buttons::UP => self.selected = (self.selected + count - 1) % count,
            _ => {}
        }
        None
    }

    fn index_at(&self, (x, y): (u16, u16)) -> Option<usize> {
        self.rows().position(|(_, row)| {
            (row.x..row.x + row.width).contains(&x) && (row.y..row.y + ROW_PITCH).contains(&y)
        })
    }

    /// The name of the selected tape, without its suffix.
    pub fn tape(&self) -> Option<&str> {
        self.list().map_or(self.tapes.last().map(String::as_str), TapeList::selected)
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
            (Row::Replay, _) if self.tapes.len() > 1 => {
                return format!("Replay one of {} tapes", self.tapes.len());
            }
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
