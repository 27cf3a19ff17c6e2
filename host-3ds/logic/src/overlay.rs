//! What the host draws over the app: its menu, notices, a tape's progress and frame times.

use crate::letterbox::Letterbox;
use crate::menu::{Menu, Row};
use crate::notices::{LINE_HEIGHT as LINE, PADDING};
use crate::options::Options;
use crate::tape_list::TapeList;
use crate::tapes;
use crate::timing::{PARTS, PartTime, Timings};
use wobble_contracts::Surface;
use wobble_contracts::frame::Frame;
use wobble_kit::art::{Atlas, Font, SMALL_TEXT, TEXT, palette, scene};
use wobble_kit::{AffineExt, Area, Canvas, Paint, at, elide, transliterate};
use wobble_session::Mode;

/// In stereo, whatever covers the app is nearest of all.
const NEAR: Paint = Paint::PLAIN.depth(1.0);
/// The opacity of the dark panel behind any text.
const PANEL_OPACITY: f32 = 0.92;
/// Between a panel's edge and its text, and between a panel and the screen's edge, in px.
const MARGIN: f32 = 6.0;
/// The width of the border that marks a recording or a replay, in px. Apps keep further in.
const BORDER: f32 = 2.0;
/// From a line's middle down to its baseline, in px.
const BASELINE: f32 = 4.0;
/// The size of the drawing of a button, in px.
const BUTTON_SIZE: [f32; 2] = [200.0, 44.0];
/// From a button's end to its label, and from a tape's row to its button, in px.
const LABEL_INSET: f32 = 18.0;
const ROW_GAP: f32 = 2.0;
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
    pub fn menu(&mut self, menu: &Menu, options: Options, mode: &Mode, frames: u32) {
        self.panel(BOTTOM_ORIGIN, BOTTOM_SIZE);
        let mut screen = Overlay(self.0.on(Surface::Auxiliary));
        for (row, rect) in menu.rows() {
            let mut label = menu.label(row, mode, frames);
            if let Row::Switch(switch) = row {
                label += if options.is_on(switch) { ": on" } else { ": off" };
            }
            let area =
                Area::new(rect.x.into(), rect.y.into(), rect.width.into(), rect.height.into());
            screen.button(&label, area, row == menu.selected());
        }
        if let Some(tapes) = menu.list() {
            screen.tape_list(tapes);
        }
        let foot = [BOTTOM_SIZE[0] / 2.0, BOTTOM_SIZE[1] - LINE];
        let keys = "A or a tap chooses. B goes back. START leaves.";
        screen.text(&SMALL_TEXT, keys, foot, Align::Centre, NEAR.tint(palette::DIM));
    }

    fn tape_list(&mut self, tapes: &TapeList) {
        let mut rows = Overlay(self.0.within(Surface::Auxiliary, tapes.list().viewport()));
        for (name, cell, is_selected) in tapes.rows() {
            rows.button(name, cell.grown(-ROW_GAP), is_selected);
        }
        tapes.list().draw_indicator(&mut self.0, NEAR);
    }

    fn button(&mut self, label: &str, area: Area, is_selected: bool) {
        let [width, height] = area.size().into();
        let scale = height / BUTTON_SIZE[1];
        let color = if is_selected { palette::YELLOW } else { palette::DIM };
        for piece in scene::BUTTON.widened(width / scale - BUTTON_SIZE[0]) {
            self.0.sprite(&piece, at(area.middle()).scaled(scale), NEAR.tint(color));
        }
        let label = transliterate(label);
        let label = elide(&label, |label| TEXT.width(label) <= width - 2.0 * LABEL_INSET);
        self.text(&TEXT, &label, area.middle().into(), Align::Centre, NEAR.tint(palette::INK));
    }

    /// Marks a recording or a replay with a border round the top screen. Its top edge shows how far
    /// the tape has got.
    pub fn tape_border(&mut self, mode: &Mode, frames: u32) {
        let paint = Paint::PLAIN.tint(match mode {
            Mode::Live => return,
            Mode::Recording => palette::PINK,
            Mode::RecordingStopped => palette::ORANGE,
            Mode::Replaying(_) => palette::CYAN,
        });
        let [width, height] = TOP_SIZE;
        self.0.fill([0.0, 0.0], [width, BORDER], paint);
        self.0.fill([0.0, height - BORDER], [width, BORDER], paint);
        self.0.fill([0.0, 0.0], [BORDER, height], paint);
        self.0.fill([width - BORDER, 0.0], [BORDER, height], paint);
        if let Some(length) = tapes::length(mode) {
            let progress = frames as f32 / length.max(1) as f32;
            self.0.fill([0.0, 0.0], [width * progress, BORDER], Paint::PLAIN.tint(palette::PAPER));
        }
    }

    /// Shows a table of the last second's times, at the top left.
    pub fn frame_times(&mut self, timings: &Timings) {
        const COLUMNS: [(f32, Align); 3] =
            [(2.0 * MARGIN, Align::Left), (92.0, Align::Right), (130.0, Align::Right)];
        self.panel([MARGIN; 2], [COLUMNS[2].0, (PARTS.len() + 1) as f32 * LINE + MARGIN]);
        let mut middle = 1.5 * MARGIN + LINE / 2.0;
        let mut row = |cells: [&str; 3], color| {
            for (text, (x, align)) in cells.into_iter().zip(COLUMNS) {
                self.text(&SMALL_TEXT, text, [x, middle], align, NEAR.tint(color));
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

    /// Fills the bars round the shrunk app, and shows a notice's `lines` in the one below it.
    pub fn notice(&mut self, lines: &[String], Letterbox { side, foot, .. }: Letterbox) {
        let [width, height] = TOP_SIZE;
        let top = height - foot;
        let dark = Paint::PLAIN.tint(palette::SHADOW);
        self.0.fill([0.0, 0.0], [side, top], dark);
        self.0.fill([width - side, 0.0], [side, top], dark);
        self.0.fill([0.0, top], [width, foot], Paint::PLAIN.tint(palette::DENIM));
        // While the bar slides in, the last lines are still below the screen.
        let mut screen = Overlay(self.0.on(Surface::Primary));
        for (index, line) in lines.iter().enumerate() {
            let middle = [width / 2.0, top + PADDING + (index as f32 + 0.5) * LINE];
            screen.text(&TEXT, line, middle, Align::Centre, Paint::PLAIN.tint(palette::PAPER));
        }
    }

    fn panel(&mut self, corner: [f32; 2], size: [f32; 2]) {
        self.0.fill(corner, size, NEAR.tint(palette::SHADOW).faded(PANEL_OPACITY));
    }

    /// Draws a line centred on the height `middle`, on whole pixels, where it is sharpest.
    fn text(&mut self, font: &Font, text: &str, [x, middle]: [f32; 2], align: Align, paint: Paint) {
        let left = x - font.width(text) * f32::from(align as u8) / 2.0;
        self.0.text(font, text, at([left, middle + BASELINE].map(f32::round)), paint);
    }
}

/// Which part of a line is at its x, in halves of its width.
#[derive(Clone, Copy)]
enum Align {
    Left = 0,
    Centre = 1,
    Right = 2,
}
