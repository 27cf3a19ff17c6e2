//! What is drawn, against what the geometry and the blend equations say.

use wobble_contracts::Surface;
use wobble_contracts::frame::{
    Affine, Blend, Color, Draw, Frame, Image, ImageId, Pixels, Primitive, Rect, Sprite, Vertex,
};
use wobble_raster::{Picture, Renderer};

const RED: [u8; 4] = [255, 0, 0, 255];
const GREEN: [u8; 4] = [0, 255, 0, 255];
const WHITE: [u8; 4] = [255; 4];
const BLACK: [u8; 4] = [0, 0, 0, 255];

/// A frame with an image of one row of texels, and `draws` on a black top screen.
fn frame(texels: &[[u8; 4]], density: u8, draws: impl IntoIterator<Item = Draw>) -> Frame {
    let mut frame = Frame::default();
    let bytes = texels.as_flattened().into();
    frame.add_image(&Image::new(
        Pixels::Rgba { width: texels.len() as u16, height: 1, bytes },
        density,
    ));
    frame.screen_mut(Surface::Primary).draws.extend(draws);
    frame
}

fn sprite(width: u16, transform: Affine) -> Sprite {
    Sprite::new(ImageId(0), Rect { x: 0, y: 0, width, height: 1 }, transform)
}

fn draw(sprite: Sprite) -> Draw {
    Draw::new(Primitive::Sprite(sprite))
}

fn triangle(corners: [[f32; 2]; 3], colors: [Color; 3]) -> Draw {
    Draw::new(Primitive::Triangle(
        [0, 1, 2].map(|i| Vertex { position: corners[i], color: colors[i] }),
    ))
}

fn render(frame: &Frame) -> Picture {
    Renderer::new(1.0).face(frame)
}

fn row<const N: usize>(picture: &Picture, y: usize) -> [u32; N] {
    std::array::from_fn(|x| picture.pixels()[y * picture.size()[0] + x])
}

#[test]
fn a_sprite_on_the_pixel_grid_is_copied_exactly() {
    let copy = draw(sprite(3, Affine::rect([1.0, 1.0], [3.0, 1.0])));
    let picture = render(&frame(&[RED, GREEN, [1, 2, 3, 255]], 1, [copy]));
    assert_eq!(row(&picture, 1), [0, 0xff0000, 0x00ff00, 0x010203, 0]);
    assert_eq!([row(&picture, 0), row(&picture, 2)], [[0; 5]; 2]);
}

#[test]
fn a_rotated_sprite_runs_down_and_a_mirrored_one_backward() {
    let rotated = Affine { x_axis: [0.0, 2.0], y_axis: [-1.0, 0.0], origin: [1.0, 0.0] };
    let mirrored = Affine::rect([4.0, 0.0], [-2.0, 1.0]);
    let picture =
        render(&frame(&[RED, GREEN], 1, [rotated, mirrored].map(|map| draw(sprite(2, map)))));
    assert_eq!(row(&picture, 0), [0xff0000, 0, 0x00ff00, 0xff0000]);
    assert_eq!(row(&picture, 1), [0x00ff00, 0, 0, 0]);
}

#[test]
fn a_stretched_sprite_is_interpolated_and_clear_texels_lend_it_no_colour() {
    let stretched = draw(sprite(2, Affine::rect([0.0; 2], [4.0, 1.0])));
    let picture = render(&frame(&[[0, 255, 0, 0], RED], 1, [stretched]));
    assert_eq!(row(&picture, 0), [0, 0x400000, 0xbf0000, 0xff0000]);
}

#[test]
fn a_dense_image_is_sharp_at_its_own_scale_and_halved_below_it() {
    let stripes = frame(
        &[WHITE, BLACK, WHITE, BLACK],
        2,
        [draw(sprite(4, Affine::rect([0.0; 2], [2.0, 1.0])))],
    );
    assert_eq!(row(&Renderer::new(2.0).face(&stripes), 0), [0xffffff, 0, 0xffffff, 0]);
    // Moved by a quarter of a pixel, the full image would be sampled on its black texels.
    let moved = frame(
        &[WHITE, BLACK, WHITE, BLACK],
        2,
        [draw(sprite(4, Affine::rect([-0.25, 0.0], [2.0, 1.0])))],
    );
    assert_eq!(row(&render(&moved), 0), [0x808080; 2]);
}

#[test]
fn tint_and_both_blends_follow_their_equations() {
    let tinted = draw(sprite(1, Affine::IDENTITY).tint(Color { r: 255, g: 102, b: 0, a: 51 }));
    let over = |draw: Draw| {
        let mut frame = frame(&[WHITE], 1, [draw]);
        frame.screen_mut(Surface::Primary).background = Color { r: 250, g: 100, b: 50, a: 0 };
        row::<1>(&render(&frame), 0)[0].to_be_bytes()
    };
    assert_eq!(over(tinted), [0, 51 + 200, 20 + 80, 40]);
    assert_eq!(over(tinted.blend(Blend::Additive)), [0, 255, 20 + 100, 50]);
}

