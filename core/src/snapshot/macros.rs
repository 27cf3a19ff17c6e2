//! One list of fields for each type, which serves hashing, saving and loading.
//!
//! The order of a list, and its tags and bits, are the stored format. A new field goes under
//! `optional`, and a new variant takes a new tag.

/// Implements [`State`](super::State) for a struct. It fails to compile if a field is left out.
///
/// ```text
/// state!(Toy { position, radius in NOT_NEGATIVE }
///     optional { 0: paint, 1: hinge if "solid" }
///     derived { area: radius * radius }
///     check Toy::check);
/// ```
///
/// - `in` gives the range of a field's floats.
/// - An `optional` field has a bit from 0 to 7, and is stored only while it
///   [is used](super::Optional). With `if`, it exists only under that cargo feature.
/// - A `derived` field is not stored. Its expression may use the stored ones.
/// - `check` names a `fn(&mut Self, &Reader) -> Result<()>` that sees the whole value.
///
/// `state!(fixed Vec2 { x, y })` is for a small type that will never gain a field. It has no byte of
/// options, and errors name the field that holds it.
macro_rules! state {
    (fixed $type:ident { $($field:tt),* } $(derived { $($derived:ident: $value:expr),* })?) => {
        impl $crate::snapshot::State for $type {
            #[inline]
            fn write<S: $crate::snapshot::Sink>(&self, sink: &mut S) {
                $($crate::snapshot::State::write(&self.$field, sink);)*
            }

            fn read(reader: &mut $crate::snapshot::Reader<'_>) -> $crate::Result<Self> {
                Ok(Self { $($field: reader.read()?,)* $($($derived: $value,)*)? })
            }
        }
    };
    (
        $type:ident { $($field:ident $(in $range:expr)?),* $(,)? }
        $(optional { $($bit:literal: $option:ident $(if $feature:literal)?),* $(,)? })?
        $(derived { $($derived:ident: $value:expr),* $(,)? })?
        $(check $check:expr)?
    ) => {
        impl $crate::snapshot::State for $type {
            fn write<S: $crate::snapshot::Sink>(&self, sink: &mut S) {
                $($crate::snapshot::State::write(&self.$field, sink);)*
                #[allow(unused_mut)]
                let mut bits = 0;
                $($(
                    $(#[cfg(feature = $feature)])?
                    if $crate::snapshot::Optional::is_used(&self.$option) {
                        bits |= 1 << $bit;
                    }
                )*)?
                sink.put_options(bits);
                $($(
                    $(#[cfg(feature = $feature)])?
                    if bits & 1 << $bit != 0 {
                        $crate::snapshot::State::write(&self.$option, sink);
                    }
                )*)?
            }

            fn read(reader: &mut $crate::snapshot::Reader<'_>) -> $crate::Result<Self> {
                $(let $field = $crate::snapshot::state!(@field reader, $type $field $(, $range)?);)*
                let _bits = reader.options(0 $($(| 1 << $bit)*)?)?;
                $($(
                    $(
                        #[cfg(not(feature = $feature))]
                        reader.require(_bits & 1 << $bit == 0, $crate::snapshot::state!(@lacks $feature))?;
                        #[cfg(feature = $feature)]
                    )?
                    let $option = reader.optional(
                        &concat!(stringify!($type), ".", stringify!($option)),
                        _bits & 1 << $bit != 0,
                    )?;
                )*)?
                $($(let $derived = $value;)*)?
                #[allow(unused_mut)]
                let mut value = Self {
                    $($field,)*
                    $($($(#[cfg(feature = $feature)])? $option,)*)?
                    $($($derived,)*)?
                };
                $($check(&mut value, reader)?;)?
                Ok(value)
            }
        }
    };
    (@field $reader:ident, $type:ident $field:ident) => {
        $reader.field(&concat!(stringify!($type), ".", stringify!($field)))?
    };
    (@field $reader:ident, $type:ident $field:ident, $range:expr) => {
        $reader.field_in(&concat!(stringify!($type), ".", stringify!($field)), $range)?
    };
    (@lacks $feature:literal) => {
        &concat!("needs the `", $feature, "` feature, which this build lacks")
    };
}

/// Implements [`State`](super::State) for an enum, from a tag for each variant.
///
/// ```text
/// state_enum!(Shape { 0: None, 1: Circle { radius }, 2: Parts(bulk) if "solid" });
/// ```
macro_rules! state_enum {
    ($type:ident {
        $($tag:literal: $variant:ident $(($item:ident))? $({ $($field:ident),* })?
            $(if $feature:literal)?),* $(,)?
    }) => {
        impl $crate::snapshot::State for $type {
            fn write<S: $crate::snapshot::Sink>(&self, sink: &mut S) {
                match self {$(
                    $(#[cfg(feature = $feature)])?
                    Self::$variant $(($item))? $({ $($field),* })? => {
                        sink.put($tag, 1);
                        $($crate::snapshot::State::write($item, sink);)?
                        $($($crate::snapshot::State::write($field, sink);)*)?
                    }
                )*}
            }

            fn read(reader: &mut $crate::snapshot::Reader<'_>) -> $crate::Result<Self> {
                match reader.number(1)? {
                    $(
                        $(
                            #[cfg(not(feature = $feature))]
                            $tag => Err(reader.refuse($crate::snapshot::state!(@lacks $feature))),
                            #[cfg(feature = $feature)]
                        )?
                        $tag => {
                            $(let $item = reader.read()?;)?
                            Ok(Self::$variant $(($item))? $({ $($field: reader.read()?),* })?)
                        }
                    )*
                    _ => Err(reader.refuse($crate::snapshot::Reader::UNKNOWN)),
                }
            }
        }
    };
}

/// Lets users hash a public type as the engine does.
macro_rules! hash_as_state {
    ($($type:ty),*) => {$(
        impl wobble_contracts::hash::StateHash for $type {
            #[inline]
            fn hash_state(&self, hasher: &mut wobble_contracts::hash::StateHasher) {
                $crate::snapshot::State::write(self, hasher);
            }
        }
    )*};
}

pub(crate) use {hash_as_state, state, state_enum};
