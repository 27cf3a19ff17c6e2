use super::fields::{ANY, SceneFields, required};
use super::{BAR, CONVEYOR, DEFORMED, FREEHAND, GROUND, HEADER, VERSION, puzzle, water};
use crate::camera::Camera;
use crate::choice::Choice;
use crate::geometry::{self, Bar, Kind, Polygon, ShapeGeometry};
use crate::math::Rounded;
use crate::scene::{
    Consistency, Ground, Hue, Joint, JointKind, Material, Motor, Parameter, Scene, Shape, ShapeId,
    State, Weight, World,
};
use alloc::{collections::BTreeMap, format, rc::Rc, string::String, string::ToString, vec::Vec};
use core::str::FromStr;
use wobble_core::Vec2;
use wobble_core::math::max;
use wobble_kit::text::{Fields, Line, ReadError, body_up_to};

/// Far more than a file needs. It bounds the memory that reading takes.
const MAX_LINES: usize = 4096;

/// The shape that each `id` in the file stands for.
pub type Labels = BTreeMap<String, ShapeId>;

impl FromStr for Scene {
    type Err = ReadError;

    fn from_str(text: &str) -> Result<Self, ReadError> {
        let mut lines = body_up_to(text, HEADER, VERSION, MAX_LINES)?;
        lines.sort_by_key(|line| reading_order(&line.word));
        let mut scene = Self::default();
        let mut labels = Labels::new();
        for (index, line) in lines.iter().enumerate() {
            if line.word == "world" && index > 0 {
                return Err(line.error("there is a world already"));
            }
            if line.word == "rules" && lines[..index].iter().any(|it| it.word == line.word) {
                return Err(line.error("there are rules already"));
            }
            scene.read_line(line, &mut labels)?;
            scene.check_limits().map_err(|limit| line.error(limit.to_string()))?;
        }
        Ok(scene)
    }
}

/// The view depends on the world, and some lines name shapes, so those are read first.
fn reading_order(word: &str) -> u8 {
    match word {
        "world" => 0,
        _ if word == DEFORMED || JointKind::named(word).is_some() => 2,
        _ if puzzle::WORDS.contains(&word) => 2,
        _ => 1,
    }
}

