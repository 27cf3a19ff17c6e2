//! The tray that edits the chosen shape.

use super::dock::{FULL_WIDTH, stuff_buttons, tray};
use super::{Action, Widget, Widgets};
use crate::choice::Choice;
use crate::editor::Outcome;
use crate::form::SIZES;
use crate::numbers::{snapped, wrapped};
use crate::play::Play;
use crate::scene::{Joint, Link, Motor, ShapeId, State, Weight};
use alloc::{format, rc::Rc, vec};
use wobble_core::math::max;
use wobble_core::math::{lerp, sqrt};
use wobble_core::vec2;
use wobble_kit::art::icons;

/// The largest size on a slider, in px. Small sizes get more of its length.
const LARGEST: f32 = 300.0;
/// The steps of the angle's and the motor's sliders, in degrees and degrees a second.
const ANGLE_STEP: f32 = 5.0;
const MOTOR_STEP: f32 = 60.0;

/// Something that the inspector can do.
#[derive(Clone, Copy, Debug, PartialEq)]
pub enum Change {
    Weigh(Weight),
    Jellify,
    Fix,
    Paint,
    Copy,
    Delete,
    Width,
    Height,
    Angle,
    Motor,
}

fn is_pin_of(joint: &Joint, id: ShapeId) -> bool {
    joint.link == Link::Pin && joint.from == id
}

pub fn lay_out(play: &Play, widgets: &mut Widgets) {
    let Some((shape, live)) =
        play.chosen.and_then(|id| play.scene().shape(id).zip(play.stage().live(id)))
    else {
        return;
    };
    let [sliders, buttons] = tray(FULL_WIDTH, widgets);
    let mut cells = buttons.cells(8, 1);
    stuff_buttons(
        shape.stuff,
        |weight| Action::Alter(Change::Weigh(weight)),
        Action::Alter(Change::Jellify),
        &mut cells,
        widgets,
    );
    let rest = [
        ("Fixed", Change::Fix, &icons::LOCK),
        ("Paint", Change::Paint, &icons::PAINT),
        ("Copy", Change::Copy, &icons::COPY),
        ("Bin", Change::Delete, &icons::BIN),
    ];
    for ((name, change, icon), cell) in rest.into_iter().zip(cells) {
        widgets.push(
            Widget::button(cell, name, Action::Alter(change))
                .icon(icon)
                .highlighted(change == Change::Fix && shape.stuff.is_fixed),
        );
    }

    let side = |name, change, side: f32| {
        (name, change, sqrt(max(side - SIZES[0], 0.0) / (LARGEST - SIZES[0])), side)
    };
    let mut all = match shape.form.kind.is_some_and(|kind| kind.is_even) {
        true => vec![side("Size", Change::Width, shape.form.size.x)],
        false => vec![
            side("Width", Change::Width, shape.form.size.x),
            side("Height", Change::Height, shape.form.size.y),
        ],
    };
    let angle = wrapped(live.state.angle);
    all.push(("Angle", Change::Angle, 0.5 + angle / 360.0, angle));
    let pin = play.scene().joints.iter().find(|joint| is_pin_of(joint, shape.id));
    all.extend(pin.map(|pin| {
        ("Motor", Change::Motor, 0.5 + pin.motor.speed / (2.0 * Motor::FASTEST), pin.motor.speed)
    }));
    for (&(name, change, fraction, value), cell) in
        all.iter().zip(sliders.grown(-2.0).cells(all.len(), 1))
    {
        widgets.push(Widget::slider(
            cell,
            name,
            Action::Alter(change),
            fraction,
            format!("{}", snapped(value, 1.0) as i32),
        ));
    }
}

impl Change {
    pub fn is_slider(self) -> bool {
        matches!(self, Self::Width | Self::Height | Self::Angle | Self::Motor)
    }

    /// Makes the change to the chosen shape, with a slider `fraction` of the way along.
    pub fn make(self, fraction: f32, play: &mut Play) -> Outcome {
        let Some((id, now)) = play.chosen.and_then(|id| Some((id, play.stage().live(id)?.state)))
        else {
            return Ok(());
        };
        let side = snapped(lerp(SIZES[0], LARGEST, fraction * fraction), 2.0);
        let either_way = |most: f32, step| snapped(lerp(-most, most, fraction), step);
        let copy = play.editor.edit(|draft| {
            if self == Self::Fix {
                draft.settle(id);
            }
            let shape = draft.shape_mut(id)?;
            match self {
                Self::Weigh(weight) => shape.stuff.weight = weight,
                Self::Jellify => shape.stuff.is_jelly ^= true,
                Self::Fix => shape.stuff.is_fixed ^= true,
                Self::Paint => shape.hue = shape.hue.next(),
                Self::Width if shape.form.kind.is_some_and(|kind| kind.is_even) => {
                    shape.form = Rc::new(shape.form.resized(vec2(side, side))?)
                }
                Self::Width => {
                    shape.form = Rc::new(shape.form.resized(vec2(side, shape.form.size.y))?)
                }
                Self::Height => {
                    shape.form = Rc::new(shape.form.resized(vec2(shape.form.size.x, side))?)
                }
                Self::Angle => draft.carry(id, now.position, either_way(180.0, ANGLE_STEP)),
                Self::Motor => {
                    let pin = draft.scene.joints.iter_mut().find(|joint| is_pin_of(joint, id))?;
                    pin.motor.speed = either_way(Motor::FASTEST, MOTOR_STEP);
                }
                Self::Delete => draft.scene.remove(id),
                Self::Copy => {
                    let twin = shape.clone();
                    let above = draft
                        .scene
                        .world
                        .area()
                        .nearest(now.position - vec2(0.0, 2.0 * twin.form.reach));
                    return Some(draft.add(
                        twin.form,
                        twin.stuff,
                        twin.hue,
                        State { angle: now.angle, ..State::at(above) },
                    ));
                }
            }
            None
        })?;
        play.chosen = copy.or(play.chosen);
        Ok(())
    }
}
