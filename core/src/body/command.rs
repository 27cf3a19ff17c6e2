use super::{AnchorTarget, Body, DragSolver, Grab, Launch, Motion, Transition};
use crate::definition::{NO_MINIMUM, Validate, definition};
use crate::filter::Filter;
use crate::math::{Vec2, radians, sanitize};
use crate::{Error, Result, Shape, World};
use wobble_contracts::Surface;

/// A change to a [`Body`]. Angles are in degrees, clockwise.
#[derive(Clone, Copy, Debug, PartialEq)]
#[non_exhaustive]
pub enum BodyCommand {
    /// Adds to the velocity and the spin, whatever the mass, and wakes the body.
    Impulse {
        /// In px/s.
        velocity: Vec2,
        /// In degrees a second.
        spin: f32,
    },
    /// Replaces the velocity and the spin, and wakes the body.
    Velocity {
        /// In px/s.
        velocity: Vec2,
        /// In degrees a second.
        spin: f32,
    },
    /// Puts the body somewhere, at a standstill and awake. Ends a flight, a hop or a throw home.
    Teleport {
        /// In the world.
        position: Vec2,
        /// `None` keeps the angle.
        angle: Option<f32>,
    },
    /// Moves the body, and any pointer that holds it, and changes nothing else. It keeps a body with
    /// a container that has scrolled, where a spring would chase it.
    Shift(Vec2),
    /// Starts a flight.
    Launch(Launch),
    /// Jumps off the anchor and lands on it again. Does nothing unless the body is anchored on y,
    /// has a home, and is neither flying nor held.
    Hop {
        /// In px/s.
        up: f32,
        /// Taken from the squash speed.
        stretch: f32,
        /// In degrees a second, toward the rest angle.
        spin: f32,
    },
    /// Sets the jelly wobbling.
    Kick(Kick),
    /// Takes hold of the body, and puts it on top for picking.
    Grab(Grab),
    /// Moves the pointer that holds the body.
    Drag {
        /// In the screen's pixels.
        to: Vec2,
        /// The pointer's screen.
        surface: Surface,
    },
    /// Lets go. A carried body is thrown with the pointer's velocity.
    Release,
    /// Holds the jelly at a squash and a pulse. 0 and 1 let it go.
    Press {
        /// The squash to hold.
        squash: f32,
        /// The scale to hold. Zero means 1.
        pulse: f32,
    },
    /// Scales the body's velocity and spin at its next floor contact, once.
    Settle {
        /// Multiplies the sideways speed.
        vx_scale: f32,
        /// Multiplies the spin.
        spin_scale: f32,
    },
    /// Anchors the body to a point, with the springs of its definition.
    Anchor {
        /// In the world.
        home: Vec2,
        /// `None` keeps the rest angle.
        angle: Option<f32>,
    },
    /// Anchors the body to the layout of its first view, with the springs of its definition.
    AnchorToLayout,
    /// Replaces the anchor's rest angle, and leaves its home as it is.
    RestAngle(f32),
    /// Whether the body sends [`Event::Rest`](crate::Event::Rest). A new one does not.
    RestEvents(bool),
    /// Makes the body's views appear, and then sends [`Event::Shown`](crate::Event::Shown). One that
    /// is already shown starts from hidden.
    Show(Transition),
    /// Makes the body's views disappear, and then sends [`Event::Hidden`](crate::Event::Hidden).
    Hide(Transition),
    /// Unparks the body.
    Wake,
    /// Replaces the shape, which stops following any view. A mass that came from the density follows it.
    Shape(Shape),
    /// Replaces the material.
    Material {
        /// See [`BodyDef::restitution`](crate::BodyDef::restitution).
        restitution: f32,
        /// See [`BodyDef::friction`](crate::BodyDef::friction).
        friction: f32,
    },
    /// Replaces the layers.
    Filter {
        /// The layers that it is on.
        layer: u32,
        /// The layers that it touches.
        mask: u32,
    },
    /// Replaces the user data.
    UserData(u64),
    /// Pushes the body during the next tick only. Forces add up. It needs a solid world.
    #[cfg(feature = "solid")]
    Force {
        /// In mass × px/s².
        force: Vec2,
        /// Where it acts, in the world. `None` is the centre of mass.
        point: Option<Vec2>,
    },
    /// Turns the body during the next tick only: clockwise, in mass × px²/s². It needs a solid
    /// world.
    #[cfg(feature = "solid")]
    Torque(f32),
}

definition! {
    /// Speeds to add to a body's jelly and spin.
    Kick {
        /// Squash a second. Unless it is zero, it also turns an impact axis back to vertical.
        squash: f32 = 0.0,
        /// Degrees of lean a second.
        lean: f32 = 0.0,
        /// Degrees a second.
        spin: f32 = 0.0,
        /// Scale a second.
        pulse: f32 = 0.0,
    }
}

