//! The `wobble` command, run as a user runs it.

mod export;
#[cfg(target_os = "linux")]
mod memory;
mod messages;
mod ops;
#[cfg(unix)]
mod outputs;
mod recordings;
mod replay;
mod shot;
#[cfg(target_os = "linux")]
mod window;

use std::process::{Command, Output};
use std::{fs, path::PathBuf};
use tempfile::TempDir;

/// An empty folder to work in, but for the Nexus spill as `spill.json`.
struct TestDir(TempDir);

/// How a command ended.
struct CommandResult {
    status: Option<i32>,
    stdout: String,
    stderr: String,
}

impl TestDir {
    fn new() -> Self {
        let dir = Self(TempDir::new().unwrap());
        dir.write("spill.json", include_str!("../../../tests/tapes/nexus-spill.tape.json"));
        dir
    }

    fn path(&self, name: &str) -> PathBuf {
        self.0.path().join(name)
    }

    fn write(&self, name: &str, content: impl AsRef<[u8]>) {
        fs::write(self.path(name), content).unwrap();
    }

    fn read(&self, name: &str) -> String {
        fs::read_to_string(self.path(name)).unwrap()
    }

    fn files(&self) -> Vec<String> {
        let entries = fs::read_dir(self.0.path()).unwrap();
        let mut names: Vec<_> =
            entries.map(|entry| entry.unwrap().file_name().into_string().unwrap()).collect();
        names.sort();
        names
    }

    fn command(&self, arguments: &str) -> Command {
        let mut command = Command::new(env!("CARGO_BIN_EXE_wobble"));
        command.args(arguments.split_whitespace()).current_dir(self.0.path());
        command.env_remove("DISPLAY").env_remove("WAYLAND_DISPLAY").env_remove("WAYLAND_SOCKET");
        // The data folder is `data/wobble` on Linux, and never the user's own.
        command.env("HOME", self.0.path()).env("XDG_DATA_HOME", self.path("data"));
        command
    }

    fn run(&self, arguments: &str) -> CommandResult {
        self.command(arguments).output().unwrap().into()
    }
}

impl From<Output> for CommandResult {
    fn from(Output { status, stdout, stderr }: Output) -> Self {
        let [stdout, stderr] = [stdout, stderr].map(|bytes| String::from_utf8(bytes).unwrap());
        Self { status: status.code(), stdout, stderr }
    }
}

impl CommandResult {
    /// Asserts the status and a part of standard error, and gives standard output.
    #[track_caller]
    fn expect(self, status: i32, message: &str) -> String {
        assert!(
            self.status == Some(status) && self.stderr.contains(message),
            "{:?}: {}",
            self.status,
            self.stderr
        );
        self.stdout
    }

    #[track_caller]
    fn success(self) -> String {
        self.expect(0, "")
    }
}

#[cfg(target_os = "linux")]
#[test]
fn without_a_display_it_says_so_names_the_replay_command_and_touches_nothing() {
    let dir = TestDir::new();
    dir.write("old.json", "precious");
    dir.run("").expect(2, "there is no display");
    dir.run("--record old.json").expect(2, "wobble replay");
    dir.run("play nexus --record old.json").expect(2, "wobble replay");
    assert_eq!(dir.read("old.json"), "precious");
}

#[test]
fn an_unknown_app_or_setting_is_named_beside_the_known_ones() {
    let dir = TestDir::new();
    dir.run("play nexxus").expect(2, "\"nexxus\"; try nexus");
    dir.run("play --set tilte=HI").expect(2, "tilte");
    dir.run("play --set title").expect(2, "expected NAME=VALUE");
}
