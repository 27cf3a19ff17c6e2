//! The `[key, value]` pairs of op 52, as a typed definition.

use super::{handle, words};
use crate::math::{Vec2, vec2};
use crate::{
    AnchorDef, AnchorTarget, BodyDef, BodyId, BodyView, ColliderDef, ColliderId, EmitterDef, Error,
    Geometry, JellyDef, Physics, RecoilDef, Result, Shape, ViewId, ViewShape, WorldDef, WorldId,
    ZoneDef,
};
use heapless::Vec;
use wobble_contracts::limits;
use wobble_contracts::wire::{
    AlphaCurve, AnchorKind, Axes, Handle, Key, Kind, ScaleCurve, ShapeKind, SquashAxis,
};

pub(super) fn create(physics: &mut Physics, kind: u32, bytes: &[u8]) -> Result<Handle> {
    let params = Params::new(bytes);
    let world = || params.handle(Key::World).map(WorldId).ok_or(Error::Missing("the world"));
    Ok(match Kind::from_number(kind) {
        #[cfg(feature = "solid")]
        Some(Kind::Joint) => super::solid::create_joint(physics, world()?, &params)?.into(),
        #[cfg(not(feature = "solid"))]
        Some(Kind::World) if params.flag(Key::Solver) => {
            return Err(Error::NeedsSolid("the world"));
        }
        #[cfg(all(feature = "solid", not(feature = "soft")))]
        Some(Kind::World | Kind::Body)
            if params.get(Key::DropSize).or(params.get(Key::Softness)).is_some() =>
        {
            return Err(Error::Missing("the `soft` feature"));
        }
        Some(Kind::World) => physics.create_world(&params.world())?.into(),
        Some(Kind::Body) => {
            let views = params.body_views()?;
            let def = params.body().views(&views);
            #[cfg(feature = "solid")]
            let def = super::solid::body_options(physics.world(world()?)?, def, &params);
            #[cfg(feature = "soft")]
            if params.get(Key::Softness).is_some() {
                return super::soft::create_body(physics, world()?, &def, &params).map(Into::into);
            }
            #[cfg(feature = "solid")]
            if super::solid::has_parts(&params) {
                return super::solid::create_body(physics, world()?, &def, &params).map(Into::into);
            }
            physics.create_body(world()?, &def)?.into()
        }
        Some(Kind::Collider) => {
            let points = params.points()?;
            let def = params.collider();
            #[cfg(feature = "solid")]
            let def = super::solid::collider_options(physics.world(world()?)?, def, &params);
            physics.create_collider(world()?, &params.geometry(&points)?, &def)?.into()
        }
        Some(Kind::Zone) => {
            let points = params.points()?;
            let mut def = ZoneDef::new();
            params.bits(Key::Mask, &mut def.mask);
            #[cfg(feature = "soft")]
            {
                def.flow = super::soft::zone_flow(&params);
            }
            physics.create_zone(world()?, &params.geometry(&points)?, &def)?.into()
        }
        Some(Kind::Emitter) => {
            let views = params.list::<_, { limits::EMITTER_VIEWS }>(Key::View, "views", view)?;
            let textures =
                params.list::<_, { limits::EMITTER_TEXTURES }>(Key::Texture, "textures", |n| {
                    n as i32
                })?;
            let def = params.emitter().views(&views).textures(&textures);
            physics.create_emitter(world()?, &def)?.into()
        }
        _ => return Err(Error::UnknownKind(kind)),
    })
}

fn view(word: f64) -> ViewId {
    ViewId(word as i64 as u32)
}

pub(super) struct Params<'a> {
    bytes: &'a [u8],
    /// The last value of each key, by its [`key_index`]. NaN where there is none.
    last: [f64; Key::ALL.len()],
}

/// Where a key is in [`Key::ALL`].
fn key_index(key: Key) -> usize {
    const GAP: u32 = Key::Solver.number() - Key::OwnerSpeed.number() - 1;
    (key.number() - if key >= Key::Solver { GAP + 1 } else { 1 }) as usize
}

impl<'a> Params<'a> {
    fn new(bytes: &'a [u8]) -> Self {
        let mut params = Self { bytes, last: [f64::NAN; _] };
        for (key, value) in params.pairs() {
            params.last[key_index(key)] = value;
        }
        params
    }

