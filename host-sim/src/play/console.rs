//! The picture in the window: the console's body, its keys, a line of status and the screens.

use super::keys::{self, Action, CIRCLE_PAD, D_PAD, KEYS, Key, KeyStyle};
use crate::message;
use crate::text::{self, Align};
use wobble_contracts::frame::{Color, Frame};
use wobble_raster::{BODY, Picture, Renderer, RoundedRect};

/// Width and height of all that is drawn, in the console's pixels.
pub const SIZE: [f32; 2] = [636.0, 604.0];
/// The position of the top screen's corner within [`SIZE`].
const TOP_SCREEN_CORNER: [f32; 2] = [118.0, 24.0];
/// The scale goes in eighths, at which the screens' edges fall between pixels.
const SCALE_STEPS: f32 = 8.0;
const STATUS: [f32; 2] = [200.0, 566.0];
/// How many characters of the status fit across the console.
const MAX_STATUS: usize = 100;

const BACKGROUND: Color = Color::hex(0x0e091a);
const INK: Color = Color::hex(0x221338);
const BRIGHT: Color = Color::hex(0xfcf6ff);
const DIM: Color = Color::hex(0xcbbde2);
const RECESS: [u32; 2] = [0x2c1f63, 0x3d2b85];
const PLASTIC: [u32; 2] = [0xfcf6ff, 0xcbbde2];
const LIT: [u32; 2] = [0xfff1a6, 0xffd23f];
const RECORDING: [u32; 2] = [0xffb0cf, 0xff5f9e];

/// The state that is shown outside the screens.
#[derive(Clone, Debug, PartialEq)]
pub struct Panel {
    /// Keys that are down, and switches that are on.
    pub lit: Vec<Action>,
    pub status: String,
}

/// The console, fitted to a window. It is drawn afresh at each size, never stretched.
pub struct Console {
    viewport: Viewport,
    renderer: Renderer,
    /// The parts of the picture that never change.
    body: Picture,
    picture: Picture,
    /// What `picture` shows.
    panel: Option<Panel>,
}

#[derive(Clone, Copy)]
struct Viewport {
    /// The window's pixel at the top screen's corner.
    corner: [f32; 2],
    scale: f32,
}

/// The largest crisp scale at which the console fits in a width and height.
pub fn scale_to_fit(available: [f32; 2]) -> f32 {
    let fit = (available[0] / SIZE[0]).min(available[1] / SIZE[1]);
    (fit * SCALE_STEPS).floor().max(1.0) / SCALE_STEPS
}

/// A point in a window of this size, in the console's pixels from the top screen's corner.
pub fn locate(window: [usize; 2], point: [f32; 2]) -> [f32; 2] {
    let Viewport { corner, scale } = Viewport::fit(window);
    [0, 1].map(|axis| (point[axis] - corner[axis]) / scale)
}

impl Viewport {
    fn fit(window: [usize; 2]) -> Self {
        let available = window.map(|side| side as f32);
        let scale = scale_to_fit(available);
        let corner = [0, 1].map(|axis| {
            ((available[axis] - SIZE[axis] * scale) / 2.0 + TOP_SCREEN_CORNER[axis] * scale)
                .round()
                .max(0.0)
        });
        Self { corner, scale }
    }
}

impl Console {
    pub fn new(window: [usize; 2]) -> Self {
        let viewport = Viewport::fit(window);
        let mut body = Picture::new(window, BACKGROUND);
        Painter { picture: &mut body, viewport }.body();
        let renderer = Renderer::new(viewport.scale);
        Self { viewport, renderer, picture: body.clone(), body, panel: None }
    }

    pub fn size(&self) -> [usize; 2] {
        self.picture.size()
    }

    pub fn shows(&self, panel: &Panel) -> bool {
        self.panel.as_ref() == Some(panel)
    }

    pub fn draw(&mut self, frame: &Frame, panel: Panel) -> &Picture {
        if !self.shows(&panel) {
            self.picture.clone_from(&self.body);
            Painter { picture: &mut self.picture, viewport: self.viewport }.panel(&panel);
            self.panel = Some(panel);
        }
        self.renderer.draw_screens(
            frame,
            &mut self.picture,
            self.viewport.corner.map(|at| at as usize),
        );
        &self.picture
    }
}

/// Paints in the console's pixels.
struct Painter<'a> {
    picture: &'a mut Picture,
    viewport: Viewport,
}

