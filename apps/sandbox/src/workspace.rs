//! The workspace: the scene being edited, its camera and its playback state.

use crate::camera::{CANVAS, Camera, FLOOR_GAP};
use crate::editor::{EditError, EditResult, Editor};
use crate::effects::Effects;
use crate::energy_plot::EnergyPlot;
use crate::math::{Rounded, bounds, snapped};
use crate::preferences::{Preferences, Switch};
use crate::scene::{GRID, Scene, Shape, ShapeId};
use crate::simulation::{ShapeBody, Simulation, TickInput};
use wobble_contracts::hash_fields;
use wobble_contracts::input::Tilt;
use wobble_core::math::{limit, max, min, sanitize};
use wobble_core::{Event, Vec2, vec2};
use wobble_kit::History;

/// A touch within this distance of a shape picks it, in screen px.
const PICK_RADIUS: f32 = 7.0;
/// How far past the world the view may go, in screen px.
const OVERSHOOT: f32 = 110.0;
/// The fraction of the distance to a driven car that the camera covers each frame.
const FOLLOW_RATE: f32 = 0.07;
/// The camera leads the car by this many seconds.
const LOOK_AHEAD: f32 = 0.35;
/// The camera aims this far above the wheel, in screen px.
const HEADROOM: f32 = 30.0;
/// The camera shifts to keep the selected shape above this screen y, clear of the inspector.
const ABOVE_INSPECTOR: f32 = 80.0;
/// The limit of that shift, in screen px.
const MAX_LIFT: f32 = 120.0;
/// The speed of that shift, in screen px a frame.
const LIFT_SPEED: f32 = 9.0;

#[derive(Debug)]
pub struct Workspace {
    pub editor: Editor,
    pub camera: Camera,
    pub preferences: Preferences,
    pub effects: Effects,
    pub energy_plot: EnergyPlot,
    /// The shape that the inspector is editing.
    pub selected: Option<ShapeId>,
    pub is_paused: bool,
    pub is_slow: bool,
    /// The view follows the car, from when it is driven until the player moves the view.
    is_following: bool,
    /// How far the view has moved to keep things clear of a tray, in screen px.
    lift: f32,
}
hash_fields!(Workspace { editor, camera, preferences, selected, is_paused, is_slow, is_following, lift } skip { effects, energy_plot });

impl Workspace {
    pub fn new(scene: Scene) -> wobble_core::Result<Self> {
        let camera = scene.view;
        let editor = Editor::new(scene)?;

        Ok(Self {
            editor,
            camera,
            preferences: Preferences::default(),
            effects: Effects::default(),
            energy_plot: EnergyPlot::default(),
            selected: None,
            is_paused: false,
            is_slow: false,
            is_following: false,
            lift: 0.0,
        })
    }

    pub fn scene(&self) -> &Scene {
        self.editor.scene()
    }

    pub fn simulation(&self) -> &Simulation {
        &self.editor.simulation
    }

    /// The scene to save. It takes the current camera, unless that no longer shows any shape's
    /// start.
    pub fn document(&self) -> Scene {
        let centre = self.camera.centre - self.camera.vector_to_world(vec2(0.0, self.lift));
        let now = Camera { centre, ..self.camera };
        let shapes = &self.scene().shapes;
        let shows = |shape: &Shape| CANVAS.contains(now.to_screen(shape.start.position));
        let is_at_start = !self.is_following && (shapes.is_empty() || shapes.iter().any(shows));
        let Camera { centre, zoom, angle } = if is_at_start { now } else { self.scene().view };
        Scene {
            view: Camera { centre: centre.rounded(), zoom: zoom.rounded(), angle: angle.rounded() },
            ..self.scene().clone()
        }
    }

    pub fn open(&mut self, scene: Scene) -> EditResult {
        self.camera = scene.view;
        self.selected = None;
        self.is_paused = false;
        self.is_following = false;
        self.lift = 0.0;
        self.energy_plot.clear();
        self.editor.open(scene)
    }

    pub fn restart(&mut self) -> EditResult {
        self.energy_plot.clear();
        Ok(self.editor.simulation.restart()?)
    }

    /// Undoes or redoes. If that switches to another scene, the camera goes to its starting view.
    pub fn undo_or_redo(
        &mut self,
        operation: fn(&mut History<Scene>, Scene) -> Option<Scene>,
    ) -> EditResult {
        let view = self.scene().view;
        self.editor.undo_or_redo(operation)?;
        if view != self.scene().view {
            self.go_home();
            self.restart()?;
        }
        Ok(())
    }

