//! The main loop, against a simulated clock, screen and speaker.

use crate::rig::{Rig, Row, inputs, key, keys, stylus};
use std::ops::Range;
use std::time::Duration;
use wobble_3ds_logic::{Console, Drawn, Host, Mesh, Reading, ReadingQueue, run};
use wobble_3ds_logic::{MAX_SOUND_BUFFERS, SOUND_BUFFER_SAMPLES};
use wobble_contracts::input::{Buttons, Input};
use wobble_synth::Mixer;

/// Times are in microseconds.
const MS: u64 = 1000;
const REFRESH: u64 = 16_713;
const BUFFER: u64 = SOUND_BUFFER_SAMPLES as u64 * 1_000_000 / Host::SAMPLE_RATE as u64;
/// How long each run lasts, in refreshes.
const REFRESHES: u64 = 300;

struct Simulation {
    tick_cost: u64,
    draw_cost: u64,
    /// What the player does at each refresh.
    player: fn(u64) -> Reading,
    /// The refreshes for which the HOME menu is up.
    away: Range<u64>,
    now: u64,
    queue: ReadingQueue,
    sound_ends_at: u64,
    /// When the speaker ran dry.
    gaps: Vec<u64>,
    buffers: usize,
    pictures: Vec<u64>,
}

impl Simulation {
    fn new([tick_cost, draw_cost]: [u64; 2], player: fn(u64) -> Reading) -> Self {
        Self {
            tick_cost,
            draw_cost,
            player,
            away: 0..0,
            now: 0,
            queue: ReadingQueue::default(),
            sound_ends_at: 0,
            gaps: Vec::new(),
            buffers: 0,
            pictures: Vec::new(),
        }
    }

    /// Plays the whole run, and gives the input of each tick.
    fn play(&mut self) -> Vec<Input> {
        let mut rig = Rig::new();
        // Notices take time to draw, and play no part here.
        rig.idle(300);
        let before = inputs().len();
        run(&mut rig.host, self);
        inputs().split_off(before)
    }

    fn spend(&mut self, time: u64) {
        for refresh in self.now / REFRESH + 1..=(self.now + time) / REFRESH {
            self.queue.push((self.player)(refresh));
        }
        self.now += time;
    }
}

impl Console for Simulation {
    fn now(&self) -> Duration {
        Duration::from_micros(self.now)
    }

    fn wait_for_readings(&mut self) -> Option<usize> {
        if self.away.contains(&(self.now / REFRESH)) {
            self.spend(self.away.end * REFRESH - self.now);
            self.queue.resume();
        }
        if self.queue.due() == 0 {
            self.spend(REFRESH - self.now % REFRESH);
        }
        (self.now / REFRESH <= REFRESHES).then(|| self.queue.due())
    }

    fn next_reading(&mut self) -> Option<Reading> {
        let reading = self.queue.pop();
        self.spend(self.tick_cost);
        reading
    }

    fn queue_sound(&mut self, _: &mut Mixer, buffers: usize) {
        assert!(buffers <= MAX_SOUND_BUFFERS);
        if self.sound_ends_at < self.now {
            self.gaps.push(self.now);
            self.sound_ends_at = self.now;
        }
        let queued = (self.sound_ends_at - self.now).div_ceil(BUFFER);
        self.sound_ends_at += (buffers as u64).saturating_sub(queued) * BUFFER;
        self.buffers = buffers;
    }

    fn draw(&mut self, _: &Mesh) -> Drawn {
        self.spend(self.draw_cost);
        self.pictures.push(self.now);
        Drawn::default()
    }
}

/// The costs of a tick and of a picture, for frames of 5 to 60 ms split in five ways.
fn costs() -> impl Iterator<Item = [u64; 2]> {
    let split = |frame: u64| {
        [5, 25, 50, 75, 95].map(|percent| frame * percent / 100).map(|tick| [tick, frame - tick])
    };
    [5, 12, 16, 17, 18, 20, 25, 33, 34, 45, 60].map(|frame| frame * MS).into_iter().flat_map(split)
}

/// One long stroke, whose x counts the refreshes.
fn sweeping(refresh: u64) -> Reading {
    stylus(refresh as u16, 9)
}

/// Presses A for a single refresh and draws a stroke of five, twice a second until near the end.
fn tapping(refresh: u64) -> Reading {
    match refresh % 30 {
        _ if refresh >= REFRESHES - 30 => Reading::default(),
        3 => keys(key::A),
        11..16 => stylus(refresh as u16, 9),
        _ => Reading::default(),
    }
}

