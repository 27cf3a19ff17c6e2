//! What the host draws over the app: its menu, notices, a tape's progress and frame times.

use crate::menu::{ARROW_WIDTH, Menu, Options, Row};
use crate::timing::{PARTS, PartTime, Timings};
use wobble_contracts::frame::{Color, Frame};
use wobble_contracts::{FRAME_RATE, Surface};
use wobble_kit::art::{Atlas, Font, SMALL_TEXT, TEXT, bits, palette, scene};
use wobble_kit::wrap;
use wobble_kit::{AffineExt, Canvas, Paint, at};
use wobble_session::Mode;

/// In stereo it is nearest of all, as it covers everything.
const NEAR: Paint = Paint::PLAIN.depth(1.0);
/// The opacity of the dark panel behind any text.
const PANEL_OPACITY: f32 = 0.85;
/// Between a panel's edge and its text, and between a panel and the screen's edge, in px.
const MARGIN: f32 = 6.0;
/// From one baseline to the next, in px.
const LINE: f32 = 15.0;
/// From a line's middle down to its baseline, in px.
const BASELINE: f32 = 4.0;
/// The size of the drawing of a button, in px.
const BUTTON_SIZE: [f32; 2] = [200.0, 44.0];
const TOP_SIZE: [f32; 2] = floats(Surface::Primary.screen_size());
const BOTTOM_SIZE: [f32; 2] = floats(Surface::Auxiliary.screen_size());
const BOTTOM_ORIGIN: [f32; 2] = floats(Surface::Auxiliary.screen_origin());

const fn floats([x, y]: [u16; 2]) -> [f32; 2] {
    [x as f32, y as f32]
}

pub struct Overlay<'a>(Canvas<'a>);

impl<'a> Overlay<'a> {
    /// An empty overlay in `frame`.
    pub fn new(frame: &'a mut Frame, atlas: &Atlas) -> Self {
        frame.clear();
        Self(Canvas::new(frame, atlas))
    }

    /// Covers the bottom screen with the menu.
    pub fn menu(&mut self, menu: &Menu, mut options: Options, mode: &Mode) {
        self.panel(BOTTOM_ORIGIN, BOTTOM_SIZE);
        for row in Row::ALL {
            let rect = row.rect();
            let [width, height] = floats([rect.width, rect.height]);
            let left = BOTTOM_ORIGIN[0] + f32::from(rect.x);
            let x = left + width / 2.0;
            let y = BOTTOM_ORIGIN[1] + f32::from(rect.y) + height / 2.0;

            let scale = height / BUTTON_SIZE[1];
            let color = if row == menu.selected { palette::YELLOW } else { palette::DIM };
            for piece in scene::BUTTON.widened(width / scale - BUTTON_SIZE[0]) {
                self.0.sprite(&piece, at([x, y]).scaled(scale), NEAR.tint(color));
            }

            let mut label = menu.label(row, mode);
            if let Some(&mut on) = row.switch(&mut options) {
                label += if on { ": on" } else { ": off" };
            }
            let arrow = f32::from(ARROW_WIDTH);
            let label = shortened(label, width - 2.0 * arrow);
            self.text(&TEXT, &label, [x, y], Align::Centre, palette::INK);
            if row == Row::Replay && menu.has_choice() {
                for side in [-1.0, 1.0] {
                    let place = at([x + side * (width - arrow) / 2.0, y]).turned(side * -90.0);
                    self.0.sprite(&scene::ARROW, place.scaled(scale), NEAR);
                }
            }
        }
        let foot = [TOP_SIZE[0] / 2.0, BOTTOM_ORIGIN[1] + BOTTOM_SIZE[1] - LINE];
        let keys = "A or a tap chooses. B goes back. START leaves.";
        self.text(&SMALL_TEXT, keys, foot, Align::Centre, palette::DIM);
    }

