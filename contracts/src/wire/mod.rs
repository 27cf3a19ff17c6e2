//! The numbers and names of the `ui.physics` contract. Each is written once, here.
//!
//! The contract only ever appends, so Wobble's own numbers keep clear of it: kind 7, keys from
//! 1000, and commands, events, queries and enum values from 128.

macro_rules! wire_enum {
    ($(#[$doc:meta])* $type:ident { $($variant:ident = $number:literal $name:literal,)* }) => {
        $(#[$doc])*
        #[derive(Clone, Copy, Debug, PartialEq, Eq, PartialOrd, Ord, Hash)]
        #[non_exhaustive]
        pub enum $type {
            $(#[doc = concat!("`", $name, "`, number ", $number, ".")] $variant = $number,)*
        }

        impl $type {
            /// Every value, in wire order.
            pub const ALL: &[Self] = &[$(Self::$variant),*];

            /// The number on the wire.
            pub const fn number(self) -> u32 {
                self as u32
            }

            /// The name in the contract and in op scripts.
            pub const fn name(self) -> &'static str {
                match self {
                    $(Self::$variant => $name,)*
                }
            }

            /// The value with this number, if there is one.
            pub const fn from_number(number: u32) -> Option<Self> {
                // Taken apart, each run of numbers compiles to one comparison and no table.
                if number < 128 {
                    match number {
                        $($number if $number < 128 => Some(Self::$variant),)*
                        _ => None,
                    }
                } else {
                    match number {
                        $($number if $number >= 128 => Some(Self::$variant),)*
                        _ => None,
                    }
                }
            }

            /// The value with this name, if there is one.
            pub fn from_name(name: &str) -> Option<Self> {
                Self::ALL.iter().copied().find(|value| value.name() == name)
            }
        }

        impl $crate::hash::StateHash for $type {
            fn hash_state(&self, hasher: &mut $crate::hash::StateHasher) {
                hasher.word(self.number());
            }
        }
    };
}

mod handle;
mod keys;

pub use handle::Handle;
pub use keys::{
    AlphaCurve, AnchorKind, Axes, FlowKind, JointKind, Key, ScaleCurve, ShapeKind, Solver,
    SquashAxis,
};

/// Words in one event record: type, a, b, x, y, nx, ny, speed.
pub const EVENT_WORDS: usize = 8;

wire_enum! {
    /// One of the five calls.
    Op {
        Create = 52 "create",
        Apply = 53 "apply",
        Destroy = 54 "destroy",
        Events = 55 "events",
        Query = 56 "query",
    }
}

wire_enum! {
    /// A kind of object.
    Kind {
        World = 1 "world",
        Body = 2 "body",
        Collider = 3 "collider",
        Zone = 4 "zone",
        Emitter = 5 "emitter",
        Joint = 7 "joint",
    }
}

wire_enum! {
    /// A command of op 53.
    Command {
        Impulse = 1 "impulse",
        Velocity = 2 "velocity",
        Teleport = 3 "teleport",
        Launch = 4 "launch",
        Hop = 5 "hop",
        Kick = 6 "kick",
        Grab = 7 "grab",
        Drag = 8 "drag",
        Release = 9 "release",
        Press = 10 "press",
        Settle = 11 "settle",
        Gravity = 12 "gravity",
        Burst = 13 "burst",
        Stream = 14 "stream",
        Anchor = 15 "anchor",
        Wake = 16 "wake",
        Listen = 17 "listen",
        Move = 128 "move",
        Explode = 129 "explode",
        Motor = 130 "motor",
        Spring = 131 "spring",
        Length = 132 "length",
        Force = 133 "force",
        Torque = 134 "torque",
        SurfaceSpeed = 135 "surfaceSpeed",
        AnchorToLayout = 136 "anchorToLayout",
        RestAngle = 137 "restAngle",
        RestEvents = 138 "restEvents",
        Show = 139 "show",
        Hide = 140 "hide",
        DragRules = 141 "dragRules",
        DragBounds = 142 "dragBounds",
        Snap = 143 "snap",
        AddSnap = 144 "addSnap",
        GlideTo = 145 "glideTo",
        ClearDrag = 146 "clearDrag",
        Shift = 147 "shift",
        AddDrop = 148 "addDrop",
        Fill = 149 "fill",
        Drain = 150 "drain",
        Flow = 151 "flow",
    }
}

wire_enum! {
    /// The type of a record of op 55.
    EventKind {
        Land = 1 "land",
        Hit = 2 "hit",
        Enter = 3 "enter",
        Leave = 4 "leave",
        Clear = 5 "clear",
        Overflow = 6 "overflow",
        Break = 128 "break",
        ContactsFull = 129 "contactsFull",
        ContactBegin = 130 "contactBegin",
        ContactEnd = 131 "contactEnd",
        Rest = 132 "rest",
        Hidden = 133 "hidden",
        Shown = 134 "shown",
    }
}

wire_enum! {
    /// A question for op 56.
    Query {
        Pick = 1 "pick",
        X = 2 "x",
        Y = 3 "y",
        Angle = 4 "angle",
        Vx = 5 "vx",
        Vy = 6 "vy",
        Spin = 7 "spin",
        Speed = 8 "speed",
        Grounded = 9 "grounded",
        Airborne = 10 "airborne",
        Mode = 11 "mode",
        Particles = 12 "particles",
        AnchorX = 13 "anchorX",
        AnchorY = 14 "anchorY",
        Sleeping = 128 "sleeping",
        Mass = 129 "mass",
        Strain = 130 "strain",
        Torque = 131 "torque",
        Length = 132 "length",
        Energy = 133 "energy",
        KineticEnergy = 134 "kineticEnergy",
        HeightEnergy = 135 "heightEnergy",
        SpringEnergy = 136 "springEnergy",
        MomentumX = 137 "momentumX",
        MomentumY = 138 "momentumY",
        AngularMomentum = 139 "angularMomentum",
        Ray = 140 "ray",
        RayX = 141 "rayX",
        RayY = 142 "rayY",
        RayNx = 143 "rayNx",
        RayNy = 144 "rayNy",
        Contacts = 145 "contacts",
        MissedContacts = 146 "missedContacts",
        ContactBody = 147 "contactBody",
        ContactOther = 148 "contactOther",
        ContactX = 149 "contactX",
        ContactY = 150 "contactY",
        ContactNx = 151 "contactNx",
        ContactNy = 152 "contactNy",
        ContactDepth = 153 "contactDepth",
        ContactForce = 154 "contactForce",
        Translation = 155 "translation",
        Overlaps = 156 "overlaps",
        Overlap = 157 "overlap",
        Cast = 158 "cast",
        CastX = 159 "castX",
        CastY = 160 "castY",
        CastNx = 161 "castNx",
        CastNy = 162 "castNy",
        CastFraction = 163 "castFraction",
        TargetX = 164 "targetX",
        TargetY = 165 "targetY",
        DragMinX = 166 "dragMinX",
        DragMinY = 167 "dragMinY",
        DragMaxX = 168 "dragMaxX",
        DragMaxY = 169 "dragMaxY",
        Drops = 170 "drops",
        DropX = 171 "dropX",
        DropY = 172 "dropY",
        DropVx = 173 "dropVx",
        DropVy = 174 "dropVy",
        DropsPassed = 175 "dropsPassed",
        Splash = 176 "splash",
        Nodes = 177 "nodes",
        Edges = 178 "edges",
        NodeX = 179 "nodeX",
        NodeY = 180 "nodeY",
        Area = 181 "area",
    }
}

wire_enum! {
    /// What moves a body: the answer to [`Query::Mode`].
    Mode {
        Free = 0 "free",
        Anchored = 1 "anchored",
        Flight = 2 "flight",
        Grabbed = 3 "grabbed",
    }
}

wire_enum! {
    /// How a pointer holds a body: an argument of [`Command::Grab`].
    GrabMode {
        Tether = 0 "tether",
        Carry = 1 "carry",
    }
}
