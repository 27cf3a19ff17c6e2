//! What each unit of capacity costs, in a build with the solid solver.

use wobble_core::Storage;

/// Enough of a thing that padding is lost in the rounding.
const MANY: usize = 1024;

/// Prints a Markdown table.
pub fn print() {
    let none = size_of::<Storage<0, 0, 0, 0, 0, 0>>();
    let sizes = [
        ("body", size_of::<Storage<MANY, 0, 0, 0, 0, 0>>()),
        ("collider", size_of::<Storage<0, MANY, 0, 0, 0, 0>>()),
        ("zone", size_of::<Storage<0, 0, MANY, 0, 0, 0>>()),
        ("emitter", size_of::<Storage<0, 0, 0, MANY, 0, 0>>()),
        ("world", size_of::<Storage<0, 0, 0, 0, MANY, 0>>()),
        ("event", size_of::<Storage<0, 0, 0, 0, 0, MANY>>()),
        ("contact", size_of::<Storage<0, 0, 0, 0, 0, 0, MANY>>()),
        ("joint", size_of::<Storage<0, 0, 0, 0, 0, 0, 0, MANY>>()),
        ("part", size_of::<Storage<0, 0, 0, 0, 0, 0, 0, 0, MANY>>()),
    ];
    println!("| each | bytes |\n|---|--:|");
    for (name, size) in sizes {
        println!("| {name} | {} |", (size - none + MANY / 2) / MANY);
    }
}
