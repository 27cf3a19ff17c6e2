use crate::TestDir;
use std::{fs::File, io::BufReader};

/// A GIF as a viewer plays it: its size, each delay, and the red, green and blue it ends on.
pub fn play_gif(dir: &TestDir, name: &str) -> ([u32; 2], Vec<u16>, Vec<u8>) {
    let mut decoder =
        gif::DecodeOptions::new().read_info(File::open(dir.path(name)).unwrap()).unwrap();
    let [width, height] = [decoder.width(), decoder.height()].map(usize::from);
    let palette = decoder.global_palette().unwrap().as_chunks::<3>().0.to_vec();
    let mut delays = Vec::new();
    let mut shown = vec![[255, 0, 255]; width * height];
    while let Some(frame) = decoder.read_next_frame().unwrap() {
        assert!(frame.palette.is_none(), "a palette of its own would flicker");
        delays.push(frame.delay);
        let [left, top, across] = [frame.left, frame.top, frame.width].map(usize::from);
        for (index, entry) in
            frame.buffer.iter().enumerate().filter(|(_, entry)| Some(**entry) != frame.transparent)
        {
            shown[(top + index / across) * width + left + index % across] =
                palette[usize::from(*entry)];
        }
    }
    ([width as u32, height as u32], delays, shown.into_flattened())
}

pub fn read_png(dir: &TestDir, name: &str) -> ([u32; 2], Vec<u8>) {
    let mut reader =
        png::Decoder::new(BufReader::new(File::open(dir.path(name)).unwrap())).read_info().unwrap();
    let mut channels = vec![0; reader.output_buffer_size().unwrap()];
    let info = reader.next_frame(&mut channels).unwrap();
    ([info.width, info.height], channels)
}

#[test]
fn a_gif_lasts_as_long_as_the_run_and_ends_on_the_picture_that_the_png_shows() {
    let dir = TestDir::new();
    dir.run("replay spill.json --frames 121 --gif run.gif --png last.png").success();
    let (size, delays, shown) = play_gif(&dir, "run.gif");
    let (png_size, exact) = read_png(&dir, "last.png");
    assert_eq!([size, png_size], [[400, 536]; 2]);
    assert_eq!((delays.len(), delays.iter().sum::<u16>()), (61, 202));
    let error: usize = shown.iter().zip(&exact).map(|(a, b)| usize::from(a.abs_diff(*b))).sum();
    assert!(error < 3 * exact.len(), "off by {} a channel", error as f32 / exact.len() as f32);
}

#[test]
fn at_any_rate_no_delay_is_one_that_browsers_stretch() {
    let dir = TestDir::new();
    for fps in [7, 50] {
        dir.run(&format!("replay spill.json --frames 30 --gif run.gif --fps {fps}")).success();
        let (_, delays, _) = play_gif(&dir, "run.gif");
        assert!(
            delays.iter().all(|delay| *delay >= 2) && delays.iter().sum::<u16>() == 50,
            "{delays:?}"
        );
    }
}

#[test]
fn a_run_of_no_frames_still_has_a_picture_at_the_scale_asked_for() {
    let dir = TestDir::new();
    dir.run("replay spill.json --frames 0 --scale 2 --gif run.gif --png last.png").success();
    assert_eq!(read_png(&dir, "last.png").0, [800, 1072]);
    assert_eq!(play_gif(&dir, "run.gif").1.len(), 1);
}
