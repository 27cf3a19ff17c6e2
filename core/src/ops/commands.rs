//! One record of op 53, as a typed command.

use super::surface;
use crate::math::vec2;
use crate::{
    BodyCommand, BodyId, Burst, EmitterCommand, EmitterId, Error, Grab, Kick, Launch, Physics,
    Result, Transition, WorldCommand, WorldId,
};
use wobble_contracts::wire::{Command, GrabMode, Handle};

/// A command for another kind of object finds its handle stale.
pub(super) fn run(physics: &mut Physics, target: Handle, number: u32, given: &[f32]) -> Result<()> {
    let command = Command::from_number(number).ok_or(Error::Missing("a known command"))?;
    let may_be_nan: &[usize] = match command {
        Command::Teleport | Command::Anchor => &[2],
        #[cfg(feature = "solid")]
        Command::Move => &[2],
        Command::Launch => &[2, 3],
        _ => &[],
    };
    let is_usable = |(index, value): (usize, &f32)| {
        value.is_finite() || value.is_nan() && may_be_nan.contains(&index)
    };
    if !given.iter().enumerate().all(is_usable) {
        return Err(Error::NotFinite("argument"));
    }

    let number = |index: usize| given.get(index).copied().unwrap_or(0.0);
    let optional = |index| Some(number(index)).filter(|value| !value.is_nan());
    let point = vec2(number(0), number(1));
    #[cfg(feature = "solid")]
    if let Some(done) = super::solid::run(physics, target, command, given) {
        return done;
    }
    #[cfg(feature = "soft")]
    if let Some(done) = super::soft::run(physics, target, command, given) {
        return done;
    }
    let body_command = match command {
        Command::Gravity => return physics.apply(WorldId(target), WorldCommand::Gravity(point)),
        Command::Listen => {
            return physics.apply(WorldId(target), WorldCommand::Listen(number(0) != 0.0));
        }
        Command::Burst => {
            let burst = Burst::new().at(point).count(number(2) as u32);
            let burst = burst.angle(number(3)).spread(number(4));
            let burst = given.get(5).map_or(burst, |&scale| burst.speed_scale(scale));
            return physics.apply(EmitterId(target), EmitterCommand::Burst(burst));
        }
        Command::Stream => {
            let position = vec2(number(1), number(2));
            let size = vec2(number(3), number(4));
            let stream = EmitterCommand::Stream { rate: number(0), position, size };
            return physics.apply(EmitterId(target), stream);
        }
        Command::Impulse => BodyCommand::Impulse { velocity: point, spin: number(2) },
        Command::Velocity => BodyCommand::Velocity { velocity: point, spin: number(2) },
        Command::Teleport => BodyCommand::Teleport { position: point, angle: optional(2) },
        Command::Launch => BodyCommand::Launch(Launch {
            from: point,
            to_x: optional(2),
            to_y: optional(3),
            duration: number(4),
            turn: number(5),
            end_offset: number(6),
            arrive: number(7),
            grow: number(8),
            end_scale: number(9),
            solid: number(10) != 0.0,
        }),
        Command::Hop => BodyCommand::Hop { up: number(0), stretch: number(1), spin: number(2) },
        Command::Kick => BodyCommand::Kick(Kick {
            squash: number(0),
            lean: number(1),
            spin: number(2),
            pulse: number(3),
        }),
        Command::Grab => BodyCommand::Grab(Grab {
            at: point,
            surface: surface(number(2)),
            mode: GrabMode::from_number(number(3) as u32).unwrap_or(GrabMode::Tether),
            strength: number(4),
        }),
        Command::Drag => BodyCommand::Drag { to: point, surface: surface(number(2)) },
        Command::Release => BodyCommand::Release,
        Command::Press => BodyCommand::Press { squash: number(0), pulse: number(1) },
        Command::Settle => BodyCommand::Settle { vx_scale: number(0), spin_scale: number(1) },
        Command::Anchor => BodyCommand::Anchor { home: point, angle: optional(2) },
        Command::Wake => BodyCommand::Wake,
        Command::Shift => BodyCommand::Shift(point),
        Command::AnchorToLayout => BodyCommand::AnchorToLayout,
        Command::RestAngle => BodyCommand::RestAngle(number(0)),
        Command::RestEvents => BodyCommand::RestEvents(number(0) != 0.0),
        Command::Show => BodyCommand::Show(transition(given)),
        Command::Hide => BodyCommand::Hide(transition(given)),
        Command::DragRules
        | Command::DragBounds
        | Command::Snap
        | Command::AddSnap
        | Command::GlideTo
        | Command::ClearDrag => {
            return super::drag::run(physics, BodyId(target), command, given);
        }
        _ => return Err(Error::Missing("a known command")),
    };
    physics.apply(BodyId(target), body_command)
}

/// An argument that is left out keeps its default.
fn transition(given: &[f32]) -> Transition {
    let mut transition = Transition::new();
    let Transition { scale, opacity, spring } = &mut transition;
    let fields = [scale, opacity, &mut spring.stiffness, &mut spring.damping];
    fields.into_iter().zip(given).for_each(|(field, &value)| *field = value);
    transition
}