#[test]
fn the_game_keeps_its_speed_and_every_stylus_sample_while_skipped_pictures_can_pay_for_it() {
    for [tick, draw] in costs().filter(|[tick, draw]| 3 * tick + draw <= 3 * REFRESH) {
        let mut simulation = Simulation::new([tick, draw], sweeping);
        let played = simulation.play();
        assert!(played.len() as u64 >= REFRESHES - 4, "{} ticks at {tick}+{draw}", played.len());
        assert!(played.iter().zip(1..).all(|(input, x)| input.touches[0].x == x), "{tick}+{draw}");

        // Pictures take all the time that the ticks leave, up to one for each refresh.
        let affordable = (REFRESHES * (REFRESH - tick) / draw).min(REFRESHES);
        assert!(simulation.pictures.len() as u64 >= affordable * 95 / 100, "{tick}+{draw}");
    }
}

#[test]
fn at_any_cost_the_picture_moves_the_sound_holds_and_the_stylus_does_not_lag() {
    for [tick, draw] in costs() {
        let mut simulation = Simulation::new([tick, draw], sweeping);
        let played = simulation.play();
        let samples: Vec<_> = played.iter().map(|input| u64::from(input.touches[0].x)).collect();
        assert!(samples.is_sorted_by(|a, b| a < b), "a sample is doubled at {tick}+{draw}");
        assert!(samples[samples.len() - 1] >= REFRESHES - 12, "lag at {tick}+{draw}");
        // It is never slower than drawing every tick, even with no wait for the screen.
        let without_skipping = REFRESHES * REFRESH / (tick + draw).max(REFRESH);
        assert!(played.len() as u64 + 2 >= without_skipping, "{tick}+{draw}");

        let longest = simulation.pictures.windows(2).map(|pair| pair[1] - pair[0]).max().unwrap();
        assert!(longest <= 105 * MS, "{longest} between pictures at {tick}+{draw}");
        // The queue of sound has grown to fit by the second picture.
        assert!(simulation.gaps.iter().all(|gap| *gap <= simulation.pictures[1]), "{tick}+{draw}");
        assert!(tick + draw > 20 * MS || simulation.buffers == 6, "sound lags at {tick}+{draw}");
    }
}

#[test]
fn at_any_cost_each_press_and_both_ends_of_each_stroke_arrive_once() {
    for cost in costs() {
        let played = Simulation::new(cost, tapping).play();
        let presses = played.iter().filter(|input| input.buttons == Buttons::A);
        assert_eq!(presses.count(), 9, "{cost:?}");
        let strokes = played.split(|input| input.touches.is_empty()).filter(|it| !it.is_empty());
        let ends = strokes.map(|it| [&it[0], &it[it.len() - 1]].map(|input| input.touches[0].x));
        assert!(ends.eq((0..9).map(|index| [11, 15].map(|x| 30 * index + x))), "{cost:?}");
    }
}

#[test]
fn time_away_is_not_caught_up() {
    for cost in [[2 * MS, 3 * MS], [8 * MS, 12 * MS]] {
        let mut simulation = Simulation { away: 100..200, ..Simulation::new(cost, sweeping) };
        let played = simulation.play();
        assert!((195..=201).contains(&played.len()), "{} ticks", played.len());
        assert_eq!(played.iter().flat_map(|it| &it.touches).filter(|it| it.cancelled).count(), 1);
        assert_eq!(simulation.buffers, 6);
    }
}

#[test]
fn a_long_stall_leaves_a_short_backlog_with_its_presses() {
    let mut queue = ReadingQueue::default();
    (0..600).for_each(|refresh| queue.push(keys(if refresh == 200 { key::A } else { 0 })));
    let backlog: Vec<_> = std::iter::from_fn(|| queue.pop()).map(|it| it.keys).collect();
    assert_eq!(backlog, [0, key::A, 0, 0, 0, 0]);
}

#[test]
fn when_the_system_closes_the_program_the_app_and_the_recording_are_saved() {
    let mut rig = Rig::new();
    rig.choose(Row::Record);
    rig.press(key::ZR);
    run(&mut rig.host, &mut Simulation::new([MS, MS], sweeping));
    rig.host.close();
    assert_eq!(rig.read("drawing"), "work");
    assert_eq!(u64::from(rig.checked_tape("spy-001").frames()), 3 + REFRESHES);
}
