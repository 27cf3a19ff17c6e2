//! What each unit of capacity costs, in a build with the solid solver.

use wobble_core::Storage;

/// A capacity so large that padding is lost in the rounding.
const COUNT: usize = 1024;

/// Prints a Markdown table.
pub fn print() {
    let empty = size_of::<Storage<0, 0, 0, 0, 0, 0>>();
    let sizes = [
        ("body", size_of::<Storage<COUNT, 0, 0, 0, 0, 0>>()),
        ("collider", size_of::<Storage<0, COUNT, 0, 0, 0, 0>>()),
        ("zone", size_of::<Storage<0, 0, COUNT, 0, 0, 0>>()),
        ("emitter", size_of::<Storage<0, 0, 0, COUNT, 0, 0>>()),
        ("world", size_of::<Storage<0, 0, 0, 0, COUNT, 0>>()),
        ("event", size_of::<Storage<0, 0, 0, 0, 0, COUNT>>()),
        ("contact", size_of::<Storage<0, 0, 0, 0, 0, 0, COUNT>>()),
        ("joint", size_of::<Storage<0, 0, 0, 0, 0, 0, 0, COUNT>>()),
        ("part", size_of::<Storage<0, 0, 0, 0, 0, 0, 0, 0, COUNT>>()),
    ];
    println!("| each | bytes |\n|---|--:|");
    for (name, size) in sizes {
        println!("| {name} | {} |", (size - empty + COUNT / 2) / COUNT);
    }
}
