//! The encodings of numbers, lists and the contract's enums.

use super::{Optional, Reader, Sink, State};
use crate::{AlphaCurve, Axes, GrabMode, Handle, Result, ScaleCurve, SquashAxis, Surface};
use wobble_contracts::hash::canonical_bits;

macro_rules! integers {
    ($($type:ty),*) => {$(
        impl State for $type {
            #[inline]
            fn write<S: Sink>(&self, sink: &mut S) {
                sink.put(*self as u32, size_of::<Self>());
            }

            fn read(reader: &mut Reader<'_>) -> Result<Self> {
                Ok(reader.number(size_of::<Self>())? as Self)
            }
        }
    )*};
}
integers!(u8, u16, u32, i32);

impl State for u64 {
    #[inline]
    fn write<S: Sink>(&self, sink: &mut S) {
        [*self as u32, (*self >> 32) as u32].write(sink);
    }

    fn read(reader: &mut Reader<'_>) -> Result<Self> {
        Ok(u64::from(reader.number(4)?) | u64::from(reader.number(4)?) << 32)
    }
}

impl State for f32 {
    #[inline]
    fn write<S: Sink>(&self, sink: &mut S) {
        canonical_bits(*self).write(sink);
    }

    fn read(reader: &mut Reader<'_>) -> Result<Self> {
        reader.float()
    }
}

/// Encodes a type as one byte, given how to get from each to the other.
macro_rules! as_byte {
    ($($type:ty: $to:expr, $from:expr;)*) => {$(
        impl State for $type {
            #[inline]
            fn write<S: Sink>(&self, sink: &mut S) {
                sink.put($to(*self), 1);
            }

            fn read(reader: &mut Reader<'_>) -> Result<Self> {
                $from(reader.number(1)?).ok_or_else(|| reader.refuse(Reader::UNKNOWN))
            }
        }
    )*};
}

as_byte! {
    bool: u32::from, |number: u32| (number < 2).then_some(number == 1);
    Surface: |it: Surface| it as u32, |number: u32| Surface::ALL.get(number as usize).copied();
    Axes: |it: Axes| it.bits().into(), |number: u32| Some(Axes::from_bits_retain(number as u8));
    AlphaCurve: AlphaCurve::number, AlphaCurve::from_number;
    GrabMode: GrabMode::number, GrabMode::from_number;
    ScaleCurve: ScaleCurve::number, ScaleCurve::from_number;
    SquashAxis: SquashAxis::number, SquashAxis::from_number;
}

#[cfg(feature = "solid")]
as_byte! {
    crate::JointKind: crate::JointKind::number, crate::JointKind::from_number;
}

super::state!(fixed Handle { 0 });

impl<T: State> State for Option<T> {
    #[inline]
    fn write<S: Sink>(&self, sink: &mut S) {
        self.is_some().write(sink);
        if let Some(value) = self {
            value.write(sink);
        }
    }

    fn read(reader: &mut Reader<'_>) -> Result<Self> {
        reader.read::<bool>()?.then(|| reader.read()).transpose()
    }
}

impl<T> Optional for Option<T> {
    fn unused() -> Self {
        None
    }

    fn is_used(&self) -> bool {
        self.is_some()
    }
}

impl Optional for bool {
    fn unused() -> Self {
        false
    }

    fn is_used(&self) -> bool {
        *self
    }
}

impl<A: State, B: State> State for (A, B) {
    #[inline]
    fn write<S: Sink>(&self, sink: &mut S) {
        self.0.write(sink);
        self.1.write(sink);
    }

    fn read(reader: &mut Reader<'_>) -> Result<Self> {
        Ok((reader.read()?, reader.read()?))
    }
}

/// An array is never empty.
impl<T: State + Copy, const N: usize> State for [T; N] {
    #[inline]
    fn write<S: Sink>(&self, sink: &mut S) {
        self.iter().for_each(|item| item.write(sink));
    }

    fn read(reader: &mut Reader<'_>) -> Result<Self> {
        let mut items = [reader.read()?; N];
        for item in &mut items[1..] {
            *item = reader.read()?;
        }
        Ok(items)
    }
}

/// A list that a definition borrows. The engine keeps only empty ones.
impl<T: State> State for &[T] {
    fn write<S: Sink>(&self, sink: &mut S) {
        (self.len() as u16).write(sink);
        self.iter().for_each(|item| item.write(sink));
    }

    fn read(reader: &mut Reader<'_>) -> Result<Self> {
        let length: u16 = reader.read()?;
        reader.require(length == 0, &"has too many items").map(|()| &[][..])
    }
}

impl<T: State, const N: usize> State for heapless::Vec<T, N> {
    fn write<S: Sink>(&self, sink: &mut S) {
        self.as_slice().write(sink);
    }

    fn read(reader: &mut Reader<'_>) -> Result<Self> {
        let mut items = Self::new();
        for _ in 0..reader.read::<u16>()? {
            items.push(reader.read()?).map_err(|_| reader.refuse(&"has too many items"))?;
        }
        Ok(items)
    }
}
