//! New joints and wheels.

use super::making::TAP_REACH;
use super::{Gesture, Tool, Toolbox};
use crate::editor::{Outcome, Refusal};
use crate::form::{Form, Outline};
use crate::play::{GRID, Play};
use crate::preferences::Switch;
use crate::scene::{Hue, Link, Motor, ShapeId, State, Stuff};
use alloc::rc::Rc;
use wobble_contracts::hash_fields;
use wobble_core::math::min;
use wobble_core::{Vec2, vec2};

/// A point within this fraction of a shape's girth from its middle means the middle.
const BULLSEYE: f32 = 0.55;
/// The radius of a wheel that is tapped on, in px.
const WHEEL_RADIUS: f32 = GRID;
/// The farthest that a wheel moves down from the stylus, in px.
const MAX_SINK: u8 = 28;

/// A point of a shape or of the background, where a joint may be tied.
#[derive(Clone, Copy, Debug)]
pub struct End {
    shape: Option<ShapeId>,
    /// In that shape's frame.
    point: Vec2,
}
hash_fields!(End { shape, point });

impl End {
    /// What is under the stylus, apart from the shape `not`.
    pub fn at(point: Vec2, not: Option<ShapeId>, play: &Play) -> Self {
        let shape = play.under(point).find(|shape| Some(*shape) != not);
        shape.map_or(Self { shape, point: play.snap(point, Switch::SnapPlacing) }, |shape| {
            Self::on(shape, point, play)
        })
    }

    /// A near miss is on the shape's edge, or a wheel could end up under the land that it stands on.
    fn on(id: ShapeId, point: Vec2, play: &Play) -> Self {
        let Some((shape, live)) = play.scene().shape(id).zip(play.stage().live(id)) else {
            return Self { shape: None, point };
        };
        let own = shape.form.nearest(live.state.to_own(point));
        let reach = min(shape.form.girth() * BULLSEYE, 1.5 * play.slop());
        let is_middle = own.length() < reach && shape.form.contains(Vec2::ZERO, 0.0);
        Self { shape: Some(id), point: if is_middle { Vec2::ZERO } else { own } }
    }

    /// The end that a joint from this one would have, with the stylus at `point`.
    pub fn other(&self, point: Vec2, play: &Play) -> Self {
        Self::at(point, self.shape, play)
    }

    /// Where it is now.
    pub fn in_world(&self, play: &Play) -> Vec2 {
        let live = self.shape.and_then(|shape| play.stage().live(shape));
        live.map_or(self.point, |live| live.state.to_world(self.point))
    }
}

/// A wheel that is being added.
#[derive(Clone, Copy, Debug)]
pub struct Wheel {
    pub axle: End,
    /// Where the stylus went down, and where it is.
    pub drag: [Vec2; 2],
}
hash_fields!(Wheel { axle, drag });

impl Wheel {
    pub fn form(&self, play: &Play) -> Form {
        let radius = (self.drag[1] - self.drag[0]).length();
        Form::ball(if radius * play.camera.zoom < 2.0 * TAP_REACH { WHEEL_RADIUS } else { radius })
    }

    pub fn make(&self, play: &mut Play) -> Outcome {
        let form = Rc::new(self.form(play));
        let centre = self.axle.in_world(play);
        play.editor.edit(|draft| {
            let wheel = draft.add(form.clone(), Stuff::PLAIN, Hue::Lilac, State::at(centre));
            draft.join(Link::Pin, wheel, self.axle.shape, [centre; 2], Motor::DRIVEN);
        })?;
        play.effects.pop(centre, form.reach);
        Ok(())
    }
}

/// The shape's underside below `point`, if that is near, so that two rough taps make a level car.
fn sunk(id: ShapeId, point: Vec2, play: &Play) -> Option<Vec2> {
    let form = &play.scene().shape(id)?.form;
    let state = play.stage().live(id)?.state;
    let mut below = (0..MAX_SINK).map(|depth| point + vec2(0.0, depth.into()));
    below.find(|point| !form.contains(state.to_own(*point), 0.0))
}

fn is_ball(id: ShapeId, play: &Play) -> bool {
    play.scene().shape(id).is_some_and(|shape| matches!(shape.form.outline, Outline::Ball(_)))
}

/// The front shape at `point` and the one behind it. If only one is a ball, that comes first.
fn sandwich(point: Vec2, play: &Play) -> Option<(ShapeId, Option<ShapeId>)> {
    let front = play.under(point).next()?;
    let pierced = End::on(front, point, play).in_world(play);
    Some(match play.stage().under(pierced, 1.0).find(|shape| *shape != front) {
        Some(back) if is_ball(back, play) && !is_ball(front, play) => (back, Some(front)),
        back => (front, back),
    })
}

pub fn pin(point: Vec2, motor: Motor, play: &mut Play) -> Outcome {
    let (from, to) =
        sandwich(point, play).ok_or(Refusal::Advice("A pin goes through a shape. Tap one."))?;
    let point = End::on(from, point, play).in_world(play);
    play.editor.edit(|draft| draft.join(Link::Pin, from, to, [point; 2], motor))?;
    play.effects.pop(point, 0.0);
    Ok(())
}

/// A ball that lies on another shape becomes its wheel. Any other shape is given one.
pub fn begin_wheel(point: Vec2, play: &mut Play) -> Outcome<Option<Gesture>> {
    let (front, back) = sandwich(point, play)
        .ok_or(Refusal::Advice("Make a shape first, then tap it to add a wheel."))?;
    if back.is_some() && is_ball(front, play) {
        let is_pinned =
            play.scene().joints.iter().any(|joint| joint.link == Link::Pin && joint.from == front);
        let centre = End { shape: Some(front), point: Vec2::ZERO }.in_world(play);
        return if is_pinned { Ok(None) } else { pin(centre, Motor::DRIVEN, play).map(|()| None) };
    }
    let aim = play.snap(point, Switch::SnapPlacing);
    let axle = End::on(front, sunk(front, aim, play).unwrap_or(aim), play);
    Ok(Some(Gesture::Wheeling(Wheel { axle, drag: [point; 2] })))
}

impl Tool {
    /// The joint that is dragged out with it.
    pub fn link(self) -> Option<Link> {
        match self {
            Self::Rod => Some(Link::Rod),
            Self::Rope => Some(Link::Rope),
            Self::Spring => Some(Link::Spring),
            _ => None,
        }
    }
}

impl Toolbox {
    pub(super) fn make_joint(&mut self, first: End, point: Vec2, play: &mut Play) -> Outcome {
        let Some(link) = self.tool.link() else { return Ok(()) };
        let second = first.other(point, play);
        let [from, to] = if first.shape.is_some() { [first, second] } else { [second, first] };
        let ends = [from, to].map(|end| end.in_world(play));
        let is_drag = (point - first.in_world(play)).length() * play.camera.zoom >= 2.0 * TAP_REACH;
        let shape = from
            .shape
            .filter(|_| is_drag)
            .ok_or(Refusal::Advice("Drag from a shape to where it should be tied."))?;
        play.editor.edit(|draft| draft.join(link, shape, to.shape, ends, Motor::default()))?;
        play.effects.pop(point, 0.0);
        Ok(())
    }
}
