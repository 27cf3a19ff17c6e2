//! Records `tapes/nexus-busy.tape.json` with a stylus that looks where the toys are.

use wobble_contracts::input::{Buttons, Input, Tilt, Touch};
use wobble_contracts::{Settings, Surface, wire::Mode};
use wobble_kit::App;
use wobble_replay::Recorder;

/// In the bottom screen's pixels, as all points here are.
const POCKET: [f32; 2] = [160.0, 180.0];
const OVER_THE_MOUTH: [f32; 2] = [160.0, 95.0];
const EMPTY_SPACE: [f32; 2] = [160.0, 20.0];

/// Of popping, throwing, feeding, waving and tipping: about a minute in all.
const ROUNDS: i16 = 6;

struct Player(Recorder<Box<dyn App>>);

impl Player {
    fn hold(&mut self, input: &Input, frames: u32) {
        for _ in 0..frames {
            self.0.step(input).expect("the tape is short");
        }
    }

    fn wait(&mut self, frames: u32) {
        self.hold(&Input::default(), frames);
    }

    fn press(&mut self, buttons: Buttons) {
        self.hold(&Input::default().buttons(buttons), 2);
        self.wait(5);
    }

    fn touch(&mut self, [x, y]: [f32; 2], frames: u32) {
        self.hold(&Input::default().touch(Touch::stylus(x as u16, y as u16)), frames);
    }

    fn tap(&mut self, point: [f32; 2]) {
        self.touch(point, 3);
        self.wait(4);
    }

    fn drag(&mut self, from: [f32; 2], to: [f32; 2], frames: u8) {
        for frame in 0..=frames {
            let share = f32::from(frame) / f32::from(frames);
            self.touch([0, 1].map(|axis| from[axis] + (to[axis] - from[axis]) * share), 1);
        }
    }

    /// Takes hold of the slowest toy within reach, and says where.
    fn grab(&mut self) -> [f32; 2] {
        let origin = Surface::Auxiliary.screen_origin().map(f32::from);
        let mut toys = self.0.run().app().bodies();
        toys.retain(|toy| {
            toy.position[1] > origin[1] && (toy.position[0] - origin[0] - POCKET[0]).abs() > 60.0
        });
        let toy = toys
            .iter()
            .min_by(|a, b| a.speed.total_cmp(&b.speed))
            .expect("a toy lies beside the pocket");
        let point = [0, 1].map(|axis| toy.position[axis] - origin[axis]);
        self.touch(point, 2);
        assert!(
            self.0.run().app().bodies().iter().any(|body| body.mode == Mode::Grabbed),
            "missed"
        );
        point
    }

    fn round(&mut self, round: i16) {
        let side = 1 - round % 2 * 2;
        (0..4).for_each(|_| self.tap(POCKET));
        self.press(Buttons::X);
        self.wait(50);

        for _ in 0..4 {
            let toy = self.grab();
            self.drag(toy, [toy[0], 0.0], 6);
            self.wait(6);
        }
        self.press(Buttons::A);
        self.wait(60);

        let toy = self.grab();
        self.drag(toy, [toy[0], OVER_THE_MOUTH[1]], 12);
        self.drag([toy[0], OVER_THE_MOUTH[1]], OVER_THE_MOUTH, 15);
        self.touch(OVER_THE_MOUTH, 30);
        self.wait(50);

        (0..2).for_each(|_| self.tap(EMPTY_SPACE));
        for frame in -40..40_i16 {
            let pull = 25 * (40 - frame.abs());
            self.hold(&Input::default().tilt(Tilt { x: side * pull, y: -pull }), 1);
        }
        self.hold(
            &Input::default().buttons(if side > 0 { Buttons::L } else { Buttons::RIGHT }),
            40,
        );
        self.press(Buttons::B);
        self.wait(50);

        self.grab();
        self.hold(&Input::default().touch(Touch::stylus(0, 0).cancel()), 1);
        let toy = self.grab();
        self.tap(toy);
    }
}

fn main() -> Result<(), Box<dyn std::error::Error>> {
    let mut player =
        Player(Recorder::new(wobble_launcher::start("nexus", &Settings::new())?, Settings::new()));
    player.tap(POCKET);
    player.wait(180);
    (0..ROUNDS).for_each(|round| player.round(round));
    let path = concat!(env!("CARGO_MANIFEST_DIR"), "/tapes/nexus-busy.tape.json");
    std::fs::write(path, player.0.tape().to_string())?;
    println!("{}", player.0.run().summary());
    Ok(())
}
