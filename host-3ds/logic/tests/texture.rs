//! Images as the GPU reads them.

use std::cell::Cell;
use wobble_3ds_logic::{Texture, Textures};
use wobble_contracts::frame::{Image, Pixels};

fn image(width: u16, height: u16, density: u8, texel: impl Fn(u16, u16) -> [u8; 4]) -> Image {
    let places = (0..height).flat_map(|y| (0..width).map(move |x| (x, y)));
    let bytes = places.flat_map(|(x, y)| texel(x, y)).collect();
    Image::new(Pixels::Rgba { width, height, bytes }, density)
}

#[test]
fn texels_lie_in_tiles_of_eight_in_z_order_from_the_bottom_row_up() {
    let numbered = image(16, 16, 1, |x, y| [x as u8, 15 - y as u8, 0, 255]);
    let texels = Texture::new(&numbered).unwrap().texels;
    let place = |index: usize| (texels[index] >> 24, texels[index] >> 16 & 0xff);
    let first = [(0, 0), (1, 0), (0, 1), (1, 1), (2, 0), (3, 0), (2, 1), (3, 1), (0, 2)];
    assert_eq!(std::array::from_fn(place), first);
    let later = [(4, 0), (0, 4), (7, 7), (8, 0), (0, 8), (15, 15)];
    assert_eq!([16, 32, 63, 64, 128, 255].map(place), later);
}

#[test]
fn halving_averages_by_alpha_so_a_clear_texels_colour_does_not_show() {
    let edge = image(2, 2, 2, |x, _| if x == 0 { [200, 100, 0, 255] } else { [0, 255, 255, 0] });
    assert_eq!(Texture::new(&edge).unwrap().texels, [u32::from_be_bytes([100, 50, 0, 128]); 64]);
}

#[test]
fn a_baked_small_page_gives_the_texture_and_the_digest_of_its_original() {
    let original = Image::new(Pixels::Png(include_bytes!("../../../apps/kit/src/art/rims.png")), 2);
    let file = include_bytes!("../../../apps/kit/src/art/rims-1x.png");
    let copy = Image::new(Pixels::Downsampled { file, digest: original.digest() }, 2);
    assert_eq!(copy, original);

    let [copy, original] = [copy, original].map(|image| Texture::new(&image).unwrap());
    assert_eq!((copy.size, copy.scale), (original.size, original.scale));
    let channels = |texture: Texture| texture.texels.into_iter().flat_map(u32::to_be_bytes);
    let errors = channels(copy).zip(channels(original)).map(|(a, b)| a.abs_diff(b));
    assert!(errors.max() <= Some(1), "they should differ only by rounding");
}

#[test]
fn any_size_becomes_powers_of_two_with_its_edges_repeated() {
    for (width, height, density, size) in [
        (1024, 700, 2, [512, 512]),
        (33, 1, 2, [32, 8]),
        (100, 25, 3, [64, 16]),
        (9, 8, 0, [16, 8]),
    ] {
        let texture = Texture::new(&image(width, height, density, |_, _| [1, 2, 3, 255])).unwrap();
        assert_eq!(texture.size, size);
        assert_eq!(
            texture.scale,
            size.map(|side| 1.0 / f32::from(side * u16::from(density.max(1))))
        );
        assert!(texture.texels.iter().all(|&texel| texel == 0x0102_03ff));
    }
}

#[test]
fn a_bad_image_is_reported_once_with_its_cause() {
    let short = Pixels::Rgba { width: 2, height: 2, bytes: [0; 15].into() };
    for (image, cause) in [
        (image(1025, 1, 1, |_, _| [0; 4]), "it is 1025 by 1"),
        (image(4, 0, 1, |_, _| [0; 4]), "it is 4 by 0"),
        (Image::new(short, 1), "four bytes a texel"),
        (Image::new(Pixels::Png(b"GIF89a, not a PNG"), 1), "PNG signature"),
    ] {
        let mut textures = Textures::default();
        let errors = textures.load([&image; 2], |_| Ok(()));
        assert!(matches!(&errors[..], [only] if only.to_string().contains(cause)), "{errors:?}");
        assert!(textures.load([&image], |_| Ok(())).is_empty());
        assert_eq!(textures.get(&image), None);
    }
}

#[test]
fn an_image_is_uploaded_once_and_the_longest_unused_make_room() {
    let megabytes: Vec<_> = (0..10).map(|red| image(257, 257, 1, |_, _| [red; 4])).collect();
    let mut textures = Textures::default();
    let uploads = Cell::new(0);
    let upload = |_: &Texture| Ok(uploads.replace(uploads.get() + 1));
    for image in &megabytes {
        textures.load([&megabytes[0], image], upload);
    }
    let kept: Vec<_> = megabytes.iter().filter_map(|image| textures.get(image).copied()).collect();
    assert_eq!(kept, [0, 3, 4, 5, 6, 7, 8, 9]);

    textures.load(&megabytes, upload);
    assert!(
        megabytes.iter().all(|image| textures.get(image).is_some()),
        "one frame needs them all"
    );
}
