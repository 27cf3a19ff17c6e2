//! What the script reader makes of bad lines, and of files as editors save them.

use crate::runner::Runner;
use wobble_op_script::Script;

#[test]
fn a_bad_line_is_named_with_its_cause() {
    for (line, cause) in [
        ("tick", "expected `tick N`"),
        ("tick -1", "`-1` is not a whole number from 0 to 4294967295"),
        ("tick 99999999", "99999999 ticks is over the limit of 5184000 for one statement"),
        ("rate 0", "the tick rate must be from 1 to 1000"),
        ("rate 5000", "the tick rate must be from 1 to 1000"),
        ("bdoy b", "`bdoy` is not a statement or a kind"),
        ("body world=w", "expected a name before `world=w`"),
        ("body c radius = 5", "expected KEY=VALUE with no spaces, not `radius`"),
        ("body c raduis=5", "`raduis` is not a key"),
        ("body c radius=1,5", "`1,5` is not a number, a name or a word of its key"),
        ("do nobody wake", "no object is named `nobody`"),
        ("do w jump", "`jump` is not a command"),
        ("print w x colour", "`colour` is not a query"),
        ("node n 2 0 0 1 1", "a surface is 0 or 1, not `2`"),
        ("node n 0 0 0 -4 1", "a node's width cannot be `-4`"),
        ("pose w", "no node is named `w`"),
        ("\u{1b}[2J x", "`\\u{1b}[2J` is not a statement or a kind"),
    ] {
        let error = Runner::new("").0.run(&format!("world w\n\n{line}")).unwrap_err();
        assert_eq!(error.to_string(), format!("line 3: {cause}"));
    }
}

#[test]
fn the_rate_cannot_change_once_the_script_has_ticked() {
    let error = Script::new().run("tick 1\nrate 30").unwrap_err();
    assert_eq!(error.to_string(), "line 2: `rate` goes before the first tick");
}

#[test]
fn a_script_as_an_editor_saved_it_runs_the_same() {
    let clean = "world w\nbody b world=w shape=circle radius=5\ntick 3\nprint b y";
    let saved = "\u{feff}world\tw \r\n\r\n# ünïcode\r\n  2 b 1=w 10=circle radius=+5.0e0 # by number\r\ntick 3\r\nprint b y\r\n";
    assert_eq!(Runner::new("").run(saved), Runner::new("").run(clean));
    let with_cr = format!("# a comment\r{}", clean.replace('\n', "\r"));
    assert_eq!(Runner::new("").run(&with_cr), Runner::new("").run(clean));
}
