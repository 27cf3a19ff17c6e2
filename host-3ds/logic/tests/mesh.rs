//! What reaches the GPU of a frame.

use wobble_3ds_logic::{Eye, Mesh};
use wobble_contracts::Surface;
use wobble_contracts::frame::*;

const SOURCE: Rect = Rect { x: 10, y: 20, width: 30, height: 40 };

fn sprite(image: u16, transform: Affine) -> Draw {
    Draw::new(Primitive::Sprite(Sprite::new(ImageId(image), SOURCE, transform)))
}

fn triangle(color: Color) -> Draw {
    let corners = [[0.0, 0.0], [9.0, 0.0], [0.0, 9.0]];
    Draw::new(Primitive::Triangle(corners.map(|position| Vertex { position, color })))
}

/// A frame with two images, and `draws` on the top screen.
fn frame(draws: impl IntoIterator<Item = Draw>) -> Frame {
    let mut frame = Frame::default();
    frame.images = [b"a", b"b"].map(|file| Image::new(Pixels::Png(file), 1)).into();
    frame.screen_mut(Surface::Primary).draws.extend(draws);
    frame
}

fn build(scene: &Frame, overlay: &Frame) -> Mesh {
    let mut mesh = Mesh::default();
    // The second time finds the memory used.
    (0..2).for_each(|_| mesh.build(scene, overlay));
    mesh
}

fn mesh(draws: impl IntoIterator<Item = Draw>) -> Mesh {
    build(&frame(draws), &Frame::default())
}

#[test]
fn a_skewed_sprite_has_the_corners_of_its_transform() {
    let skew = Affine { x_axis: [30.0, 5.0], y_axis: [-12.0, 20.0], origin: [100.0, 50.0] };
    let quad = mesh([sprite(0, skew)]).quads[0];
    let unit_square = [[0.0, 0.0], [1.0, 0.0], [0.0, 1.0], [1.0, 1.0]];
    assert_eq!(quad.map(|corner| corner.position), unit_square.map(|point| skew.apply(point)));
    let texels = [[10.0, 20.0], [40.0, 20.0], [10.0, 60.0], [40.0, 60.0]];
    assert_eq!(quad.map(|corner| corner.texel), texels);
}

#[test]
fn each_corner_of_a_slanted_sprite_has_its_own_depth() {
    let slanted = Sprite::new(ImageId(0), SOURCE, Affine::IDENTITY).slant([0.5, -1.0]);
    let quad = mesh([Draw::new(Primitive::Sprite(slanted)).depth(0.25)]).quads[0];
    assert_eq!(quad.map(|corner| corner.depth), [0.25, 0.75, -0.75, -0.25]);
}

#[test]
fn colours_are_premultiplied_and_light_covers_nothing() {
    let half = triangle(Color { r: 255, g: 100, b: 0, a: 128 });
    let quads = mesh([half, half.blend(Blend::Additive)]).quads;
    assert_eq!([quads[0][0].color, quads[1][0].color], [[128, 50, 0, 128], [128, 50, 0, 0]]);
}

#[test]
fn only_another_image_or_clip_starts_a_batch() {
    let plain = sprite(0, Affine::IDENTITY);
    let squashed = sprite(0, Affine { x_axis: [3.0, 1.0], ..Affine::IDENTITY });
    let alike = [plain, squashed, plain.blend(Blend::Additive), plain.depth(0.5)];
    let unlike = [plain.clip(SOURCE), sprite(1, Affine::IDENTITY), triangle(Color::WHITE), plain];
    let mesh = mesh([alike, unlike].concat());
    let batches: Vec<_> = mesh.passes[0].batches.iter().map(|batch| batch.indices()).collect();
    assert_eq!(batches, [0..24, 24..30, 30..36, 36..42, 42..48]);
    assert_eq!(Mesh::indices().skip(6).take(6).collect::<Vec<_>>(), [4, 5, 6, 6, 5, 7]);
}

#[test]
fn an_image_is_asked_for_before_it_is_first_drawn() {
    assert_eq!(mesh([]).images, frame([]).images);
}

#[test]
fn past_the_limit_particles_go_first_then_decoration_and_the_order_holds() {
    use Priority::*;
    let kept = |counts: [usize; 3]| {
        let mark = |priority| triangle(Color::hex(priority as u32)).priority(priority);
        let draws = [Particle, Decoration, Essential].into_iter().zip(counts);
        let scene = frame(draws.flat_map(|(priority, count)| vec![mark(priority); count]));
        let quads = build(&scene, &frame([triangle(Color::hex(3)); 96])).quads;
        let marks: Vec<_> = quads.iter().map(|quad| quad[0].color[2]).collect();
        assert!(marks.is_sorted());
        [0, 1, 2, 3].map(|wanted| marks.iter().filter(|&&mark| mark == wanted).count())
    };
    assert_eq!(kept([1000, 1000, 2000]), [1000, 1000, 2000, 96]);
    assert_eq!(kept([5000, 1000, 2000]), [1000, 1000, 2000, 96]);
    assert_eq!(kept([5000, 3000, 2000]), [0, 2000, 2000, 96]);
    assert_eq!(kept([5000, 3000, 9000]), [0, 0, 4000, 96]);
}

#[test]
fn what_cannot_be_drawn_is_left_out() {
    let plain = sprite(0, Affine::IDENTITY);
    let hopeless = [
        sprite(2, Affine::IDENTITY),
        sprite(0, Affine::rect([f32::NAN, 0.0], [1.0; 2])),
        sprite(0, Affine::rect([0.0; 2], [1.0, f32::INFINITY])),
        plain.depth(f32::NAN),
        plain.clip(Rect { width: 0, ..SOURCE }),
        plain.clip(Rect { x: 400, width: u16::MAX, ..SOURCE }),
    ];
    assert_eq!(mesh(hopeless).quads.len(), 0);
}

#[test]
fn a_clip_and_a_corner_land_on_the_same_pixel_of_the_sideways_framebuffer() {
    let mesh = mesh([triangle(Color::WHITE).clip(SOURCE), triangle(Color::WHITE)]);
    let top = &mesh.passes[0];
    let pixel = |x: f32, y: f32| {
        let [across, along] = top.projection(0.0).map(|row| row[0] * x + row[1] * y + row[3]);
        [(across + 1.0) * 120.0, (along + 1.0) * 200.0].map(|pixel| pixel.round() as u16)
    };
    assert_eq!([pixel(400.0, 240.0), pixel(0.0, 0.0)].concat(), [0, 0, 240, 400]);
    assert_eq!(top.batches[1].scissor, [0, 0, 240, 400]);
    assert_eq!([pixel(40.0, 60.0), pixel(10.0, 20.0)].concat(), top.batches[0].scissor);
}

#[test]
fn the_second_eye_is_drawn_only_with_the_slider_up_and_near_things_cross_over() {
    let views = |slider| Eye::views(slider).collect::<Vec<_>>();
    assert_eq!(views(0.0), [(Eye::Left, 0.0)]);
    assert_eq!(views(0.5), [(Eye::Left, 1.5), (Eye::Right, -1.5)]);
    let [_, [per_pixel, _, per_depth, _]] = mesh([]).passes[0].projection(1.5);
    assert_eq!(per_depth, 1.5 * per_pixel);
}
