//! A title on the top screen, in glossy capitals that bob.

use alloc::{string::String, vec::Vec};
use wobble_contracts::Surface;
use wobble_kit::art::{TEXT, palette};
use wobble_kit::headline::{self, Letter};
use wobble_kit::layout::{Layout, absolute};
use wobble_kit::time::{frames, oscillate};
use wobble_kit::{AffineExt, Area, Canvas, Paint, elide, transliterate};

const AREA: Area = Area::new(24.0, 44.0, 352.0, 84.0);
/// The frames that a wave takes, and by which each letter lags the one before.
const PERIOD: u32 = frames(1.5);
const LAG: u32 = 7;

#[derive(Debug)]
pub struct Banner {
    layout: Layout,
    letters: Vec<Letter>,
    /// The title, if the capitals cannot show it.
    plain: Option<String>,
}

impl Banner {
    pub fn new(title: &str) -> Self {
        let title = transliterate(title);
        let mut layout = Layout::default();
        let style = absolute(AREA.low.into(), AREA.size().into());
        let area = layout.add(Layout::screen(Surface::Primary), style);
        let letters = headline::lay_out(&mut layout, area, &title).unwrap_or_default();
        layout.compute();
        let fits = |line: &str| TEXT.width(line) < AREA.size().x;
        let plain =
            letters.is_empty().then(|| if fits(&title) { title } else { elide(&title, fits) });
        Self { layout, letters, plain }
    }

    /// Draws it with a wave that is `height` px high.
    pub fn draw(&self, canvas: &mut Canvas, frame: u32, height: f32) {
        let paint = Paint::PLAIN.depth(0.4);
        if let Some(title) = &self.plain {
            canvas.centred_text(&TEXT, title, AREA.middle(), paint.tint(palette::YELLOW));
        }
        let posed = (0..).zip(&self.letters).map(|(index, letter): (u32, _)| {
            let wave = oscillate(frame % PERIOD + index * (PERIOD - LAG), PERIOD);
            let transform = self.layout.transform(letter.view).moved([0.0, -height * wave]);
            (letter, transform.turned(letter.tilt))
        });
        headline::draw(canvas, posed, paint, |_, _, _| {});
    }
}
