//! A 64-bit hash of state that is the same on every machine.
//!
//! Values go in as 32-bit words, so byte order, padding and the width of `usize` play no part.
//! It finds where two runs diverge. It is not a cryptographic hash.

/// Folds words into a hash. Two inputs that differ in a single word never collide.
#[derive(Clone, Debug)]
pub struct StateHasher(u64);

/// 2⁶⁴ over the golden ratio. It is odd, so multiplying by it loses nothing.
const MULTIPLIER: u64 = 0x9e37_79b9_7f4a_7c15;

impl StateHasher {
    /// A hasher with no input yet.
    pub const fn new() -> Self {
        Self(MULTIPLIER)
    }

    /// The hash of one value.
    pub fn of(value: &(impl StateHash + ?Sized)) -> u64 {
        Self::new().add(value).finish()
    }

    /// Adds one word.
    #[inline]
    pub fn word(&mut self, word: u32) -> &mut Self {
        self.0 = (self.0 ^ u64::from(word)).wrapping_mul(MULTIPLIER).rotate_left(32);
        self
    }

    /// Adds one value.
    #[inline]
    pub fn add(&mut self, value: &(impl StateHash + ?Sized)) -> &mut Self {
        value.hash_state(self);
        self
    }

    /// The hash of everything added so far.
    pub fn finish(&self) -> u64 {
        let mixed = (self.0 ^ (self.0 >> 29)).wrapping_mul(MULTIPLIER);
        mixed ^ (mixed >> 32)
    }
}

impl Default for StateHasher {
    fn default() -> Self {
        Self::new()
    }
}

/// A value with a canonical encoding as words.
///
/// There is none for `usize`, whose width differs between machines.
pub trait StateHash {
    /// Adds this value's encoding.
    fn hash_state(&self, hasher: &mut StateHasher);
}

/// Implements [`StateHash`] for a struct from its fields, in the order given.
///
/// Every field must be named, so a field added later cannot be forgotten. Caches go after `skip`.
///
/// ```
/// struct Toy { age: f32, touched: bool, sprite_cache: u32 }
/// wobble_contracts::hash_fields!(Toy { age, touched } skip { sprite_cache });
/// ```
#[macro_export]
macro_rules! hash_fields {
    ($type:ty { $($field:ident),* $(,)? } $(skip { $($cache:ident),* $(,)? })?) => {
        impl $crate::hash::StateHash for $type {
            fn hash_state(&self, hasher: &mut $crate::hash::StateHasher) {
                let Self { $($field,)* $($($cache: _,)*)? } = self;
                $(hasher.add($field);)*
            }
        }
    };
}

macro_rules! hash_as_word {
    ($($type:ty),*) => {$(
        impl StateHash for $type {
            #[inline]
            fn hash_state(&self, hasher: &mut StateHasher) {
                hasher.word(*self as u32);
            }
        }
    )*};
}
hash_as_word!(bool, char, u8, u16, u32, i8, i16, i32);

impl StateHash for u64 {
    #[inline]
    fn hash_state(&self, hasher: &mut StateHasher) {
        hasher.word(*self as u32).word((*self >> 32) as u32);
    }
}

/// A float's bits, with −0 as +0 and every NaN as one, because machines disagree about both.
#[doc(hidden)]
#[inline]
pub fn canonical_bits(number: f32) -> u32 {
    const QUIET_NAN: u32 = 0x7fc0_0000;
    let magnitude = number.to_bits() & !(1 << 31);
    match magnitude {
        0 => 0,
        _ if magnitude > f32::INFINITY.to_bits() => QUIET_NAN,
        _ => number.to_bits(),
    }
}

/// −0 counts as +0 and every NaN as one.
impl StateHash for f32 {
    #[inline]
    fn hash_state(&self, hasher: &mut StateHasher) {
        hasher.word(canonical_bits(*self));
    }
}

impl<T: StateHash> StateHash for Option<T> {
    fn hash_state(&self, hasher: &mut StateHasher) {
        hasher.add(&self.is_some());
        if let Some(value) = self {
            hasher.add(value);
        }
    }
}

impl<T: StateHash> StateHash for [T] {
    fn hash_state(&self, hasher: &mut StateHasher) {
        hasher.word(self.len() as u32);
        self.iter().for_each(|item| item.hash_state(hasher));
    }
}

impl<T: StateHash, const N: usize> StateHash for [T; N] {
    fn hash_state(&self, hasher: &mut StateHasher) {
        self.iter().for_each(|item| item.hash_state(hasher));
    }
}

impl<A: StateHash, B: StateHash> StateHash for (A, B) {
    fn hash_state(&self, hasher: &mut StateHasher) {
        hasher.add(&self.0).add(&self.1);
    }
}

impl<T: StateHash + ?Sized> StateHash for &T {
    fn hash_state(&self, hasher: &mut StateHasher) {
        T::hash_state(self, hasher);
    }
}

impl StateHash for str {
    fn hash_state(&self, hasher: &mut StateHasher) {
        hasher.add(self.as_bytes());
    }
}

#[cfg(feature = "alloc")]
impl<T: StateHash> StateHash for alloc::vec::Vec<T> {
    fn hash_state(&self, hasher: &mut StateHasher) {
        hasher.add(self.as_slice());
    }
}

#[cfg(feature = "alloc")]
impl StateHash for alloc::string::String {
    fn hash_state(&self, hasher: &mut StateHasher) {
        hasher.add(self.as_str());
    }
}

#[cfg(test)]
mod tests {
    use super::StateHasher;

    #[test]
    fn zeros_and_nans_that_machines_disagree_about_hash_alike() {
        assert_eq!(StateHasher::of(&0.0_f32), StateHasher::of(&-0.0_f32));
        assert_eq!(StateHasher::of(&f32::NAN), StateHasher::of(&-f32::NAN));
    }

    #[test]
    fn a_subnormal_is_not_zero() {
        assert_ne!(StateHasher::of(&0.0_f32), StateHasher::of(&f32::from_bits(1)));
    }

    #[test]
    fn order_and_grouping_count() {
        assert_ne!(StateHasher::of(&[1_u32, 2]), StateHasher::of(&[2_u32, 1]));
        assert_ne!(StateHasher::of(&("ab", "c")), StateHasher::of(&("a", "bc")));
    }
}
