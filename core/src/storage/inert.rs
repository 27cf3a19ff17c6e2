//! A storage seen without its solvers, for a program that only reads, saves and loads the state of
//! another. The npm package's inspectors do that, and would otherwise link the whole engine again.

#[cfg(feature = "solid")]
use super::SolidState;
use super::{Memory, Occupants, Pool, Tables};
use crate::body::DragSolver;
use crate::stages::Stages;
use crate::{Body, Collider, Emitter, Event, Handle, Physics, World, Zone};

#[repr(transparent)]
struct Inert<M>(M);

/// The pointer is as valid as the reference was, because both types have the same layout.
pub(super) fn without_solvers<M: Memory + 'static>(physics: &mut Physics<M>) -> *mut Physics {
    core::ptr::from_mut(physics).cast::<Physics<Inert<M>>>()
}

macro_rules! delegate {
    ($($(#[$attribute:meta])* $method:ident -> $result:ty;)*) => {$(
        $(#[$attribute])*
        fn $method(&self) -> $result {
            self.0.$method()
        }
    )*};
}

impl<M: Memory> Memory for Inert<M> {
    delegate! {
        worlds -> Pool<'_, World>;
        bodies -> Pool<'_, Body>;
        colliders -> Pool<'_, Collider>;
        zones -> Pool<'_, Zone>;
        emitters -> Pool<'_, Emitter>;
        events -> &[Event];
        occupants -> Occupants<&[Handle]>;
        #[cfg(feature = "solid")]
        solid -> SolidState<'_>;
    }

    fn tables(&mut self) -> Tables<'_> {
        self.0.tables()
    }

    fn stages(&self) -> &'static Stages {
        &Stages::NONE
    }

    fn drag_solver(&self) -> DragSolver {
        DragSolver::NONE
    }

    fn set_drag_solver(&mut self, _: DragSolver) {}
}
