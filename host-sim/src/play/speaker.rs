use crate::terminal;
use std::sync::mpsc::{Sender, channel};
use tinyaudio::{OutputDevice, OutputDeviceParameters, run_output_device};
use wobble_contracts::frame::Sound;
use wobble_synth::Mixer;

const SAMPLE_RATE: u32 = 48_000;
/// Samples handed to the device at a time: 21 ms, so that a pop is heard as it is seen.
const BUFFER: usize = 1024;

enum Request {
    Play(Sound),
    Mute(bool),
}

/// The sound card. Without one, the window is silent and goes on.
pub struct Speaker {
    requests: Sender<Request>,
    muted: bool,
    _device: Option<OutputDevice>,
}

impl Speaker {
    pub fn open(muted: bool) -> Self {
        let (requests, inbox) = channel();
        let mut mixer = Mixer::new(SAMPLE_RATE);
        mixer.set_muted(muted);
        let mut samples = Vec::new();
        let format = OutputDeviceParameters {
            sample_rate: SAMPLE_RATE as usize,
            channels_count: 2,
            channel_sample_count: BUFFER,
        };
        let device = run_output_device(format, move |buffer| {
            for request in inbox.try_iter() {
                match request {
                    Request::Play(sound) => mixer.play(&sound),
                    Request::Mute(muted) => mixer.set_muted(muted),
                }
            }
            samples.resize(buffer.len() / 2, [0; 2]);
            mixer.fill(&mut samples);
            for (out, sample) in buffer.iter_mut().zip(samples.as_flattened()) {
                *out = f32::from(*sample) / f32::from(i16::MAX);
            }
        });
        let device = device.inspect_err(|error| {
            terminal::print_stderr(format_args!("warning: no sound: {error}"))
        });
        Self { requests, muted, _device: device.ok() }
    }

    pub fn play(&self, sounds: &[Sound]) {
        sounds.iter().for_each(|sound| self.send(Request::Play(*sound)));
    }

    pub fn is_muted(&self) -> bool {
        self.muted
    }

    pub fn toggle_mute(&mut self) {
        self.muted = !self.muted;
        self.send(Request::Mute(self.muted));
    }

    fn send(&self, request: Request) {
        // With no device, nothing listens.
        let _ = self.requests.send(request);
    }
}
