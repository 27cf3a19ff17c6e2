use super::fields::{Pair, flag, number, pair, points};
use super::{BAR, CONVEYOR, DEFORMED, FREEHAND, GROUND, HEADER, puzzle, water};
use crate::choice::Choice;
use crate::geometry::Outline;
use crate::math::Rounded;
use crate::scene::{
    Consistency, Joint, JointKind, Parameter, Puzzle, Scene, Shape, ShapeId, Water, Weight,
};
use core::fmt::{Display, Formatter, Result};
use wobble_kit::text::END;

/// Writes the scene file. Fields with default values are omitted.
impl Display for Scene {
    fn fmt(&self, out: &mut Formatter<'_>) -> Result {
        let Self { name, world, view, shapes, joints, terrain, water, puzzle: _ } = self;
        writeln!(out, "{HEADER} {}", self.oldest_version())?;
        if !name.is_empty() {
            writeln!(out, "name {name}")?;
        }
        write!(out, "world size={} edges={}", Pair(world.size), world.edges.word())?;
        Parameter::ALL
            .iter()
            .try_for_each(|parameter| write!(out, " {}={}", parameter.word(), world[*parameter]))?;
        write!(out, "\nview at={} zoom={}", Pair(view.centre), view.zoom.rounded())?;
        number(out, "angle", view.angle.rounded())?;
        for ground in terrain {
            write!(out, "\n{}", ground.belt_speed().map_or(GROUND, |_| CONVEYOR))?;
            points(out, ground.points())?;
            ground.belt_speed().map_or(Ok(()), |speed| write!(out, " speed={speed}"))?;
        }
        shapes.iter().try_for_each(|shape| self.write_shape(out, shape))?;
        joints.iter().try_for_each(|joint| self.write_joint(out, joint))?;
        water::write(out, water)?;
        puzzle::write(out, self)?;
        writeln!(out, "\n{END}")
    }
}

impl Scene {
    /// The oldest version of the format that holds the scene.
    fn oldest_version(&self) -> u32 {
        let needs_version_3 = self.water != Water::default()
            || self.puzzle != Puzzle::default()
            || self.joints.iter().any(|joint| joint.kind.has_rail())
            || self.terrain.iter().any(|ground| ground.belt_speed().is_some());
        self.shapes.iter().map(oldest_version).fold(if needs_version_3 { 3 } else { 1 }, u32::max)
    }

    /// A shape's id in a file. Files number their shapes from 1, with no gaps.
    pub(super) fn label(&self, id: ShapeId) -> usize {
        self.index_of(id).unwrap_or_default() + 1
    }

    fn write_shape(&self, out: &mut Formatter<'_>, shape: &Shape) -> Result {
        let Shape { id, geometry, material, hue, start, respawn, deformed } = shape;
        let word = match geometry.outline {
            Outline::Bar(_) => BAR,
            _ => geometry.kind.map_or(FREEHAND, |kind| kind.word),
        };
        write!(out, "\n{word} id={} at={}", self.label(*id), Pair(start.position))?;
        if geometry.kind.is_some() {
            write!(out, " size={}", Pair(geometry.size))?;
        }
        number(out, "angle", start.angle)?;
        pair(out, "velocity", start.velocity)?;
        number(out, "spin", start.spin)?;
        respawn.map_or(Ok(()), |point| write!(out, " respawn={}", Pair(point)))?;
        write!(out, " color={}", hue.word())?;
        if material.weight != Weight::Normal {
            write!(out, " weight={}", material.weight.word())?;
        }
        match material.consistency {
            Consistency::Rigid => {}
            Consistency::Wobbly => out.write_str(" jelly")?,
            soft if soft == Consistency::JELLY => out.write_str(" soft")?,
            Consistency::Soft(softness) => number(out, "soft", softness)?,
        }
        flag(out, "fixed", material.is_fixed)?;
        match (geometry.kind, &geometry.outline) {
            (None, Outline::Polygon(polygon)) => points(out, &polygon.source)?,
            (_, Outline::Bar(bar)) => {
                number(out, "thickness", 2.0 * bar.radius)?;
                points(out, &bar.source)?;
            }
            _ => {}
        }
        if let Some(outline) = deformed {
            write!(out, "\n{DEFORMED} shape={}", self.label(*id))?;
            points(out, outline)?;
        }
        Ok(())
    }

    fn write_joint(&self, out: &mut Formatter<'_>, joint: &Joint) -> Result {
        write!(out, "\n{} from={}", joint.kind.word(), self.label(joint.from))?;
        pair(out, "at", joint.from_anchor)?;
        joint.to.map_or(Ok(()), |to| write!(out, " to={}", self.label(to)))?;
        if joint.kind.has_rail() {
            write!(out, " to-at={} travel={}", Pair(joint.to_anchor), Pair(joint.travel))?;
        } else if joint.kind != JointKind::Pin {
            return write!(out, " to-at={} length={}", Pair(joint.to_anchor), joint.length);
        }
        number(out, "motor", joint.motor.speed)?;
        flag(out, "driven", joint.motor.is_driven)
    }
}

/// The oldest version of the format that holds a shape.
fn oldest_version(shape: &Shape) -> u32 {
    const CORNERS_IN_VERSION_1: usize = 20;
    let size = shape.geometry.size;
    let is_new = match (shape.geometry.kind, &shape.geometry.outline) {
        (Some(kind), _) => kind.is_square && size.x != size.y,
        (None, Outline::Polygon(polygon)) => polygon.source.len() > CORNERS_IN_VERSION_1,
        (None, _) => true,
    };
    match shape.material.consistency {
        Consistency::Soft(_) => 3,
        _ if is_new || shape.respawn.is_some() => 2,
        _ => 1,
    }
}
