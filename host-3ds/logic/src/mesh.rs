//! From frames to quads, in few batches.
//!
//! Corners are placed here, so skew and squash cost no change of the GPU's state. Colours are
//! premultiplied, so additive blending needs none either: it is a colour with no alpha. Depth is in
//! the corners, so both eyes draw the same quads. Only another image or clip starts a new batch.

use std::collections::BTreeMap;
use std::ops::Range;
use wobble_contracts::Surface;
use wobble_contracts::frame::{Blend, Color, Draw, Frame, Image, Primitive, Priority, Rect};

/// How far each eye's picture moves at full depth with the slider right up, in px. Twice this is
/// just over a millimetre on the glass, which is easy on the eyes.
const PARALLAX: f32 = 3.0;

/// The corners of a quad's two triangles.
const QUAD_INDICES: [u16; 6] = [0, 1, 2, 2, 1, 3];

/// A corner as the vertex shader reads it.
#[derive(Clone, Copy, Debug, Default, PartialEq)]
#[repr(C)]
pub struct Corner {
    /// In the screen's pixels.
    pub position: [f32; 2],
    /// The draw's stereo depth.
    pub depth: f32,
    /// In the image's texels, before it was shrunk.
    pub texel: [f32; 2],
    /// Red, green, blue and alpha, premultiplied.
    pub color: [u8; 4],
}

/// Top left, top right, bottom left and bottom right. A triangle repeats its last corner.
pub type Quad = [Corner; 4];

/// Quads that the GPU draws with one command.
#[derive(Clone, Debug, PartialEq)]
pub struct Batch {
    /// The image that they sample. Triangles have none.
    pub image: Option<Image>,
    /// The pixels that they may touch, in the framebuffer, which is rotated by 90°: the minimum x
    /// and y, then the exclusive maximum x and y.
    pub scissor: [u16; 4],
    /// Their range in [`Mesh::quads`].
    pub quads: Range<usize>,
}

impl Batch {
    /// Their range in [`Mesh::indices`].
    pub fn indices(&self) -> Range<usize> {
        self.quads.start * QUAD_INDICES.len()..self.quads.end * QUAD_INDICES.len()
    }
}

/// All that one screen shows.
#[derive(Clone, Debug, Default)]
pub struct Pass {
    surface: Surface,
    /// The colour under everything.
    pub background: Color,
    /// Back to front.
    pub batches: Vec<Batch>,
}

impl Pass {
    /// The two rows that take a corner's (x, y, depth, 1) to the framebuffer's x and y, from −1 to
    /// 1, for an eye that sees a depth of 1 `shift` pixels to the right.
    pub fn projection(&self, shift: f32) -> [[f32; 4]; 2] {
        let [across, down] = self.surface.screen_size().map(|side| -2.0 / f32::from(side));
        [[0.0, down, 0.0, 1.0], [across, 0.0, across * shift, 1.0]]
    }
}

/// One of the top screen's two pictures.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub enum Eye {
    /// The left eye, which is the only one drawn with the 3D slider down.
    Left,
    /// The right eye.
    Right,
}

impl Eye {
    /// The eyes to draw with the 3D slider at `slider`, from 0 to 1, and for each, how many pixels
    /// to the right a depth of 1 moves.
    pub fn views(slider: f32) -> impl Iterator<Item = (Self, f32)> {
        let shift = slider * PARALLAX;
        [(Self::Left, shift), (Self::Right, -shift)].into_iter().take(1 + usize::from(slider > 0.0))
    }
}

/// Both screens, ready for the GPU. It keeps its memory from frame to frame.
#[derive(Debug, Default)]
pub struct Mesh {
    /// The quads of both screens: at most [`Mesh::MAX_QUADS`].
    pub quads: Vec<Quad>,
    /// The top screen, then the bottom one.
    pub passes: [Pass; 2],
    /// Every image of the frame, even unused ones. Loading is slow, so it is best done at the start.
    pub images: Vec<Image>,
}

impl Mesh {
    /// The most quads in a frame. An Old 3DS drops frames long before this.
    pub const MAX_QUADS: usize = 4096;

    /// The two triangles of each quad, as indices into all their corners.
    pub fn indices() -> impl Iterator<Item = u16> {
        (0..Self::MAX_QUADS as u16).flat_map(|quad| QUAD_INDICES.map(|at| quad * 4 + at))
    }

    /// Lays `overlay` over `scene`. If they don't fit, the scene's lowest priorities go first.
    pub fn build(&mut self, scene: &Frame, overlay: &Frame) {
        let mut budget = DrawBudget::new(scene, Self::MAX_QUADS.saturating_sub(count(overlay)));
        self.quads.clear();
        self.images.clear();
        self.images.extend(scene.images.iter().chain(&overlay.images).cloned());
        for surface in Surface::ALL {
            let pass = &mut self.passes[surface as usize];
            let screen = scene.screen(surface);
            pass.surface = surface;
            pass.background = screen.background;
            pass.batches.clear();
            for draw in screen.draws.iter().filter(|draw| budget.admits(draw.priority)) {
                self.add(surface, draw, scene);
            }
            for draw in &overlay.screen(surface).draws {
                self.add(surface, draw, overlay);
            }
        }
    }

