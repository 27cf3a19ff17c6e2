//! The workspace: the scene being edited, its camera and its playback state.

mod selection;
mod view;

pub use selection::Selection;

use crate::camera::Camera;
use crate::editor::{EditError, EditResult, Editor, Travel};
use crate::effects::Effects;
use crate::energy_plot::EnergyPlot;
use crate::math::snapped;
use crate::preferences::{Preferences, Switch};
use crate::render::world::RenderCache;
use crate::scene::{GRID, Rules, Scene, ShapeId};
use crate::simulation::{Simulation, TickInput};
use alloc::boxed::Box;
use core::cell::RefCell;
use wobble_contracts::hash_fields;
use wobble_contracts::input::Tilt;
use wobble_core::{Event, Vec2, vec2};

/// A touch within this distance of a shape picks it, in screen px.
const PICK_RADIUS: f32 = 7.0;

#[derive(Debug)]
pub struct Workspace {
    pub editor: Editor,
    pub camera: Camera,
    pub preferences: Preferences,
    pub effects: Effects,
    pub energy_plot: EnergyPlot,
    /// What drawing keeps between screens and frames. It never changes what is drawn.
    pub render_cache: Box<RefCell<RenderCache>>,
    /// What the inspector is editing.
    pub selected: Option<Selection>,
    pub is_paused: bool,
    pub is_slow: bool,
    /// Whether the taps have run out of water, and the player has been told.
    pub are_taps_waiting: bool,
    /// The view follows the car, from when it is driven until the player moves the view.
    is_following: bool,
    /// How far the view has moved to keep things clear of a tray, in screen px.
    lift: f32,
}
hash_fields!(Workspace { editor, camera, preferences, selected, is_paused, is_slow, is_following, lift } skip { are_taps_waiting, effects, energy_plot, render_cache });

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
            render_cache: Box::default(),
            selected: None,
            is_paused: false,
            is_slow: false,
            are_taps_waiting: false,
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

    /// The scene to save, with a view of its start. If its glasses have lost their water since they
    /// were added, the player may pour, unless its rules were written by hand.
    pub fn document(&self) -> Scene {
        let mut scene = Scene { view: self.start_view(), ..self.scene().clone() };
        let drops = scene.puzzle.capacity();
        if scene.puzzle.rules == Rules::default() && !scene.water.supplies(drops) {
            scene.puzzle.rules.allow_pouring(drops);
        }
        scene
    }

    pub fn open(&mut self, scene: Scene) -> EditResult {
        self.camera = scene.view;
        self.selected = None;
        self.is_paused = false;
        self.is_slow = false;
        self.is_following = false;
        self.lift = 0.0;
        self.energy_plot.clear();
        self.editor.open(scene)
    }

    pub fn restart(&mut self) -> EditResult {
        let wheel = self.watched_wheel();
        self.energy_plot.clear();
        self.editor.simulation.restart()?;
        self.reframe(wheel);
        Ok(())
    }

    /// Pauses, and shows the moment that was `frames` before the latest.
    pub fn rewind(&mut self, frames: usize) -> EditResult {
        let wheel = self.watched_wheel();
        self.is_paused = true;
        self.energy_plot.clear();
        self.editor.simulation.scrub(frames)?;
        if wheel.is_some() {
            self.reframe(wheel);
        }
        Ok(())
    }

    /// Undoes or redoes. The camera follows a car, or goes to another scene's own view.
    pub fn travel(&mut self, way: Travel) -> EditResult {
        let document = self.editor.document();
        let counts = self.fixture_counts();
        let watches_car = self.watched_wheel().is_some();
        let width = self.scene().world.size.x;
        self.editor.travel(way)?;
        self.follow_wall(width);
        self.check_selection(counts);
        let wheel = self.wheel().and_then(|wheel| self.scene().index_of(wheel));
        if document != self.editor.document() {
            self.selected = None;
            self.go_home();
            self.reframe(wheel);
        } else if watches_car && wheel.is_some() {
            self.reframe(wheel);
        }
        Ok(())
    }

    /// The pick radius, in world px.
    pub fn pick_radius(&self) -> f32 {
        PICK_RADIUS / self.camera.zoom
    }

    /// The shapes at a world point, best match first.
    pub fn shapes_at(&self, point: Vec2) -> impl Iterator<Item = ShapeId> {
        self.simulation().shapes_at(point, self.pick_radius())
    }

    /// Snaps a point to the grid if `switch` is on.
    pub fn on_grid(&self, point: Vec2, switch: Switch) -> Vec2 {
        if self.preferences[switch] {
            vec2(snapped(point.x, GRID), snapped(point.y, GRID))
        } else {
            point
        }
    }

    /// Like [`on_grid`](Self::on_grid), but also clamps the point to the world.
    pub fn snap(&self, point: Vec2, switch: Switch) -> Vec2 {
        self.scene().world.area().nearest(self.on_grid(point, switch))
    }

    /// The first wheel that the player can drive.
    pub fn wheel(&self) -> Option<ShapeId> {
        self.scene().joints.iter().find(|joint| joint.motor.is_driven).map(|joint| joint.from)
    }

    /// Unpauses when a drive button is pressed, if the scene has a wheel to drive.
    pub fn press_pedal(&mut self) {
        self.is_paused &= self.wheel().is_none();
    }

    /// Says why the taps have stopped, but not again while a slow drain lets them trickle.
    fn warn_of_waiting_taps(&mut self) -> EditResult {
        /// The taps have room again once there are this many drops fewer than the limit.
        const ROOM: usize = 30;
        let simulation = &self.editor.simulation;
        self.are_taps_waiting &= simulation.drops().len() + ROOM > Scene::DROPS;
        if simulation.is_tap_waiting() && !core::mem::replace(&mut self.are_taps_waiting, true) {
            return Err(EditError::Hint(
                "The taps have run out of water. A drain gives them more.",
            ));
        }
        Ok(())
    }

    /// Advances the simulation by one frame, and follows a driven car.
    pub fn tick(&mut self, tilt: Tilt, drive: i8) -> EditResult {
        let tilt = if self.preferences[Switch::Tilt] { tilt } else { Tilt::default() };
        self.editor.simulation.tick(TickInput { is_slow: self.is_slow, tilt, drive })?;
        let mut outcome = self.warn_of_waiting_taps();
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
        self.effects.listen(&self.editor.simulation);
        self.energy_plot.sample(&self.editor);
        self.follow_car(drive != 0);
        outcome
    }
}
