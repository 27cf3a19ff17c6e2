use super::Widget;
use crate::Area;
use alloc::string::String;

/// What the key that rubs out types, on the screen as on a keyboard.
pub const BACKSPACE: char = '\u{8}';

const KEYS: &str = "1234567890qwertyuiopasdfghjkl-zxcvbnm!";
const COLUMNS: usize = 10;
const ROWS: usize = 4;

/// Keys for typing a name, filling `area`. Each stands for `action` of its character.
pub fn keyboard<A>(area: Area, action: fn(char) -> A) -> impl Iterator<Item = Widget<A>> {
    let named = KEYS.chars().map(|key| (String::from(key), key));
    let keys = named.chain([("_".into(), ' '), ("del".into(), BACKSPACE)]);
    keys.zip(area.cells(COLUMNS, ROWS))
        .map(move |((name, key), cell)| Widget::button(cell, name, action(key)))
}
