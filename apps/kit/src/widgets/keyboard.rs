use super::Widget;
use crate::Area;
use alloc::string::String;

/// The character that the backspace key types, on the screen and on a keyboard.
pub const BACKSPACE: char = wobble_contracts::host::key::BACKSPACE;

const KEYS: &str = "1234567890qwertyuiopasdfghjkl-zxcvbnm";
const COLUMNS: usize = 10;
const ROWS: usize = 4;

/// An on-screen keyboard that fills `area`. `action` makes each key's action from its character.
pub fn keyboard<A>(area: Area, action: fn(char) -> A) -> impl Iterator<Item = Widget<A>> {
    let mut cells = area.cells(COLUMNS, ROWS).skip(KEYS.len());
    let bar = cells.next().zip(cells.next()).map(|(left, right)| Area { high: right.high, ..left });
    let space = bar.map(|bar| Widget::button(bar, "space", action(' ')));
    let backspace = cells.next().map(|cell| Widget::button(cell, "del", action(BACKSPACE)));
    let plain = KEYS.chars().zip(area.cells(COLUMNS, ROWS));
    let plain = plain.map(move |(key, cell)| Widget::button(cell, String::from(key), action(key)));
    plain.chain(space).chain(backspace)
}
