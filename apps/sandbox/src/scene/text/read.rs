use super::fields::{ANY, SceneFields};
use super::{FREEHAND, HEADER, VERSION};
use crate::camera::Camera;
use crate::choice::Choice;
use crate::form::{self, Form, Kind};
use crate::numbers::Rounded;
use crate::scene::{
    Dial, Ground, Hue, Joint, Link, Motor, Scene, Shape, ShapeId, State, Stuff, Weight, World,
};
use alloc::{collections::BTreeMap, format, rc::Rc, string::String, string::ToString};
use core::str::FromStr;
use wobble_core::math::max;
use wobble_kit::text::{Fields, ReadError, body};

/// The shape that each `id` in the file stands for.
type Labels = BTreeMap<String, ShapeId>;

impl FromStr for Scene {
    type Err = ReadError;

    fn from_str(text: &str) -> Result<Self, ReadError> {
        let mut lines = body(text, HEADER, VERSION)?;
        // The view goes by the world, and joints by shapes, wherever those are in the file.
        lines.sort_by_key(|line| (line.word != "world", Link::named(&line.word).is_some()));
        let mut scene = Self::default();
        let mut labels = Labels::new();
        for (index, line) in lines.iter().enumerate() {
            match (line.word.as_str(), Link::named(&line.word)) {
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
                (_, Some(link)) => {
                    scene.joints.push(line.read(|fields| joint(fields, link, &scene, &labels))?)
                }
                (word, None) => {
                    let id = scene.shapes.len() as ShapeId;
                    scene.shapes.push(line.read(|fields| shape(fields, word, id, &mut labels))?);
                }
            }
            scene.check_room().map_err(|full| line.error(full.to_string()))?;
        }
        Ok(scene)
    }
}

fn needed<T>(field: Option<T>, name: &str) -> Result<T, String> {
    field.ok_or_else(|| format!("{name}= is missing"))
}

fn world(fields: &mut Fields) -> Result<Scene, String> {
    let mut scene =
        Scene::new("", fields.pair("size", World::SIZES)?.unwrap_or(World::DEFAULT_SIZE));
    let world = &mut scene.world;
    world.edges = fields.choice("edges")?.unwrap_or(world.edges);
    for &dial in Dial::ALL {
        world[dial] = fields.amount(dial.word(), dial.range())?.unwrap_or(world[dial]);
    }
    Ok(scene)
}

fn view(fields: &mut Fields, usual: Camera) -> Result<Camera, String> {
    Ok(Camera {
        centre: fields.pair("at", ANY)?.unwrap_or(usual.centre),
        zoom: fields.amount("zoom", Camera::ZOOMS)?.unwrap_or(usual.zoom),
        angle: fields.amount("angle", ANY)?.unwrap_or(usual.angle),
    })
}

fn shape(
    fields: &mut Fields,
    word: &str,
    id: ShapeId,
    labels: &mut Labels,
) -> Result<Shape, String> {
    let form = match Kind::named(word) {
        Some(kind) => {
            let size = needed(fields.pair("size", form::SIZES)?, "size")?;
            if kind.is_even && size.x != size.y {
                return Err(format!("a {word} is as high as it is wide"));
            }
            Form::of(kind, size)
        }
        None if word == FREEHAND => Form::freehand(fields.path())?,
        None => return Err(format!("there is no such thing as \"{word:.24}\"")),
    };
    if let Some(label) = fields.text("id")
        && labels.insert(label.into(), id).is_some()
    {
        return Err(format!("another shape has id={label:.24}"));
    }
    let start = State {
        position: needed(fields.pair("at", ANY)?, "at")?,
        angle: fields.amount("angle", ANY)?.unwrap_or_default(),
        velocity: fields.pair("velocity", ANY)?.unwrap_or_default(),
        spin: fields.amount("spin", ANY)?.unwrap_or_default(),
    };
    let weight = fields.choice("weight")?.unwrap_or(Weight::Normal);
    let stuff = Stuff { weight, is_jelly: fields.flag("jelly"), is_fixed: fields.flag("fixed") };
    let hue = fields.choice("color")?.unwrap_or(Hue::ALL[id as usize % Hue::ALL.len()]);
    Ok(Shape { id, form: Rc::new(form), stuff, hue, start })
}

fn joint(fields: &mut Fields, link: Link, scene: &Scene, labels: &Labels) -> Result<Joint, String> {
    let mut shape = |name| {
        let find = |label: &str| {
            labels.get(label).copied().ok_or_else(|| format!("no shape has id={label:.24}"))
        };
        fields.text(name).map(find).transpose()
    };
    let from = needed(shape("from")?, "from")?;
    let to = shape("to")?;
    if to == Some(from) {
        return Err("a joint cannot hold a shape to itself".into());
    }
    let at = fields.pair("at", ANY)?.unwrap_or_default();
    let (to_at, length, motor) = Default::default();
    let mut joint = Joint { link, from, at, to, to_at, length, motor };
    if link == Link::Pin {
        let speed = fields.amount("motor", [-Motor::FASTEST, Motor::FASTEST])?.unwrap_or_default();
        joint.motor = Motor { speed, is_driven: fields.flag("driven") };
    } else {
        joint.to_at = needed(fields.pair("to-at", ANY)?.or(to.map(|_| to_at)), "to-at")?;
        let [here, there] = joint.ends(scene);
        let length = fields.amount("length", [Joint::SHORTEST, ANY[1]])?;
        joint.length = length.unwrap_or(max((there - here).length().rounded(), Joint::SHORTEST));
    }
    Ok(joint)
}
