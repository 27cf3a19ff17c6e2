//! Definitions: structs of options with the contract's defaults, and the validation of their
//! numbers.

use crate::math::{LARGEST, Vec2, clamp, vec2};
use crate::{BodyId, ColliderId, Error, Result, ViewId};
use wobble_contracts::Surface;
use wobble_contracts::wire::{AlphaCurve, Axes, GrabMode, ScaleCurve, SquashAxis};

/// The minimum to pass for a number that may be negative.
pub(crate) const NO_MINIMUM: f32 = -LARGEST;

/// An input whose magnitude is below this counts as zero.
const NEGLIGIBLE: f32 = 1e-9;

/// An input that must be checked before the engine stores it.
pub(crate) trait Validate: Copy {
    /// Rejects NaN and infinity, and clamps every other number to `minimum..=LARGEST`. A
    /// definition ignores `minimum`, because each of its fields has its own.
    fn validate(self, name: &'static str, minimum: f32) -> Result<Self>;
}

impl Validate for f32 {
    #[inline(always)]
    fn validate(self, name: &'static str, minimum: f32) -> Result<Self> {
        if !self.is_finite() {
            return Err(Error::NotFinite(name));
        }
        Ok(clamp_input(self, minimum))
    }
}

#[cfg_attr(target_os = "none", inline(never))]
fn clamp_input(number: f32, minimum: f32) -> f32 {
    clamp(if number.abs() < NEGLIGIBLE { 0.0 } else { number }, minimum, LARGEST)
}

impl Validate for Vec2 {
    #[inline(always)]
    fn validate(self, name: &'static str, minimum: f32) -> Result<Self> {
        Ok(vec2(self.x.validate(name, minimum)?, self.y.validate(name, minimum)?))
    }
}

impl Validate for [f32; 2] {
    #[inline(always)]
    fn validate(self, name: &'static str, minimum: f32) -> Result<Self> {
        Vec2::from(self).validate(name, minimum).map(Self::from)
    }
}

impl<T: Validate> Validate for Option<T> {
    #[inline(always)]
    fn validate(self, name: &'static str, minimum: f32) -> Result<Self> {
        self.map(|value| value.validate(name, minimum)).transpose()
    }
}

/// A list's items are validated as they are copied, by [`validate_list`].
impl<T> Validate for &[T] {
    fn validate(self, _: &'static str, _: f32) -> Result<Self> {
        Ok(self)
    }
}

/// Copies a borrowed list for the object that keeps it, and validates each item.
pub(crate) fn validate_list<T: Validate, const LIMIT: usize>(
    items: &[T],
    what: &'static str,
) -> Result<heapless::Vec<T, LIMIT>> {
    if items.len() > LIMIT {
        return Err(Error::OverLimit { what, limit: LIMIT });
    }
    items.iter().map(|item| item.validate(what, NO_MINIMUM)).collect()
}

macro_rules! always_valid {
    ($($type:ty),*) => {$(
        impl Validate for $type {
            fn validate(self, _: &'static str, _: f32) -> Result<Self> {
                Ok(self)
            }
        }
    )*};
}
always_valid!(bool, u32, i32, u64, BodyId, ColliderId, ViewId, Surface);
always_valid!(Axes, SquashAxis, ScaleCurve, AlphaCurve, GrabMode);
#[cfg(feature = "solid")]
always_valid!(crate::JointKind);

/// Declares a definition: its fields, defaults, builder methods and minimums, each written once.
///
/// A field reads `name: Type = default`, then `; at least MINIMUM` if it has one. A field under
/// `optional` is an `Option` that starts as `None`. One under `solid` exists only with that
/// feature, and is checked, hashed and saved by the solver's own state. One under `soft` is the same,
/// and is an `Option`. The other fields, in their order,
/// are part of the snapshot format if the engine keeps the definition.
macro_rules! definition {
    (
        $(#[$doc:meta])*
        $name:ident $(<$life:lifetime>)? {
            $($(#[$field_doc:meta])* $field:ident: $type:ty = $default:expr $(; at least $minimum:expr)?,)*
        }
        $(optional {
            $($(#[$option_doc:meta])* $option:ident: $option_type:ty $(; at least $option_minimum:expr)?,)*
        })?
        $(solid {
            $($(#[$solid_doc:meta])* $solid:ident: $solid_type:ty = $solid_default:expr,)*
        })?
        $(soft {
            $($(#[$soft_doc:meta])* $soft:ident: $soft_type:ty,)*
        })?
    ) => {
        $(#[$doc])*
        #[derive(Clone, Copy, Debug, PartialEq)]
        #[non_exhaustive]
        pub struct $name $(<$life>)? {
            $($(#[$field_doc])* pub $field: $type,)*
            $($($(#[$option_doc])* pub $option: Option<$option_type>,)*)?
            $($(#[cfg(feature = "solid")] $(#[$solid_doc])* pub $solid: $solid_type,)*)?
            $($(#[cfg(feature = "soft")] $(#[$soft_doc])* pub $soft: Option<$soft_type>,)*)?
        }

        impl $(<$life>)? $name $(<$life>)? {
            /// The defaults.
            pub const fn new() -> Self {
                Self {
                    $($field: $default,)*
                    $($($option: None,)*)?
                    $($(#[cfg(feature = "solid")] $solid: $solid_default,)*)?
                    $($(#[cfg(feature = "soft")] $soft: None,)*)?
                }
            }

            $(
                $(#[$field_doc])*
                #[doc = concat!("\n\nDefault: `", stringify!($default), "`.")]
                #[must_use]
                pub const fn $field(mut self, $field: $type) -> Self {
                    self.$field = $field;
                    self
                }
            )*

            $($(
                $(#[$option_doc])*
                #[must_use]
                pub const fn $option(mut self, $option: $option_type) -> Self {
                    self.$option = Some($option);
                    self
                }
            )*)?

            $($(
                #[cfg(feature = "solid")]
                $(#[$solid_doc])*
                #[doc = concat!("\n\nDefault: `", stringify!($solid_default), "`.")]
                #[must_use]
                pub const fn $solid(mut self, $solid: $solid_type) -> Self {
                    self.$solid = $solid;
                    self
                }
            )*)?

            $($(
                #[cfg(feature = "soft")]
                $(#[$soft_doc])*
                #[must_use]
                pub const fn $soft(mut self, $soft: $soft_type) -> Self {
                    self.$soft = Some($soft);
                    self
                }
            )*)?

            /// This definition with every number checked and clamped to its range.
            pub(crate) fn validated(&self) -> $crate::Result<Self> {
                use $crate::definition::{Validate, NO_MINIMUM};
                Ok(Self {
                    $($field: self.$field.validate(stringify!($field), [$($minimum,)? NO_MINIMUM][0])?,)*
                    $($($option: self.$option
                        .validate(stringify!($option), [$($option_minimum,)? NO_MINIMUM][0])?,)*)?
                    $($(#[cfg(feature = "solid")] $solid: self.$solid,)*)?
                    $($(#[cfg(feature = "soft")] $soft: self.$soft,)*)?
                })
            }
        }

        impl $(<$life>)? Default for $name $(<$life>)? {
            fn default() -> Self {
                Self::new()
            }
        }

        impl $(<$life>)? $crate::definition::Validate for $name $(<$life>)? {
            fn validate(self, _: &'static str, _: f32) -> $crate::Result<Self> {
                self.validated()
            }
        }

        impl $(<$life>)? $crate::snapshot::State for $name $(<$life>)? {
            fn write<S: $crate::snapshot::Sink>(&self, sink: &mut S) {
                $($crate::snapshot::State::write(&self.$field, sink);)*
                $($($crate::snapshot::State::write(&self.$option, sink);)*)?
                sink.put_options(0);
            }

            fn read(reader: &mut $crate::snapshot::Reader<'_>) -> $crate::Result<Self> {
                let mut def = Self::new();
                $(def.$field = $crate::definition::definition!(@read reader, $name $field $(, $minimum)?);)*
                $($(def.$option =
                    $crate::definition::definition!(@read reader, $name $option $(, $option_minimum)?);)*)?
                reader.options(0).map(|_| def)
            }
        }

        impl $(<$life>)? wobble_contracts::hash::StateHash for $name $(<$life>)? {
            fn hash_state(&self, hasher: &mut wobble_contracts::hash::StateHasher) {
                $crate::snapshot::State::write(self, hasher);
            }
        }
    };
    (@read $reader:ident, $name:ident $field:ident) => {
        $crate::snapshot::state!(@field $reader, $name $field)
    };
    (@read $reader:ident, $name:ident $field:ident, $minimum:expr) => {
        $reader.field_from(&concat!(stringify!($name), ".", stringify!($field)), $minimum)?
    };
}
pub(crate) use definition;
