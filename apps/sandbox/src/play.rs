//! The world as the player has it: the scene, the view of it, and its clock.

use crate::camera::{CANVAS, Camera, FLOOR_GAP};
use crate::editor::{Editor, Outcome, Refusal};
use crate::effects::Effects;
use crate::meter::Meter;
use crate::numbers::{Rounded, bounds, snapped};
use crate::preferences::{Preferences, Switch};
use crate::scene::{Scene, Shape, ShapeId};
use crate::stage::{Live, Stage, Steering};
use wobble_contracts::hash_fields;
use wobble_contracts::input::Tilt;
use wobble_core::math::{limit, max, min, tame};
use wobble_core::{Event, Vec2, vec2};
use wobble_kit::History;

/// Between the lines of the grid, in px.
pub const GRID: f32 = 16.0;
/// A stylus this near a shape is on it, in the screen's px.
const SLOP: f32 = 7.0;
/// How far past the world the view may go, in the screen's px.
const OVERSHOOT: f32 = 110.0;
/// The share of the way to a driven car that the view goes each frame.
const CHASE: f32 = 0.07;
/// It looks this many seconds ahead of the car.
const LOOK_AHEAD: f32 = 0.35;
/// It looks this far above the wheel, in the screen's px.
const HEADROOM: f32 = 30.0;
/// The lowest that a chosen shape shows, the most that the view moves for it, and how fast, in the
/// screen's px and px a frame.
const ABOVE_INSPECTOR: f32 = 80.0;
const MAX_LIFT: f32 = 120.0;
const LIFT_SPEED: f32 = 9.0;

#[derive(Debug)]
pub struct Play {
    pub editor: Editor,
    pub camera: Camera,
    pub preferences: Preferences,
    pub effects: Effects,
    pub meter: Meter,
    /// The shape in the inspector.
    pub chosen: Option<ShapeId>,
    pub is_paused: bool,
    pub is_slow: bool,
    /// The view follows the car, from when it is driven until the player moves the view.
    is_chasing: bool,
    /// How far the view has moved to keep things clear of a tray, in the screen's px.
    lift: f32,
}
hash_fields!(Play { editor, camera, preferences, chosen, is_paused, is_slow, is_chasing, lift } skip { effects, meter });

impl Play {
    pub fn new(scene: Scene) -> wobble_core::Result<Self> {
        let camera = scene.view;
        let editor = Editor::new(scene)?;
        let (preferences, effects, meter) = Default::default();
        Ok(Self {
            editor,
            camera,
            preferences,
            effects,
            meter,
            chosen: None,
            is_paused: false,
            is_slow: false,
            is_chasing: false,
            lift: 0.0,
        })
    }

    pub fn scene(&self) -> &Scene {
        self.editor.scene()
    }

    pub fn stage(&self) -> &Stage {
        &self.editor.stage
    }

    /// The scene as it is saved: with the view as it is now, unless that has left the start behind.
    pub fn document(&self) -> Scene {
        let centre = self.camera.centre - self.camera.step_in_world(vec2(0.0, self.lift));
        let now = Camera { centre, ..self.camera };
        let shapes = &self.scene().shapes;
        let shows = |shape: &Shape| CANVAS.contains(now.to_screen(shape.start.position));
        let is_at_start = !self.is_chasing && (shapes.is_empty() || shapes.iter().any(shows));
        let Camera { centre, zoom, angle } = if is_at_start { now } else { self.scene().view };
        Scene {
            view: Camera { centre: centre.rounded(), zoom: zoom.rounded(), angle: angle.rounded() },
            ..self.scene().clone()
        }
    }

    pub fn open(&mut self, scene: Scene) -> Outcome {
        self.camera = scene.view;
        self.chosen = None;
        self.is_paused = false;
        self.is_chasing = false;
        self.lift = 0.0;
        self.meter.clear();
        self.editor.open(scene)
    }

    pub fn restart(&mut self) -> Outcome {
        self.meter.clear();
        Ok(self.editor.stage.restart()?)
    }

    /// Undoes or redoes. If that is to another scene, the view goes to it.
    pub fn travel(&mut self, way: fn(&mut History<Scene>, Scene) -> Option<Scene>) -> Outcome {
        let view = self.scene().view;
        self.editor.travel(way)?;
        if view != self.scene().view {
            self.go_home();
            self.restart()?;
        }
        Ok(())
    }

