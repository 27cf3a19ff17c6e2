//! What a stroke on the scene does.

mod catalogue;
mod hand;
mod joining;
mod making;
mod removing;

pub use catalogue::{Group, Tool};
pub use hand::Hold;
pub use joining::{End, Wheel};
pub use removing::ERASER_RADIUS;

use crate::camera::CANVAS;
use crate::choice::Choice;
use crate::editor::Outcome;
use crate::form::{Form, Kind};
use crate::numbers::{snapped, wrapped};
use crate::play::Play;
use crate::preferences::Switch;
use crate::scene::{Hue, Motor, Stuff};
use alloc::{vec, vec::Vec};
use wobble_contracts::hash::{StateHash, StateHasher};
use wobble_core::math::{atan2, degrees};
use wobble_core::{Vec2, vec2};
use wobble_kit::widgets::{Phase, PointerEvent};

/// A stroke gains a point each time the stylus has gone this far, in the screen's px.
const STROKE_STEP: f32 = 2.5;
/// It stops growing at this many, which is enough to cross the widest world.
const STROKE_POINTS: usize = 1600;
/// The view gives way to a stroke that has come this near to its edge, at this speed, in the screen's
/// px and px a frame.
const EDGE: f32 = 10.0;
const EDGE_SPEED: f32 = 3.0;
/// A turned view clicks onto a right angle from this near, in degrees.
const DETENT: f32 = 5.0;

/// A stroke that is under way. Its points are in the world, unless they say otherwise.
#[derive(Clone, Debug)]
pub enum Gesture {
    Holding(Hold),
    /// A shape that is being dragged out from a point: what it is so far, and where.
    Sizing {
        from: Vec2,
        to: Vec2,
        form: Form,
        position: Vec2,
    },
    /// A freehand shape or piece of land.
    Drawing(Vec<Vec2>),
    /// A straight piece of land.
    Ruling([Vec2; 2]),
    /// A rod, a rope or a spring, from one end to the stylus.
    Joining(End, Vec2),
    Wheeling(Wheel),
    /// The eraser or the bin, and where it was last.
    Sweeping(Vec2),
    /// The point of the world that stays under the stylus.
    Panning(Vec2),
    /// The view's angle less the stylus's, about the middle of the screen.
    Turning(f32),
}

#[derive(Debug)]
pub struct Toolbox {
    pub tool: Tool,
    /// What [`Tool::Sized`] makes.
    pub kind: &'static Kind,
    /// What the next shape is made of, and its colour.
    pub stuff: Stuff,
    pub hue: Hue,
    pub gesture: Option<Gesture>,
    /// The last point of the land that is being tapped out.
    pub last_point: Option<Vec2>,
    /// Where on the screen the stroke began.
    origin: Vec2,
    /// The tool of each group that was used last.
    favourites: Vec<Tool>,
}

impl Toolbox {
    pub fn new() -> Self {
        let mut favourites = Tool::ALL.to_vec();
        favourites.dedup_by_key(|tool| tool.about().group);
        Self {
            tool: Tool::Draw,
            kind: Kind::BOX,
            stuff: Stuff::PLAIN,
            hue: Hue::Pink,
            gesture: None,
            last_point: None,
            origin: Vec2::ZERO,
            favourites,
        }
    }

    pub fn favourite(&self, group: Group) -> Option<Tool> {
        self.favourites.get(group as usize).copied()
    }

    pub fn pick(&mut self, tool: Tool, play: &mut Play) -> Outcome {
        self.favourites[tool.about().group as usize] = tool;
        self.tool = tool;
        play.chosen = None;
        self.abandon(play)
    }

    /// Breaks off whatever is under way.
    pub fn abandon(&mut self, play: &mut Play) -> Outcome {
        self.last_point = None;
        match self.gesture.take() {
            Some(Gesture::Holding(hold)) => hold.let_go(false, play),
            _ => Ok(()),
        }
    }

