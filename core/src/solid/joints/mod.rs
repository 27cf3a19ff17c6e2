//! Joints between two bodies, or a body and the world.

mod brakes;
mod def;
mod ends;
mod guess;
mod hinge;
mod link;

pub use def::{JointCommand, JointDef};
pub(crate) use ends::End;
pub(crate) use guess::tame_wild_guesses;

use super::contacts::{GROUND, Pace};
use super::twist::{Track, Twist};
use crate::definition::{NO_MINIMUM, Validate};
use crate::math::{Rotation, Vec2, max, min, sanitize};
use crate::{Body, BodyId, JointKind, Result};
use brakes::Brakes;
use ends::Ends;
use hinge::Hinge;
use link::Link;
use wobble_contracts::hash_fields;

/// A joint that is out by less than this, in px, is left alone.
const SLOP: f32 = 0.01;
/// What a slice leaves of a load that pulls a joint the way that it is already out.
const CONTRARY_KEPT: f32 = 0.9;
/// A motor that uses this share of its torque has stalled.
const STALLED: f32 = 0.999;

/// Holds two bodies together, or one to the world.
#[derive(Clone, Debug)]
pub struct Joint {
    /// Its points are in their bodies' frames, and its length is filled in.
    def: JointDef,
    bodies: (BodyId, Option<BodyId>),
    /// How far the first body was turned from the second when they were joined.
    rest_angle: f32,
    loads: Loads,
    strain: f32,
    torque: f32,
    /// The next joint of each of its bodies.
    pub(crate) next: [u16; 2],
    ends: Ends,
    work: Work,
    brakes: Brakes,
    /// Whether its first guess in this slice threw its ends apart.
    is_wild: bool,
}
hash_fields!(Joint { def, bodies, rest_angle, loads, strain, torque } skip { next, ends, work, brakes, is_wild });

/// The impulses of the last slice on the first body. As for contacts, they are in px/s.
#[derive(Clone, Copy, Debug, Default)]
struct Loads {
    /// A link has only an x, which is along it.
    point: Vec2,
    motor: f32,
    limit: f32,
    /// The reduced mass that they are measured by.
    mass: f32,
}
hash_fields!(Loads { point, motor, limit, mass });

impl Loads {
    /// Of the impulse at the point, or a little more.
    #[inline(always)]
    fn size(&self) -> f32 {
        self.point.x.abs() + self.point.y.abs()
    }
}

/// What a joint is doing in this slice.
#[derive(Clone, Copy, Debug)]
enum Work {
    Asleep,
    Ready,
    Hinge(Hinge),
    Link(Link),
    Broken,
}

impl Joint {
    pub(crate) fn new(
        a: (BodyId, &Body),
        b: Option<(BodyId, &Body)>,
        def: &JointDef,
    ) -> Result<Self> {
        let mut def = def.checked()?;
        def.length = def.length.or(Some(sanitize((def.point_a - def.point_b).length())));
        def.limits = def.limits.map(|[from, to]| [min(from, to), max(from, to)]);
        let own = |body: &Body, point: Vec2| {
            Rotation::new(body.angle).apply_inverse(point - body.position).sanitized()
        };
        def.point_a = own(a.1, def.point_a);
        def.point_b = b.map_or(def.point_b.sanitized(), |(_, body)| own(body, def.point_b));
        Ok(Self {
            def,
            bodies: (a.0, b.map(|(id, _)| id)),
            rest_angle: sanitize(a.1.angle - b.map_or(0.0, |(_, body)| body.angle)),
            loads: Loads::default(),
            strain: 0.0,
            torque: 0.0,
            next: [0; 2],
            ends: Ends::default(),
            work: Work::Asleep,
            brakes: Brakes::default(),
            is_wild: false,
        })
    }

    /// What it holds.
    pub fn kind(&self) -> JointKind {
        self.def.kind
    }