    pub fn go_home(&mut self) {
        self.camera = self.scene().view;
        self.is_following = false;
        self.lift = 0.0;
    }

    /// Moves the middle of the view to a point of the world.
    pub fn look_at(&mut self, centre: Vec2) {
        let camera = Camera { centre: centre.sanitized(), ..self.camera };
        self.camera = camera.clamped_to(self.scene().world.area(), CANVAS.size(), OVERSHOOT);
        self.is_following = false;
    }

    /// Moves the camera by a vector in screen space.
    pub fn pan(&mut self, step: Vec2) {
        if step != Vec2::ZERO {
            self.look_at(self.camera.centre + self.camera.vector_to_world(step));
        }
    }

    /// Like [`pan`](Self::pan), but stops at the world's edges.
    pub fn scroll(&mut self, step: Vec2) {
        if step != Vec2::ZERO {
            let centre = self.camera.centre;
            let step = self.camera.vector_to_world(step);
            self.look_at(
                bounds(&[centre, centre + step]).nearest(self.clamped_centre(centre + step)),
            );
        }
    }

    /// Clamps a camera centre so that the view stays within the world.
    fn clamped_centre(&self, centre: Vec2) -> Vec2 {
        let camera = Camera { centre, ..self.camera };
        camera.clamped_to(self.scene().world.area(), CANVAS.size(), FLOOR_GAP).centre
    }

    /// Shifts the camera one step, to keep the selected shape above the inspector or the floor
    /// above a tray that is `tray` px high.
    pub fn avoid_tray(&mut self, tray: f32) {
        let selected = self.selected.and_then(|id| self.simulation().shape_body(id));
        let excess = |shape_body: &ShapeBody| {
            max(self.camera.to_screen(shape_body.state.position).y - ABOVE_INSPECTOR, 0.0)
        };
        let step = limit(selected.map_or(tray - self.lift, excess), LIFT_SPEED);
        let step = min(step, MAX_LIFT - self.lift);
        self.lift = sanitize(self.lift + step);
        self.camera.centre += self.camera.vector_to_world(vec2(0.0, step));
    }

    /// The pick radius, in world px.
    pub fn pick_radius(&self) -> f32 {
        PICK_RADIUS / self.camera.zoom
    }

    /// The shapes at a world point, best match first.
    pub fn shapes_at(&self, point: Vec2) -> impl Iterator<Item = ShapeId> {
        self.simulation().shapes_at(point, self.pick_radius())
    }

    /// Clamps a point to the world, and snaps it to the grid if `switch` is on.
    pub fn snap(&self, point: Vec2, switch: Switch) -> Vec2 {
        let on_grid = vec2(snapped(point.x, GRID), snapped(point.y, GRID));
        self.scene().world.area().nearest(if self.preferences[switch] { on_grid } else { point })
    }

    /// The first wheel that the player can drive.
    pub fn wheel(&self) -> Option<ShapeId> {
        self.scene().joints.iter().find(|joint| joint.motor.is_driven).map(|joint| joint.from)
    }

    /// Unpauses when a drive button is pressed, if the scene has a wheel to drive.
    pub fn press_pedal(&mut self) {
        self.is_paused &= self.wheel().is_none();
    }

    /// Advances the simulation by one frame, and follows a driven car.
    pub fn tick(&mut self, tilt: Tilt, drive: i8) -> EditResult {
        let tilt = if self.preferences[Switch::Tilt] { tilt } else { Tilt::default() };
        self.editor.simulation.tick(TickInput { is_slow: self.is_slow, tilt, drive })?;
        let mut outcome = Ok(());
        while let Some(event) = self.editor.simulation.take_event() {
            match event {
                Event::Hit { body, point, speed, .. } => {
                    self.effects.hit(&self.editor.simulation, body, point, speed)
                }
                Event::ContactsFull { .. } => {
                    outcome = Err(EditError::Hint("What a squeeze! Some shapes may sink in."))
                }
                _ => {}
            }
        }
        self.energy_plot.sample(&self.editor);
        let car = self
            .wheel()
            .and_then(|wheel| self.simulation().shape_body(wheel))
            .map(|shape_body| shape_body.state);
        if let Some(car) = car.filter(|_| self.is_following || drive != 0) {
            let ahead = vec2(car.velocity.x * LOOK_AHEAD, -HEADROOM / self.camera.zoom);
            let goal =
                self.clamped_centre(car.position + ahead) + vec2(0.0, self.lift / self.camera.zoom);
            self.look_at(self.camera.centre + (goal - self.camera.centre) * FOLLOW_RATE);
            self.is_following = true;
        }
        outcome
    }
}
