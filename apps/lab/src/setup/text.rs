//! Reads and writes setup files.

use super::{SEEDS, SWITCH, Setup, scene_named, scene_words, switch};
use crate::scenes::{BodyState, MAX_RESUMED};
use crate::{Camera, Keyframe, MOVES, Shot};
use alloc::{format, string::String};
use core::{fmt, str::FromStr};
use wobble_core::math::{limit, sanitize};
use wobble_kit::text::{END, Fields, Line, ReadError, body_up_to};
use wobble_lab_physics::{Body, Vec3};

const HEADER: &str = "wobble-lab";
const VERSION: u32 = 1;
/// Far more than a file needs. It bounds the memory that reading takes.
const MAX_LINES: usize = 4096;
/// No body is farther from the origin along an axis, in px.
const FARTHEST: f32 = 1e6;

impl FromStr for Setup {
    type Err = ReadError;

    fn from_str(text: &str) -> Result<Self, ReadError> {
        let lines = body_up_to(text, HEADER, VERSION, MAX_LINES)?;
        let known = ["scene", "camera", "shot", "key", "body"];
        if let Some(line) = lines.iter().find(|line| !known.contains(&line.word.as_str())) {
            let word = &line.word;
            let known = known.join(", ");
            return Err(line.error(format!("\"{word:.24}\" should be one of {known}")));
        }
        let all = |word: &'static str| lines.iter().filter(move |line| line.word == word);
        let only = |word| match all(word).nth(1) {
            Some(second) => Err(second.error(format!("there is a {word} already"))),
            None => Ok(all(word).next()),
        };
        let missing = || ReadError { line: 1, cause: "no line says \"scene name=...\"".into() };
        let mut setup = only("scene")?.ok_or_else(missing)?.read(scene)?;
        if let Some(line) = only("camera")? {
            setup.camera = line.read(|fields| camera(fields, setup.camera))?;
        }
        setup.shot = shot(only("shot")?, all("key"), setup.camera)?;

        let listed = all("body").count();
        let expected = setup.experiment().progress().bodies.len();
        if let Some(last) = all("body").next_back().filter(|_| listed != expected) {
            let cause = format!("the scene has {expected} bodies, not {listed}; list all or none");
            return Err(last.error(cause));
        }
        setup.progress.bodies =
            all("body").map(|line| line.read(motion)).collect::<Result<_, _>>()?;
        Ok(setup)
    }
}

fn scene(fields: &mut Fields) -> Result<Setup, String> {
    let mut setup =
        Setup::of(fields.parsed("name", scene_named, scene_words)?.ok_or("name= is missing")?);
    setup.seed =
        fields.parsed("seed", |text| text.parse().ok(), || SEEDS.into())?.unwrap_or(setup.seed);
    setup.has_effect = fields.parsed("effect", switch, || SWITCH.into())?.unwrap_or(true);
    for (parameter, value) in setup.scene.parameters.iter().zip(&mut setup.parameters) {
        *value = fields
            .parsed(parameter.word, |text| parameter.parse(text), || parameter.wanted())?
            .unwrap_or(*value);
    }
    setup.progress.samples =
        fields.number("samples", [0.0, MAX_RESUMED as f32])?.unwrap_or(0.0) as u32;
    Ok(setup)
}

fn camera(fields: &mut Fields, default: Camera) -> Result<Camera, String> {
    Ok(Camera {
        yaw: fields.number("yaw", Camera::YAWS)?.unwrap_or(default.yaw),
        pitch: fields.number("pitch", Camera::PITCHES)?.unwrap_or(default.pitch),
        zoom: fields.number("zoom", Camera::ZOOMS)?.unwrap_or(default.zoom),
        target: fields.numbers("at", Camera::TARGETS)?.map_or(default.target, Vec3::from),
    })
}

