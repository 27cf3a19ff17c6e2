/// How a command ended. Its value is the exit status.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub enum Outcome {
    Done = 0,
    /// `--check` found a difference.
    Differs = 1,
    /// An error has been reported. clap too uses this status for bad input.
    Failed = 2,
    /// Ctrl-C stopped it. Shells use this status for SIGINT.
    Interrupted = 130,
}