    /// Its bodies. With no second one, the first is joined to the world.
    pub fn bodies(&self) -> (BodyId, Option<BodyId>) {
        self.bodies
    }

    /// The force that it carries, in mass × px/s². For a rod, a rope or a spring, a pull is above
    /// zero and a push is below.
    pub fn strain(&self) -> f32 {
        self.strain
    }

    /// What a weld, or a pin's motor and limits, turn the first body by: clockwise, in mass × px²/s².
    pub fn torque(&self) -> f32 {
        self.torque
    }

    /// The length that a rod, a rope or a spring is set to, in px.
    pub fn length(&self) -> f32 {
        self.def.length.unwrap_or(0.0)
    }

    /// The number of your own that is kept with the joint.
    pub fn user_data(&self) -> u64 {
        self.def.user_data
    }

    pub(crate) fn apply(&mut self, command: JointCommand) -> Result<()> {
        let def = &mut self.def;
        match command {
            JointCommand::Motor { speed, torque } => {
                (def.motor_speed, def.motor_torque) =
                    (speed.validate("speed", NO_MINIMUM)?, def::admit_force(torque, "torque")?);
            }
            JointCommand::Spring(spring) => def.elasticity = spring.validate("spring", 0.0)?,
            JointCommand::Length(length) => def.length = Some(length.validate("length", 0.0)?),
            JointCommand::UserData(user_data) => def.user_data = user_data,
        }
        Ok(())
    }

    pub(crate) fn def(&self) -> &JointDef {
        &self.def
    }

    #[inline]
    pub(crate) fn slots(&self) -> [u16; 2] {
        [self.bodies.0.0.slot(), self.bodies.1.map_or(GROUND, |body| body.0.slot())]
    }

    /// The next joint of the body in `slot`, and the slot at this one's other end.
    #[inline]
    pub(crate) fn onward(&self, slot: u16) -> (u16, u16) {
        let [a, b] = self.slots();
        if a == slot { (self.next[0], b) } else { (self.next[1], a) }
    }

    pub(crate) fn collides(&self) -> bool {
        self.def.collide.unwrap_or(matches!(self.def.kind, JointKind::Rope | JointKind::Spring))
    }

    /// Whether it has a motor that is running, however slowly, and has not stalled.
    pub(crate) fn is_driving(&self, pace: &Pace) -> bool {
        let used = self.loads.motor.abs() * self.loads.mass * pace.rate;
        self.def.kind == JointKind::Pin
            && self.def.motor_speed != 0.0
            && used < STALLED * self.def.motor_torque
    }

    pub(crate) fn is_broken(&self) -> bool {
        matches!(self.work, Work::Broken)
    }

    pub(crate) fn first_arm(&self) -> Vec2 {
        self.ends.arms[0]
    }

    pub(crate) fn scale_loads(&mut self, factor: f32) {
        let Loads { point, motor, limit, mass } = self.loads;
        self.loads = Loads {
            point: (point * factor).sanitized(),
            motor: sanitize(motor * factor),
            limit: sanitize(limit * factor),
            mass,
        };
    }

    /// The point that it holds one `end`'s body by, in that body's frame. A link holds none.
    pub(crate) fn pivot(&self, end: usize) -> Option<Vec2> {
        matches!(self.def.kind, JointKind::Pin | JointKind::Weld)
            .then(|| [self.def.point_a, self.def.point_b][end])
    }

    /// Starts a tick. Without `ends`, it sleeps through it.
    pub(crate) fn ready(&mut self, ends: Option<[End; 2]>, tracks: &[Track]) {
        self.work = if ends.is_some() { Work::Ready } else { Work::Asleep };
        if let Some(ends) = ends {
            self.ends = Ends::new(self.slots(), ends, [self.def.point_a, self.def.point_b]);
            self.ends.last_speeds = self.ends.read(tracks, |track| track.speed);
            if self.loads.mass != self.ends.mass {
                self.scale_loads(self.loads.mass / self.ends.mass);
                self.loads.mass = self.ends.mass;
            }
        }
    }

