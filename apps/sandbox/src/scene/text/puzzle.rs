//! Reads and writes the lines that make a scene a puzzle.

use super::fields::{ANY, Pair, SceneFields, flag, points, required};
use super::read::{Labels, labelled};
use crate::math::centred;
use crate::scene::{Glass, Goal, HintStep, Puzzle, Rules, Scene, World};
use alloc::{format, string::String, vec::Vec};
use core::fmt::{self, Formatter};
use wobble_kit::Area;
use wobble_kit::text::Fields;

/// The first words of a puzzle's lines.
pub const WORDS: [&str; 5] = ["star", "glass", "rules", "keep-out", "hint"];
/// The words for steering left, not at all, and right.
const WAYS: [(&str, i8); 3] = [("left", -1), ("wait", 0), ("right", 1)];
/// The range of the time for which a hint holds an arrow, in seconds.
const SECONDS: [f32; 2] = [0.1, 20.0];

/// Adds a line that starts with one of [`WORDS`] to `puzzle`.
pub fn read(
    fields: &mut Fields,
    word: &str,
    labels: &Labels,
    puzzle: &mut Puzzle,
) -> Result<(), String> {
    match word {
        "star" => {
            let shape = required(labelled(fields, "for", labels)?, "for")?;
            let position = required(fields.pair("at", ANY)?, "at")?;
            puzzle.goals.push(Goal::Star { position, shape });
        }
        "glass" => puzzle.goals.push(Goal::Glass(Glass { inside: area(fields, Glass::SIZES)? })),
        "rules" => puzzle.rules = rules(fields)?,
        "keep-out" => puzzle.keep_outs.push(area(fields, [1.0, World::SIZES[1]])?),
        _ => puzzle.hint.push(hint_step(fields)?),
    }
    let limits = [
        (puzzle.goals.len(), Puzzle::GOALS, "stars and glasses"),
        (puzzle.keep_outs.len(), Puzzle::KEEP_OUTS, "keep-out areas"),
        (puzzle.hint.len(), Puzzle::HINT_STEPS, "hint lines"),
    ];
    let exceeded = limits.into_iter().find(|(count, limit, _)| count > limit);
    exceeded.map_or(Ok(()), |(_, limit, what)| Err(format!("a puzzle holds {limit} {what}")))
}

fn area(fields: &mut Fields, sizes: [f32; 2]) -> Result<Area, String> {
    let centre = required(fields.pair("at", ANY)?, "at")?;
    Ok(centred(centre, required(fields.pair("size", sizes)?, "size")?))
}

fn rules(fields: &mut Fields) -> Result<Rules, String> {
    let mut count = |name: &str, most: u32| {
        let parse = |text: &str| text.parse().ok().filter(|count| *count <= most);
        fields.parsed(name, parse, || format!("a whole number from 0 to {most}"))
    };
    let ink = count("ink", Rules::MAX_INK)?.unwrap_or(Rules::default().ink);
    let two_stars = count("two-stars", ink)?;
    let three_stars = count("three-stars", two_stars.unwrap_or(ink))?;
    let two_stars = two_stars.unwrap_or((ink * 2 / 3).max(three_stars.unwrap_or_default()));
    Ok(Rules {
        ink,
        two_stars,
        three_stars: three_stars.unwrap_or(two_stars / 2),
        pins: count("pins", Rules::MAX_PINS)?.unwrap_or_default(),
        may_draw: !fields.flag("no-draw"),
        may_pour: fields.flag("pour"),
        may_tilt: fields.flag("tilt"),
    })
}

fn hint_step(fields: &mut Fields) -> Result<HintStep, String> {
    if let Some((_, way)) = WAYS.into_iter().find(|(word, _)| fields.flag(word)) {
        let seconds = required(fields.rounded_number("seconds", SECONDS)?, "seconds")?;
        return Ok(HintStep::Steer { way, seconds });
    }
    let kind = ["draw", "pour", "pin"].into_iter().find(|word| fields.flag(word));
    let kind = kind.ok_or("a hint is one of draw, pin, pour, left, right, wait")?;
    let path: Vec<_> = fields.path();
    match (kind, &path[..]) {
        ("pin", &[point]) => Ok(HintStep::Pin(point)),
        ("pin", _) => Err("a pin needs one point, such as 160,100".into()),
        _ if !(1..=Puzzle::HINT_POINTS).contains(&path.len()) => Err(format!(
            "a stroke needs 1 to {} points, such as 40,90 160,100",
            Puzzle::HINT_POINTS
        )),
        ("draw", _) => Ok(HintStep::Draw(path)),
        _ => Ok(HintStep::Pour(path)),
    }
}

/// Writes a scene's puzzle lines, each after a line break.
pub fn write(out: &mut Formatter<'_>, scene: &Scene) -> fmt::Result {
    let Puzzle { goals, rules, keep_outs, hint } = &scene.puzzle;
    for goal in goals {
        match *goal {
            Goal::Star { position, shape } => {
                write!(out, "\nstar at={} for={}", Pair(position), scene.label(shape))?
            }
            Goal::Glass(glass) => write_area(out, "glass", glass.inside)?,
        }
    }
    if !goals.is_empty() || *rules != Rules::default() {
        let Rules { ink, two_stars, three_stars, pins, may_draw, may_pour, may_tilt } = *rules;
        write!(
            out,
            "\nrules ink={ink} two-stars={two_stars} three-stars={three_stars} pins={pins}"
        )?;
        flag(out, "no-draw", !may_draw)?;
        flag(out, "pour", may_pour)?;
        flag(out, "tilt", may_tilt)?;
    }
    keep_outs.iter().try_for_each(|area| write_area(out, "keep-out", *area))?;
    hint.iter().try_for_each(|step| write_hint_step(out, step))
}

fn write_area(out: &mut Formatter<'_>, word: &str, area: Area) -> fmt::Result {
    write!(out, "\n{word} at={} size={}", Pair(area.middle()), Pair(area.size()))
}

fn write_hint_step(out: &mut Formatter<'_>, step: &HintStep) -> fmt::Result {
    let (word, path) = match step {
        HintStep::Draw(path) => ("draw", &path[..]),
        HintStep::Pin(point) => ("pin", core::slice::from_ref(point)),
        HintStep::Pour(path) => ("pour", &path[..]),
        HintStep::Steer { way, seconds } => {
            let (word, _) = WAYS[(way.signum() + 1) as usize];
            return write!(out, "\nhint {word} seconds={seconds}");
        }
    };
    write!(out, "\nhint {word}")?;
    points(out, path)
}