impl Body {
    /// Each arm checks all of its numbers before it changes anything.
    pub(crate) fn apply(
        &mut self,
        command: BodyCommand,
        world: &mut World,
        tick_rate: u32,
        drag: DragSolver,
    ) -> Result<()> {
        let angular = |degrees: f32, name| degrees.validate(name, NO_MINIMUM).map(radians);
        match command {
            BodyCommand::Impulse { velocity, spin } => self.set_velocities(
                self.velocity + velocity.validate("velocity", NO_MINIMUM)?,
                self.spin + angular(spin, "spin")?,
                drag,
            ),
            BodyCommand::Velocity { velocity, spin } => {
                self.set_velocities(
                    velocity.validate("velocity", NO_MINIMUM)?,
                    angular(spin, "spin")?,
                    drag,
                );
            }
            BodyCommand::Teleport { position, angle } => {
                self.teleport(
                    position.validate("position", NO_MINIMUM)?,
                    angle.validate("angle", NO_MINIMUM)?,
                    drag,
                );
                if world.solid.is_solid() {
                    self.solid.mark_teleported();
                }
            }
            BodyCommand::Shift(by) => self.shift(by.validate("shift", NO_MINIMUM)?),
            BodyCommand::Launch(launch) => self.launch(launch.validated()?),
            BodyCommand::Hop { up, stretch, spin } => self.hop(
                up.validate("up", NO_MINIMUM)?,
                stretch.validate("stretch", NO_MINIMUM)?,
                angular(spin, "spin")?,
            ),
            BodyCommand::Kick(kick) => {
                let Kick { squash, lean, spin, pulse } = kick.validated()?;
                self.jelly.kick(squash, radians(lean), pulse);
                self.spin = sanitize(self.spin + radians(spin));
            }
            BodyCommand::Grab(grab) => self.grab(grab.validated()?, world),
            BodyCommand::Drag { to, surface } => {
                self.move_pointer(
                    world.to_world(surface, to.validate("to", NO_MINIMUM)?).sanitized(),
                    drag,
                );
            }
            BodyCommand::Release => self.release(1.0 / tick_rate as f32, drag),
            BodyCommand::Press { squash, pulse } => {
                let squash = squash.validate("squash", NO_MINIMUM)?;
                let pulse = pulse.validate("pulse", 0.0)?;
                self.jelly.pressed = [squash, if pulse > 0.0 { pulse } else { 1.0 }].map(sanitize);
            }
            BodyCommand::Settle { vx_scale, spin_scale } => {
                self.settle = Some([
                    vx_scale.validate("vx_scale", NO_MINIMUM)?,
                    spin_scale.validate("spin_scale", NO_MINIMUM)?,
                ]);
            }
            BodyCommand::Anchor { home, angle } => {
                self.anchor_to(
                    home.validate("home", NO_MINIMUM)?,
                    angle.validate("angle", NO_MINIMUM)?,
                );
            }
            BodyCommand::AnchorToLayout if self.views.0.is_empty() => {
                return Err(Error::Missing("a view to take the home from"));
            }
            BodyCommand::AnchorToLayout => self.anchor.def.target = AnchorTarget::Layout,
            BodyCommand::RestAngle(angle) => {
                self.anchor.def.angle = angle.validate("angle", NO_MINIMUM)?
            }
            BodyCommand::RestEvents(is_on) => self.extensions.watch_rest(is_on),
            BodyCommand::Show(transition) => self.show(transition.validated()?),
            BodyCommand::Hide(transition) => self.hide(transition.validated()?),
            BodyCommand::Wake => self.wake(),
            BodyCommand::Shape(shape) => {
                self.set_shape(shape.validate("shape", 0.0)?);
                self.extensions.view_shape = None;
            }
            BodyCommand::Material { restitution, friction } => {
                let restitution = restitution.validate("restitution", 0.0)?;
                self.params.friction = friction.validate("friction", 0.0)?;
                self.params.restitution = restitution;
            }
            BodyCommand::Filter { layer, mask } => self.filter = Filter { layer, mask },
            BodyCommand::UserData(user_data) => self.user_data = user_data,
            #[cfg(feature = "solid")]
            BodyCommand::Force { force, point } => self.add_force(force, point, 0.0)?,
            #[cfg(feature = "solid")]
            BodyCommand::Torque(torque) => self.add_force(Vec2::ZERO, None, torque)?,
        }
        Ok(())
    }

    pub(crate) fn set_shape(&mut self, shape: Shape) {
        self.shape = shape;
        self.mass = self.mass.with_shape(shape);
    }

    fn wake(&mut self) {
        if self.is_parked() {
            self.motion = Motion::Free;
        }
    }

    fn set_velocities(&mut self, velocity: Vec2, spin: f32, drag: DragSolver) {
        self.velocity = velocity.sanitized();
        self.spin = sanitize(spin);
        self.wake();
        drag.restart_glide(self);
    }

    fn shift(&mut self, by: Vec2) {
        self.position = (self.position + by).sanitized();
        self.shift_poses(by);
        self.shift_hold(by);
        if let Motion::Held(state) = &mut self.motion {
            state.shift(by);
        }
    }

    fn teleport(&mut self, position: Vec2, degrees: Option<f32>, drag: DragSolver) {
        if !matches!(self.motion, Motion::Held(_)) {
            self.motion = Motion::Free;
        }
        self.position = position.sanitized();
        self.angle = sanitize(degrees.map_or(self.angle, radians));
        self.velocity = Vec2::ZERO;
        self.spin = 0.0;
        self.anchor.awaits_home = false;
        self.reset_poses();
        drag.restart_glide(self);
    }
}