#[test]
fn a_draw_stays_inside_its_clip_and_its_screen() {
    let everywhere = draw(sprite(1, Affine::rect([-900.0; 2], [2000.0; 2])));
    let count = |draw| {
        render(&frame(&[RED], 1, [draw]))
            .pixels()
            .iter()
            .filter(|pixel| **pixel == 0xff0000)
            .count()
    };
    assert_eq!(count(everywhere), 400 * 240);
    assert_eq!(count(everywhere.clip(Rect { x: 397, y: 5, width: u16::MAX, height: 7 })), 3 * 7);
}

#[test]
fn triangles_that_share_edges_cover_each_pixel_once() {
    let rim = [[0.0, 0.0], [8.0, 0.0], [8.0, 8.0], [0.0, 8.0], [0.0, 4.5], [0.0, 0.0]];
    for middle in [[4.5, 4.5], [3.3, 1.7]] {
        let fan = rim.windows(2).enumerate().map(|(index, edge)| {
            let corners = [middle, edge[index % 2], edge[1 - index % 2]];
            triangle(corners, [Color::hex(1); 3]).blend(Blend::Additive)
        });
        let picture = render(&frame(&[RED], 1, fan));
        (0..8).for_each(|y| assert_eq!(row(&picture, y), [1, 1, 1, 1, 1, 1, 1, 1, 0]));
    }
}

#[test]
fn a_triangles_colour_runs_evenly_between_its_corners() {
    let ramp = triangle([[0.0, 0.0], [5.0, 0.0], [0.0, 90.0]], [0, 250, 0].map(Color::hex));
    assert_eq!(row(&render(&frame(&[RED], 1, [ramp])), 0), [25, 75, 125, 175, 225]);
}

#[test]
fn an_eye_moves_near_things_one_way_and_far_things_the_other() {
    let dot = draw(sprite(1, Affine::rect([2.0, 0.0], [1.0; 2])));
    let picture =
        Renderer::new(1.0).eye(2.0).face(&frame(&[RED], 1, [dot.depth(1.0), dot.depth(-0.5)]));
    assert_eq!(row(&picture, 0), [0, 0xff0000, 0, 0, 0xff0000]);
}

#[test]
fn an_eye_moves_the_near_end_of_a_slanted_sprite_and_not_its_far_end() {
    let bar = draw(sprite(1, Affine::rect([1.0, 0.0], [1.0; 2])).slant([1.0, 0.0]));
    let picture = Renderer::new(1.0).eye(2.0).face(&frame(&[RED], 1, [bar]));
    assert_eq!(row(&picture, 0), [0, 0xff0000, 0xff0000, 0xff0000, 0]);
}

#[test]
fn absurd_draws_do_not_stop_a_valid_one_after_them() {
    let numbers = [0.0, 1e-30, 0.01, -3.0, 250.0, 2e6, -1e9, 3e38, f32::INFINITY, f32::NAN];
    let mut seed = 1_u32;
    let mut point = || {
        [(); 2].map(|()| {
            seed = seed.wrapping_mul(1_664_525).wrapping_add(1_013_904_223);
            numbers[(seed >> 16) as usize % numbers.len()]
        })
    };
    let mut draws = Vec::new();
    for index in 0..3000 {
        let transform = Affine { x_axis: point(), y_axis: point(), origin: point() };
        let source = Rect {
            x: index % 5,
            y: index % 2,
            width: [0, 2, u16::MAX][usize::from(index % 3)],
            height: 9,
        };
        draws.push(draw(Sprite::new(ImageId(index % 7 / 6), source, transform)));
        draws.push(triangle([point(), point(), point()], [0, 0xff, 0xffffff].map(Color::hex)));
    }
    draws.push(draw(sprite(1, Affine::IDENTITY)));
    assert_eq!(row(&render(&frame(&[RED; 3], 1, draws)), 0), [0xff0000]);
}

#[test]
fn abutting_sprites_cover_each_pixel_once_at_every_scale_of_the_window() {
    let translucent = Color { r: 255, g: 255, b: 255, a: 100 };
    let edges = [0.0, 3.0, 10.0, 22.0, 67.0, 70.5, 102.0, 166.0, 240.0];
    let spans = || edges.array_windows().map(|[start, end]| (*start, end - start));
    let cells =
        spans().flat_map(|(x, width)| spans().map(move |(y, height)| ([x, y], [width, height])));
    let draws = cells.map(|(at, size)| draw(sprite(2, Affine::rect(at, size)).tint(translucent)));
    let frame = frame(&[WHITE, WHITE], 1, draws);
    for eighths in 4..=20 {
        let mut picture = Picture::new([30 * eighths; 2], Color::default());
        Renderer::new(eighths as f32 / 8.0).fill(&frame, &mut picture);
        let wrong = picture.pixels().iter().filter(|pixel| **pixel != 0x646464).count();
        assert_eq!(wrong, 0, "at {eighths} eighths");
    }
}
