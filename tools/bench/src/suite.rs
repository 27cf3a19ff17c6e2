//! The solid solver beside stock Box2D and stock Rapier, on the suite's benchmarks.

use crate::metrics::Metrics;
use crate::peers::{Peers, STOCK_BOX2D, STOCK_RAPIER};
use crate::{Repetition, wobble};
use anyhow::Result;

pub use wobble_bench_scenes::suite::names;

const ENGINES: [&str; 3] = ["wobble", STOCK_BOX2D.name, STOCK_RAPIER.name];

pub fn contains(name: &str) -> bool {
    names().any(|known| known == name)
}

/// The ratios of the benchmarks that have run: Box2D's time over Wobble's.
#[derive(Default)]
pub struct Summary(Vec<Ratio>);

struct Ratio {
    name: String,
    value: f64,
}

impl Summary {
    /// Runs a benchmark on each engine. Returns its ratios, and then a line for each engine.
    pub fn compare(
        &mut self,
        name: &str,
        peers: &mut Peers,
        repetition: Repetition,
    ) -> Result<String> {
        let benchmark = crate::benchmark(name)?;
        let mut metrics = None;
        let times @ [ours, box2d, rapier] = repetition.best_times(|| {
            let outcomes = [
                wobble::run(&benchmark, benchmark.ticks)?,
                peers.run(STOCK_BOX2D, name, benchmark.ticks)?,
                peers.run(STOCK_RAPIER, name, benchmark.ticks)?,
            ];
            // Every engine is deterministic, so one run is measured.
            metrics
                .get_or_insert_with(|| outcomes.each_ref().map(|it| Metrics::of(&benchmark, it)));
            Ok(outcomes.map(|outcome| outcome.micros))
        })?;
        self.0.push(Ratio { name: name.to_owned(), value: box2d / ours });
        let mut text = format!(
            "ratio={:.2} to_rapier={:.2} bodies={} joints={} ticks={}",
            box2d / ours,
            rapier / ours,
            benchmark.bodies.len(),
            benchmark.joints.len(),
            benchmark.ticks,
        );
        for ((engine, micros), metrics) in ENGINES.iter().zip(times).zip(metrics.iter().flatten()) {
            text += &format!("\n  {engine:12} us={micros:<8.1} {metrics}");
        }
        Ok(text)
    }

    /// The geometric mean of the ratios and the worst of them, if any benchmark has run.
    pub fn line(&self) -> Option<String> {
        let worst = self.0.iter().min_by(|a, b| a.value.total_cmp(&b.value))?;
        let count = self.0.len();
        let mean = (self.0.iter().map(|ratio| ratio.value.ln()).sum::<f64>() / count as f64).exp();
        Some(format!(
            "suite solver=solid scenes={count} geometric_mean={mean:.2} worst={:.2} worst_scene={}",
            worst.value, worst.name
        ))
    }
}

/// Wobble's time and quality in one run.
pub fn run_alone(name: &str) -> Result<String> {
    let benchmark = crate::benchmark(name)?;
    let outcome = wobble::run(&benchmark, benchmark.ticks)?;
    Ok(format!("wobble_us={:.2} {}", outcome.micros, Metrics::of(&benchmark, &outcome)))
}

#[cfg(test)]
mod tests {
    use super::*;
    use crate::metrics::max_overlap;
    use wobble_bench_scenes::{Sample, State};

    #[test]
    fn the_summary_has_the_geometric_mean_and_the_least_ratio() {
        let ratios = [("a", 4.0), ("b", 0.5), ("c", 4.0)];
        let summary =
            Summary(ratios.map(|(name, value)| Ratio { name: name.into(), value }).into());
        let expected = "suite solver=solid scenes=3 geometric_mean=2.00 worst=0.50 worst_scene=b";
        assert_eq!(summary.line().unwrap(), expected);
        assert_eq!(Summary::default().line(), None);
    }

    #[test]
    fn wobble_builds_every_benchmark_and_only_declared_ones_start_overlapped() {
        for name in names() {
            let benchmark = crate::benchmark(name).unwrap();
            let due = benchmark.bodies.iter().filter(|body| body.spawn_tick == 0);
            let states = due.map(|body| State { position: body.position, ..State::default() });
            let start = Sample { tick: 0, states: states.collect() };
            let overlap = max_overlap(&benchmark, &start);
            assert_eq!(overlap > 0.01, benchmark.first_overlap_tick > 0, "{name}: {overlap} px");
            let outcome = wobble::run(&benchmark, 1).unwrap();
            assert_eq!(outcome.end.states.len(), start.states.len(), "{name}");
        }
    }

    #[test]
    fn the_sandbox_has_120_pieces_of_land_and_200_joints() {
        let benchmark = crate::benchmark("sandbox").unwrap();
        let land = benchmark.colliders.iter().map(|it| it.shapes.len() + it.chains.len());
        assert_eq!(land.sum::<usize>(), 120);
        assert_eq!(benchmark.joints.len(), 200);
    }
}
