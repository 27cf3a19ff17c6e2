use crate::TestDir;
use std::io::{BufRead, BufReader, Write};
use std::process::Stdio;

#[test]
fn each_line_is_answered_before_the_next_is_sent() {
    let dir = TestDir::new();
    let mut child =
        dir.command("ops -").stdin(Stdio::piped()).stdout(Stdio::piped()).spawn().unwrap();
    let mut input = child.stdin.take().unwrap();
    let mut answers = BufReader::new(child.stdout.take().unwrap()).lines();
    for (lines, answer) in
        [("events\r", "events 0"), ("\nworld w\nbody b world=w x=7\nprint b x\n", "b x=7")]
    {
        write!(input, "{lines}").unwrap();
        assert_eq!(answers.next().unwrap().unwrap(), answer);
    }
    drop(input);
    assert!(child.wait().unwrap().success());
}

#[test]
fn a_bad_line_ends_the_run_with_its_number_after_what_came_before() {
    let dir = TestDir::new();
    for ending in ["\n", "\r\n", "\r"] {
        dir.write("bad.ops", "\u{feff}# first\nevents\n\ntick soon\nevents".replace('\n', ending));
        assert_eq!(dir.run("ops bad.ops").expect(2, "bad.ops:4: `soon`"), "events 0\n");
    }
}

#[test]
fn utf_16_is_refused_by_name_with_or_without_its_byte_order_mark() {
    let dir = TestDir::new();
    for text in ["\u{feff}events", "# first\nevents"] {
        dir.write("wide.ops", text.encode_utf16().flat_map(u16::to_le_bytes).collect::<Vec<_>>());
        dir.run("ops wide.ops").expect(2, "wide.ops:1: not UTF-8 text");
    }
}

#[test]
fn a_line_without_end_is_refused() {
    let dir = TestDir::new();
    dir.write("long.ops", format!("events\n{}", "x".repeat(2 << 20)));
    dir.run("ops long.ops").expect(2, "long.ops:2: over a line's limit of 1 MiB");
}
