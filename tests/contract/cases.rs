//! The conformance cases: each script's output is the reference's, within the tolerances.

use std::{fs, path::Path};
use wobble_op_script::Script;
use wobble_tests::compare::first_difference;

#[test]
fn every_case_passes() {
    let folder = fs::read_dir(Path::new(env!("CARGO_MANIFEST_DIR")).join("cases")).unwrap();
    let scripts: Vec<_> = (folder.map(|entry| entry.unwrap().path()))
        .filter(|path| path.extension().is_some_and(|extension| extension == "ops"))
        .collect();
    assert_eq!(scripts.len(), 46);
    for path in scripts {
        let got = Script::new().run(&fs::read_to_string(&path).unwrap()).unwrap();
        let want = fs::read_to_string(path.with_extension("out")).unwrap();
        if let Some(difference) = first_difference(&want, &got, 1.0) {
            panic!("{}: {difference}", path.display());
        }
    }
}