    pub fn go_home(&mut self) {
        self.camera = self.scene().view;
        self.is_chasing = false;
        self.lift = 0.0;
    }

    /// Moves the middle of the view to a point of the world.
    pub fn look_at(&mut self, centre: Vec2) {
        let camera = Camera { centre: centre.tamed(), ..self.camera };
        self.camera = camera.kept_in(self.scene().world.area(), CANVAS.size(), OVERSHOOT);
        self.is_chasing = false;
    }

    /// Moves the view by a step on the screen.
    pub fn pan(&mut self, step: Vec2) {
        if step != Vec2::ZERO {
            self.look_at(self.camera.centre + self.camera.step_in_world(step));
        }
    }

    /// The same, but it stops where the world does.
    pub fn scroll(&mut self, step: Vec2) {
        if step != Vec2::ZERO {
            let centre = self.camera.centre;
            let step = self.camera.step_in_world(step);
            self.look_at(bounds(&[centre, centre + step]).nearest(self.framed(centre + step)));
        }
    }

    /// The nearest point to `centre` about which the view shows little but the world.
    fn framed(&self, centre: Vec2) -> Vec2 {
        let camera = Camera { centre, ..self.camera };
        camera.kept_in(self.scene().world.area(), CANVAS.size(), FLOOR_GAP).centre
    }

    /// Slides the view a little toward showing the chosen shape over the inspector, or else the floor
    /// over a tray that is `tray` px high.
    pub fn make_way(&mut self, tray: f32) {
        let chosen = self.chosen.and_then(|id| self.stage().live(id));
        let excess =
            |live: &Live| max(self.camera.to_screen(live.state.position).y - ABOVE_INSPECTOR, 0.0);
        let step = limit(chosen.map_or(tray - self.lift, excess), LIFT_SPEED);
        let step = min(step, MAX_LIFT - self.lift);
        self.lift = tame(self.lift + step);
        self.camera.centre += self.camera.step_in_world(vec2(0.0, step));
    }

    /// How near a shape a stylus has to be, in the world's px.
    pub fn slop(&self) -> f32 {
        SLOP / self.camera.zoom
    }

    /// The shapes under a stylus at this point of the world, the likeliest first.
    pub fn under(&self, point: Vec2) -> impl Iterator<Item = ShapeId> {
        self.stage().under(point, self.slop())
    }

    /// The nearest point in the world, and on the grid if `switch` is on.
    pub fn snap(&self, point: Vec2, switch: Switch) -> Vec2 {
        let on_grid = vec2(snapped(point.x, GRID), snapped(point.y, GRID));
        self.scene().world.area().nearest(if self.preferences[switch] { on_grid } else { point })
    }

    /// The first wheel that the player can drive.
    pub fn wheel(&self) -> Option<ShapeId> {
        self.scene().joints.iter().find(|joint| joint.motor.is_driven).map(|joint| joint.from)
    }

    /// A pedal ends a pause, if there is anything to drive.
    pub fn press_pedal(&mut self) {
        self.is_paused &= self.wheel().is_none();
    }

    /// Moves the world on a frame.
    pub fn tick(&mut self, tilt: Tilt, drive: i8) -> Outcome {
        let tilt = if self.preferences[Switch::Tilt] { tilt } else { Tilt::default() };
        self.editor.stage.tick(Steering { is_slow: self.is_slow, tilt, drive })?;
        let mut outcome = Ok(());
        while let Some(event) = self.editor.stage.take_event() {
            match event {
                Event::Hit { body, point, speed, .. } => {
                    self.effects.hit(&self.editor.stage, body, point, speed)
                }
                Event::ContactsFull { .. } => {
                    outcome = Err(Refusal::Advice("What a squeeze! Some shapes may sink in."))
                }
                _ => {}
            }
        }
        self.meter.sample(&self.editor);
        let car = self.wheel().and_then(|wheel| self.stage().live(wheel)).map(|live| live.state);
        if let Some(car) = car.filter(|_| self.is_chasing || drive != 0) {
            let ahead = vec2(car.velocity.x * LOOK_AHEAD, -HEADROOM / self.camera.zoom);
            let goal = self.framed(car.position + ahead) + vec2(0.0, self.lift / self.camera.zoom);
            self.look_at(self.camera.centre + (goal - self.camera.centre) * CHASE);
            self.is_chasing = true;
        }
        outcome
    }
}
