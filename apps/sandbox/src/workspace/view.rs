//! Moves the camera, by hand and to keep things in sight.

use super::Workspace;
use crate::camera::{CANVAS, Camera, FLOOR_GAP};
use crate::editor::EditResult;
use crate::math::{Rounded, bounds};
use crate::scene::{State, World};
use wobble_core::math::{limit, max, min, sanitize};
use wobble_core::{Vec2, vec2};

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

impl Workspace {
    /// The camera as it would be with no tray open.
    fn unlifted(&self) -> Camera {
        let centre = self.camera.centre - self.camera.vector_to_world(vec2(0.0, self.lift));
        Camera { centre, ..self.camera }
    }

    fn set_unlifted(&mut self, view: Camera) {
        let centre = view.centre + view.vector_to_world(vec2(0.0, self.lift));
        self.camera = Camera { centre, ..view };
    }

    /// Ends the slide that follows the closing of a tray.
    pub fn drop_lift(&mut self) {
        self.camera = self.unlifted();
        self.lift = 0.0;
    }

    pub fn go_home(&mut self) {
        self.set_unlifted(self.scene().view);
        self.is_following = false;
    }

    /// The index of the wheel that the player is driving or can see.
    pub(super) fn watched_wheel(&self) -> Option<usize> {
        let index = self.scene().index_of(self.wheel()?)?;
        let position = self.simulation().shapes()[index].state.position;
        (self.is_following || self.camera.shows(position)).then_some(index)
    }

    /// The view to save, which shows the start.
    pub(super) fn start_view(&self) -> Camera {
        let view = self.view_of(&self.scene().starts(), self.watched_wheel());
        Camera {
            centre: view.centre.rounded(),
            zoom: view.zoom.rounded(),
            angle: view.angle.rounded(),
        }
    }

    /// Moves the camera if the shapes have jumped out of its sight, or the one at `subject` has.
    pub(super) fn reframe(&mut self, subject: Option<usize>) {
        let view = self.view_of(&self.simulation().states(), subject);
        if view != self.unlifted() {
            self.set_unlifted(view);
        }
    }

    /// A view of the state at `subject`, or else of any of them. It is the present view if that
    /// will do, then the scene's own, and last one of the nearest state.
    fn view_of(&self, states: &[State], subject: Option<usize>) -> Camera {
        let now = self.unlifted();
        let subjects = subject.and_then(|index| states.get(index..=index)).unwrap_or(states);
        let points = || subjects.iter().map(|state| state.position);
        let distance = |point: &Vec2| (*point - now.centre).sanitized().length_squared();
        let Some(nearest) = points().min_by(|a, b| distance(a).total_cmp(&distance(b))) else {
            return now;
        };
        let mut views = [now, self.scene().view].into_iter().filter(|view| view.zoom == now.zoom);
        let centre = self.clamped_centre(nearest - vec2(0.0, HEADROOM / now.zoom));
        views.find(|view| points().any(|it| view.shows(it))).unwrap_or(Camera { centre, ..now })
    }

    /// Moves the camera one step after the car, if it is being followed or has just been driven.
    pub(super) fn follow_car(&mut self, is_driven: bool) {
        if !(self.is_following || is_driven) {
            return;
        }
        let Some(car) = self.wheel().and_then(|wheel| self.simulation().shape_body(wheel)) else {
            return;
        };
        let ahead = vec2(car.state.velocity.x * LOOK_AHEAD, -HEADROOM / self.camera.zoom);
        let lift = vec2(0.0, self.lift / self.camera.zoom);
        let goal = self.clamped_centre(car.state.position + ahead) + lift;
        self.look_at(self.camera.centre + (goal - self.camera.centre) * FOLLOW_RATE);
        self.is_following = true;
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

    /// Changes the world's width. If that narrows it, the camera and the scene's view come along.
    pub fn set_width(&mut self, width: f32) -> EditResult {
        let before = self.scene().world.size.x;
        self.editor.edit(|draft| {
            draft.scene.world.size.x = width;
            if width < before {
                draft.scene.view = left_of_wall(draft.scene.view, &draft.scene.world);
            }
        })?;
        self.follow_wall(before);
        Ok(())
    }

    /// Keeps the camera in the world, if that has become narrower than `old_width`.
    pub(super) fn follow_wall(&mut self, old_width: f32) {
        if self.scene().world.size.x < old_width {
            self.camera = left_of_wall(self.camera, &self.scene().world);
        }
    }

    /// Shifts the camera one step, to keep the selected shape above the inspector or the floor
    /// above a tray that is `tray` px high.
    pub fn avoid_tray(&mut self, tray: f32) {
        let excess = |point: Vec2| max(self.camera.to_screen(point).y - ABOVE_INSPECTOR, 0.0);
        let step = limit(self.selected_position().map_or(tray - self.lift, excess), LIFT_SPEED);
        let step = min(step, MAX_LIFT - self.lift);
        self.lift = sanitize(self.lift + step);
        self.camera.centre += self.camera.vector_to_world(vec2(0.0, step));
    }
}

/// A view, moved left if it looks past the world's right edge.
fn left_of_wall(mut view: Camera, world: &World) -> Camera {
    let inside = view.clamped_to(world.area(), CANVAS.size(), FLOOR_GAP);
    view.centre.x = min(view.centre.x, inside.centre.x.rounded());
    view
}