fn shot<'a>(
    line: Option<&Line>,
    keys: impl Iterator<Item = &'a Line<'a>>,
    default: Camera,
) -> Result<Shot, ReadError> {
    let read =
        |fields: &mut Fields| Ok((fields.number("seconds", Shot::SECONDS)?, fields.flag("loop")));
    let (seconds, loops) = line.map(|line| line.read(read)).transpose()?.unwrap_or_default();
    let seconds = seconds.unwrap_or(Shot::DEFAULT_SECONDS);
    let mut shot = None::<Shot>;
    for line in keys {
        let key = line.read(|fields| {
            let when = fields.number("when", [0.0, 1.0])?.ok_or("when= is missing")?;
            Ok(Keyframe { when, camera: camera(fields, default)? })
        })?;
        match &mut shot {
            None => shot = Some(Shot::new(seconds, loops, key)),
            Some(shot) if shot.key_near(key.when).is_some() => {
                return Err(line.error("another key is within 0.02 of this one"));
            }
            Some(shot) if shot.has_room_at(key.when) => shot.set(key),
            Some(_) => {
                return Err(line.error(format!("a shot has {} keys at most", Shot::MAX_KEYS)));
            }
        }
    }
    Ok(shot.unwrap_or_else(|| MOVES[0].shot(default, seconds)))
}

fn motion(fields: &mut Fields) -> Result<BodyState, String> {
    let mut vector =
        |name, most: f32| fields.numbers(name, [-most, most]).map(|found| found.map(Vec3::from));
    Ok(BodyState {
        position: vector("at", FARTHEST)?.ok_or("at= is missing")?,
        velocity: vector("velocity", Body::MAX_SPEED)?.unwrap_or_default(),
        spin: vector("spin", Body::MAX_SPEED)?.unwrap_or_default(),
    })
}

impl fmt::Display for Setup {
    fn fmt(&self, out: &mut fmt::Formatter<'_>) -> fmt::Result {
        let Self { scene, seed, camera, shot, has_effect, parameters, progress } = self;
        write!(out, "{HEADER} {VERSION}\nscene name={} seed={seed}", scene.word)?;
        for (parameter, value) in scene.parameters.iter().zip(parameters) {
            write!(out, " {}={}", parameter.word, parameter.text(*value))?;
        }
        if progress.samples > 0 {
            write!(out, " samples={}", progress.samples)?;
        }
        writeln!(out, "{}\ncamera {camera}", if *has_effect { "" } else { " effect=off" })?;
        writeln!(out, "shot seconds={}{}", shot.seconds, if shot.loops { " loop" } else { "" })?;
        for Keyframe { when, camera } in shot.keys() {
            writeln!(out, "key when={when} {camera}")?;
        }
        for BodyState { position, velocity, spin } in &progress.bodies {
            write!(out, "body at={}", Parts(*position, FARTHEST))?;
            for (name, vector) in [("velocity", *velocity), ("spin", *spin)] {
                if vector != Vec3::ZERO {
                    write!(out, " {name}={}", Parts(vector, Body::MAX_SPEED))?;
                }
            }
            writeln!(out)?;
        }
        writeln!(out, "{END}")
    }
}

/// Formats the camera as the fields of a line.
impl fmt::Display for Camera {
    fn fmt(&self, out: &mut fmt::Formatter<'_>) -> fmt::Result {
        let Self { yaw, pitch, zoom, target } = *self;
        write!(out, "yaw={yaw} pitch={pitch} zoom={zoom} at={}", Parts(target, Self::TARGETS[1]))
    }
}

/// Formats a vector, clamped to the range that the reader accepts.
struct Parts(Vec3, f32);

impl fmt::Display for Parts {
    fn fmt(&self, out: &mut fmt::Formatter<'_>) -> fmt::Result {
        let [x, y, z] = <[f32; 3]>::from(self.0).map(|part| limit(sanitize(part), self.1));
        write!(out, "{x},{y},{z}")
    }
}