impl Scene {
    fn read_line(&mut self, line: &Line, labels: &mut Labels) -> Result<(), ReadError> {
        match line.word.as_str() {
            "world" => *self = line.read(world)?,
            "name" => self.name = Self::shortened(line.rest),
            "view" => self.view = line.read(|fields| view(fields, self.view))?,
            word @ (GROUND | CONVEYOR) => {
                self.terrain.extend(line.read(|fields| ground(fields, word))?)
            }
            water::POOL => self.water.pools.push(line.read(water::pool)?),
            water::TAP => self.water.taps.push(line.read(water::tap)?),
            water::DRAIN => self.water.drains.push(line.read(water::drain)?),
            water::DROPS => {
                let more = line.read(|fields| Ok(water::drops(fields)))?;
                self.water.drops = self.water.drops.iter().copied().chain(more).collect();
            }
            DEFORMED => line.read(|fields| deform(fields, self, labels))?,
            word if puzzle::WORDS.contains(&word) => {
                line.read(|fields| puzzle::read(fields, word, labels, &mut self.puzzle))?
            }
            word => match JointKind::named(word) {
                Some(kind) => {
                    self.joints.push(line.read(|fields| joint(fields, kind, self, labels))?)
                }
                None => {
                    let id = self.shapes.len() as ShapeId;
                    self.shapes.push(line.read(|fields| shape(fields, word, id, labels))?);
                }
            },
        }
        Ok(())
    }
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

fn ground(fields: &mut Fields, word: &str) -> Result<Vec<Ground>, String> {
    let mut belt_speed = None;
    if word == CONVEYOR {
        let speeds = [-Ground::MAX_BELT_SPEED, Ground::MAX_BELT_SPEED];
        belt_speed = fields.rounded_number("speed", speeds)?.or(Some(Ground::BELT_SPEED));
    }
    let pieces = Ground::pieces(fields.path(), belt_speed);
    if pieces.is_empty() {
        return Err(format!("{word} needs two points, such as 0,400 200,380"));
    }
    Ok(pieces)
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
        Material { weight, consistency: consistency(fields)?, is_fixed: fields.flag("fixed") };
    let hue = fields.choice("color")?.unwrap_or(Hue::ALL[id as usize % Hue::ALL.len()]);
    let respawn = fields.pair("respawn", ANY)?;
    Ok(Shape { id, geometry: Rc::new(geometry), material, hue, start, respawn, deformed: None })
}

fn consistency(fields: &mut Fields) -> Result<Consistency, String> {
    let softness = fields.rounded_number("soft", Consistency::SOFTNESSES)?;
    let soft = softness
        .map(Consistency::Soft)
        .or_else(|| fields.flag("soft").then_some(Consistency::JELLY));
    match (soft, fields.flag("jelly")) {
        (Some(_), true) => Err("a shape is soft or jelly, but not both".into()),
        (Some(soft), false) => Ok(soft),
        (None, true) => Ok(Consistency::Wobbly),
        (None, false) => Ok(Consistency::Rigid),
    }
}

/// The shape whose id is in the field `name`.
pub fn labelled(
    fields: &mut Fields,
    name: &str,
    labels: &Labels,
) -> Result<Option<ShapeId>, String> {
    let find = |label: &str| {
        labels.get(label).copied().ok_or_else(|| format!("no shape has id={label:.24}"))
    };
    fields.text(name).map(find).transpose()
}

fn deform(fields: &mut Fields, scene: &mut Scene, labels: &Labels) -> Result<(), String> {
    let id = required(labelled(fields, "shape", labels)?, "shape")?;
    let shape = &mut scene.shapes[id as usize];
    let outline = fields.path();
    if shape.material.softness().is_none() {
        return Err("only a soft shape that is not fixed can be deformed".into());
    }
    if !(3..=Polygon::CORNERS).contains(&outline.len()) {
        return Err("it needs 3 to 32 points".into());
    }
    shape.deformed = Some(outline.into_iter().map(Rounded::rounded).collect());
    Ok(())
}

fn joint(
    fields: &mut Fields,
    kind: JointKind,
    scene: &Scene,
    labels: &Labels,
) -> Result<Joint, String> {
    let from = required(labelled(fields, "from", labels)?, "from")?;
    let to = labelled(fields, "to", labels)?;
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
        travel: Vec2::ZERO,
        motor: Motor::default(),
    };
    if let Some(most) = kind.max_speed() {
        let speed = fields.rounded_number("motor", [-most, most])?.unwrap_or_default();
        joint.motor = Motor { speed, is_driven: fields.flag("driven") };
    }
    if kind.has_rail() {
        let [here, _] = joint.ends(scene);
        let here = to.and_then(|to| scene.shape(to)).map_or(here, |to| to.start.to_local(here));
        joint.to_anchor = fields.pair("to-at", ANY)?.unwrap_or(here.rounded());
        let default = (kind == JointKind::Suspension).then_some(Joint::SUSPENSION_TRAVEL);
        joint.travel = required(fields.pair("travel", ANY)?.or(default), "travel")?;
        if joint.travel.length() < Joint::SHORTEST {
            return Err("its travel is under 1 px".into());
        }
    } else if kind != JointKind::Pin {
        joint.to_anchor = required(fields.pair("to-at", ANY)?.or(to.map(|_| Vec2::ZERO)), "to-at")?;
        let [here, there] = joint.ends(scene);
        let length = fields.rounded_number("length", [Joint::SHORTEST, ANY[1]])?;
        joint.length = length.unwrap_or(max((there - here).length().rounded(), Joint::SHORTEST));
    }
    Ok(joint)
}
