//! Times each of Wobble's solvers beside its peers, on the same scenes and in one run.

mod contract;
mod hull;
mod memory;
mod metrics;
mod nexus;
mod peers;
mod quality;
mod solid;
mod suite;
mod svg;
mod wobble;

use anyhow::{Context, Result, bail, ensure};
use clap::{ArgGroup, Parser, ValueEnum, value_parser};
use peers::Peers;
use std::time::{Duration, Instant};
use wobble_bench_scenes::{Benchmark, TIMED_TICKS};

/// A short scene is repeated for at least this long.
const MIN_DURATION: Duration = Duration::from_secs(2);
/// Each pair of scenes differs only in having ten times the bodies.
const GROWTH_PAIRS: [[&str; 2]; 3] =
    [["circles-100", "circles-1000"], ["boxes-100", "boxes-1000"], ["sparse-100", "sparse-1000"]];

/// Prints a line for each scene and solver: `SCENE solver=S ratio=R`. R is a peer's time over
/// Wobble's: stock Box2D's in the suite, and otherwise the faster peer's. With no scene, it runs
/// the default scenes, the suite and then `--growth`.
///
/// The suite also prints each engine's µs a tick, its deepest overlap during the run and at the end
/// (px), its widest joint gap (px), the bodies that escaped, and their mean speed at the end (px/s).
#[derive(Parser)]
#[command(name = "cargo xtask bench", group = ArgGroup::new("selection").multiple(true))]
struct Options {
    /// tower, pyramid, circles-N, boxes-N, mixed-N, sparse-N or asleep-N, with N up to 4096. For
    /// the contract's solver, also nexus or after-peak-N. For the solid solver, also the suite's
    /// large-pyramid, many-pyramids, joint-grid, rain, smash, tumbler, spinner, washer, junkyard,
    /// compounds or sandbox
    #[arg(group = "selection")]
    scenes: Vec<String>,
    /// Run the suite: the scenes of Box2D's own benchmark, and one like the Sandbox's
    #[arg(long, group = "selection")]
    suite: bool,
    /// Only this solver
    #[arg(long)]
    solver: Option<Solver>,
    /// Run Wobble alone and once, for a profiler
    #[arg(long, requires = "selection")]
    alone: bool,
    #[command(flatten)]
    repetition: Repetition,
    /// Print an SVG picture of one scene after this many ticks of the solid solver
    #[arg(long, value_name = "TICKS", conflicts_with_all = ["suite", "solver", "alone", "growth"])]
    svg: Option<u16>,
    /// Print how many times longer ten times the bodies take
    #[arg(long, conflicts_with = "selection")]
    growth: bool,
    /// Print how well the solid solver and its peers stack, pile and roll
    #[arg(long, exclusive = true)]
    quality: bool,
    /// Print the bytes that each unit of capacity takes
    #[arg(long, exclusive = true)]
    memory: bool,
}

#[derive(Clone, Copy, clap::Args)]
struct Repetition {
    /// Take each time as the best of at least this many runs
    #[arg(long, default_value_t = 3, value_parser = value_parser!(u32).range(1..))]
    runs: u32,
}

impl Repetition {
    /// The least of each time that `run` gives.
    fn best_times<const N: usize>(
        self,
        mut run: impl FnMut() -> Result<[f64; N]>,
    ) -> Result<[f64; N]> {
        let mut best = [f64::INFINITY; N];
        let mut runs = 0;
        let start = Instant::now();
        while runs < self.runs || start.elapsed() < MIN_DURATION {
            best.iter_mut().zip(run()?).for_each(|(best, time)| *best = best.min(time));
            runs += 1;
        }
        Ok(best)
    }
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

    fn default_scenes(self) -> Vec<&'static str> {
        match self {
            Self::Contract => contract::DEFAULT_SCENES.to_vec(),
            Self::Solid => solid::DEFAULT_SCENES.into_iter().chain(suite::names()).collect(),
        }
    }

    fn supports(self, name: &str) -> bool {
        match self {
            Self::Contract => contract::Scripts::named(name).is_some(),
            Self::Solid => Benchmark::named(name).is_some(),
        }
    }

    /// The mean time of a tick in one run, in µs.
    fn time(self, name: &str) -> Result<f64> {
        match self {
            Self::Contract => contract::time(name),
            Self::Solid => Ok(wobble::run(&benchmark(name)?, TIMED_TICKS)?.micros),
        }
    }
}

/// One scene on one solver.
struct Case<'a> {
    name: &'a str,
    solver: Solver,
}

impl Options {
    fn solvers(&self) -> &[Solver] {
        self.solver.as_ref().map_or(Solver::value_variants(), std::slice::from_ref)
    }

    fn has_selection(&self) -> bool {
        self.suite || !self.scenes.is_empty()
    }

    fn cases(&self) -> Result<Vec<Case<'_>>> {
        let mut names: Vec<_> = self.scenes.iter().map(String::as_str).collect();
        if self.suite {
            names.extend(suite::names().map(|name| -> &str { name }));
        }
        let mut cases = Vec::new();
        for name in names {
            let before = cases.len();
            let solvers = self.solvers().iter().filter(|solver| solver.supports(name));
            cases.extend(solvers.map(|&solver| Case { name, solver }));
            ensure!(cases.len() > before, "no chosen solver has a scene `{name}`; try --help");
        }
        if !self.has_selection() && !self.growth {
            for &solver in self.solvers() {
                cases.extend(solver.default_scenes().into_iter().map(|name| Case { name, solver }));
            }
        }
        Ok(cases)
    }
}

fn main() -> Result<()> {
    let options = Options::parse();
    if options.quality {
        return quality::print(&mut Peers::default());
    }
    if options.memory {
        memory::print();
        return Ok(());
    }
    if let Some(ticks) = options.svg {
        let [name] = &options.scenes[..] else { bail!("--svg draws exactly one scene") };
        let benchmark = benchmark(name)?;
        svg::print(&benchmark, &wobble::run(&benchmark, ticks.into())?.end);
        return Ok(());
    }
    print_cases(&options)?;
    if !options.has_selection() {
        for &solver in options.solvers() {
            print_growth(solver, options.repetition)?;
        }
    }
    Ok(())
}

fn print_cases(options: &Options) -> Result<()> {
    let repetition = options.repetition;
    let mut peers = Peers::default();
    let mut summary = suite::Summary::default();
    for Case { name, solver } in options.cases()? {
        let figures = match solver {
            Solver::Contract if options.alone => format!("wobble_us={:.2}", contract::time(name)?),
            Solver::Contract => contract::compare(name, repetition)?,
            Solver::Solid if options.alone => suite::run_alone(name)?,
            Solver::Solid if suite::contains(name) => {
                summary.compare(name, &mut peers, repetition)?
            }
            Solver::Solid => solid::compare(name, &mut peers, repetition)?,
        };
        println!("{name} solver={} {figures}", solver.name());
    }
    if let Some(line) = summary.line() {
        println!("{line}");
    }
    Ok(())
}

fn print_growth(solver: Solver, repetition: Repetition) -> Result<()> {
    for [small, large] in GROWTH_PAIRS {
        let [few, many] =
            repetition.best_times(|| Ok([solver.time(small)?, solver.time(large)?]))?;
        println!("{large}/{small} solver={} growth={:.1}", solver.name(), many / few);
    }
    Ok(())
}

fn benchmark(name: &str) -> Result<Benchmark> {
    Benchmark::named(name).with_context(|| format!("there is no scene `{name}`"))
}