    /// Shows how far a recording or a replay has got, at the top right.
    pub fn status(&mut self, mode: &Mode, frames: u32) {
        let (text, color) = match mode {
            Mode::Live => return,
            Mode::Recording => (format!("Recording {}", clock(frames)), palette::PINK),
            Mode::RecordingStopped => ("Tape not saved".into(), palette::ORANGE),
            Mode::Replaying(tape) => {
                (format!("Replay {} of {}", clock(frames), clock(tape.frames())), palette::CYAN)
            }
        };
        // Digits differ in width, and the panel should hold still.
        let widest = text.replace(|letter: char| letter.is_ascii_digit(), "0");
        let size = [SMALL_TEXT.width(&widest) + LINE + 2.0 * MARGIN, LINE + MARGIN];
        let left = TOP_SIZE[0] - MARGIN - size[0];
        let middle = MARGIN + size[1] / 2.0;
        self.panel([left, MARGIN], size);
        self.0.sprite(&bits::DOT, at([left + size[1] / 2.0, middle]), NEAR.tint(color));
        self.text(&SMALL_TEXT, &text, [left + size[1], middle], Align::Left, palette::PAPER);
    }

    /// Shows a table of the last second's times, at the top left.
    pub fn frame_times(&mut self, timings: &Timings) {
        const COLUMNS: [(f32, Align); 3] =
            [(2.0 * MARGIN, Align::Left), (92.0, Align::Right), (130.0, Align::Right)];
        self.panel([MARGIN; 2], [COLUMNS[2].0, (PARTS.len() + 1) as f32 * LINE + MARGIN]);
        let mut middle = 1.5 * MARGIN + LINE / 2.0;
        let mut row = |cells: [&str; 3], color| {
            for (text, (x, align)) in cells.into_iter().zip(COLUMNS) {
                self.text(&SMALL_TEXT, text, [x, middle], align, color);
            }
            middle += LINE;
        };
        row(["ms", "mean", "worst"], palette::MUTED);
        for (part, PartTime { mean, worst }) in PARTS.into_iter().zip(timings.last_second()) {
            let [mean, worst] =
                [mean, worst].map(|time| format!("{:.2}", time.as_secs_f32() * 1e3));
            row([part, &mean, &worst], palette::PAPER);
        }
    }

    /// Shows `text` along the foot of the top screen.
    pub fn notice(&mut self, text: &str) {
        let fits = |line: &str| TEXT.width(line) <= TOP_SIZE[0] - 4.0 * MARGIN;
        let lines: Vec<_> = wrap(text, fits).collect();
        let height = lines.len() as f32 * LINE + 2.0 * MARGIN;
        let centre = TOP_SIZE[0] / 2.0;
        let top = TOP_SIZE[1] - height;
        // Apps have a line of their own here, and none of it should show round or through this one.
        self.0.fill([0.0, top], [TOP_SIZE[0], height], NEAR.tint(palette::SHADOW));
        for (index, line) in lines.into_iter().enumerate() {
            let middle = top + MARGIN + (index as f32 + 0.5) * LINE;
            self.text(&TEXT, line, [centre, middle], Align::Centre, palette::PAPER);
        }
    }

    fn panel(&mut self, corner: [f32; 2], size: [f32; 2]) {
        self.0.fill(corner, size, NEAR.tint(palette::SHADOW).faded(PANEL_OPACITY));
    }

    /// Draws a line centred on the height `middle`, on whole pixels, where it is sharpest.
    fn text(&mut self, font: &Font, text: &str, [x, middle]: [f32; 2], align: Align, color: Color) {
        let left = x - font.width(text) * f32::from(align as u8) / 2.0;
        self.0.text(font, text, at([left, middle + BASELINE].map(f32::round)), NEAR.tint(color));
    }
}

/// Which part of a line is at its x, in halves of its width.
#[derive(Clone, Copy)]
enum Align {
    Left = 0,
    Centre = 1,
    Right = 2,
}

/// `label`, with dots for its end if it is wider than `width`.
fn shortened(mut label: String, width: f32) -> String {
    const DOTS: &str = "...";
    if TEXT.width(&label) > width {
        while TEXT.width(&label) + TEXT.width(DOTS) > width && label.pop().is_some() {}
        label += DOTS;
    }
    label
}

/// Minutes and seconds.
fn clock(frames: u32) -> String {
    let seconds = frames / FRAME_RATE;
    format!("{}:{:02}", seconds / 60, seconds % 60)
}
