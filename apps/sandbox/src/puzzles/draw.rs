//! Draws a puzzle that is being played: its world, its goals, and the strokes over them.

use super::attempt::{Attempt, Stroke};
use super::dock;
use super::hint::Ghost;
use super::plan::{Refusal, Tool};
use crate::camera::{CANVAS, Camera, Viewport};
use crate::math::direction;
use crate::render::background::{self, NEAR};
use crate::render::detail::Budget;
use crate::render::{goal, world};
use crate::scene::{Goal, Scene};
use wobble_contracts::Surface;
use wobble_contracts::frame::{Color, Priority};
use wobble_core::math::{max, min};
use wobble_core::{Vec2, vec2};
use wobble_kit::art::widgets::STROKE;
use wobble_kit::art::{bits, face, icons, marks, palette, scene as props};
use wobble_kit::time::{frames, oscillate};
use wobble_kit::{AffineExt, Area, Canvas, Paint, at};

const BUDGET: Budget = Budget { fine: 160, plain: 320, flat: 600 };
/// The most lines that a stroke is drawn with.
const STROKE_LINES: usize = 120;
/// A ghost leaves a dot once in this many frames, and this many at most.
const GHOST_DOT_FRAMES: usize = 3;
const GHOST_DOTS: usize = 200;
/// A star that has been reached swells and fades for this many frames.
const STAR_FADE: u32 = frames(0.4);
const STYLUS_HEADROOM: f32 = 70.0;
const REFUSED: Color = Color::hex(0xff_3b5c);

/// The top screen, in the touch screen's coordinates. The world goes on behind the hinge.
pub fn top_screen() -> Area {
    let low = -Vec2::from(Surface::Auxiliary.screen_origin().map(f32::from));
    Area { low, high: low + Vec2::from(Surface::Primary.screen_size().map(f32::from)) }
}

/// The top screen's view, if the puzzle has something there.
pub fn top_viewport(scene: &Scene) -> Option<Viewport> {
    let screen = top_screen();
    let camera = Camera { centre: scene.view.to_world(screen.middle()), ..scene.view };
    let viewport = Viewport::new(camera, Area { low: Vec2::ZERO, high: screen.size() });
    let shapes = scene.shapes.iter().map(|shape| shape.start.position);
    let goals = scene.puzzle.goals.iter().map(|goal| goal.bounds().middle());
    let taps = scene.water.taps.iter().map(|tap| tap.position);
    let mut things = shapes.chain(goals).chain(taps);
    things.any(|point| viewport.visible.contains(point)).then_some(viewport)
}

impl Attempt {
    /// Draws what a viewport shows of the world. `frame` drives the idle animations.
    pub fn draw_world(&self, canvas: &mut Canvas, viewport: &Viewport, frame: u32) {
        let scene = &self.plan.scene;
        background::draw(canvas, viewport, &scene.world);
        let alarm = match &self.refused {
            Some((_, Refusal::KeepOut, opacity)) => opacity.value(),
            _ => 0.0,
        };
        for area in &scene.puzzle.keep_outs {
            goal::keep_out(canvas, viewport, *area, alarm);
        }
        self.land.draw(canvas, viewport);
        let dot = NEAR.tint(palette::PINK).faded(0.45).priority(Priority::Decoration);
        for point in self.trail.iter().filter(|point| viewport.visible.contains(**point)) {
            canvas.sprite(&bits::DOT, at(viewport.project(*point)).scaled(0.45), dot);
        }
        world::draw_scene(canvas, viewport, &self.workspace, BUDGET);
        for index in 0..scene.puzzle.goals.len() {
            self.draw_goal(canvas, viewport, index, frame);
        }
        self.workspace.effects.draw(canvas, viewport);
    }

    fn draw_goal(&self, canvas: &mut Canvas, viewport: &Viewport, index: usize, frame: u32) {
        let status = self.run().map(|run| run.statuses[index]).unwrap_or_default();
        let goal = self.plan.scene.puzzle.goals[index];
        let is_seen = viewport.overlaps(goal.bounds().grown(Goal::STAR_RADIUS));
        match goal {
            Goal::Glass(glass) if is_seen => goal::glass(canvas, viewport, glass, status.fullness),
            Goal::Glass(_) => {}
            Goal::Star { position, shape } => {
                self.draw_face(canvas, viewport, shape, (!status.is_met).then_some(position));
                let gone = if status.is_met {
                    min(status.frames as f32 / STAR_FADE as f32, 1.0)
                } else {
                    0.0
                };
                if !is_seen {
                    return;
                }
                let paint = NEAR.faded(1.0 - gone);
                let transform = viewport.transform.moved(position.into());
                let transform = transform.scaled(max(goal::SMALL / viewport.zoom, 1.0));
                let glow = (64.0 + 8.0 * oscillate(frame, frames(1.3))) / props::GLOW.ink_size().x;
                let shine = paint.tint(palette::YELLOW).faded(0.45).additive();
                canvas.sprite(&props::GLOW, transform.scaled(glow), shine);
                let transform = transform.turned(8.0 * oscillate(frame, frames(2.6)) + 90.0 * gone);
                goal::star(canvas, transform.scaled(goal::STAR_SCALE * (1.0 + 1.5 * gone)), paint);
            }
        }
    }

