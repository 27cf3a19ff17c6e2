//! Commands as `do` statements.

use crate::statements::{Statements, Word, arguments};
use wobble_contracts::limits::COMMAND_ARGUMENTS;
use wobble_contracts::wire::Command as Wire;
use wobble_core::{
    Axes, BodyCommand, Burst, ColliderCommand, Command, DragBounds, DragCommand, DragRules,
    EmitterCommand, Geometry, Grab, Handle, Kick, Launch, Shape, Transition, Vec2, WorldCommand,
    ZoneCommand,
};

/// What [`Recorder::apply`](crate::Recorder::apply) takes: any [`Command`] of the core.
pub trait Recordable: Command<Target: Copy + Into<Handle>> + Copy + Encode {}

impl<C: Command<Target: Copy + Into<Handle>> + Copy + Encode> Recordable for C {}

pub trait Encode {
    /// Returns `None` if the statements cannot give it exactly.
    fn encode(self, out: &mut Statements<'_>) -> Option<()>;
}

impl Encode for WorldCommand {
    fn encode(self, out: &mut Statements<'_>) -> Option<()> {
        match self {
            Self::Gravity(gravity) => out.command(Wire::Gravity, &[&gravity]),
            Self::Listen(is_on) => out.command(Wire::Listen, &[&is_on]),
            Self::Origin(surface, origin) => out.typed_command("setOrigin", &[&surface, &origin]),
            Self::UserData(data) => out.user_data(data),
            #[cfg(feature = "solid")]
            Self::Explode(explosion) => crate::solid::explode(out, explosion)?,
            _ => return None,
        }
        Some(())
    }
}

impl Encode for BodyCommand {
    fn encode(self, out: &mut Statements<'_>) -> Option<()> {
        match self {
            Self::Impulse { velocity, spin } => out.command(Wire::Impulse, &[&velocity, &spin]),
            Self::Velocity { velocity, spin } => out.command(Wire::Velocity, &[&velocity, &spin]),
            Self::Teleport { position, angle } => out.command(Wire::Teleport, &[&position, &angle]),
            Self::Shift(by) => out.command(Wire::Shift, &[&by]),
            Self::Launch(it) => out.command(
                Wire::Launch,
                arguments!(it: Launch;
                    from, to_x, to_y, duration, turn, end_offset, arrive, grow, end_scale, solid),
            ),
            Self::Hop { up, stretch, spin } => out.command(Wire::Hop, &[&up, &stretch, &spin]),
            Self::Kick(it) => {
                out.command(Wire::Kick, arguments!(it: Kick; squash, lean, spin, pulse))
            }
            Self::Grab(it) => {
                out.command(Wire::Grab, arguments!(it: Grab; at, surface, mode, strength))
            }
            Self::Drag { to, surface } => out.command(Wire::Drag, &[&to, &surface]),
            Self::Release => out.command(Wire::Release, &[]),
            Self::Press { squash, pulse } => out.command(Wire::Press, &[&squash, &pulse]),
            Self::Settle { vx_scale, spin_scale } => {
                out.command(Wire::Settle, &[&vx_scale, &spin_scale]);
            }
            Self::Anchor { home, angle } => out.command(Wire::Anchor, &[&home, &angle]),
            Self::AnchorToLayout => out.command(Wire::AnchorToLayout, &[]),
            Self::RestAngle(angle) => out.command(Wire::RestAngle, &[&angle]),
            Self::RestEvents(is_on) => out.command(Wire::RestEvents, &[&is_on]),
            Self::Show(transition) => show_or_hide(out, Wire::Show, transition)?,
            Self::Hide(transition) => show_or_hide(out, Wire::Hide, transition)?,
            Self::Wake => out.command(Wire::Wake, &[]),
            Self::Shape(Shape::None) => out.typed_command("setShape none", &[]),
            Self::Shape(Shape::Circle { radius }) => {
                out.typed_command("setShape circle", &[&radius])
            }
            Self::Shape(Shape::Box { half_size, corner }) => {
                out.typed_command("setShape box", &[&half_size, &corner]);
            }
            Self::Material { restitution, friction } => {
                out.typed_command("setMaterial", &[&restitution, &friction]);
            }
            Self::Filter { layer, mask } => out.typed_command("setFilter", &[&layer, &mask]),
            Self::UserData(data) => out.user_data(data),
            #[cfg(feature = "solid")]
            Self::Force { force, point: None } => out.command(Wire::Force, &[&force]),
            #[cfg(feature = "solid")]
            Self::Force { force, point: Some(point) } => {
                out.command(Wire::Force, &[&force, &point])
            }
            #[cfg(feature = "solid")]
            Self::Torque(torque) => out.command(Wire::Torque, &[&torque]),
            _ => return None,
        }
        Some(())
    }
}

fn show_or_hide(out: &mut Statements<'_>, command: Wire, it: Transition) -> Option<()> {
    out.command(
        command,
        arguments!(it: Transition; scale, opacity, spring.stiffness, spring.damping),
    );
    Some(())
}

impl Encode for DragCommand<'_> {
    fn encode(self, out: &mut Statements<'_>) -> Option<()> {
        match self {
            Self::Rules(rules) => drag_rules(out, rules)?,
            Self::Snap(points) => {
                let mut records = points.chunks(COMMAND_ARGUMENTS / 2);
                out.command(Wire::Snap, &[]);
                point_words(out, records.next().unwrap_or_default());
                for points in records {
                    out.command(Wire::AddSnap, &[]);
                    point_words(out, points);
                }
            }
            Self::GlideTo(offset) => out.command(Wire::GlideTo, &[&offset]),
            Self::Clear => out.command(Wire::ClearDrag, &[]),
            _ => return None,
        }
        Some(())
    }
}

