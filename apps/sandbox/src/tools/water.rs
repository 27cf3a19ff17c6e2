//! The Water tools.

use super::Tool;
use super::create::TAP_RADIUS;
use crate::editor::{Draft, EditError, EditResult};
use crate::geometry::segment::distance_to;
use crate::math::{Rounded, bounds, direction, snapped};
use crate::preferences::Switch;
use crate::scene::{Drain, Tap, Water};
use crate::workspace::{Selection, Workspace};
use wobble_contracts::hash::{StateHash, StateHasher};
use wobble_core::math::{atan2, clamp, degrees};
use wobble_core::{Vec2, vec2};

/// In screen px.
pub const SPONGE_RADIUS: f32 = 18.0;
/// The speed at which poured water leaves the stylus, in px/s.
const POURING_SPEED: f32 = 160.0;
/// A tap is aimed in steps of this many degrees.
const AIM_STEP: f32 = 15.0;
/// A tap's speed for each px that it is dragged out, in 1/s.
const JET_RATE: f32 = 5.0;
const WATER_IS_FULL: EditError =
    EditError::Hint("That's all the water there is room for. A drain or the sponge makes room.");

/// A stroke with a Water tool. Its points are in world space.
#[derive(Clone, Copy, Debug)]
pub enum Watering {
    /// Whether it has added any water yet.
    Pouring(bool),
    /// Where the stylus was last, and whether it has removed any water yet.
    Mopping(Vec2, bool),
    /// Two opposite corners of a pool.
    Pooling([Vec2; 2]),
    /// A tap's index, where the stylus went down, and whether lifting it turns the tap on or off.
    Aiming(usize, Vec2, bool),
    /// A drain's index, and where the stylus went down.
    SizingDrain(usize, Vec2),
}

impl Watering {
    pub fn begin(tool: Tool, point: Vec2, workspace: &mut Workspace) -> EditResult<Option<Self>> {
        let place = workspace.snap(point, Switch::SnapPlacing);
        let water = &workspace.scene().water;
        let [taps, drains] = [water.taps.len(), water.drains.len()];
        Ok(Some(match (tool, workspace.thing_at(point)) {
            (Tool::Tap, Some(Selection::Tap(index))) => Self::Aiming(index, point, true),
            (Tool::Tap, _) => {
                plumb(place, workspace, |draft| draft.scene.water.taps.push(Tap::at(place)))?;
                Self::Aiming(taps, point, false)
            }
            (Tool::Drain, Some(Selection::Drain(index))) => Self::SizingDrain(index, point),
            (Tool::Drain, _) => {
                plumb(place, workspace, |draft| draft.scene.water.drains.push(Drain::at(place)))?;
                Self::SizingDrain(drains, point)
            }
            (Tool::Sponge, Some(thing @ (Selection::Tap(_) | Selection::Drain(_)))) => {
                return plumb(point, workspace, |draft| draft.remove(thing)).map(|()| None);
            }
            (Tool::Sponge, _) => Self::Mopping(point, false),
            (Tool::Pool, _) => Self::Pooling([place; 2]),
            _ => Self::Pouring(false),
        }))
    }

    pub fn update(&mut self, point: Vec2, workspace: &mut Workspace) -> EditResult {
        let zoom = workspace.camera.zoom;
        let is_drag = |from: Vec2| (point - from).length() * zoom >= 2.0 * TAP_RADIUS;
        match self {
            Self::Pouring(has_poured) => {
                *has_poured |= pour(point, workspace)?;
                if workspace.simulation().is_water_full() {
                    return Err(WATER_IS_FULL);
                }
            }
            Self::Mopping(last, has_mopped) => {
                let sweep = [core::mem::replace(last, point), point];
                let is_under = |drop: Vec2| distance_to(sweep, drop) * zoom < SPONGE_RADIUS;
                *has_mopped |= workspace.editor.edit_water(|it| it.remove_drops(is_under))?;
            }
            Self::Pooling([_, to]) => *to = workspace.snap(point, Switch::SnapPlacing),
            Self::Aiming(index, from, toggles) if is_drag(*from) => {
                *toggles = false;
                change_tap(*index, workspace, |tap| aim(tap, point))?;
            }
            Self::SizingDrain(index, from) if is_drag(*from) => workspace.editor.edit(|draft| {
                let Some(drain) = draft.scene.water.drains.get_mut(*index) else { return };
                let [least, most] = Drain::SIZES.map(|size| size / 2.0);
                drain.radius = snapped(clamp((point - drain.position).length(), least, most), 1.0);
            })?,
            Self::Aiming(..) | Self::SizingDrain(..) => {}
        }
        Ok(())
    }

