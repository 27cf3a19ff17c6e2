//! The kit's parts, each on its own.

mod controls;
mod layout;
mod numbers;
mod pump;
mod widgets;
