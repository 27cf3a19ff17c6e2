//! A fixed time step with frame skipping: one tick for each screen refresh, and a picture whenever
//! there is time for one.

use crate::controls::Reading;
use crate::host::Host;
use crate::mesh::Mesh;
use crate::texture::TextureError;
use crate::timing::RenderTimes;
use std::time::Duration;
use wobble_synth::Mixer;

/// The most ticks for one picture. Beyond that, the game slows down.
const MAX_TICKS: usize = 4;
/// No tick starts later than this after a picture's first. If ticks are this slow, more of them
/// would make the picture jerkier and the game hardly faster.
const MAX_TICKING_TIME: Duration = Duration::from_millis(34);

/// Samples in a buffer of sound: about half a frame's.
pub const SOUND_BUFFER_SAMPLES: usize = 256;
/// The most buffers that are ever queued. They last 94 ms.
pub const MAX_SOUND_BUFFERS: usize = 12;
/// The buffers that are queued while frames are quick. They last 47 ms.
const MIN_SOUND_BUFFERS: usize = 6;
/// Buffers beyond the longest wait: the one that is playing, and a margin.
const SPARE_SOUND_BUFFERS: usize = 2;
const SOUND_BUFFER_TIME: Duration =
    Duration::from_micros(SOUND_BUFFER_SAMPLES as u64 * 1_000_000 / Host::SAMPLE_RATE as u64);
/// A long wait is forgotten this many times more slowly than time passes.
const WAIT_DECAY: u32 = 256;

/// What the main loop needs of the hardware.
pub trait Console {
    /// The time since any fixed moment.
    fn now(&self) -> Duration;

    /// Waits until the [queue](crate::ReadingQueue) has a reading, and says how many it has. Gives
    /// `None` if the system wants the program closed.
    fn wait_for_readings(&mut self) -> Option<usize>;

    /// Takes the oldest reading from the queue.
    fn next_reading(&mut self) -> Option<Reading>;

    /// Queues sound from `mixer` until `buffers` buffers are waiting or playing.
    fn queue_sound(&mut self, mixer: &mut Mixer, buffers: usize);

    /// Starts the GPU on `mesh`.
    fn draw(&mut self, mesh: &Mesh) -> Drawn;
}

/// What came of drawing a picture.
#[derive(Debug, Default)]
pub struct Drawn {
    /// How long the CPU waited for the GPU to finish the picture before.
    pub waited: Duration,
    /// How long the GPU took over that picture.
    pub gpu_time: Duration,
    /// Why some images are missing, the first time that they are.
    pub errors: Vec<TextureError>,
}

/// Runs until the owner leaves or the system closes the program, and lets the app save.
pub fn run(host: &mut Host, console: &mut impl Console) {
    let mut mesh = Mesh::default();
    let mut last_start = console.now();
    let mut sound = SoundFeed { last_fed: last_start, longest_wait: Duration::ZERO };
    while let Some(due) = console.wait_for_readings() {
        let start = console.now();
        let mut has_resumed = false;
        for _ in 0..due.min(MAX_TICKS) {
            let Some(reading) = console.next_reading() else { break };
            has_resumed |= reading.resumed;
            if host.step(&reading).is_break() {
                return;
            }
            sound.feed(host.mixer(), console);
            if console.now().saturating_sub(start) > MAX_TICKING_TIME {
                break;
            }
        }

        let drawing_start = console.now();
        host.draw();
        mesh.build(host.scene(), host.overlay());
        let drawn = console.draw(&mesh);
        drawn.errors.iter().for_each(|error| host.notify(error));
        sound.feed(host.mixer(), console);
        if !has_resumed {
            let end = console.now().saturating_sub(drawn.waited);
            host.time(RenderTimes {
                drawing: end.saturating_sub(drawing_start),
                gpu: drawn.gpu_time,
                cpu: end.saturating_sub(start),
                frame: start.saturating_sub(last_start),
            });
        }
        last_start = start;
    }
    host.close_app();
}

/// An adaptive jitter buffer: it queues enough sound to outlast the longest recent wait.
struct SoundFeed {
    last_fed: Duration,
    longest_wait: Duration,
}

impl SoundFeed {
    fn feed(&mut self, mixer: &mut Mixer, console: &mut impl Console) {
        let now = console.now();
        let wait = now.saturating_sub(std::mem::replace(&mut self.last_fed, now));
        self.longest_wait = self.longest_wait.saturating_sub(wait / WAIT_DECAY);
        // No queue outlasts sleep or a slow save, so those are no reason to delay later sounds.
        if wait < SOUND_BUFFER_TIME * MAX_SOUND_BUFFERS as u32 {
            self.longest_wait = self.longest_wait.max(wait);
        }
        let needed = self.longest_wait.as_micros().div_ceil(SOUND_BUFFER_TIME.as_micros()) as usize;
        let buffers = (needed + SPARE_SOUND_BUFFERS).clamp(MIN_SOUND_BUFFERS, MAX_SOUND_BUFFERS);
        console.queue_sound(mixer, buffers);
    }
}
