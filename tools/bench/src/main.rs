//! Times each of Wobble's solvers beside its peers, on the same scenes and in one run.

mod contract;
mod memory;
mod nexus;
mod overlap;
mod peers;
mod quality;
mod solid;

use anyhow::{Context, Result};
use clap::{Parser, ValueEnum};
use peers::Peers;
use std::time::{Duration, Instant};
use wobble_bench_scenes::{Scene, TIMED_TICKS};

/// Runs go on until every engine has had this many, and this much time has passed.
const LEAST_RUNS: u32 = 3;
const LEAST_TIME: Duration = Duration::from_secs(2);
/// Each pair of scenes differs only in having ten times the bodies.
const TENFOLD: [[&str; 2]; 3] =
    [["circles-100", "circles-1000"], ["boxes-100", "boxes-1000"], ["sparse-100", "sparse-1000"]];

/// Prints a line a scene and solver: `SCENE solver=S ratio=R`, R being the faster peer's time over
/// Wobble's. With no scene, it runs the usual ones and then `--growth`.
#[derive(Parser)]
#[command(name = "cargo xtask bench")]
struct Options {
    /// tower, pyramid, circles-N, boxes-N, mixed-N, sparse-N or asleep-N, with N up to 4096. For
    /// the contract's solver, also nexus or after-peak-N
    scenes: Vec<String>,
    /// Only this solver
    #[arg(long)]
    solver: Option<Solver>,
    /// Run Wobble alone and once, for a profiler
    #[arg(long, requires = "scenes")]
    alone: bool,
    /// Print how many times longer ten times the bodies take
    #[arg(long, conflicts_with = "scenes")]
    growth: bool,
    /// Print how well the solid solver and its peers stack, pile and roll
    #[arg(long, exclusive = true)]
    quality: bool,
    /// Print the bytes that each unit of capacity takes
    #[arg(long, exclusive = true)]
    memory: bool,
}

#[derive(Clone, Copy, ValueEnum)]
enum Solver {
    Contract,
    Solid,
}

impl Solver {
    fn name(self) -> &'static str {
        match self {
            Self::Contract => "contract",
            Self::Solid => "solid",
        }
    }

    fn usual_scenes(self) -> &'static [&'static str] {
        match self {
            Self::Contract => &contract::USUAL,
            Self::Solid => &solid::USUAL,
        }
    }

    fn plays(self, name: &str) -> bool {
        match self {
            Self::Contract => contract::Play::named(name).is_some(),
            Self::Solid => Scene::named(name).is_some(),
        }
    }

    /// The mean time of a tick in one run, in µs.
    fn time(self, name: &str) -> Result<f64> {
        match self {
            Self::Contract => contract::time(name),
            Self::Solid => Ok(solid::play(&scene(name)?, TIMED_TICKS)?.0),
        }
    }

    /// The figures of a scene's line.
    fn compare(self, name: &str, peers: &mut Peers) -> Result<String> {
        match self {
            Self::Contract => contract::compare(name),
            Self::Solid => solid::compare(name, peers),
        }
    }
}

fn main() -> Result<()> {
    let (options, mut peers) = (Options::parse(), Peers::default());
    if options.quality {
        return quality::print(&mut peers);
    }
    if options.memory {
        memory::print();
        return Ok(());
    }
    let solvers = options.solver.as_ref().map_or(Solver::value_variants(), std::slice::from_ref);
    let mut lines = Vec::new();
    for name in &options.scenes {
        let before = lines.len();
        lines.extend(solvers.iter().filter(|it| it.plays(name)).map(|it| (name.as_str(), it)));
        anyhow::ensure!(lines.len() > before, "there is no scene `{name}`; try --help");
    }
    if options.scenes.is_empty() && !options.growth {
        for solver in solvers {
            lines.extend(solver.usual_scenes().iter().map(|&name| (name, solver)));
        }
    }
    for (name, solver) in lines {
        let figures = match options.alone {
            true => format!("wobble_us={:.2}", solver.time(name)?),
            false => solver.compare(name, &mut peers)?,
        };
        println!("{name} solver={} {figures}", solver.name());
    }
    if options.scenes.is_empty() {
        solvers.iter().try_for_each(|&solver| print_growth(solver))?;
    }
    Ok(())
}

fn print_growth(solver: Solver) -> Result<()> {
    for [small, large] in TENFOLD {
        let [few, many] = best_times(|| Ok([solver.time(small)?, solver.time(large)?]))?;
        println!("{large}/{small} solver={} growth={:.1}", solver.name(), many / few);
    }
    Ok(())
}

fn scene(name: &str) -> Result<Scene> {
    Scene::named(name).with_context(|| format!("there is no scene `{name}`"))
}

/// The least of each time that `round` gives, over several rounds.
fn best_times<const N: usize>(mut round: impl FnMut() -> Result<[f64; N]>) -> Result<[f64; N]> {
    let (mut best, mut runs, start) = ([f64::INFINITY; N], 0, Instant::now());
    while runs < LEAST_RUNS || start.elapsed() < LEAST_TIME {
        best.iter_mut().zip(round()?).for_each(|(best, time)| *best = best.min(time));
        runs += 1;
    }
    Ok(best)
}
