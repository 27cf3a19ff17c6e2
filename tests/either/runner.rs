use wobble_core::Capacity;
use wobble_op_script::{Script, Wobble};

/// An op script that a test writes as it goes.
pub struct Runner(pub Script);

impl Runner {
    pub fn new(text: &str) -> Self {
        Self::sized(Capacity::new().colliders(64).worlds(4), text)
    }

    pub fn sized(capacity: Capacity, text: &str) -> Self {
        let mut runner = Self(Script::on(engine(capacity)));
        let printed = runner.run(text);
        assert!(!printed.contains("refused"), "{printed}");
        runner
    }

    pub fn run(&mut self, text: &str) -> String {
        let lines = text.lines().map(|line| match line.trim_start().starts_with("world ") {
            true => format!("{line} {}\n", crate::WORLD_KEYS),
            false => format!("{line}\n"),
        });
        self.0.run(&lines.collect::<String>()).unwrap_or_else(|error| panic!("{error}\n{text}"))
    }

    /// The numbers that `text` prints.
    pub fn numbers(&mut self, text: &str) -> Vec<f32> {
        let printed = self.run(text);
        let values = printed.split_whitespace().filter_map(|word| word.split_once('='));
        values.map(|(_, value)| value.parse().unwrap()).collect()
    }

    pub fn get<const N: usize>(&mut self, object: &str, queries: [&str; N]) -> [f32; N] {
        self.numbers(&format!("print {object} {}", queries.join(" "))).try_into().unwrap()
    }

    pub fn hash(&mut self) -> u64 {
        self.0.engine().physics.state_hash()
    }
}

/// An engine that has room for what either solver needs.
pub fn engine(capacity: Capacity) -> Wobble {
    let contacts = if capacity.contacts > 0 { capacity.contacts } else { 24 * capacity.bodies };
    Wobble::new(capacity.contacts(contacts).joints(capacity.joints.max(64)).parts(128))
}

/// No damping, as the faults' scenes have unless they say so.
pub const UNDAMPED: &str = "linearDamping=0 angularDamping=0";

pub fn points(points: impl IntoIterator<Item = (f32, f32)>) -> String {
    points.into_iter().map(|(x, y)| format!(" pointX={x} pointY={y}")).collect()
}

#[track_caller]
pub fn assert_near<const N: usize>(got: [f32; N], want: [f32; N], tolerance: f32) {
    let near = got.iter().zip(want).all(|(got, want)| (got - want).abs() <= tolerance);
    assert!(near, "got {got:?}, want {want:?} within {tolerance}");
}