fn drag_rules(out: &mut Statements<'_>, rules: DragRules) -> Option<()> {
    Axes::from_bits(rules.axes.bits())?;
    let it = rules.bounds(DragBounds::None);
    out.command(
        Wire::DragRules,
        arguments!(it: DragRules;
            axes, elastic, friction, grid, spring.stiffness, spring.damping, overscroll, glide),
    );
    match rules.bounds {
        DragBounds::None => out.command(Wire::DragBounds, &[]),
        DragBounds::Box { min, max } => out.command(Wire::DragBounds, &[&min, &max]),
        // The wire would round a large id to an `f32`.
        DragBounds::View(view) => out.typed_command("setDragView", &[&view]),
        _ => return None,
    }
    Some(())
}

impl Encode for ColliderCommand<'_> {
    fn encode(self, out: &mut Statements<'_>) -> Option<()> {
        match self {
            Self::Geometry(geometry) => with_geometry(out, "setGeometry", &geometry)?,
            Self::Material { restitution, friction } => {
                out.typed_command("setMaterial", &[&restitution, &friction]);
            }
            Self::Filter { layer, mask } => out.typed_command("setFilter", &[&layer, &mask]),
            Self::UserData(data) => out.user_data(data),
            #[cfg(feature = "solid")]
            Self::Move { position, angle } => out.command(Wire::Move, &[&position, &angle]),
            #[cfg(feature = "solid")]
            Self::Teleport { position, angle } => out.command(Wire::Teleport, &[&position, &angle]),
            #[cfg(feature = "solid")]
            Self::SurfaceSpeed(speed) => out.command(Wire::SurfaceSpeed, &[&speed]),
            _ => return None,
        }
        Some(())
    }
}

impl Encode for ZoneCommand<'_> {
    fn encode(self, out: &mut Statements<'_>) -> Option<()> {
        match self {
            Self::Geometry(geometry) => with_geometry(out, "setGeometry", &geometry)?,
            Self::Mask(mask) => out.typed_command("setMask", &[&mask]),
            #[cfg(feature = "soft")]
            Self::Flow(flow) => crate::soft::set_flow(out, flow)?,
            Self::UserData(data) => out.user_data(data),
            _ => return None,
        }
        Some(())
    }
}

impl Encode for EmitterCommand {
    fn encode(self, out: &mut Statements<'_>) -> Option<()> {
        match self {
            Self::Burst(it) => {
                out.command(
                    Wire::Burst,
                    arguments!(it: Burst; at, count, angle, spread, speed_scale),
                );
            }
            Self::Stream { rate, position, size } => {
                out.command(Wire::Stream, &[&rate, &position, &size]);
            }
            Self::UserData(data) => out.user_data(data),
            _ => return None,
        }
        Some(())
    }
}

/// A command whose arguments are a geometry.
pub fn with_geometry(
    out: &mut Statements<'_>,
    command: &str,
    geometry: &Geometry<'_>,
) -> Option<()> {
    let mut write = |words: &[&dyn Word], points| {
        out.typed_command(command, words);
        point_words(out, points);
    };
    match *geometry {
        Geometry::Circle { centre, radius, .. } => write(&[&"circle", &centre, &radius], &[]),
        Geometry::Box { centre, half_size, corner, .. } => {
            write(&[&"box", &centre, &half_size, &corner], &[]);
        }
        Geometry::Chain { points, radius, closed, .. } => {
            write(&[&if closed { "closedChain" } else { "chain" }, &radius], points);
        }
        #[cfg(feature = "solid")]
        Geometry::Polygon { points, radius, .. } => write(&[&"polygon", &radius], points),
        Geometry::View { view, pad, corner, .. } => write(&[&"node", &view, &pad, &corner], &[]),
        Geometry::Enclosure { view, pad, .. } => write(&[&"enclosure", &view, &pad], &[]),
        _ => return None,
    }
    Some(())
}

pub fn point_words(out: &mut Statements<'_>, points: &[Vec2]) {
    points.iter().for_each(|point| out.words(&[point]));
}