    /// Follows a stroke that began on the scene.
    pub fn follow(&mut self, pointer_event: PointerEvent, play: &mut Play) -> Outcome {
        let point = play.camera.to_world(pointer_event.point);
        match pointer_event.phase {
            Phase::Down => {
                self.origin = pointer_event.point;
                self.gesture = self.begin(pointer_event.point, point, play)?;
                self.go_on(pointer_event.point, point, play)
            }
            Phase::Held => {
                let push = self.edge_push(pointer_event.point);
                if self.tool == Tool::Hills && push.x > 0.0 {
                    making::make_room(point, play)?;
                }
                play.scroll(push);
                self.go_on(pointer_event.point, play.camera.to_world(pointer_event.point), play)
            }
            Phase::Lifted => {
                self.gesture.take().map_or(Ok(()), |gesture| self.finish(gesture, play))
            }
            Phase::Cancelled => self.abandon(play),
        }
    }

    /// Land, a joint or a held shape may go farther than the screen does.
    fn edge_push(&self, on_screen: Vec2) -> Vec2 {
        let may_leave = match &self.gesture {
            Some(Gesture::Holding(hold)) => hold.style != Tool::Sling,
            Some(Gesture::Drawing(_)) => self.tool == Tool::Hills,
            Some(Gesture::Joining(..) | Gesture::Ruling(_)) => true,
            _ => false,
        };
        let past = on_screen - CANVAS.grown(-EDGE).nearest(on_screen);
        let gone = on_screen - self.origin;
        // A stroke that only starts at an edge is not pushing at it.
        let push = |past: f32, gone: f32| {
            let pushes = may_leave && past * gone > 0.0 && gone.abs() > EDGE;
            if pushes { EDGE_SPEED.copysign(past) } else { 0.0 }
        };
        vec2(push(past.x, gone.x), push(past.y, gone.y))
    }

    fn begin(&mut self, on_screen: Vec2, point: Vec2, play: &mut Play) -> Outcome<Option<Gesture>> {
        let hold = |style| Hold::begin(style, point, play).map(Gesture::Holding);
        let makes_shapes = self.tool.about().group == Group::Shapes;
        // Nobody should have to change tools to play with what they have just made.
        if makes_shapes && !play.is_paused && play.stage().under(point, 0.0).next().is_some() {
            return Ok(hold(Tool::Pinch));
        }
        let on_land = play.snap(point, Switch::SnapGround);
        Ok(Some(match self.tool {
            Tool::Pinch | Tool::Direct | Tool::Elastic | Tool::Sling => {
                hold(self.tool).unwrap_or(Gesture::Panning(point))
            }
            Tool::Inspect => {
                let under = play.under(point).next();
                play.chosen = under;
                return Ok(under.is_none().then_some(Gesture::Panning(point)));
            }
            Tool::Draw | Tool::Hills => Gesture::Drawing(vec![]),
            Tool::Sized => self.sizing([play.snap(point, Switch::SnapPlacing); 2], play),
            Tool::Line => Gesture::Ruling([on_land; 2]),
            Tool::Points => Gesture::Ruling([self.last_point.unwrap_or(on_land), on_land]),
            Tool::Pin => return joining::pin(point, Motor::default(), play).map(|()| None),
            Tool::Motor => return joining::pin(point, Motor::STEADY, play).map(|()| None),
            Tool::Wheel => return joining::begin_wheel(point, play),
            Tool::Rod | Tool::Rope | Tool::Spring => {
                Gesture::Joining(End::at(point, None, play), point)
            }
            Tool::Delete | Tool::Eraser => {
                return self.sweep([point; 2], play).map(|()| Some(Gesture::Sweeping(point)));
            }
            Tool::Explode => return removing::explode(point, play).map(|()| None),
            Tool::Pan => Gesture::Panning(point),
            Tool::Turn => Gesture::Turning(play.camera.angle - bearing(on_screen)),
        }))
    }

