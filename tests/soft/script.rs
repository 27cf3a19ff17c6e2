use wobble_op_script::Player;

/// An engine that is driven by op scripts.
#[derive(Default)]
pub struct Scripted(Player);

impl Scripted {
    /// Runs some statements, and returns the last number that they print.
    #[track_caller]
    pub fn answer(&mut self, lines: &str) -> f32 {
        let mut printed = String::new();
        lines.lines().for_each(|line| self.0.run_line(line, &mut printed, |_| {}).unwrap());
        printed.trim().rsplit('=').next().unwrap().parse().unwrap()
    }
}
