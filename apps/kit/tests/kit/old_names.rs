//! Programs that use the names from release 0.1.0 keep working.

use std::collections::BTreeMap;
use wobble_contracts::host::{Path, Store};
use wobble_kit::keeping::{Kept, News, shelve};

#[test]
fn the_old_storage_names_save_and_load() {
    let mut files = BTreeMap::<Path, String>::new();
    assert_eq!(shelve(&mut files, "app", "Count", "7").unwrap(), "Count.txt");
    assert_eq!(shelve(&mut files, "app", "count", "8").unwrap(), "count 2.txt");
    let mut requests = Vec::new();
    let mut kept = Kept::open("app/Count", &mut requests);
    let reply = files.serve(&requests[0]);
    assert_eq!(kept.hear(&reply, &mut requests), Some(News::Found(7)));
}

#[test]
fn the_old_drawing_names_give_the_same_values() {
    use wobble_kit::{Area, Place, at, time::swing, whole};
    let point = at([1.0, 2.0]).moved([whole(2.9), swing(0, 60)]).origin;
    assert_eq!(point, [3.0, 2.0]);
    assert!(Area::new(0.0, 0.0, 4.0, 4.0).holds(point.into()));
}
