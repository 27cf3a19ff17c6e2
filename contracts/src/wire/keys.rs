//! The keys of op 52, and the words that some of them take.

wire_enum! {
    /// A parameter of a new object.
    Key {
        World = 1 "world",
        Layer = 2 "layer",
        Mask = 3 "mask",
        View = 4 "view",
        ViewOffsetX = 5 "viewOffsetX",
        ViewOffsetY = 6 "viewOffsetY",
        X = 7 "x",
        Y = 8 "y",
        Angle = 9 "angle",
        Shape = 10 "shape",
        Radius = 11 "radius",
        HalfWidth = 12 "halfWidth",
        HalfHeight = 13 "halfHeight",
        Corner = 14 "corner",
        PointX = 15 "pointX",
        PointY = 16 "pointY",
        Closed = 17 "closed",
        Node = 18 "node",
        Pad = 19 "pad",
        Restitution = 20 "restitution",
        Friction = 21 "friction",
        GravityX = 22 "gravityX",
        GravityY = 23 "gravityY",
        Substeps = 24 "substeps",
        Seed = 25 "seed",
        PrimaryX = 26 "primaryX",
        PrimaryY = 27 "primaryY",
        AuxiliaryX = 28 "auxiliaryX",
        AuxiliaryY = 29 "auxiliaryY",
        MaxSpeed = 30 "maxSpeed",
        Density = 31 "density",
        Mass = 32 "mass",
        Inertia = 33 "inertia",
        GravityScale = 34 "gravityScale",
        LinearDamping = 35 "linearDamping",
        AngularDamping = 36 "angularDamping",
        MaxSpin = 37 "maxSpin",
        BounceSpeed = 38 "bounceSpeed",
        HitSpeed = 39 "hitSpeed",
        Vx = 40 "vx",
        Vy = 41 "vy",
        Spin = 42 "spin",
        Pickable = 43 "pickable",
        Ghost = 44 "ghost",
        Anchor = 45 "anchor",
        AnchorX = 46 "anchorX",
        AnchorY = 47 "anchorY",
        AnchorAngle = 48 "anchorAngle",
        AnchorAxes = 49 "anchorAxes",
        Stiffness = 50 "stiffness",
        Damping = 51 "damping",
        SpinStiffness = 52 "spinStiffness",
        SpinDamping = 53 "spinDamping",
        AirGravity = 54 "airGravity",
        SquashStiffness = 55 "squashStiffness",
        SquashDamping = 56 "squashDamping",
        SquashLimit = 57 "squashLimit",
        SquashX = 58 "squashX",
        SquashY = 59 "squashY",
        SquashAxis = 60 "squashAxis",
        SquashImpact = 61 "squashImpact",
        Dent = 62 "dent",
        DentLimit = 63 "dentLimit",
        LandGain = 64 "landGain",
        LandMin = 65 "landMin",
        LandMax = 66 "landMax",
        LandSpin = 67 "landSpin",
        LeanStiffness = 68 "leanStiffness",
        LeanDamping = 69 "leanDamping",
        LeanGain = 70 "leanGain",
        LeanLimit = 71 "leanLimit",
        LeanImpact = 72 "leanImpact",
        PulseStiffness = 73 "pulseStiffness",
        PulseDamping = 74 "pulseDamping",
        StretchGain = 75 "stretchGain",
        StretchLimit = 76 "stretchLimit",
        Pivot = 77 "pivot",
        Owner = 78 "owner",
        OwnerSquash = 79 "ownerSquash",
        OwnerSquashLimit = 80 "ownerSquashLimit",
        OwnerSpin = 81 "ownerSpin",
        OwnerSpinLimit = 82 "ownerSpinLimit",
        Texture = 83 "texture",
        LifeMin = 84 "lifeMin",
        LifeMax = 85 "lifeMax",
        SpeedMin = 86 "speedMin",
        SpeedMax = 87 "speedMax",
        SizeMin = 88 "sizeMin",
        SizeMax = 89 "sizeMax",
        SpinMin = 90 "spinMin",
        SpinMax = 91 "spinMax",
        Drag = 92 "drag",
        ScaleCurve = 93 "scaleCurve",
        AlphaCurve = 94 "alphaCurve",
        StreamAngle = 95 "streamAngle",
        StreamSpread = 96 "streamSpread",
        Asleep = 97 "asleep",
        JellySpeed = 98 "jellySpeed",
        AnchorFree = 99 "anchorFree",
        OwnerSpeed = 100 "ownerSpeed",
        Solver = 1000 "solver",
        Sleep = 1001 "sleep",
        Type = 1002 "type",
        BodyA = 1003 "bodyA",
        BodyB = 1004 "bodyB",
        Length = 1005 "length",
        MotorSpeed = 1006 "motorSpeed",
        MotorTorque = 1007 "motorTorque",
        LowerAngle = 1008 "lowerAngle",
        UpperAngle = 1009 "upperAngle",
        BreakStrain = 1010 "breakStrain",
        Collide = 1011 "collide",
        Part = 1012 "part",
        PartX = 1013 "partX",
        PartY = 1014 "partY",
        PartAngle = 1015 "partAngle",
        AxisX = 1016 "axisX",
        AxisY = 1017 "axisY",
        LowerTranslation = 1018 "lowerTranslation",
        UpperTranslation = 1019 "upperTranslation",
        MotorForce = 1020 "motorForce",
        Kinematic = 1021 "kinematic",
        RollingResistance = 1022 "rollingResistance",
        ContactEvents = 1023 "contactEvents",
        SurfaceSpeed = 1024 "surfaceSpeed",
        OneWay = 1025 "oneWay",
        Softness = 1026 "softness",
        SoftDamping = 1027 "softDamping",
        DropSize = 1028 "dropSize",
        Viscosity = 1029 "viscosity",
        PressureInterval = 1030 "pressureInterval",
        Flow = 1031 "flow",
        FlowRate = 1032 "flowRate",
    }
}

