//! A message stays short and printable, whatever it quotes.

use crate::{CommandResult, TestDir};

#[track_caller]
fn assert_readable(CommandResult { status, stderr, .. }: CommandResult) {
    let start: String = stderr.chars().take(300).collect();
    assert!(matches!(status, Some(1 | 2)), "{status:?}: {start:?}");
    assert!(stderr.chars().count() < 2000 && stderr.lines().count() < 12, "{start:?}");
    assert!(!stderr.contains(|letter: char| letter.is_control() && letter != '\n'), "{start:?}");
}

fn bad_words() -> [String; 3] {
    ["x".repeat(20_000), "x \n".repeat(7000), "a\u{1b}[2J\u{7}\u{9b}b".into()]
}

#[test]
fn of_a_word_in_a_file() {
    let dir = TestDir::new();
    for word in bad_words() {
        let json =
            word.replace('\n', r"\n").replace('\u{1b}', r"\u001b").replace('\u{7}', r"\u0007");
        let tape = |field: &str| format!(r#"{{"v":1,"masks":[],{}}}"#, field.replace('@', &json));
        for (command, text) in [
            ("ops in", format!("world w\ndo w {word}")),
            ("replay in", tape(r#""app":"@""#)),
            ("replay in", tape(r#""frames":"@""#)),
            ("replay in", tape(r#""wobble":{"v":1,"settings":{"@":3}}"#)),
            ("replay in", tape(r#""wobble":{"v":2,"messages":[[0,"@"]]}"#)),
            (
                "replay spill.json --check in",
                format!("wobble-hashes v1 core=1 revision=1 app={word}"),
            ),
            ("shot in --gif a.gif", format!("wobble-lab 1\nscene name={word}\nend")),
        ] {
            dir.write("in", text);
            assert_readable(dir.run(command));
        }
    }
}

#[test]
fn of_an_argument() {
    let dir = TestDir::new();
    for word in bad_words() {
        for command in
            ["", "play", "play --set", "replay", "replay spill.json --frames", "shot --size"]
        {
            for argument in [word.clone(), format!("--{word}")] {
                assert_readable(dir.command(command).arg(argument).output().unwrap().into());
            }
        }
    }
}