impl Painter<'_> {
    fn body(&mut self) {
        for part in BODY {
            self.picture.paint(part, self.viewport.corner, self.viewport.scale);
        }
        for speaker in [[-56.0, 20.0], [456.0, 20.0]] {
            for direction in [[0, 0], [-1, 0], [1, 0], [0, -1], [0, 1]] {
                self.rounded_rect(keys::offset(speaker, direction, 9.0), [4.5; 2], 2.25, RECESS);
            }
        }
        self.rounded_rect(CIRCLE_PAD, [58.0; 2], 29.0, RECESS);
        self.rounded_rect(D_PAD, [65.0, 25.0], 7.0, RECESS);
        self.rounded_rect(D_PAD, [25.0, 65.0], 7.0, RECESS);
        self.rounded_rect(D_PAD, [18.0; 2], 4.0, [0xa98bff, 0x7a5ae0]);
        self.text("arrow keys", keys::offset(D_PAD, [0, 1], 44.0), Align::Centre, 11.0, DIM);
        for key in KEYS {
            let [x, y] = key.centre;
            match key.style {
                KeyStyle::Cap(purpose) => {
                    self.text(purpose, [x + 16.0, y], Align::Left, 13.5, BRIGHT)
                }
                KeyStyle::Pill(name) => self.text(name, [x, y + 18.0], Align::Centre, 11.0, DIM),
                KeyStyle::Round(_) | KeyStyle::Arm | KeyStyle::Letter => {}
            }
        }
    }

    fn panel(&mut self, Panel { lit, status }: &Panel) {
        let pad = lit.iter().fold(CIRCLE_PAD, |pad, action| match action {
            Action::Stick(direction) => keys::offset(pad, *direction, 7.0),
            _ => pad,
        });
        self.rounded_rect(pad, [38.0; 2], 19.0, PLASTIC);
        self.rounded_rect(pad, [26.0; 2], 13.0, [PLASTIC[1], PLASTIC[0]]);
        for key in KEYS {
            self.key(key, lit.contains(&key.action));
        }
        self.text(&message::elide(status, MAX_STATUS), STATUS, Align::Centre, 14.0, DIM);
    }

    fn key(&mut self, key: &Key, is_lit: bool) {
        /// How far a key stands above its shadow.
        const TRAVEL: f32 = 2.0;
        let [x, y] = key.centre;
        let size = key.size();
        let lit = if key.action == Action::Record { RECORDING } else { LIT };
        let plastic = if is_lit { lit } else { PLASTIC };
        let (radius, colors, height) = match key.style {
            KeyStyle::Cap(_) => (5.0, plastic, 13.0),
            KeyStyle::Pill(_) => (size[1] / 2.0, plastic, 13.0),
            KeyStyle::Round(colors) => (size[1] / 2.0, colors, 19.0),
            KeyStyle::Arm => return self.rounded_rect(key.centre, size, 5.0, plastic),
            KeyStyle::Letter => {
                let color = if is_lit { Color::hex(LIT[1]) } else { BRIGHT };
                return self.text(key.label, key.centre, Align::Centre, 14.0, color);
            }
        };
        let top = [x, if is_lit { y + TRAVEL } else { y }];
        self.rounded_rect([x, y + TRAVEL], size, radius, RECESS);
        self.rounded_rect(top, size, radius, colors);
        self.text(key.label, top, Align::Centre, height, INK);
    }

    fn rounded_rect(
        &mut self,
        [x, y]: [f32; 2],
        [width, height]: [f32; 2],
        radius: f32,
        colors: [u32; 2],
    ) {
        let rounded_rect =
            RoundedRect::new([x - width / 2.0, y - height / 2.0, width, height], radius, colors);
        self.picture.paint(&rounded_rect, self.viewport.corner, self.viewport.scale);
    }

    fn text(&mut self, text: &str, at: [f32; 2], align: Align, height: f32, color: Color) {
        let Viewport { corner, scale } = self.viewport;
        let at = [0, 1].map(|axis| corner[axis] + at[axis] * scale);
        text::write(self.picture, text, at, align, height * scale, color);
    }
}

#[cfg(test)]
mod tests {
    use super::*;
    use wobble_contracts::Surface;

    #[test]
    fn in_any_window_a_click_finds_the_screen_that_is_drawn_under_it() {
        let mut frame = Frame::default();
        frame.screen_mut(Surface::Auxiliary).background = Color::hex(0x00ff00);
        for window in [[1, 1], [50, 900], [636, 604], [801, 777], [1300, 700]] {
            let mut console = Console::new(window);
            let picture =
                console.draw(&frame, Panel { lit: vec![], status: "Paused".into() }).clone();
            for (index, pixel) in picture.pixels().iter().enumerate() {
                let [x, y] =
                    locate(window, [index % window[0], index / window[0]].map(|at| at as f32));
                let on_screen = (40.0..360.0).contains(&x) && (296.0..536.0).contains(&y);
                assert_eq!(*pixel == 0x00ff00, on_screen, "({x}, {y}) in {window:?}");
            }
        }
    }
}
