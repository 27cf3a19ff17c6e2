//! The tray that edits the selected shape.

use super::tray::{FULL_WIDTH, material_buttons, tray};
use super::{Action, Widget, Widgets};
use crate::choice::Choice;
use crate::editor::EditResult;
use crate::geometry::SIZES;
use crate::math::{snapped, wrapped};
use crate::scene::{Joint, JointKind, Motor, ShapeId, State, Weight};
use crate::workspace::{Selection, Workspace};
use alloc::{format, vec};
use wobble_core::math::max;
use wobble_core::math::{lerp, sqrt};
use wobble_core::vec2;
use wobble_kit::art::icons;

/// The largest size on a slider, in px. Small sizes get more of its length.
const LARGEST: f32 = 300.0;
/// The steps of the angle's and the motor's sliders, in degrees and degrees a second.
const ANGLE_STEP: f32 = 5.0;
const MOTOR_STEP: f32 = 60.0;

/// An edit that the inspector can make.
#[derive(Clone, Copy, Debug, PartialEq)]
pub enum Change {
    SetWeight(Weight),
    ToggleJelly,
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
    joint.kind == JointKind::Pin && joint.from == id
}

pub fn lay_out(workspace: &Workspace, widgets: &mut Widgets) {
    let Some((shape, shape_body)) = workspace
        .selected_shape()
        .and_then(|id| workspace.scene().shape(id).zip(workspace.simulation().shape_body(id)))
    else {
        return;
    };
    let [sliders, buttons] = tray(FULL_WIDTH, widgets);
    let mut cells = buttons.cells(8, 1);
    material_buttons(
        shape.material,
        |weight| Action::Inspect(Change::SetWeight(weight)),
        Action::Inspect(Change::ToggleJelly),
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
            Widget::button(cell, name, Action::Inspect(change))
                .icon(icon)
                .highlighted(change == Change::Fix && shape.material.is_fixed),
        );
    }

    let side = |name, change, side: f32| {
        (name, change, sqrt(max(side - SIZES[0], 0.0) / (LARGEST - SIZES[0])), side)
    };
    let mut all = match shape.geometry.is_ball() {
        true => vec![side("Size", Change::Width, shape.geometry.size.x)],
        false => vec![
            side("Width", Change::Width, shape.geometry.size.x),
            side("Height", Change::Height, shape.geometry.size.y),
        ],
    };
    let angle = wrapped(shape_body.state.angle);
    all.push(("Angle", Change::Angle, 0.5 + angle / 360.0, angle));
    let pin = workspace.scene().joints.iter().find(|joint| is_pin_of(joint, shape.id));
    all.extend(pin.map(|pin| {
        ("Motor", Change::Motor, 0.5 + pin.motor.speed / (2.0 * Motor::MAX_SPEED), pin.motor.speed)
    }));
    for (&(name, change, fraction, value), cell) in
        all.iter().zip(sliders.grown(-2.0).cells(all.len(), 1))
    {
        widgets.push(Widget::slider(
            cell,
            name,
            Action::Inspect(change),
            fraction,
            format!("{}", snapped(value, 1.0) as i32),
        ));
    }
}

impl Change {
    pub fn is_slider(self) -> bool {
        matches!(self, Self::Width | Self::Height | Self::Angle | Self::Motor)
    }

    /// Makes the change to the selected shape, with a slider `fraction` of the way along.
    pub fn make(self, fraction: f32, workspace: &mut Workspace) -> EditResult {
        let Some((id, now)) = workspace
            .selected_shape()
            .and_then(|id| Some((id, workspace.simulation().shape_body(id)?.state)))
        else {
            return Ok(());
        };
        let side = snapped(lerp(SIZES[0], LARGEST, fraction * fraction), 2.0);
        let either_way = |most: f32, step| snapped(lerp(-most, most, fraction), step);
        let copy = workspace.editor.edit(|draft| {
            if self == Self::Fix {
                draft.capture_start();
            }
            let shape = draft.shape_mut(id)?;
            let size = shape.geometry.size;
            match self {
                Self::SetWeight(weight) => shape.material.weight = weight,
                Self::ToggleJelly => shape.material.toggle_jelly(),
                Self::Fix => shape.material.is_fixed ^= true,
                Self::Paint => shape.hue = shape.hue.next(),
                Self::Width if shape.geometry.is_ball() => draft.resize(id, vec2(side, side)),
                Self::Width => draft.resize(id, vec2(side, size.y)),
                Self::Height => draft.resize(id, vec2(size.x, side)),
                Self::Angle => draft.move_island(id, now.position, either_way(180.0, ANGLE_STEP)),
                Self::Motor => {
                    let pin = draft.scene.joints.iter_mut().find(|joint| is_pin_of(joint, id))?;
                    pin.motor.speed = either_way(Motor::MAX_SPEED, MOTOR_STEP);
                }
                Self::Delete => draft.scene.remove(id),
                Self::Copy => {
                    let twin = shape.clone();
                    let above = draft
                        .scene
                        .world
                        .area()
                        .nearest(now.position - vec2(0.0, 2.0 * twin.geometry.bounding_radius));
                    return Some(draft.add(
                        twin.geometry,
                        twin.material,
                        twin.hue,
                        State { angle: now.angle, ..State::at(above) },
                    ));
                }
            }
            None
        })?;
        workspace.selected = copy.map(Selection::Shape).or(workspace.selected);
        Ok(())
    }
}
