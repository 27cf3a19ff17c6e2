//! Saves the state that an op script leaves behind, as a sample for `core/tests/samples`.

use std::{env, error::Error, fs};
use wobble_op_script::Script;
use wobble_tests::any_snapshot::saved;

fn main() -> Result<(), Box<dyn Error>> {
    let [_, source, sample] = &env::args().collect::<Vec<_>>()[..] else {
        return Err("usage: save_snapshot SCRIPT.ops SAMPLE.snapshot".into());
    };
    let mut script = Script::new();
    script.run(&fs::read_to_string(source)?)?;
    Ok(fs::write(sample, saved(&script.engine().physics))?)
}