    fn go_on(&mut self, on_screen: Vec2, point: Vec2, play: &mut Play) -> Outcome {
        let is_far =
            |last: &Vec2, point: Vec2| (point - *last).length() * play.camera.zoom >= STROKE_STEP;
        match &mut self.gesture {
            Some(Gesture::Holding(hold)) => hold.pull(point, play)?,
            &mut Some(Gesture::Sizing { from, to, .. }) => {
                let point = play.snap(point, Switch::SnapPlacing);
                if point != to {
                    self.gesture = Some(self.sizing([from, point], play));
                }
            }
            Some(Gesture::Drawing(path)) => {
                let point = play.snap(
                    point,
                    if self.tool == Tool::Hills { Switch::SnapGround } else { Switch::SnapPlacing },
                );
                if path.len() < STROKE_POINTS && path.last().is_none_or(|last| is_far(last, point))
                {
                    path.push(point);
                }
            }
            Some(Gesture::Ruling([_, to])) => *to = play.snap(point, Switch::SnapGround),
            Some(Gesture::Joining(_, to) | Gesture::Wheeling(Wheel { drag: [_, to], .. })) => {
                *to = point
            }
            &mut Some(Gesture::Sweeping(last)) if (point - last).length() > play.slop() => {
                self.gesture = Some(Gesture::Sweeping(point));
                self.sweep([last, point], play)?;
            }
            Some(Gesture::Panning(grip)) => play.look_at(play.camera.centre + *grip - point),
            Some(Gesture::Turning(lead)) => {
                let angle = wrapped(*lead + bearing(on_screen));
                let square = snapped(angle, 90.0);
                play.camera.angle = if (angle - square).abs() < DETENT { square } else { angle };
            }
            Some(Gesture::Sweeping(_)) | None => {}
        }
        Ok(())
    }

    fn finish(&mut self, gesture: Gesture, play: &mut Play) -> Outcome {
        match gesture {
            Gesture::Holding(hold) => hold.let_go(true, play),
            Gesture::Sizing { form, position, .. } => self.make_shape(form, position, play),
            Gesture::Drawing(path) if self.tool == Tool::Draw => self.make_freehand(&path, play),
            Gesture::Drawing(path) => making::make_hills(&path, play),
            Gesture::Ruling(ends) => self.make_line(ends, play),
            Gesture::Joining(end, point) => self.make_joint(end, point, play),
            Gesture::Wheeling(wheel) => wheel.make(play),
            Gesture::Sweeping(_) | Gesture::Panning(_) | Gesture::Turning(_) => Ok(()),
        }
    }
}

/// The angle of a point of the screen about its middle.
fn bearing(point: Vec2) -> f32 {
    let arm = point - CANVAS.middle();
    degrees(atan2(arm.y, arm.x))
}

impl StateHash for Toolbox {
    fn hash_state(&self, hasher: &mut StateHasher) {
        let Self { tool, kind, stuff, hue, gesture, last_point, origin, favourites } = self;
        hasher.add(tool).add(kind.word).add(stuff).add(hue).add(last_point);
        hasher.add(origin).add(favourites);
        match gesture {
            None => hasher.word(0),
            Some(Gesture::Holding(hold)) => hasher.word(1).add(hold),
            Some(Gesture::Sizing { from, to, .. }) => hasher.word(2).add(from).add(to),
            Some(Gesture::Drawing(path)) => hasher.word(3).add(&path.last()),
            Some(Gesture::Ruling(ends)) => hasher.word(4).add(ends),
            Some(Gesture::Joining(end, point)) => hasher.word(5).add(end).add(point),
            Some(Gesture::Sweeping(point) | Gesture::Panning(point)) => hasher.word(6).add(point),
            Some(Gesture::Turning(lead)) => hasher.word(7).add(lead),
            Some(Gesture::Wheeling(wheel)) => hasher.word(8).add(wheel),
        };
    }
}