    /// Starts a slice from where the bodies are now, and applies the last slice's impulses.
    #[inline]
    pub(crate) fn warm_up(&mut self, tracks: &mut [Track], pace: &Pace) {
        if let Work::Asleep | Work::Broken = self.work {
            return;
        }
        let (span, angle) = self.ends.measure(tracks);
        self.brakes = Brakes::default();
        self.work = match self.def.kind {
            // A rod of no length has no direction.
            JointKind::Rod if self.length() < SLOP => Work::Hinge(Hinge::new(self, 0.0, pace)),
            JointKind::Rod | JointKind::Rope | JointKind::Spring => {
                Work::Link(Link::new(self, span, pace))
            }
            _ => Work::Hinge(Hinge::new(self, angle - self.rest_angle, pace)),
        };
        let (impulse, moment) = self.impulse();
        self.ends.kick(tracks, impulse, moment);
    }

    #[inline(always)]
    fn impulse(&self) -> (Vec2, f32) {
        match &self.work {
            Work::Link(link) => (link.way * self.loads.point.x, 0.0),
            _ => (self.loads.point, self.loads.motor + self.loads.limit),
        }
    }

    /// One pass. Returns how much it changed, in px/s.
    #[inline]
    pub(crate) fn solve(&mut self, tracks: &mut [Track], pace: &Pace) -> f32 {
        let (ends, loads, brakes) = (&self.ends, &mut self.loads, &mut self.brakes);
        let mut speeds = ends.read(tracks, |track| track.speed);
        // First, so that the joint has the last word. A weld leaves nothing free to shake.
        if self.def.kind != JointKind::Weld {
            brakes.hold_spins(ends, loads.size(), &mut speeds, pace);
        }
        let change = match &self.work {
            Work::Hinge(hinge) => hinge.solve(ends, loads, &mut speeds),
            Work::Link(link) => link.solve(ends, (&mut loads.point.x, brakes), &mut speeds, pace),
            _ => return 0.0,
        };
        ends.write(tracks, |track| &mut track.speed, speeds);
        change
    }

    /// Moves the bodies to close what has come apart. It adds no speed.
    #[inline]
    pub(crate) fn pull_together(&mut self, tracks: &mut [Track], pace: &Pace) {
        let pull = match &self.work {
            Work::Hinge(hinge) => hinge.pull_together(&self.ends, tracks, pace),
            Work::Link(link) => link.pull_together(&self.ends, tracks, pace),
            _ => Vec2::ZERO,
        };
        // Else a chain between two fixed points could stay taut under a strain that nothing causes.
        if pull.dot(self.impulse().0) < 0.0 {
            self.loads.point = (self.loads.point * CONTRARY_KEPT).sanitized();
        }
    }

    /// Ends a slice, and breaks if it has to. Returns what it did to each body's speed.
    #[inline]
    pub(crate) fn finish(&mut self, tracks: &[Track], pace: &Pace) -> Option<[Twist; 2]> {
        let (load, aside) = match &self.work {
            Work::Hinge(_) => (self.loads.point.length(), None),
            Work::Link(link) => (0.0 - self.loads.point.x, Some(link.way.perpendicular())),
            _ => return None,
        };
        let ((impulse, moment), mut changes) = (self.impulse(), [Twist::ZERO; 2]);
        self.ends.apply(&mut changes, impulse, moment);
        self.ends.last_speeds = self.ends.read(tracks, |track| track.speed);
        self.brakes.add_to(&self.ends, aside, &mut changes);
        self.scale_loads(1.0);
        let force = |load: f32| sanitize(load) * self.ends.mass * pace.rate;
        (self.strain, self.torque) = (force(load), force(moment));
        if self.def.break_strain.is_some_and(|most| self.strain.abs() > most) {
            self.work = Work::Broken;
        }
        Some(changes)
    }
}