    /// The pairs with a known key and a value that is finite as an `f32`.
    pub fn pairs(&self) -> impl Iterator<Item = (Key, f64)> + use<'a> {
        let mut words = words(self.bytes);
        core::iter::from_fn(move || Some((words.next()?, words.next()?)))
            .filter(|&(_, value)| (value as f32).is_finite())
            .filter_map(|(key, value)| Some((Key::from_number(key as u32)?, value)))
    }

    pub fn get(&self, key: Key) -> Option<f64> {
        Some(self.last[key_index(key)]).filter(|value| !value.is_nan())
    }

    pub fn number(&self, key: Key) -> f32 {
        self.get(key).unwrap_or(0.0) as f32
    }

    fn point(&self, x: Key, y: Key) -> Vec2 {
        vec2(self.number(x), self.number(y))
    }

    pub fn flag(&self, key: Key) -> bool {
        self.number(key) != 0.0
    }

    pub fn handle(&self, key: Key) -> Option<Handle> {
        self.get(key).map(handle).filter(|&handle| handle != Handle::NONE)
    }

    pub fn word<T>(&self, key: Key, from_number: fn(u32) -> Option<T>) -> Option<T> {
        from_number(self.get(key)? as u32)
    }

    pub fn bits(&self, key: Key, field: &mut u32) {
        *field = self.get(key).map_or(*field, |value| value as u32);
    }

    /// Overwrites each field whose key was given.
    pub fn fill(&self, fields: &mut [(Key, &mut f32)]) {
        for (key, field) in fields {
            **field = self.get(*key).map_or(**field, |value| value as f32);
        }
    }

    /// Every value of a key that repeats.
    fn list<T, const LIMIT: usize>(
        &self,
        wanted: Key,
        what: &'static str,
        item: fn(f64) -> T,
    ) -> Result<Vec<T, LIMIT>> {
        let mut items = Vec::new();
        for (_, value) in self.pairs().filter(|&(key, _)| key == wanted) {
            items.push(item(value)).map_err(|_| Error::OverLimit { what, limit: LIMIT })?;
        }
        Ok(items)
    }

    /// Visits each value of `detail` with the index of the last `lead` key before it.
    fn details(&self, lead: Key, detail: Key, mut visit: impl FnMut(usize, f32)) {
        let mut leads = 0_usize;
        for (key, value) in self.pairs() {
            leads += usize::from(key == lead);
            if let Some(index) = leads.checked_sub(1).filter(|_| key == detail) {
                visit(index, value as f32);
            }
        }
    }

    fn body_views(&self) -> Result<Vec<BodyView, { limits::BODY_VIEWS }>> {
        let mut views = self.list(Key::View, "views", |word| BodyView::new(view(word)))?;
        self.details(Key::View, Key::ViewOffsetX, |index, x| views[index].offset.x = x);
        self.details(Key::View, Key::ViewOffsetY, |index, y| views[index].offset.y = y);
        Ok(views)
    }

    pub fn points(&self) -> Result<Vec<Vec2, { limits::CHAIN_POINTS }>> {
        self.points_up_to()
    }

    pub fn points_up_to<const LIMIT: usize>(&self) -> Result<Vec<Vec2, LIMIT>> {
        let mut points = self.list(Key::PointX, "points", |x| vec2(x as f32, 0.0))?;
        self.details(Key::PointX, Key::PointY, |index, y| points[index].y = y);
        Ok(points)
    }

    fn geometry<'p>(&self, points: &'p [Vec2]) -> Result<Geometry<'p>> {
        let centre = self.point(Key::X, Key::Y);
        let half_size = self.point(Key::HalfWidth, Key::HalfHeight);
        let radius = self.number(Key::Radius);
        let corner = self.number(Key::Corner);
        let pad = self.number(Key::Pad);
        let node = match self.get(Key::Node).map(view) {
            None => Err(Error::Missing("the node")),
            Some(crate::ViewId(0)) => Err(Error::Missing("a node whose id is above 0")),
            Some(node) => Ok(node),
        };
        Ok(match self.word(Key::Shape, ShapeKind::from_number) {
            Some(ShapeKind::Circle) => Geometry::Circle { centre, radius },
            Some(ShapeKind::Box) => Geometry::Box { centre, half_size, corner },
            Some(ShapeKind::Chain) => {
                Geometry::Chain { points, radius, closed: self.flag(Key::Closed) }
            }
            #[cfg(feature = "solid")]
            Some(ShapeKind::Capsule) => Geometry::Chain { points, radius, closed: false },
            #[cfg(feature = "solid")]
            Some(ShapeKind::Polygon) => Geometry::Polygon { points, radius },
            Some(ShapeKind::Node) => Geometry::view(node?, pad, corner),
            Some(ShapeKind::Enclosure) => Geometry::enclosure(node?, pad),
            _ => return Err(Error::Missing("the shape")),
        })
    }

    fn world(&self) -> WorldDef {
        let mut def = WorldDef::new()
            .primary_origin(self.point(Key::PrimaryX, Key::PrimaryY))
            .auxiliary_origin(self.point(Key::AuxiliaryX, Key::AuxiliaryY));
        #[cfg(feature = "solid")]
        {
            def.solver = self.word(Key::Solver, crate::Solver::from_number).unwrap_or(def.solver);
            def.sleep = self.get(Key::Sleep) != Some(0.0);
        }
        #[cfg(feature = "soft")]
        {
            def.water = super::soft::water(self);
        }
        self.bits(Key::Substeps, &mut def.substeps);
        self.bits(Key::Seed, &mut def.seed);
        self.fill(&mut [
            (Key::GravityX, &mut def.gravity.x),
            (Key::GravityY, &mut def.gravity.y),
            (Key::MaxSpeed, &mut def.max_speed),
        ]);
        def
    }

    fn body(&self) -> BodyDef<'static> {
        let mut def = BodyDef {
            shape: match self.word(Key::Shape, ShapeKind::from_number) {
                Some(ShapeKind::Circle) => Shape::circle(self.number(Key::Radius)),
                Some(ShapeKind::Box) => Shape::Box {
                    half_size: self.point(Key::HalfWidth, Key::HalfHeight),
                    corner: self.number(Key::Corner),
                },
                _ => Shape::None,
            },
            view_shape: (self.word(Key::Shape, ShapeKind::from_number) == Some(ShapeKind::View))
                .then(|| ViewShape {
                    pad: self.number(Key::Pad),
                    corner: self.number(Key::Corner),
                }),
            position: self.get(Key::X).or(self.get(Key::Y)).map(|_| self.point(Key::X, Key::Y)),
            velocity: self.point(Key::Vx, Key::Vy),
            mass: self.get(Key::Mass).map(|mass| mass as f32).filter(|&mass| mass >= 0.0),
            pickable: self.flag(Key::Pickable),
            parked: self.flag(Key::Asleep),
            ghost: self.handle(Key::Ghost).map(ColliderId),
            anchor: self.anchor(),
            jelly: self.jelly(),
            ..BodyDef::new()
        };
        self.bits(Key::Layer, &mut def.layer);
        self.bits(Key::Mask, &mut def.mask);
        self.fill(&mut [
            (Key::Angle, &mut def.angle),
            (Key::Spin, &mut def.spin),
            (Key::Restitution, &mut def.restitution),
            (Key::Friction, &mut def.friction),
            (Key::Density, &mut def.density),
            (Key::Inertia, &mut def.inertia),
            (Key::GravityScale, &mut def.gravity_scale),
            (Key::LinearDamping, &mut def.linear_damping),
            (Key::AngularDamping, &mut def.angular_damping),
            (Key::MaxSpin, &mut def.max_spin),
            (Key::BounceSpeed, &mut def.bounce_speed),
            (Key::HitSpeed, &mut def.hit_speed),
        ]);
        def
    }

    fn anchor(&self) -> AnchorDef {
        let mut def = AnchorDef::new().free(self.flag(Key::AnchorFree));
        def.target = match self.word(Key::Anchor, AnchorKind::from_number) {
            Some(AnchorKind::Layout) => AnchorTarget::Layout,
            Some(AnchorKind::Point) => AnchorTarget::Point(self.point(Key::AnchorX, Key::AnchorY)),
            _ => AnchorTarget::None,
        };
        if let Some(bits) = self.get(Key::AnchorAxes) {
            def.axes = Axes::from_bits_truncate(bits as u32 as u8);
        }
        self.fill(&mut [
            (Key::AnchorAngle, &mut def.angle),
            (Key::Stiffness, &mut def.spring.stiffness),
            (Key::Damping, &mut def.spring.damping),
            (Key::SpinStiffness, &mut def.spin_spring.stiffness),
            (Key::SpinDamping, &mut def.spin_spring.damping),
            (Key::AirGravity, &mut def.air_gravity),
        ]);
        def
    }

    fn jelly(&self) -> JellyDef {
        let mut def = JellyDef::new();
        def.squash_axis =
            self.word(Key::SquashAxis, SquashAxis::from_number).unwrap_or(def.squash_axis);
        self.fill(&mut [
            (Key::SquashStiffness, &mut def.squash.stiffness),
            (Key::SquashDamping, &mut def.squash.damping),
            (Key::SquashLimit, &mut def.squash_limit),
            (Key::SquashX, &mut def.squash_across),
            (Key::SquashY, &mut def.squash_along),
            (Key::SquashImpact, &mut def.squash_impact),
            (Key::Dent, &mut def.dent),
            (Key::DentLimit, &mut def.dent_limit),
            (Key::JellySpeed, &mut def.min_speed),
            (Key::LandGain, &mut def.land_gain),
            (Key::LandMin, &mut def.land_min),
            (Key::LandMax, &mut def.land_max),
            (Key::LandSpin, &mut def.land_spin),
            (Key::LeanStiffness, &mut def.lean.stiffness),
            (Key::LeanDamping, &mut def.lean.damping),
            (Key::LeanGain, &mut def.lean_gain),
            (Key::LeanLimit, &mut def.lean_limit),
            (Key::LeanImpact, &mut def.lean_impact),
            (Key::PulseStiffness, &mut def.pulse.stiffness),
            (Key::PulseDamping, &mut def.pulse.damping),
            (Key::StretchGain, &mut def.stretch_gain),
            (Key::StretchLimit, &mut def.stretch_limit),
            (Key::Pivot, &mut def.pivot),
        ]);
        def
    }

    fn collider(&self) -> ColliderDef {
        let mut def =
            ColliderDef { owner: self.handle(Key::Owner).map(BodyId), ..ColliderDef::new() };
        self.bits(Key::Layer, &mut def.layer);
        self.bits(Key::Mask, &mut def.mask);
        let RecoilDef { squash, squash_limit, spin, spin_limit, min_speed } = &mut def.recoil;
        self.fill(&mut [
            (Key::Restitution, &mut def.restitution),
            (Key::Friction, &mut def.friction),
            (Key::OwnerSquash, squash),
            (Key::OwnerSquashLimit, squash_limit),
            (Key::OwnerSpin, spin),
            (Key::OwnerSpinLimit, spin_limit),
            (Key::OwnerSpeed, min_speed),
        ]);
        def
    }

    fn emitter(&self) -> EmitterDef<'static> {
        let mut def = EmitterDef::new().gravity(self.point(Key::GravityX, Key::GravityY));
        def.scale_curve =
            self.word(Key::ScaleCurve, ScaleCurve::from_number).unwrap_or(def.scale_curve);
        def.alpha_curve =
            self.word(Key::AlphaCurve, AlphaCurve::from_number).unwrap_or(def.alpha_curve);
        for (low_key, high_key, [low, high]) in [
            (Key::LifeMin, Key::LifeMax, &mut def.life),
            (Key::SpeedMin, Key::SpeedMax, &mut def.speed),
            (Key::SizeMin, Key::SizeMax, &mut def.size),
            (Key::SpinMin, Key::SpinMax, &mut def.spin),
        ] {
            self.fill(&mut [(low_key, low), (high_key, high)]);
        }
        self.fill(&mut [
            (Key::Drag, &mut def.drag),
            (Key::StreamAngle, &mut def.stream_angle),
            (Key::StreamSpread, &mut def.stream_spread),
        ]);
        def
    }
}
