//! Chooses one frame for all of a run's pictures, and draws a scene in it.

use super::figure::{Canvas, Figure, union};
use super::ink;
use super::scene::{Label, Scene};
use crate::text::{self, Align};
use wobble_core::{Vec2, vec2};
use wobble_raster::{Picture, RoundedRect};

/// A picture's longest side before `--scale`, and after it, in pixels.
const MAX_SIDES: [f32; 2] = [4096.0, 8192.0];
/// The longest side of a picture that is fitted to its content, and of a thumbnail, in pixels.
const FITTED_SIDE: f32 = 800.0;
const THUMBNAIL_SIDE: f32 = 400.0;
/// Content is given room to fly or fall at least this far, in px.
const MIN_FLIGHT: f32 = 300.0;
/// The space between two surfaces, in px.
const GAP: f32 = 16.0;
/// The least space between the dots of the grid, in pixels at a scale of 1.
const GRID_SPACING: f32 = 25.0;
/// The height of a line of text, likewise.
const TEXT_HEIGHT: f32 = 14.0;

/// What a run has covered so far, in the primary surface's coordinates.
#[derive(Debug, Default)]
pub struct Extent {
    /// The largest size of each surface's viewport.
    viewports: [Option<Vec2>; 2],
    /// Around the fixtures, and the first bodies as they started.
    stage: Option<[Vec2; 2]>,
    /// Around everything else.
    motion: Option<[Vec2; 2]>,
    /// Which colours of the key have been used.
    key: [bool; ink::KEY.len()],
}

impl Extent {
    pub fn include(&mut self, scene: &Scene) {
        for (largest, viewport) in self.viewports.iter_mut().zip(scene.viewports) {
            let Some(size) = viewport.map(|it| it.size).filter(|it| it.x.min(it.y) >= 1.0) else {
                continue;
            };
            *largest = Some(largest.map_or(size, |it| vec2(it.x.max(size.x), it.y.max(size.y))));
        }
        let is_start = self.motion.is_none();
        for layer in &scene.layers {
            let grow = |bounds: &mut Option<[Vec2; 2]>, figures: &[Figure]| {
                let boxes = figures.iter().filter_map(Figure::bounds);
                let boxes = boxes.map(|corners| corners.map(|corner| corner - layer.origins[0]));
                *bounds = boxes.chain(*bounds).reduce(union);
            };
            grow(&mut self.stage, &layer.fixtures);
            grow(if is_start { &mut self.stage } else { &mut self.motion }, &layer.movers);
            grow(&mut self.motion, if is_start { &layer.movers } else { &[] });
            for (is_used, (_, color)) in self.key.iter_mut().zip(ink::KEY) {
                *is_used |= layer.fixtures.iter().chain(&layer.movers).any(|it| it.color == color);
            }
        }
    }

    /// Shows the viewports, or if there are none, the content.
    pub fn framing(&self, scale: f32) -> Framing {
        let mut framing = Framing {
            sizes: self.viewports,
            origin: None,
            zoom: 1.0,
            weight: scale,
            key: self.key,
        };
        if self.viewports == [None; 2] {
            let [low, high] = self.content();
            framing.sizes[0] = Some(high - low);
            framing.origin = Some(low);
            framing.zoom = FITTED_SIDE / framing.longest_side();
        }
        let longest = framing.longest_side();
        let [most, most_scaled] = MAX_SIDES.map(|side| side / longest);
        Framing { zoom: (framing.zoom.min(most) * scale).min(most_scaled), ..framing }
    }

    /// The stage and the motion near it, with a margin. What falls for ever is let go.
    fn content(&self) -> [Vec2; 2] {
        let [low, high] = self.stage.unwrap_or([Vec2::ZERO; 2]);
        let flight = ((high - low).length() / 2.0).max(MIN_FLIGHT);
        let near = |Vec2 { x, y }| {
            vec2(
                x.max(low.x - flight).min(high.x + flight),
                y.max(low.y - flight).min(high.y + flight),
            )
        };
        let [low, high] = union([low, high], self.motion.unwrap_or([low, high]).map(near));
        let size = high - low;
        let longest = size.x.max(size.y).max(MIN_FLIGHT / 2.0);
        // A sliver would have no room for the key.
        let half = vec2(size.x.max(longest * 0.75), size.y.max(longest * 0.4)) * 0.5;
        let half = half + vec2(longest, longest) * 0.07;
        let centre = (low + high) * 0.5;
        [centre - half, centre + half]
    }
}

/// The size and the scale of a run's pictures. The auxiliary surface is under the primary one.
#[derive(Clone, Copy, Debug)]
pub struct Framing {
    /// Of each surface that is shown, in px.
    sizes: [Option<Vec2>; 2],
    /// The top left corner, when no viewport gives it.
    origin: Option<Vec2>,
    zoom: f32,
    weight: f32,
    key: [bool; ink::KEY.len()],
}

impl Framing {
    /// In px.
    fn area(&self) -> Vec2 {
        let stacked =
            |upper: Vec2, lower: Vec2| vec2(upper.x.max(lower.x), upper.y + GAP + lower.y);
        self.sizes.into_iter().flatten().reduce(stacked).unwrap_or_default()
    }