wire_enum! {
    /// A value of [`Key::Shape`].
    ShapeKind {
        None = 0 "none",
        Circle = 1 "circle",
        Box = 2 "box",
        Chain = 3 "chain",
        Node = 4 "node",
        Capsule = 128 "capsule",
        Polygon = 129 "polygon",
        View = 130 "view",
        Enclosure = 131 "enclosure",
    }
}

wire_enum! {
    /// What solves a world's contacts: a value of [`Key::Solver`].
    Solver {
        Contract = 0 "contract",
        Solid = 128 "solid",
    }
}

wire_enum! {
    /// What a joint holds: a value of [`Key::Type`].
    JointKind {
        Pin = 128 "pin",
        Rod = 129 "rod",
        Rope = 130 "rope",
        Spring = 131 "spring",
        Weld = 132 "weld",
        Slider = 133 "slider",
        Wheel = 134 "wheel",
    }
}

wire_enum! {
    /// A value of [`Key::Anchor`].
    AnchorKind {
        None = 0 "none",
        Layout = 1 "layout",
        Point = 2 "point",
    }
}

wire_enum! {
    /// The direction that a body squashes along: a value of [`Key::SquashAxis`].
    SquashAxis {
        Body = 0 "body",
        Impact = 1 "impact",
    }
}

wire_enum! {
    /// How a particle's size changes as it ages: a value of [`Key::ScaleCurve`].
    ScaleCurve {
        Constant = 0 "constant",
        Pop = 1 "pop",
        Shrink = 2 "shrink",
    }
}

wire_enum! {
    /// How a particle's opacity changes as it ages: a value of [`Key::AlphaCurve`].
    AlphaCurve {
        Constant = 0 "constant",
        Fade = 1 "fade",
        Twinkle = 2 "twinkle",
    }
}

wire_enum! {
    /// What a zone does to water: a value of [`Key::Flow`].
    FlowKind {
        None = 0 "none",
        Source = 128 "source",
        Drain = 129 "drain",
    }
}

impl Key {
    /// The number that `word` stands for as this key's value, such as 1 for `shape=circle`.
    pub fn word_value(self, word: &str) -> Option<u32> {
        match self {
            Self::Solver => Solver::from_name(word).map(Solver::number),
            Self::Type => JointKind::from_name(word).map(JointKind::number),
            Self::Shape | Self::Part => ShapeKind::from_name(word).map(ShapeKind::number),
            Self::Flow => FlowKind::from_name(word).map(FlowKind::number),
            Self::Anchor => AnchorKind::from_name(word).map(AnchorKind::number),
            Self::SquashAxis => SquashAxis::from_name(word).map(SquashAxis::number),
            Self::ScaleCurve => ScaleCurve::from_name(word).map(ScaleCurve::number),
            Self::AlphaCurve => AlphaCurve::from_name(word).map(AlphaCurve::number),
            _ => None,
        }
    }
}

bitflags::bitflags! {
    /// What an anchor holds: the value of [`Key::AnchorAxes`].
    #[derive(Clone, Copy, Debug, PartialEq, Eq)]
    pub struct Axes: u8 {
        /// The horizontal position.
        const X = 1;
        /// The vertical position.
        const Y = 2;
        /// The angle.
        const ANGLE = 4;
    }
}

impl crate::hash::StateHash for Axes {
    fn hash_state(&self, hasher: &mut crate::hash::StateHasher) {
        hasher.add(&self.bits());
    }
}
