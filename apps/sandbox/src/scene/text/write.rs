use super::{FREEHAND, HEADER, VERSION};
use crate::choice::Choice;
use crate::form::Outline;
use crate::numbers::Rounded;
use crate::scene::{Dial, Joint, Link, Scene, Shape, ShapeId, Weight};
use core::fmt::{Display, Formatter, Result};
use wobble_core::Vec2;
use wobble_kit::text::END;

/// The scene file. What has its usual value is left out.
impl Display for Scene {
    fn fmt(&self, out: &mut Formatter<'_>) -> Result {
        let Self { name, world, view, shapes, joints, terrain } = self;
        writeln!(out, "{HEADER} {VERSION}")?;
        if !name.is_empty() {
            writeln!(out, "name {name}")?;
        }
        write!(out, "world size={} edges={}", Pair(world.size), world.edges.word())?;
        Dial::ALL.iter().try_for_each(|dial| write!(out, " {}={}", dial.word(), world[*dial]))?;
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
    /// A file counts its shapes from 1, whatever has been deleted.
    fn label(&self, id: ShapeId) -> usize {
        self.index_of(id).unwrap_or_default() + 1
    }

    fn write_shape(&self, out: &mut Formatter<'_>, shape: &Shape) -> Result {
        let Shape { id, form, stuff, hue, start } = shape;
        let word = form.kind.map_or(FREEHAND, |kind| kind.word);
        write!(out, "\n{word} id={} at={}", self.label(*id), Pair(start.position))?;
        if form.kind.is_some() {
            write!(out, " size={}", Pair(form.size))?;
        }
        number(out, "angle", start.angle)?;
        pair(out, "velocity", start.velocity)?;
        number(out, "spin", start.spin)?;
        write!(out, " color={}", hue.word())?;
        if stuff.weight != Weight::Normal {
            write!(out, " weight={}", stuff.weight.word())?;
        }
        flag(out, "jelly", stuff.is_jelly)?;
        flag(out, "fixed", stuff.is_fixed)?;
        match (form.kind, &form.outline) {
            (None, Outline::Polygon(polygon)) => points(out, &polygon.source),
            _ => Ok(()),
        }
    }

    fn write_joint(&self, out: &mut Formatter<'_>, joint: &Joint) -> Result {
        write!(out, "\n{} from={}", joint.link.word(), self.label(joint.from))?;
        pair(out, "at", joint.at)?;
        joint.to.map_or(Ok(()), |to| write!(out, " to={}", self.label(to)))?;
        if joint.link != Link::Pin {
            return write!(out, " to-at={} length={}", Pair(joint.to_at), joint.length);
        }
        number(out, "motor", joint.motor.speed)?;
        flag(out, "driven", joint.motor.is_driven)
    }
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
