//! The tray that edits the selected shape.

use super::tray::{FULL_WIDTH, material_buttons, tray};
use super::{Action, Widget, Widgets};
use crate::choice::Choice;
use crate::editor::EditResult;
use crate::geometry::SIZES;
use crate::math::{Rounded, direction, snapped, wrapped};
use crate::scene::{Consistency, JointKind, Material, Scene, Shape, ShapeId, State, Weight};
use crate::workspace::{Selection, Workspace};
use alloc::{format, vec, vec::Vec};
use wobble_core::math::{clamp, lerp, max, sqrt};
use wobble_core::vec2;
use wobble_kit::art::icons;

/// The largest size on a slider, in px. Small sizes get more of its length.
const LARGEST: f32 = 300.0;
/// The step of the angle's slider, in degrees.
const ANGLE_STEP: f32 = 5.0;
/// The steps of a motor's slider: degrees a second for an axle, and px/s along a rail.
const MOTOR_STEP: f32 = 60.0;
const SLIDING_STEP: f32 = 20.0;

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
    Travel,
    Softness,
}

/// The index of the joint that a shape turns or slides on.
fn mount_of(scene: &Scene, id: ShapeId) -> Option<usize> {
    scene.joints.iter().position(|joint| joint.from == id && joint.kind.max_speed().is_some())
}

/// The range of a joint's travel, in px.
fn travels(kind: JointKind) -> [f32; 2] {
    if kind == JointKind::Slider { [8.0, 400.0] } else { [2.0, 30.0] }
}

fn fraction_of(value: f32, [least, most]: [f32; 2]) -> f32 {
    clamp((value - least) / (most - least), 0.0, 1.0)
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

    let all = sliders_of(workspace.scene(), shape, wrapped(shape_body.state.angle));
    let cells = sliders.grown(-2.0).cells(all.len(), 1);
    for ((name, change, fraction, value), cell) in all.into_iter().zip(cells) {
        let readout = format!("{}", snapped(value, 1.0) as i32);
        widgets.push(Widget::slider(cell, name, Action::Inspect(change), fraction, readout));
    }
}

/// Each slider's label, its change, how far along it is, and its value.
fn sliders_of(scene: &Scene, shape: &Shape, angle: f32) -> Vec<(&'static str, Change, f32, f32)> {
    let side = |name, change, side: f32| {
        (name, change, sqrt(max(side - SIZES[0], 0.0) / (LARGEST - SIZES[0])), side)
    };
    let size = shape.geometry.size;
    let mut all = match shape.geometry.is_ball() {
        true => vec![side("Size", Change::Width, size.x)],
        false => vec![side("Width", Change::Width, size.x), side("Height", Change::Height, size.y)],
    };
    let mount = mount_of(scene, shape.id).map(|index| &scene.joints[index]);
    // A rail's travel takes the angle's place, which keeps the sliders wide enough to use.
    all.push(match mount.filter(|joint| joint.kind.has_rail()) {
        Some(joint) => {
            let travel = joint.travel.length();
            ("Travel", Change::Travel, fraction_of(travel, travels(joint.kind)), travel)
        }
        None => ("Angle", Change::Angle, 0.5 + angle / 360.0, angle),
    });
    if let Some((joint, most)) = mount.and_then(|joint| Some((joint, joint.kind.max_speed()?))) {
        let speed = joint.motor.speed;
        all.push(("Motor", Change::Motor, fraction_of(speed, [-most, most]), speed));
    }
    if let Some(softness) = shape.material.softness() {
        let fraction = fraction_of(softness, Consistency::SOFTNESSES);
        all.push(("Soft", Change::Softness, fraction, 100.0 * softness));
    }
    all
}

impl Change {
    pub fn is_slider(self) -> bool {
        matches!(
            self,
            Self::Width | Self::Height | Self::Angle | Self::Motor | Self::Travel | Self::Softness
        )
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
        let within = |[least, most]: [f32; 2], step| snapped(lerp(least, most, fraction), step);
        let either_way = |most: f32, step| within([-most, most], step);
        let copy = workspace.editor.edit(|draft| {
            let shape = draft.shape_mut(id)?;
            let size = shape.geometry.size;
            let material = shape.material;
            match self {
                Self::SetWeight(weight) => shape.material.weight = weight,
                Self::ToggleJelly => draft.set_material(id, material.with_jelly_toggled()),
                Self::Fix => {
                    draft.set_material(id, Material { is_fixed: !material.is_fixed, ..material })
                }
                Self::Paint => shape.hue = shape.hue.next(),
                Self::Width if shape.geometry.is_ball() => draft.resize(id, vec2(side, side)),
                Self::Width => draft.resize(id, vec2(side, size.y)),
                Self::Height => draft.resize(id, vec2(size.x, side)),
                Self::Angle => draft.move_island(id, now.position, either_way(180.0, ANGLE_STEP)),
                Self::Motor => {
                    let index = mount_of(&draft.scene, id)?;
                    let joint = &mut draft.scene.joints[index];
                    let step = if joint.kind.is_axle() { MOTOR_STEP } else { SLIDING_STEP };
                    joint.motor.speed = either_way(joint.kind.max_speed()?, step);
                }
                Self::Travel => {
                    let index = mount_of(&draft.scene, id)?;
                    let joint = &mut draft.scene.joints[index];
                    let travel = within(travels(joint.kind), 2.0);
                    joint.travel = (direction(joint.travel) * travel).rounded();
                }
                Self::Softness => {
                    let softness = within(Consistency::SOFTNESSES, 0.02).rounded();
                    shape.material.consistency = Consistency::Soft(softness);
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