    /// Gives the ball eyes, which look at its star until it is there. A jelly has its own face.
    fn draw_face(&self, canvas: &mut Canvas, viewport: &Viewport, id: u32, star: Option<Vec2>) {
        let simulation = self.workspace.simulation();
        let Some((shape, body)) = simulation.scene().shape(id).zip(simulation.shape_body(id))
        else {
            return;
        };
        if shape.material.is_jelly()
            || !viewport.visible.grown(shape.geometry.bounding_radius).contains(body.state.position)
        {
            return;
        }
        let gaze = star.map_or(Vec2::ZERO, |star| direction(body.state.to_local(star)));
        let scale = min(shape.geometry.inner_radius() / 20.0, 1.0);
        let head = (viewport.transform * body.transform).scaled(scale).moved((gaze * 2.0).into());
        let mouth = if star.is_some() { &face::MOUTH_SMILE } else { &face::MOUTH_GRIN };
        canvas.sprite(mouth, head.moved([0.0, 9.0]).scaled(0.8), NEAR);
        for side in [-1.0, 1.0] {
            let eye = head.moved([side * 7.0, -3.0]);
            canvas.sprite(if star.is_some() { &face::EYE } else { &face::EYE_HAPPY }, eye, NEAR);
            if star.is_some() {
                canvas.sprite(&face::PUPIL, eye.moved((gaze * 2.0).into()), NEAR);
            }
        }
    }

    /// Draws the hint's strokes and the player's, on the touch screen.
    pub fn draw_strokes(&self, canvas: &mut Canvas) {
        let viewport = &Viewport::new(self.plan.scene.view, CANVAS);
        if let Some(ghost) = self.ghost.as_ref().filter(|_| self.run().is_none()) {
            ghost.draw_strokes(canvas);
        }
        if let Some((stroke, _, opacity)) = &self.refused {
            self.draw_stroke(
                canvas,
                viewport,
                stroke,
                Paint::PLAIN.tint(REFUSED).faded(opacity.value()),
            );
        }
        if let Some((stroke, _)) = &self.stroke {
            self.draw_stroke(
                canvas,
                viewport,
                stroke,
                Paint::PLAIN.tint(self.plan.next_hue().color()),
            );
        }
    }

    fn draw_stroke(&self, canvas: &mut Canvas, viewport: &Viewport, stroke: &Stroke, ink: Paint) {
        let Some(last) = stroke.points.len().checked_sub(1) else { return };
        let point = |index: usize| viewport.project(stroke.points[index]);
        match self.tool {
            Tool::Draw => {
                let stride = 1 + last / STROKE_LINES;
                for from in (0..last).step_by(stride) {
                    let paint =
                        if stroke.is_free[from] { ink } else { ink.tint(REFUSED).faded(0.7) };
                    let ends = [point(from), point(last.min(from + stride))];
                    let past = (ends[1] - ends[0]).capped(0.5);
                    canvas.line(&STROKE, [ends[0] - past, ends[1] + past], 2.0, paint);
                }
                canvas.sprite(&bits::DOT, at(point(0)), ink);
            }
            Tool::Pin => canvas.sprite(
                &icons::PIN,
                at(point(last) + vec2(6.0, -9.0)),
                ink.tint(Color::WHITE),
            ),
            Tool::Pour => {
                for drop in &stroke.drops {
                    let transform = at(viewport.project(*drop)).scaled(1.9 * viewport.zoom);
                    canvas.sprite(&bits::DOT, transform, ink.tint(palette::CYAN));
                }
            }
        }
    }
}

impl Ghost {
    fn draw_strokes(&self, canvas: &mut Canvas) {
        let paint = Paint::PLAIN.faded(0.75);
        let marks = self.past().iter().filter_map(|pose| Some((pose.tool?, pose.point)));
        let stride = GHOST_DOT_FRAMES.max(self.past().len() / GHOST_DOTS);
        for (tool, point) in marks.step_by(stride) {
            let (region, scale, paint) = match tool {
                Tool::Draw => (&bits::DOT, 0.5, paint),
                Tool::Pin => (&marks::STUD, 1.3, paint.tint(palette::PINK)),
                Tool::Pour => (&bits::DOT, 1.1, paint.tint(palette::CYAN)),
            };
            canvas.sprite(region, at(point).scaled(scale), paint);
        }
    }

    /// Draws the stylus, in front of the buttons.
    pub fn draw_stylus(&self, canvas: &mut Canvas) {
        let Some(pose) = self.pose() else { return };
        let paint = Paint::PLAIN.faded(0.9);
        if pose.is_down {
            canvas.sprite(&bits::RING, at(pose.point).scaled(1.6), paint);
        }
        let lift = if pose.is_down { Vec2::ZERO } else { vec2(2.0, -5.0) };
        // It leans down as it nears the top of the screen, so that it stays in sight.
        let lean = 80.0 * (1.0 - min(pose.point.y / STYLUS_HEADROOM, 1.0));
        canvas.sprite(&props::STYLUS, at(pose.point + lift).turned(lean), paint);
        if let Some(tool) = pose.tool {
            canvas.sprite(
                dock::icon_of(tool),
                at(pose.point + vec2(-15.0, -6.0)).scaled(0.7),
                paint,
            );
        }
    }
}
