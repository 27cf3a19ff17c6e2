use super::{BAR, FREEHAND, HEADER};
use crate::choice::Choice;
use crate::geometry::Outline;
use crate::math::Rounded;
use crate::scene::{Joint, JointKind, Parameter, Scene, Shape, ShapeId, Weight};
use core::fmt::{Display, Formatter, Result};
use wobble_core::Vec2;
use wobble_kit::text::END;

/// Writes the scene file. Fields with default values are omitted.
impl Display for Scene {
    fn fmt(&self, out: &mut Formatter<'_>) -> Result {
        let Self { name, world, view, shapes, joints, terrain } = self;
        writeln!(out, "{HEADER} {}", shapes.iter().map(oldest_version).max().unwrap_or(1))?;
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
            out.write_str("\nground")?;
            points(out, ground.points())?;
        }
        shapes.iter().try_for_each(|shape| self.write_shape(out, shape))?;
        joints.iter().try_for_each(|joint| self.write_joint(out, joint))?;
        writeln!(out, "\n{END}")
    }
}

impl Scene {
    /// A shape's id in a file. Files number their shapes from 1, with no gaps.
    fn label(&self, id: ShapeId) -> usize {
        self.index_of(id).unwrap_or_default() + 1
    }

    fn write_shape(&self, out: &mut Formatter<'_>, shape: &Shape) -> Result {
        let Shape { id, geometry, material, hue, start, respawn } = shape;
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
        flag(out, "jelly", material.is_jelly)?;
        flag(out, "fixed", material.is_fixed)?;
        match (geometry.kind, &geometry.outline) {
            (None, Outline::Polygon(polygon)) => points(out, &polygon.source),
            (_, Outline::Bar(bar)) => {
                number(out, "thickness", 2.0 * bar.radius)?;
                points(out, &bar.source)
            }
            _ => Ok(()),
        }
    }

    fn write_joint(&self, out: &mut Formatter<'_>, joint: &Joint) -> Result {
        write!(out, "\n{} from={}", joint.kind.word(), self.label(joint.from))?;
        pair(out, "at", joint.from_anchor)?;
        joint.to.map_or(Ok(()), |to| write!(out, " to={}", self.label(to)))?;
        if joint.kind != JointKind::Pin {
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
    if is_new || shape.respawn.is_some() { 2 } else { 1 }
}

struct Pair(Vec2);

impl Display for Pair {
    fn fmt(&self, out: &mut Formatter<'_>) -> Result {
        write!(out, "{},{}", self.0.x.rounded(), self.0.y.rounded())
    }
}

fn number(out: &mut Formatter<'_>, name: &str, value: f32) -> Result {
    if value == 0.0 { Ok(()) } else { write!(out, " {name}={value}") }
}

fn pair(out: &mut Formatter<'_>, name: &str, value: Vec2) -> Result {
    if value == Vec2::ZERO { Ok(()) } else { write!(out, " {name}={}", Pair(value)) }
}

fn flag(out: &mut Formatter<'_>, word: &str, is_set: bool) -> Result {
    if is_set { write!(out, " {word}") } else { Ok(()) }
}

fn points(out: &mut Formatter<'_>, points: &[Vec2]) -> Result {
    points.iter().try_for_each(|point| write!(out, " {}", Pair(*point)))
}
