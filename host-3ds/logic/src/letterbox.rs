//! Shrinks the top screen's picture, to make room for a notice that hides none of it.

use wobble_contracts::Surface;
use wobble_contracts::frame::{Frame, Primitive, Rect};

/// Where the app's picture is on the top screen: at the top, and centred.
#[derive(Clone, Copy, Debug)]
pub struct Letterbox {
    scale: f32,
    /// The width of the bar on each side, in px.
    pub side: f32,
    /// The height of the bar below, in px.
    pub foot: f32,
}

impl Letterbox {
    pub fn new(foot: f32) -> Self {
        let [width, height] = Surface::Primary.screen_size().map(f32::from);
        let scale = 1.0 - foot / height;
        Self { scale, side: width * (1.0 - scale) / 2.0, foot }
    }

    /// A copy of `frame`, with its top screen shrunk.
    pub fn apply(self, frame: &Frame) -> Frame {
        let mut frame = frame.clone();
        for draw in &mut frame.screen_mut(Surface::Primary).draws {
            draw.clip = draw.clip.map(|clip| self.rect(clip));
            match &mut draw.primitive {
                Primitive::Sprite(sprite) => {
                    let transform = &mut sprite.transform;
                    transform.origin = self.point(transform.origin);
                    transform.x_axis = transform.x_axis.map(|part| part * self.scale);
                    transform.y_axis = transform.y_axis.map(|part| part * self.scale);
                }
                Primitive::Triangle(vertices) => {
                    for vertex in vertices {
                        vertex.position = self.point(vertex.position);
                    }
                }
                _ => {}
            }
        }
        frame
    }

    fn point(self, [x, y]: [f32; 2]) -> [f32; 2] {
        [self.side + x * self.scale, y * self.scale]
    }

    fn rect(self, Rect { x, y, width, height }: Rect) -> Rect {
        let corner = |x: u16, y: u16| self.point([x.into(), y.into()]).map(|at| at.round() as u16);
        let [right, bottom] = corner(x.saturating_add(width), y.saturating_add(height));
        let [x, y] = corner(x, y);
        Rect { x, y, width: right - x, height: bottom - y }
    }
}
