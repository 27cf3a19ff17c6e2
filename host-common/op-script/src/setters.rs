//! The commands of the typed API that the wire has no number for, as a recording writes them.

use crate::Script;
use crate::words::{self, Cause, float, point, quoted, whole_number};
use alloc::format;
use alloc::vec::Vec;
use wobble_core::{
    BodyCommand, BodyId, ColliderCommand, ColliderId, Command, DragBounds, DragCommand,
    EmitterCommand, EmitterId, Explosion, Geometry, Handle, JointCommand, JointId, Physics, Shape,
    Vec2, ViewId, WorldCommand, WorldId, ZoneCommand, ZoneId,
};

const FORMS: [&str; 12] = [
    "setUserData N",
    "setOrigin SURFACE X Y",
    "setShape none | circle RADIUS | box HALF_WIDTH HALF_HEIGHT CORNER",
    "setMaterial RESTITUTION FRICTION",
    "setFilter LAYER MASK",
    "setMask MASK",
    "setGeometry SHAPE ARG…",
    "setDragView VIEW",
    "explodeLayers X Y RADIUS SPEED MASK",
    "setNodes X Y X Y…",
    "fillArea SHAPE ARG…",
    "drainArea SHAPE ARG…",
];

/// Runs `do OBJECT COMMAND ARG…` if the command is one of these, and says whether it was.
///
/// As on the wire, a command for another kind of object, or one that is refused, does nothing.
pub fn run(script: &mut Script, object: &str, words: &[&str]) -> Result<bool, Cause> {
    let Some(wrong_form) = words.first().and_then(|first| words::expected_form(&FORMS, first))
    else {
        return Ok(false);
    };
    let handle = Handle(script.object(object)?);
    let world = WorldId::from_handle(handle);
    let body = BodyId::from_handle(handle);
    let collider = ColliderId::from_handle(handle);
    let zone = ZoneId::from_handle(handle);
    let mut points = Vec::new();
    match *words {
        ["setUserData", word] => {
            let data = word.parse().map_err(|_| format!("{} is not user data", quoted(word)))?;
            apply(script, world, WorldCommand::UserData(data));
            apply(script, body, BodyCommand::UserData(data));
            apply(script, collider, ColliderCommand::UserData(data));
            apply(script, zone, ZoneCommand::UserData(data));
            apply(script, EmitterId::from_handle(handle), EmitterCommand::UserData(data));
            apply(script, JointId::from_handle(handle), JointCommand::UserData(data));
        }
        ["setOrigin", surface, x, y] => {
            apply(script, world, WorldCommand::Origin(words::surface(surface)?, point(x, y)?));
        }
        ["setShape", "none"] => apply(script, body, BodyCommand::Shape(Shape::None)),
        ["setShape", "circle", radius] => {
            apply(script, body, BodyCommand::Shape(Shape::circle(float(radius)?)));
        }
        ["setShape", "box", x, y, corner] => {
            let shape = Shape::rounded_box(float(x)?, float(y)?, float(corner)?);
            apply(script, body, BodyCommand::Shape(shape));
        }
        ["setMaterial", restitution, friction] => {
            let (restitution, friction) = (float(restitution)?, float(friction)?);
            apply(script, body, BodyCommand::Material { restitution, friction });
            apply(script, collider, ColliderCommand::Material { restitution, friction });
        }
        ["setFilter", layer, mask] => {
            let (layer, mask) = (whole_number(layer)?, whole_number(mask)?);
            apply(script, body, BodyCommand::Filter { layer, mask });
            apply(script, collider, ColliderCommand::Filter { layer, mask });
        }
        ["setMask", mask] => apply(script, zone, ZoneCommand::Mask(whole_number(mask)?)),
        ["setGeometry", ref words @ ..] => {
            let geometry = geometry(script, words, &mut points)?;
            apply(script, collider, ColliderCommand::Geometry(geometry));
            apply(script, zone, ZoneCommand::Geometry(geometry));
        }
        ["setDragView", view] => {
            let bounds = DragBounds::View(ViewId(script.node(view)?));
            let rules = body.and_then(|id| script.engine.physics.body(id).ok()?.drag_rules());
            apply(script, body, DragCommand::Rules(rules.unwrap_or_default().bounds(bounds)));
        }
        ["explodeLayers", x, y, radius, speed, mask] => {
            let blast = Explosion::new().at(point(x, y)?).mask(whole_number(mask)?);
            let blast = blast.radius(float(radius)?).speed(float(speed)?);
            apply(script, world, WorldCommand::Explode(blast));
        }
        ["setNodes", ref coordinates @ ..] => {
            let nodes = point_list(coordinates)?;
            body.map(|id| script.engine.physics.set_soft_nodes(id, &nodes));
        }
        [command @ ("fillArea" | "drainArea"), ref words @ ..] => {
            let area = geometry(script, words, &mut points)?;
            let change = if command == "fillArea" { Physics::fill } else { Physics::drain };
            world.map(|id| change(&mut script.engine.physics, id, &area));
        }
        _ => return Err(wrong_form),
    }
    Ok(true)
}

fn apply<C: Command>(script: &mut Script, target: Option<C::Target>, command: C) {
    if let Some(target) = target {
        let _ = Physics::apply(&mut script.engine.physics, target, command);
    }
}

/// The geometry that `words` describe. It borrows any points from `points`.
fn geometry<'a>(
    script: &Script,
    words: &[&str],
    points: &'a mut Vec<Vec2>,
) -> Result<Geometry<'a>, Cause> {
    let view = |word| script.node(word).map(ViewId);
    Ok(match *words {
        ["circle", x, y, radius] => Geometry::circle(point(x, y)?, float(radius)?),
        ["box", x, y, half_width, half_height, corner] => {
            Geometry::rounded_box(point(x, y)?, point(half_width, half_height)?, float(corner)?)
        }
        ["node", node, pad, corner] => Geometry::view(view(node)?, float(pad)?, float(corner)?),
        ["enclosure", node, pad] => Geometry::enclosure(view(node)?, float(pad)?),
        [shape @ ("chain" | "closedChain" | "polygon"), radius, ref coordinates @ ..] => {
            *points = point_list(coordinates)?;
            match shape {
                "chain" => Geometry::chain(points, float(radius)?),
                "polygon" => Geometry::polygon(points, float(radius)?),
                _ => Geometry::closed_chain(points, float(radius)?),
            }
        }
        _ => {
            let given = quoted(&words.join(" "));
            return Err(format!("expected a shape such as `circle X Y RADIUS`, not {given}"));
        }
    })
}

fn point_list(coordinates: &[&str]) -> Result<Vec<Vec2>, Cause> {
    let (pairs, []) = coordinates.as_chunks() else { return Err("the last point has no y".into()) };
    pairs.iter().map(|[x, y]| point(x, y)).collect()
}