    pub fn finish(self, workspace: &mut Workspace) -> EditResult {
        match self {
            Self::Pooling(corners) => fill(corners, workspace),
            Self::Aiming(index, _, true) => {
                workspace.effects.click();
                change_tap(index, workspace, Tap::toggle)
            }
            _ => self.cancel(workspace),
        }
    }

    /// What has been poured or mopped stays so, even if the stroke is cut short.
    pub fn cancel(self, workspace: &mut Workspace) -> EditResult {
        match self {
            Self::Pouring(true) | Self::Mopping(_, true) => workspace.editor.keep_water(),
            _ => Ok(()),
        }
    }
}

/// Adds or removes a tap or a drain at `point`.
fn plumb(point: Vec2, workspace: &mut Workspace, change: impl FnOnce(&mut Draft)) -> EditResult {
    workspace.editor.edit(change)?;
    workspace.effects.pop(point, 10.0);
    Ok(())
}

/// The tap may be gone, if a scene has finished loading during the stroke.
fn change_tap(
    index: usize,
    workspace: &mut Workspace,
    change: impl FnOnce(&mut Tap),
) -> EditResult {
    workspace.editor.edit(|draft| draft.scene.water.taps.get_mut(index).map_or((), change))
}

/// Points a tap at `target`, harder the farther that is.
fn aim(tap: &mut Tap, target: Vec2) {
    let reach = target - tap.position;
    tap.angle = snapped(degrees(atan2(-reach.x, reach.y)), AIM_STEP).rounded();
    tap.speed = snapped(clamp(reach.length() * JET_RATE, Tap::SPEEDS[0], Tap::SPEEDS[1]), 20.0);
}

/// Pours a stream that is three drops wide. While the scene is paused, the stylus paints water.
fn pour(point: Vec2, workspace: &mut Workspace) -> EditResult<bool> {
    const LANES: [f32; 3] = [0.0, -Water::DROP_SIZE, Water::DROP_SIZE];
    if workspace.is_paused {
        let centre = vec2(snapped(point.x, Water::DROP_SIZE), snapped(point.y, Water::DROP_SIZE));
        let places = LANES.into_iter().flat_map(|x| LANES.map(|y| centre + vec2(x, y)));
        return workspace.editor.edit_water(|it| it.pour(places, Vec2::ZERO));
    }
    let gravity = direction(workspace.simulation().gravity());
    let down = if gravity == Vec2::ZERO { vec2(0.0, 1.0) } else { gravity };
    let places = LANES.into_iter().map(|lane| point + down.perpendicular() * lane);
    workspace.editor.edit_water(|it| it.pour(places, down * POURING_SPEED))
}

fn fill(corners: [Vec2; 2], workspace: &mut Workspace) -> EditResult {
    let area = bounds(&corners);
    if area.size().x < Water::DROP_SIZE || area.size().y < Water::DROP_SIZE {
        return Err(EditError::Hint("Drag out a box to fill it with water."));
    }
    if workspace.editor.edit_water(|simulation| simulation.fill(&area.corners()))? {
        workspace.editor.keep_water()?;
        workspace.effects.click();
    }
    if workspace.simulation().is_water_full() { Err(WATER_IS_FULL) } else { Ok(()) }
}

impl StateHash for Watering {
    fn hash_state(&self, hasher: &mut StateHasher) {
        match self {
            Self::Pouring(has_poured) => hasher.word(0).add(has_poured),
            Self::Mopping(last, has_mopped) => hasher.word(1).add(last).add(has_mopped),
            Self::Pooling(corners) => hasher.word(2).add(corners),
            Self::Aiming(index, from, toggles) => {
                hasher.word(3).word(*index as u32).add(from).add(toggles)
            }
            Self::SizingDrain(index, from) => hasher.word(4).word(*index as u32).add(from),
        };
    }
}
