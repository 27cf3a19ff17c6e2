//! The tune that the console's HOME menu plays with the banner.

use anyhow::Result;
use hound::{SampleFormat, WavSpec, WavWriter};
use std::io::Cursor;
use wobble_contracts::frame::{Sound, Voice};
use wobble_synth::Mixer;

const SAMPLE_RATE: u32 = 32_000;
/// Samples in a step of the score: 90 ms.
const STEP: usize = 2_880;
/// The tune's length in steps. The HOME menu takes at most 3 s.
const STEPS: usize = 17;

const C4: f32 = 261.63;
const G4: f32 = 392.0;
const C5: f32 = 523.25;
const D5: f32 = 587.33;
const E5: f32 = 659.26;
const G5: f32 = 783.99;
const A5: f32 = 880.0;
const C6: f32 = 1046.5;

/// Each sound and the step at which it starts. The six letters pop up from left to right, and then
/// land on a wobbling chord.
const SCORE: [(usize, Sound); 10] = [
    (0, Sound::new(Voice::Pop, G4, 0.7).pan(-0.7)),
    (1, Sound::new(Voice::Pop, C5, 0.7).pan(-0.4)),
    (2, Sound::new(Voice::Pop, D5, 0.7).pan(-0.15)),
    (3, Sound::new(Voice::Pop, E5, 0.7).pan(0.15)),
    (5, Sound::new(Voice::Pop, A5, 0.7).pan(0.4)),
    (6, Sound::new(Voice::Pop, G5, 0.7).pan(0.7)),
    (8, Sound::new(Voice::Boing, C4, 0.4)),
    (8, Sound::new(Voice::Boing, E5, 0.3).pan(-0.4)),
    (8, Sound::new(Voice::Boing, G5, 0.3).pan(0.4)),
    (9, Sound::new(Voice::Boing, C6, 0.5)),
];

/// The tune as a WAV file: 16-bit stereo, as the HOME menu requires.
pub fn bake() -> Result<Vec<u8>> {
    let format = WavSpec {
        channels: 2,
        sample_rate: SAMPLE_RATE,
        bits_per_sample: 16,
        sample_format: SampleFormat::Int,
    };
    let mut file = Cursor::new(Vec::new());
    let mut writer = WavWriter::new(&mut file, format)?;
    for &sample in play().as_flattened() {
        writer.write_sample(sample)?;
    }
    writer.finalize()?;
    Ok(file.into_inner())
}

fn play() -> Vec<[i16; 2]> {
    let mut mixer = Mixer::new(SAMPLE_RATE);
    let mut samples = vec![[0; 2]; STEPS * STEP];
    for (step, chunk) in samples.chunks_mut(STEP).enumerate() {
        for (_, sound) in SCORE.iter().filter(|(start, _)| *start == step) {
            mixer.play(sound);
        }
        mixer.fill(chunk);
    }
    samples
}

#[cfg(test)]
mod tests {
    use super::*;
    use hound::WavReader;

    #[test]
    fn the_jingle_is_stereo_audible_and_dies_away_within_three_seconds() {
        let mut wav = WavReader::new(Cursor::new(bake().unwrap())).unwrap();
        assert_eq!((wav.spec().channels, wav.spec().bits_per_sample), (2, 16));
        assert!(wav.duration() < 3 * wav.spec().sample_rate);
        let levels: Vec<_> = wav.samples::<i16>().map(|sample| sample.unwrap().abs()).collect();
        assert!(levels.iter().any(|&level| level > i16::MAX / 3));
        assert!(levels.iter().rev().take(1_000).all(|&level| level < i16::MAX / 500));
    }
}
