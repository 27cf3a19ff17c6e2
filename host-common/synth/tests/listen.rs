//! Measures what comes out of the mixer, as an ear would judge it.

use std::f64::consts::TAU;
use wobble_contracts::frame::{Sound, Voice};
use wobble_synth::Mixer;

const RATE: u32 = 32_728;
const VOICES: [Voice; 3] = [Voice::Pop, Voice::Boing, Voice::Click];

fn take(mixer: &mut Mixer, count: u32) -> Vec<[i16; 2]> {
    let mut samples = vec![[1; 2]; count as usize];
    mixer.fill(&mut samples);
    samples
}

fn one_second(sound: Sound, rate: u32) -> Vec<[i16; 2]> {
    let mut mixer = Mixer::new(rate);
    mixer.play(&sound);
    take(&mut mixer, rate)
}

fn loudness(samples: &[[i16; 2]], side: usize) -> f64 {
    samples.iter().map(|sample| f64::from(sample[side]).powi(2)).sum::<f64>().sqrt()
}

/// The centre of the spectrum's power within an octave about `near`, by a plain Fourier sum.
fn pitch(samples: &[[i16; 2]], rate: u32, near: f64) -> f64 {
    let power = |hertz: f64| {
        let mut real = 0.0;
        let mut imaginary = 0.0;
        for (index, &[left, _]) in samples[..samples.len() / 3].iter().enumerate() {
            let (sin, cos) = (TAU * hertz * index as f64 / f64::from(rate)).sin_cos();
            real += cos * f64::from(left);
            imaginary += sin * f64::from(left);
        }
        real * real + imaginary * imaginary
    };
    let bins: Vec<_> = (70..140).map(|step| near * f64::from(step) / 100.0).collect();
    let powers: Vec<_> = bins.iter().map(|&hertz| power(hertz)).collect();
    bins.iter().zip(&powers).map(|(hertz, power)| hertz * power).sum::<f64>()
        / powers.iter().sum::<f64>()
}

fn largest_jump(samples: &[[i16; 2]]) -> i32 {
    let jump = |pair: &[[i16; 2]]| (i32::from(pair[1][0]) - i32::from(pair[0][0])).abs();
    samples.windows(2).map(jump).max().unwrap()
}

#[test]
fn every_voice_is_near_its_pitch_at_any_sample_rate() {
    for voice in VOICES {
        for (hertz, rate) in [(220.0, RATE), (880.0, RATE), (880.0, 48_000), (2500.0, 22_050)] {
            let heard = pitch(&one_second(Sound::new(voice, hertz, 1.0), rate), rate, hertz.into());
            // A pop swoops up to its pitch, so on the whole it is flat.
            let allowed = if voice == Voice::Pop { 0.85..1.0 } else { 0.96..1.04 };
            assert!(allowed.contains(&(heard / f64::from(hertz))), "{voice:?} {hertz}: {heard}");
        }
    }
}

#[test]
fn half_the_volume_is_half_the_amplitude() {
    for voice in VOICES {
        let at = |volume| loudness(&one_second(Sound::new(voice, 440.0, volume), RATE), 0);
        assert!((at(0.5) / at(1.0) - 0.5).abs() < 0.01, "{voice:?}");
        assert_eq!(at(7.0), at(1.0));
    }
}

#[test]
fn a_click_is_shorter_than_a_pop_and_a_boing_ends_within_a_second() {
    let [pop, boing, click] = VOICES.map(|voice| {
        let samples = one_second(Sound::new(voice, 440.0, 1.0), RATE);
        samples.iter().rposition(|&sample| sample != [0; 2]).unwrap() as f32 / RATE as f32
    });
    assert!(click < 0.1 && click < pop && pop < boing && boing < 0.8, "{click} {pop} {boing}");
}

/// The frequency of each whole cycle of a sound at 1,000 Hz, for as long as it is loud.
fn cycles(voice: Voice) -> Vec<f64> {
    let samples = one_second(Sound::new(voice, 1000.0, 1.0), RATE);
    let end = samples.iter().rposition(|sample| sample[0] > 1000).unwrap();
    let rises =
        samples[..end].array_windows().enumerate().filter_map(|(index, [before, after])| {
            let [before, after] = [before[0], after[0]].map(f64::from);
            (before < 0.0 && after >= 0.0).then(|| index as f64 + before / (before - after))
        });
    let rises: Vec<_> = rises.collect();
    rises.array_windows().map(|[from, to]| f64::from(RATE) / (to - from)).collect()
}

