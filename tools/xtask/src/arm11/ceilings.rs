//! The table of the most instructions that each workload may take.

use anyhow::{Context, Result, ensure};
use std::{collections::BTreeMap, fs};

const FILE: &str = "tools/xtask/arm11-ceilings.txt";

/// Instructions per frame.
#[derive(Clone, Copy, Debug)]
pub struct Cost {
    pub busiest: u64,
    pub mean: u64,
}

/// The rows of the table that have not been checked yet.
#[derive(Debug)]
pub struct Ceilings(BTreeMap<String, Cost>);

impl Ceilings {
    pub fn read() -> Result<Self> {
        Self::parse(&fs::read_to_string(FILE).with_context(|| format!("cannot read {FILE}"))?)
    }

    fn parse(table: &str) -> Result<Self> {
        let mut rows = BTreeMap::new();
        for (line, number) in table.lines().map(str::trim).zip(1..) {
            if line.is_empty() || line.starts_with('#') {
                continue;
            }
            let (name, ceiling) = parse_row(line)
                .with_context(|| format!("{FILE}:{number}: expected a name and two numbers"))?;
            let earlier = rows.insert(name.to_owned(), ceiling);
            ensure!(earlier.is_none(), "{FILE}:{number}: {name} already has a row");
        }
        Ok(Self(rows))
    }

    /// Returns a failure if `cost` is over the workload's ceilings, or if the workload has none.
    pub fn check(&mut self, name: &str, cost: Cost) -> Option<String> {
        let Some(ceiling) = self.0.remove(name) else {
            return Some(format!("{name} has no row in {FILE}"));
        };
        (cost.busiest > ceiling.busiest || cost.mean > ceiling.mean).then(|| {
            format!(
                "{name} takes {} instructions in its busiest frame and {} on average, \
                 but {FILE} allows {} and {}",
                cost.busiest, cost.mean, ceiling.busiest, ceiling.mean
            )
        })
    }

    /// Returns a failure for each row that was never checked, so no workload drops out unnoticed.
    pub fn unused_rows(&self) -> impl Iterator<Item = String> {
        self.0.keys().map(|name| format!("{name} has a row in {FILE}, but was not counted"))
    }
}

fn parse_row(line: &str) -> Option<(&str, Cost)> {
    let [name, busiest, mean] = line.split_whitespace().collect::<Vec<_>>()[..] else {
        return None;
    };
    let number = |word: &str| word.replace(',', "").parse().ok();
    Some((name, Cost { busiest: number(busiest)?, mean: number(mean)? }))
}

#[cfg(test)]
mod tests {
    use super::{Ceilings, Cost};

    const TABLE: &str = "# name  busiest  mean\n\npile  2,000  500\n";

    fn check(name: &str, cost: Cost) -> Option<String> {
        Ceilings::parse(TABLE).unwrap().check(name, cost)
    }

    #[test]
    fn one_instruction_over_either_ceiling_fails() {
        assert_eq!(check("pile", Cost { busiest: 2000, mean: 500 }), None);
        for cost in [Cost { busiest: 2001, mean: 500 }, Cost { busiest: 2000, mean: 501 }] {
            assert!(check("pile", cost).unwrap().ends_with("allows 2000 and 500"));
        }
    }

    #[test]
    fn a_workload_with_no_row_and_a_row_with_no_workload_both_fail() {
        let cost = Cost { busiest: 1, mean: 1 };
        assert!(check("tower", cost).unwrap().starts_with("tower has no row"));

        let mut ceilings = Ceilings::parse(TABLE).unwrap();
        assert_eq!(ceilings.unused_rows().count(), 1);
        ceilings.check("pile", cost);
        assert_eq!(ceilings.unused_rows().count(), 0);
    }

    #[test]
    fn a_bad_row_is_refused_with_its_line() {
        let error = |row| Ceilings::parse(&format!("{TABLE}{row}")).unwrap_err().to_string();
        assert!(error("tower 2k 1").ends_with(":4: expected a name and two numbers"));
        assert!(error("pile 9 9").ends_with(":4: pile already has a row"));
    }
}
