//! Streams the mixer to the DSP.

use ctru::linear::LinearAllocator;
use ctru::services::ndsp::wave::{Status, Wave};
use ctru::services::ndsp::{self, AudioFormat, InterpolationType, Ndsp};
use wobble_3ds_logic::{Host, MAX_SOUND_BUFFERS, SOUND_BUFFER_SAMPLES};
use wobble_synth::Mixer;

const CHANNEL: u8 = 0;
const FORMAT: AudioFormat = AudioFormat::PCM16Stereo;

pub struct Speaker {
    /// On the heap, as the DSP's queue points into them; and first, to be dropped before it stops.
    waves: Vec<Wave<Vec<u8, LinearAllocator>>>,
    ndsp: Ndsp,
}

impl Speaker {
    /// The speaker, or a sentence for the owner on why there is none.
    pub fn new() -> Result<Self, &'static str> {
        let no_firmware = "No sound: that needs /3ds/dspfirm.cdc on the SD card.";
        let ndsp = Ndsp::new().map_err(|_| no_firmware)?;
        let mut channel = ndsp.channel(CHANNEL).map_err(|_| "No sound: the channel is in use.")?;
        channel.set_format(FORMAT);
        channel.set_sample_rate(Host::SAMPLE_RATE as f32);
        channel.set_interpolation(InterpolationType::Linear);
        drop(channel);

        let silence = [0; SOUND_BUFFER_SAMPLES * FORMAT.size()];
        let wave = |_| Wave::new(silence.to_vec_in(LinearAllocator), FORMAT, false);
        Ok(Self { waves: (0..MAX_SOUND_BUFFERS).map(wave).collect(), ndsp })
    }

    /// Fills and queues buffers that have been played, until `buffers` are in the queue.
    pub fn feed(&mut self, mixer: &mut Mixer, buffers: usize) -> Result<(), ndsp::Error> {
        let mut channel = self.ndsp.channel(CHANNEL)?;
        let is_queued = |wave: &&Wave<_>| matches!(wave.status(), Status::Queued | Status::Playing);
        let mut queued = self.waves.iter().filter(is_queued).count();
        for wave in &mut self.waves {
            if queued >= buffers {
                break;
            }
            let Ok(bytes) = wave.get_buffer_mut() else { continue };
            let mut samples = [[0; 2]; SOUND_BUFFER_SAMPLES];
            mixer.fill(&mut samples);
            for (bytes, sample) in bytes.as_chunks_mut().0.iter_mut().zip(samples.as_flattened()) {
                *bytes = sample.to_le_bytes();
            }
            // SAFETY: it is given the bounds of a live buffer. Should it fail, old samples play.
            let _ =
                unsafe { ctru_sys::DSP_FlushDataCache(bytes.as_ptr().cast(), bytes.len() as u32) };
            channel.queue_wave(wave)?;
            queued += 1;
        }
        Ok(())
    }
}
