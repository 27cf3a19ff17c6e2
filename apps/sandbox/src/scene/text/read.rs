use super::fields::{ANY, SceneFields};
use super::{BAR, FREEHAND, HEADER, VERSION};
use crate::camera::Camera;
use crate::choice::Choice;
use crate::geometry::{self, Bar, Kind, ShapeGeometry};
use crate::math::Rounded;
use crate::scene::{
    Ground, Hue, Joint, JointKind, Material, Motor, Parameter, Scene, Shape, ShapeId, State,
    Weight, World,
};
use alloc::{collections::BTreeMap, format, rc::Rc, string::String, string::ToString};
use core::str::FromStr;
use wobble_core::Vec2;
use wobble_core::math::max;
use wobble_kit::text::{Fields, ReadError, body_up_to};

/// Far more than a file needs. It bounds the memory that reading takes.
const MAX_LINES: usize = 4096;

/// The shape that each `id` in the file stands for.
type Labels = BTreeMap<String, ShapeId>;

impl FromStr for Scene {
    type Err = ReadError;

    fn from_str(text: &str) -> Result<Self, ReadError> {
        let mut lines = body_up_to(text, HEADER, VERSION, MAX_LINES)?;
        // The view depends on the world and joints depend on shapes, so read those first.
        lines.sort_by_key(|line| (line.word != "world", JointKind::named(&line.word).is_some()));
        let mut scene = Self::default();
        let mut labels = Labels::new();
        for (index, line) in lines.iter().enumerate() {
            match (line.word.as_str(), JointKind::named(&line.word)) {
                ("world", _) if index > 0 => return Err(line.error("there is a world already")),
                ("world", _) => scene = line.read(world)?,
                ("name", _) => scene.name = Self::shortened(line.rest),
                ("view", _) => scene.view = line.read(|fields| view(fields, scene.view))?,
                ("ground", _) => {
                    let pieces = Ground::along(line.read(|fields| Ok(fields.path()))?);
                    if pieces.is_empty() {
                        return Err(line.error("ground needs two points, such as 0,400 200,380"));
                    }
                    scene.terrain.extend(pieces);
                }
                (_, Some(kind)) => {
                    scene.joints.push(line.read(|fields| joint(fields, kind, &scene, &labels))?)
                }
                (word, None) => {
                    let id = scene.shapes.len() as ShapeId;
                    scene.shapes.push(line.read(|fields| shape(fields, word, id, &mut labels))?);
                }
            }
            scene.check_limits().map_err(|limit| line.error(limit.to_string()))?;
        }
        Ok(scene)
    }
}

fn required<T>(field: Option<T>, name: &str) -> Result<T, String> {
    field.ok_or_else(|| format!("{name}= is missing"))
}

fn world(fields: &mut Fields) -> Result<Scene, String> {
    let mut scene =
        Scene::new("", fields.pair("size", World::SIZES)?.unwrap_or(World::DEFAULT_SIZE));
    let world = &mut scene.world;
    world.edges = fields.choice("edges")?.unwrap_or(world.edges);
    for &parameter in Parameter::ALL {
        world[parameter] =
            fields.rounded_number(parameter.word(), parameter.range())?.unwrap_or(world[parameter]);
    }
    Ok(scene)
}

fn view(fields: &mut Fields, default: Camera) -> Result<Camera, String> {
    Ok(Camera {
        centre: fields.pair("at", ANY)?.unwrap_or(default.centre),
        zoom: fields.rounded_number("zoom", Camera::ZOOMS)?.unwrap_or(default.zoom),
        angle: fields.rounded_number("angle", ANY)?.unwrap_or(default.angle),
    })
}

fn shape(
    fields: &mut Fields,
    word: &str,
    id: ShapeId,
    labels: &mut Labels,
) -> Result<Shape, String> {
    let geometry = match Kind::named(word) {
        Some(kind) => {
            let size = required(fields.pair("size", geometry::SIZES)?, "size")?;
            if kind == Kind::BALL && size.x != size.y {
                return Err("a ball is as high as it is wide, but an oval need not be".into());
            }
            ShapeGeometry::of(kind, size)
        }
        None if word == FREEHAND => ShapeGeometry::freehand(fields.path())?,
        None if word == BAR => {
            let thickness = fields.rounded_number("thickness", Bar::THICKNESSES)?;
            ShapeGeometry::bar(fields.path(), thickness.unwrap_or(Bar::THICKNESS))?
        }
        None => return Err(format!("there is no such thing as \"{word:.24}\"")),
    };
    if let Some(label) = fields.text("id")
        && labels.insert(label.into(), id).is_some()
    {
        return Err(format!("another shape has id={label:.24}"));
    }
    let start = State {
        position: required(fields.pair("at", ANY)?, "at")?,
        angle: fields.rounded_number("angle", ANY)?.unwrap_or_default(),
        velocity: fields.pair("velocity", ANY)?.unwrap_or_default(),
        spin: fields.rounded_number("spin", ANY)?.unwrap_or_default(),
    };
    let weight = fields.choice("weight")?.unwrap_or(Weight::Normal);
    let material =
        Material { weight, is_jelly: fields.flag("jelly"), is_fixed: fields.flag("fixed") };
    let hue = fields.choice("color")?.unwrap_or(Hue::ALL[id as usize % Hue::ALL.len()]);
    let respawn = fields.pair("respawn", ANY)?;
    Ok(Shape { id, geometry: Rc::new(geometry), material, hue, start, respawn })
}

fn joint(
    fields: &mut Fields,
    kind: JointKind,
    scene: &Scene,
    labels: &Labels,
) -> Result<Joint, String> {
    let mut shape = |name| {
        let find = |label: &str| {
            labels.get(label).copied().ok_or_else(|| format!("no shape has id={label:.24}"))
        };
        fields.text(name).map(find).transpose()
    };
    let from = required(shape("from")?, "from")?;
    let to = shape("to")?;
    if to == Some(from) {
        return Err("a joint cannot hold a shape to itself".into());
    }
    let from_anchor = fields.pair("at", ANY)?.unwrap_or_default();

    let mut joint = Joint {
        kind,
        from,
        from_anchor,
        to,
        to_anchor: Vec2::ZERO,
        length: 0.0,
        motor: Motor::default(),
    };
    if kind == JointKind::Pin {
        let speed = fields
            .rounded_number("motor", [-Motor::MAX_SPEED, Motor::MAX_SPEED])?
            .unwrap_or_default();
        joint.motor = Motor { speed, is_driven: fields.flag("driven") };
    } else {
        joint.to_anchor = required(fields.pair("to-at", ANY)?.or(to.map(|_| Vec2::ZERO)), "to-at")?;
        let [here, there] = joint.ends(scene);
        let length = fields.rounded_number("length", [Joint::SHORTEST, ANY[1]])?;
        joint.length = length.unwrap_or(max((there - here).length().rounded(), Joint::SHORTEST));
    }
    Ok(joint)
}
