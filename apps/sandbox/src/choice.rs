//! Enums whose values have a word in a file and a title on a button.

use alloc::{string::String, vec::Vec};

/// One of a few things.
pub trait Choice: Copy + PartialEq + 'static {
    /// In the order of their buttons.
    const ALL: &[Self];

    /// What a file calls it.
    fn word(self) -> &'static str;

    /// What a button calls it.
    fn title(self) -> &'static str;

    /// The one that a file calls `word`.
    fn named(word: &str) -> Option<Self> {
        Self::ALL.iter().copied().find(|choice| choice.word() == word)
    }

    /// All of their words, for a message.
    fn words() -> String {
        Self::ALL.iter().map(|choice| choice.word()).collect::<Vec<_>>().join(", ")
    }

    /// The one after it, and after the last the first.
    fn next(self) -> Self {
        *Self::ALL.iter().skip_while(|choice| **choice != self).nth(1).unwrap_or(&Self::ALL[0])
    }
}

/// Defines an enum that is a [`Choice`].
macro_rules! choice {
    ($(#[$about:meta])* $name:ident { $($(#[$doc:meta])* $value:ident = $word:literal $title:literal,)* }) => {
        $(#[$about])*
        #[derive(Clone, Copy, Debug, PartialEq, Eq)]
        pub enum $name { $(#[doc = concat!($title, ".")] $(#[$doc])* $value,)* }

        impl $crate::choice::Choice for $name {
            const ALL: &[Self] = &[$(Self::$value),*];

            fn word(self) -> &'static str {
                match self { $(Self::$value => $word,)* }
            }

            fn title(self) -> &'static str {
                match self { $(Self::$value => $title,)* }
            }
        }

        impl wobble_contracts::hash::StateHash for $name {
            fn hash_state(&self, hasher: &mut wobble_contracts::hash::StateHasher) {
                hasher.word(*self as u32);
            }
        }
    };
}
pub(crate) use choice;