#[test]
fn a_bubble_rises_smoothly_and_a_splash_is_noise() {
    let bubble = cycles(Voice::Bubble);
    assert!(bubble.array_windows().all(|[from, to]| (0.99..1.1).contains(&(to / from))));
    assert!(bubble[bubble.len() - 1] > 1.4 * bubble[0]);
    let splash = cycles(Voice::Splash);
    let jumps = splash.array_windows().filter(|[from, to]| !(0.9..1.1).contains(&(to / from)));
    assert!(jumps.count() > splash.len() / 2);
}

#[test]
fn wet_sounds_start_without_a_click_and_end_within_a_second() {
    for voice in [Voice::Bubble, Voice::Splash, Voice::Squish] {
        let samples = one_second(Sound::new(voice, 60.0, 1.0), RATE);
        assert!(loudness(&samples, 0) > 100_000.0, "{voice:?}");
        assert!(largest_jump(&samples) < 1_500, "{voice:?}");
        assert_eq!(loudness(&samples[RATE as usize * 4 / 5..], 0), 0.0, "{voice:?}");
    }
}

#[test]
fn pan_turns_the_far_side_down() {
    let sides = |pan| {
        let samples = one_second(Sound::new(Voice::Pop, 440.0, 1.0).pan(pan), RATE);
        loudness(&samples, 0) / loudness(&samples, 1)
    };
    assert_eq!(sides(0.0), 1.0);
    assert!((sides(0.5) - 0.5).abs() < 0.01 && (sides(-0.5) - 2.0).abs() < 0.04);
    assert_eq!(sides(1.0), 0.0);
}

#[test]
fn a_storm_of_loud_sounds_neither_clips_nor_clicks() {
    let mut mixer = Mixer::new(RATE);
    let mut samples = vec![[0; 2]];
    for frame in 0..120 {
        mixer.set_muted(frame % 50 == 49);
        for index in 0..frame % 23 {
            mixer.play(&Sound::new(VOICES[index % 3], 60.0, 1.0));
        }
        samples.extend(take(&mut mixer, 545));
    }
    let peak = samples.iter().map(|sample| sample[0].unsigned_abs()).max().unwrap();
    assert!((20_000..=29_500).contains(&peak), "{peak}");
    // A full 180 Hz partial moves 1,020 a sample and a ramp 460; a cut would move ten times that.
    assert!(largest_jump(&samples) < 1_500, "{}", largest_jump(&samples));
}

#[test]
fn a_loud_sound_is_heard_over_a_crowd_of_quiet_ones() {
    let mut mixer = Mixer::new(RATE);
    (0..100).for_each(|_| mixer.play(&Sound::new(Voice::Click, 200.0, 0.01)));
    mixer.play(&Sound::new(Voice::Boing, 900.0, 1.0));
    let alone = loudness(&one_second(Sound::new(Voice::Boing, 900.0, 1.0), RATE), 0);
    assert!(loudness(&take(&mut mixer, RATE), 0) > 0.95 * alone);
}

#[test]
fn muting_silences_within_five_milliseconds_until_it_is_undone() {
    let boing = Sound::new(Voice::Boing, 440.0, 1.0);
    let mut mixer = Mixer::new(RATE);
    mixer.play(&boing);
    take(&mut mixer, 100);
    mixer.set_muted(true);
    mixer.play(&boing);
    take(&mut mixer, RATE / 200);
    assert_eq!(loudness(&take(&mut mixer, 1000), 0), 0.0);
    mixer.set_muted(false);
    mixer.play(&boing);
    assert!(loudness(&take(&mut mixer, 1000), 0) > 0.0);
}

#[test]
fn the_size_of_the_buffers_changes_nothing() {
    let sound = Sound::new(Voice::Boing, 300.0, 0.9);
    let mut mixer = Mixer::new(RATE);
    mixer.play(&sound);
    let pieces: Vec<_> = (0..200).flat_map(|count| take(&mut mixer, count)).collect();
    assert_eq!(pieces, one_second(sound, RATE)[..pieces.len()]);
}

#[test]
fn numbers_that_make_no_sense_are_silent_or_harmless() {
    let heard = |pitch, volume, pan| {
        loudness(&one_second(Sound::new(Voice::Pop, pitch, volume).pan(pan), RATE), 0)
    };
    for bad in [f32::NAN, f32::NEG_INFINITY, -1.0, 0.0, 1e-40] {
        assert_eq!((heard(bad, 1.0, 0.0), heard(440.0, bad, 0.0)), (0.0, 0.0));
        assert_eq!(heard(440.0, 1.0, bad), heard(440.0, 1.0, 0.0));
    }
    assert_eq!(heard(f32::INFINITY, 1.0, 0.0), 0.0);
    assert_eq!(heard(20_000.0, 1.0, 0.0), 0.0, "it would alias");
}