    fn add(&mut self, surface: Surface, draw: &Draw, frame: &Frame) {
        let Some((quad, image)) = quad(draw, frame) else { return };
        let Some(scissor) = scissor(draw.clip, surface) else { return };
        // A corner that is not a number can hang the GPU.
        let sum: f32 = quad.iter().map(|corner| corner.position[0] + corner.position[1]).sum();
        let at = self.quads.len();
        if at == Self::MAX_QUADS || !(sum + quad[3].depth).is_finite() {
            return;
        }
        self.quads.push(quad);
        let batches = &mut self.passes[surface as usize].batches;
        match batches.last_mut() {
            Some(last) if last.image.as_ref() == image && last.scissor == scissor => {
                last.quads.end += 1;
            }
            _ => batches.push(Batch { image: image.cloned(), scissor, quads: at..at + 1 }),
        }
    }
}

fn count(frame: &Frame) -> usize {
    frame.screens.iter().map(|screen| screen.draws.len()).sum()
}

/// Which of a frame's draws there is room for.
enum DrawBudget {
    All,
    /// Every draw above this priority, and this many draws at it.
    DownTo(Priority, usize),
}

impl DrawBudget {
    fn new(frame: &Frame, mut remaining: usize) -> Self {
        if count(frame) <= remaining {
            return Self::All;
        }
        let mut counts = BTreeMap::new();
        for draw in frame.screens.iter().flat_map(|screen| &screen.draws) {
            *counts.entry(draw.priority).or_insert(0) += 1;
        }
        for (priority, count) in counts.into_iter().rev() {
            if count > remaining {
                return Self::DownTo(priority, remaining);
            }
            remaining -= count;
        }
        Self::All
    }

    fn admits(&mut self, priority: Priority) -> bool {
        match self {
            Self::All => true,
            Self::DownTo(lowest, remaining) if priority == *lowest && *remaining > 0 => {
                *remaining -= 1;
                true
            }
            Self::DownTo(lowest, _) => priority > *lowest,
        }
    }
}

fn quad<'a>(draw: &Draw, frame: &'a Frame) -> Option<(Quad, Option<&'a Image>)> {
    let corner = |position, depth_change, texel, color| Corner {
        position,
        depth: draw.depth + depth_change,
        texel,
        color,
    };
    match &draw.primitive {
        Primitive::Sprite(sprite) => {
            let color = premultiply(sprite.tint, draw.blend);
            let Rect { x, y, width, height } = sprite.source;
            let left = f32::from(x);
            let top = f32::from(y);
            let right = left + f32::from(width);
            let bottom = top + f32::from(height);
            let add = |[x, y]: [f32; 2], [dx, dy]: [f32; 2]| [x + dx, y + dy];
            let transform = sprite.transform;
            let top_right = add(transform.origin, transform.x_axis);
            let down = transform.y_axis;
            let [across, below] = sprite.slant;
            let quad = [
                corner(transform.origin, 0.0, [left, top], color),
                corner(top_right, across, [right, top], color),
                corner(add(transform.origin, down), below, [left, bottom], color),
                corner(add(top_right, down), across + below, [right, bottom], color),
            ];
            Some((quad, Some(frame.image(sprite.image)?)))
        }
        Primitive::Triangle(vertices) => {
            let [a, b, c] = vertices
                .map(|at| corner(at.position, 0.0, [0.0; 2], premultiply(at.color, draw.blend)));
            Some(([a, b, c, c], None))
        }
        _ => None,
    }
}

fn premultiply(Color { r, g, b, a }: Color, blend: Blend) -> [u8; 4] {
    let scale = |channel| ((u32::from(channel) * u32::from(a) + 127) / 255) as u8;
    [scale(r), scale(g), scale(b), if blend == Blend::Additive { 0 } else { a }]
}

/// The framebuffer's x runs up the screen and its y to the left. An empty clip gives `None`,
/// because the GPU's scissor always covers at least one pixel.
fn scissor(clip: Option<Rect>, surface: Surface) -> Option<[u16; 4]> {
    let [width, height] = surface.screen_size();
    let clip = clip.unwrap_or(Rect { x: 0, y: 0, width, height });
    let flip = |side: u16, start: u16, length| {
        let end = side.saturating_sub(start);
        Some((end.saturating_sub(length), end)).filter(|(start, end)| start < end)
    };
    let (x, y) = flip(height, clip.y, clip.height).zip(flip(width, clip.x, clip.width))?;
    Some([x.0, y.0, x.1, y.1])
}
