//! For tests: the same things with plain lists of runs, shortest first, and no pruning.

use std::collections::HashMap;

use super::{cut::Cut, lookup};

pub fn nim_sum(runs: &[usize]) -> usize {
    runs.iter().fold(0, |sum, run| sum ^ run)
}

pub fn tidied(mut runs: Vec<usize>) -> Vec<usize> {
    runs.retain(|&run| run > 0);
    runs.sort_unstable();
    runs
}

pub fn every_cut(runs: &[usize]) -> impl Iterator<Item = Cut> {
    runs.chunk_by(usize::eq).flat_map(|equal| Cut::all(equal[0]))
}

pub fn replies(runs: &[usize]) -> Vec<Cut> {
    let nim_sum = nim_sum(runs);
    every_cut(runs).filter(|cut| cut.change() == nim_sum).collect()
}

pub fn after(runs: &[usize], cut: Cut) -> Vec<usize> {
    let (run, long, short) = cut.lengths();
    let index = runs.iter().position(|&other| other == run).unwrap();
    tidied([&runs[..index], &runs[index + 1..], &[long, short]].concat())
}

/// The most pairs that any way of coupling `runs` gives.
pub fn most_pairs(runs: &[usize]) -> usize {
    fn most_credit(runs: &[usize]) -> usize {
        let Some((&first, rest)) = runs.split_first() else { return 0 };
        let partners = rest.chunk_by(usize::eq).map(|equal| equal[0]);
        let coupled = partners.filter(|&other| lookup::credit(first, other) > 0).map(|other| {
            lookup::credit(first, other) + most_credit(&after(rest, Cut::new(other, 0, 0)))
        });
        coupled.fold(most_credit(rest), usize::max)
    }
    runs.iter().map(|run| run.count_ones() as usize).sum::<usize>() / 2 + most_credit(runs)
}

/// Every shape with nim-sum zero and no run over `longest`, among those that `is_small` lets grow.
pub fn zero_shapes(longest: usize, is_small: impl Fn(&[usize]) -> bool) -> Vec<Vec<usize>> {
    let (mut open, mut found) = (vec![Vec::new()], Vec::new());
    while let Some(runs) = open.pop() {
        let shortest = runs.first().copied().unwrap_or(longest);
        let extended = (1..=shortest).map(|run| [&[run], &runs[..]].concat());
        open.extend(extended.filter(|runs| is_small(runs)));
        if !runs.is_empty() && nim_sum(&runs) == 0 {
            found.push(runs);
        }
    }
    found
}

/// The excess by its definition.
#[derive(Default)]
pub struct Excesses(HashMap<Vec<usize>, i128>);

impl Excesses {
    pub fn of(&mut self, runs: &[usize]) -> i128 {
        if let Some(&excess) = self.0.get(runs) {
            return excess;
        }
        let half = runs.iter().sum::<usize>() as i128 / 2;
        let round = |cut: Cut| {
            let between = after(runs, cut);
            let left = replies(&between).into_iter().map(|reply| self.of(&after(&between, reply)));
            half - i128::from(cut.marked()) + 4 * left.max().unwrap()
        };
        let excess = every_cut(runs).map(round).min().unwrap_or(0);
        self.0.insert(runs.to_vec(), excess);
        excess
    }
}