    fn longest_side(&self) -> f32 {
        self.area().x.max(self.area().y).max(1.0)
    }

    fn pixels(&self, size: Vec2) -> [usize; 2] {
        [size.x, size.y].map(|side| (side * self.zoom).round() as usize)
    }

    /// In pixels.
    pub fn size(&self) -> [usize; 2] {
        self.pixels(self.area()).map(|side| side.max(1))
    }

    /// The same frame, for small pictures.
    pub fn thumbnail(&self) -> Self {
        Self { zoom: THUMBNAIL_SIDE / self.longest_side(), weight: 1.0, ..*self }
    }

    pub fn draw(&self, scene: &Scene) -> Picture {
        let is_split = self.sizes.iter().all(Option::is_some);
        let mut picture =
            Picture::new(self.size(), if is_split { ink::MARGIN } else { ink::PAPER });
        let mut top = 0.0;
        for (surface, size) in self.sizes.into_iter().enumerate() {
            let Some(size) = size else { continue };
            let corner = vec2((self.area().x - size.x) / 2.0, top);
            top += size.y + GAP;
            let [start, end] = [corner, corner + size].map(|point| self.pixels(point));
            if is_split {
                let mut paper = RoundedRect::new([corner.x, corner.y, size.x, size.y], 0.0, [0; 2]);
                paper.colors = [ink::PAPER; 2];
                picture.paint(&paper, [0.0; 2], self.zoom);
            }
            let scrolled = scene.viewports[surface].map(|viewport| viewport.position);
            let mut canvas = Canvas {
                picture: &mut picture,
                clip: [0, 1].map(|axis| start[axis]..end[axis]),
                origin: self.origin.or(scrolled).unwrap_or_default(),
                zoom: self.zoom,
                weight: self.weight,
            };
            draw_surface(&mut canvas, scene, surface);
        }
        self.draw_key(&mut picture, scene.tick);
        picture
    }

    /// Writes the tick and the colours' meanings along the foot, as far as there is room.
    fn draw_key(&self, picture: &mut Picture, tick: u32) {
        let [width, height] = picture.size().map(|side| side as f32);
        let line = TEXT_HEIGHT * self.weight;
        if width.min(height) < 12.0 * line {
            return;
        }
        let y = height - line * 1.2;
        let ink = ink::TEXT.faded(0.75);
        text::write(picture, &format!("tick {tick}"), [line, y], Align::Left, line, ink);
        let mut x = line * 7.0;
        for ((word, color), _) in ink::KEY.into_iter().zip(self.key).filter(|(_, is_used)| *is_used)
        {
            let end = x + line + text::width(word, line);
            if end > width - line {
                break;
            }
            let mut swatch = RoundedRect::new([0.0, -0.3, 0.6, 0.6], 0.3, [0; 2]);
            swatch.colors = [color; 2];
            picture.paint(&swatch, [x, y], line);
            text::write(picture, word, [x + line * 0.9, y], Align::Left, line, ink);
            x = end + line;
        }
    }
}

fn draw_surface(canvas: &mut Canvas<'_>, scene: &Scene, surface: usize) {
    draw_grid(canvas);
    let origin = canvas.origin;
    for layer in &scene.layers {
        canvas.origin = origin + layer.origins[surface];
        layer.fixtures.iter().chain(&layer.movers).for_each(|figure| figure.paint(canvas));
        layer.labels.iter().for_each(|label| draw_label(canvas, label));
    }
}

/// Dots that move with the content, so that a scroll shows.
fn draw_grid(canvas: &mut Canvas<'_>) {
    let doublings = (canvas.weight / canvas.zoom).log2().ceil();
    let spacing = GRID_SPACING * doublings.exp2() * canvas.zoom;
    let dot = (1.5 * canvas.weight).round() as usize;
    let origin = canvas.to_pixels(Vec2::ZERO);
    let [columns, rows] = [(0, origin.x), (1, origin.y)].map(|(axis, origin)| {
        let is_on_dot = |at: &usize| ((*at as f32 - origin).rem_euclid(spacing) as usize) < dot;
        canvas.clip[axis].clone().filter(is_on_dot).collect::<Vec<_>>()
    });
    for &y in &rows {
        columns.iter().for_each(|&x| canvas.picture.blend_pixel([x, y], ink::GRID));
    }
}

/// Writes a label on its body, if it fits there.
fn draw_label(canvas: &mut Canvas<'_>, label: &Label) {
    let height = TEXT_HEIGHT * canvas.weight;
    let room = label.room * canvas.zoom;
    let Vec2 { x, y } = canvas.to_pixels(label.centre);
    let is_in_view =
        canvas.clip[0].contains(&(x as usize)) && canvas.clip[1].contains(&(y as usize));
    if is_in_view
        && x.min(y) >= 0.0
        && height < room.y
        && text::width(&label.text, height) < room.x * 0.9
    {
        text::write(canvas.picture, &label.text, [x, y], Align::Centre, height, ink::TEXT);
    }
}
