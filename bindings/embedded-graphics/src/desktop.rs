//! Plays the demonstration on a desktop, and saves it as an animated PNG.

use embedded_graphics::pixelcolor::{Rgb565, Rgb888, raw::RawU16};
use embedded_graphics::prelude::RgbColor;
use std::error::Error;
use std::fs::File;
use std::io::{BufWriter, Write, stdout};
use std::process::ExitCode;
use wobble_menu::{DEMO_FRAMES, Menu, MenuStorage, SCREEN, Strip, demo_key};

type Result<T = ()> = std::result::Result<T, Box<dyn Error>>;

const USAGE: &str = "\
usage: wobble-menu FILE.png    saves the demonstration as an animated PNG
       wobble-menu --pixels    prints the bytes that the firmware sends to its display";

/// A viewer that cannot animate shows this frame, in which the selection is moving.
const STILL_FRAME: usize = 80;

pub fn main() -> ExitCode {
    let arguments: Vec<_> = std::env::args_os().skip(1).collect();
    let result = match &arguments[..] {
        [option] if option == "--pixels" => print_pixels(),
        [path] if path.as_encoded_bytes().ends_with(b".png") => File::create(path)
            .map_err(|error| format!("cannot write {}: {error}", path.display()).into())
            .and_then(save_animation),
        _ => Err(USAGE.into()),
    };
    let Err(error) = result else { return ExitCode::SUCCESS };
    eprintln!("{error}");
    ExitCode::from(2)
}

/// The pixels of each frame that needs drawing.
fn play() -> Result<Vec<Vec<u8>>> {
    let mut physics = MenuStorage::new();
    let mut menu = Menu::new(&mut physics)?;
    let mut strip = Strip::BLANK;
    let mut frames = Vec::new();
    for frame in 0..DEMO_FRAMES {
        if let Some(key) = demo_key(frame) {
            menu.press(key)?;
        }
        if menu.tick() {
            let pixels: &mut Vec<u8> = frames.push_mut(Vec::new());
            strip.render(&menu, |rows| pixels.extend(rows));
        }
    }
    Ok(frames)
}

fn print_pixels() -> Result {
    Ok(stdout().write_all(&play()?.concat())?)
}

fn save_animation(file: File) -> Result {
    let frames = play()?;
    // Every second frame is kept, which halves the file.
    let shown: Vec<_> = frames.iter().step_by(2).collect();
    let mut encoder = png::Encoder::new(BufWriter::new(file), SCREEN.width, SCREEN.height);
    encoder.set_color(png::ColorType::Rgb);
    encoder.set_filter(png::Filter::NoFilter);
    encoder.set_animated(shown.len() as u32, 0)?;
    encoder.set_sep_def_img(true)?;
    encoder.set_frame_delay(1, 30)?;
    let mut writer = encoder.write_header()?;
    for frame in frames.get(STILL_FRAME).into_iter().chain(shown) {
        writer.write_image_data(&to_rgb(frame))?;
    }
    Ok(writer.finish()?)
}

fn to_rgb(frame: &[u8]) -> Vec<u8> {
    let (pixels, _) = frame.as_chunks();
    let channels = |&bytes: &[u8; 2]| {
        let colour = Rgb888::from(Rgb565::from(RawU16::new(u16::from_be_bytes(bytes))));
        [colour.r(), colour.g(), colour.b()]
    };
    pixels.iter().flat_map(channels).collect()
}
