/// The result of a command whose input was valid. Its value is the exit status.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub enum Outcome {
    Done = 0,
    /// `--check` found a difference.
    Differs = 1,
    /// Ctrl-C stopped it. Shells use this status for SIGINT.
    Interrupted = 130,
}
