//! A frame as batches of triangles, for the page's WebGL.

use crate::page;
use alloc::vec::Vec;
use wobble_contracts::Surface;
use wobble_contracts::frame::{Blend, Color, Draw, Frame, Image, Pixels, Primitive, Rect};

/// A unit square, as two triangles.
const CORNERS: [[f32; 2]; 6] = [[0., 0.], [1., 0.], [0., 1.], [0., 1.], [1., 0.], [1., 1.]];

pub fn draw(frame: &Frame) {
    frame.images.iter().filter(|image| !page::has_image(image.digest())).for_each(upload);
    let mut vertices = Vec::new();
    for surface in Surface::ALL {
        let screen = frame.screen(surface);
        let [x, y] = surface.screen_origin();
        let [width, height] = surface.screen_size();
        let Color { r, g, b, .. } = screen.background;
        page::clear(&[x, y, width, height], u32::from_be_bytes([0, r, g, b]));

        let state = |draw: &Draw| (image_of(draw, frame).map(Image::digest), draw.blend, draw.clip);
        for batch in screen.draws.chunk_by(|a, b| state(a) == state(b)) {
            let (digest, blend, clip) = state(&batch[0]);
            vertices.clear();
            batch.iter().for_each(|draw| add_vertices(draw, digest.is_some(), &mut vertices));
            let clip = clip.unwrap_or(Rect { x: 0, y: 0, width, height });
            let clip = [clip.x, clip.y, clip.width, clip.height];
            let digest = digest.unwrap_or(page::NO_IMAGE);
            page::triangles(&vertices, &clip, digest, blend == Blend::Additive);
        }
    }
}

fn upload(image: &Image) {
    match image.pixels() {
        Pixels::Png(file) => page::add_png(file, image.digest()),
        Pixels::Rgba { width, height, bytes } => {
            page::add_rgba(bytes, image.digest(), *width, *height);
        }
        _ => {}
    }
}

fn image_of<'a>(draw: &Draw, frame: &'a Frame) -> Option<&'a Image> {
    if let Primitive::Sprite(sprite) = draw.primitive { frame.image(sprite.image) } else { None }
}

/// A vertex is x and y in the screen's pixels, u and v in texels, and r, g, b and a up to 255.
fn add_vertices(draw: &Draw, has_image: bool, vertices: &mut Vec<f32>) {
    let mut add = |position: [f32; 2], texel: [f32; 2], Color { r, g, b, a }| {
        vertices.extend(position.into_iter().chain(texel).chain([r, g, b, a].map(f32::from)));
    };
    match draw.primitive {
        Primitive::Sprite(sprite) if has_image => {
            let Rect { x, y, width, height } = sprite.source;
            let [x, y, width, height] = [x, y, width, height].map(f32::from);
            for corner @ [across, down] in CORNERS {
                let texel = [x + across * width, y + down * height];
                add(sprite.transform.apply(corner), texel, sprite.tint);
            }
        }
        Primitive::Triangle(corners) => {
            corners.iter().for_each(|corner| add(corner.position, [0.0; 2], corner.color));
        }
        _ => {}
    }
}
