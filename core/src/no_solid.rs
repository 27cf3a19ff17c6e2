//! What stands in for the solid solver's state when it is left out: nothing, at no cost.

use crate::math::{Bounds, Vec2};
use crate::snapshot::{Optional, Reader, Sink, State, state};
use crate::{BodyDef, Collider, ColliderDef, Result, WorldDef};

macro_rules! nothing {
    ($($name:ident),*) => {$(
        #[derive(Clone, Copy, Debug)]
        pub(crate) struct $name;

        impl State for $name {
            fn write<S: Sink>(&self, _: &mut S) {}

            fn read(reader: &mut Reader<'_>) -> Result<Self> {
                Err(reader.refuse(state!(@lacks "solid")))
            }
        }

        impl Optional for $name {
            fn unused() -> Self {
                Self
            }

            fn is_used(&self) -> bool {
                false
            }
        }
    )*};
}
nothing!(SolidWorld, SolidBody, SolidCollider);

impl SolidWorld {
    pub fn new(_: &WorldDef) -> Self {
        Self
    }

    pub fn is_solid(&self) -> bool {
        false
    }

    pub fn is_dormant(&self) -> bool {
        false
    }

    pub fn wake(&mut self) {}

    pub fn wake_all(&mut self) {}

    pub fn invalidate_colliders(&mut self) {}
}

impl SolidBody {
    pub fn new(_: &BodyDef<'_>) -> Result<Self> {
        Ok(Self)
    }

    pub fn invalidate(&mut self) {}

    pub fn mark_teleported(&mut self) {}
}

impl SolidCollider {
    pub fn new(_: &ColliderDef) -> Result<Self> {
        Ok(Self)
    }

    pub fn invalidate(&mut self) {}

    pub fn recentre(&mut self) {}

    pub fn sweep_to_geometry(&mut self, _: Vec2) {}
}

impl Collider {
    pub(crate) fn swept_bounds(&self) -> Bounds {
        self.outline.bounds
    }
}
