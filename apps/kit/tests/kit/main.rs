//! The kit's parts, each on its own.

mod controls;
mod dispatcher;
mod layout;
mod numbers;
mod old_names;
mod scroll_list;
mod storage;
mod text;
mod widgets;
