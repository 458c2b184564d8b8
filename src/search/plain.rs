//! For tests: the same things with plain lists of runs, shortest first, and no pruning.

use std::collections::HashMap;

use super::{
    cut::{Cut, LoserMoves},
    pairs::Couple,
};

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

/// Every way to couple `runs` in which each couple is one that `is_wanted`.
fn couplings(runs: &[usize], is_wanted: &impl Fn(Couple) -> bool) -> Vec<Vec<Couple>> {
    let Some((&first, rest)) = runs.split_first() else { return vec![Vec::new()] };
    let mut all = couplings(rest, is_wanted);
    for other in rest.chunk_by(usize::eq).map(|equal| equal[0]) {
        let couple = Couple(first, other);
        if first.ilog2() == other.ilog2() && is_wanted(couple) {
            let others = couplings(&after(rest, Cut::whole(other)), is_wanted);
            all.extend(others.into_iter().map(|others| [others, vec![couple]].concat()));
        }
    }
    all
}

fn pairs(runs: &[usize], coupling: &[Couple]) -> usize {
    let set_bits: usize = runs.iter().map(|run| run.count_ones() as usize).sum();
    set_bits / 2 + coupling.iter().map(|couple| couple.credit()).sum::<usize>()
}

/// The most pairs that any way of coupling `runs` gives.
pub fn most_pairs(runs: &[usize]) -> usize {
    fn most_credit(runs: &[usize]) -> usize {
        let Some((&first, rest)) = runs.split_first() else { return 0 };
        let partners = rest.chunk_by(usize::eq).map(|equal| Couple(first, equal[0]));
        let credited = partners.filter(|c| c.0.ilog2() == c.1.ilog2() && c.credit() > 0);
        let totals = credited.map(|c| c.credit() + most_credit(&after(rest, Cut::whole(c.1))));
        totals.fold(most_credit(rest), usize::max)
    }
    pairs(runs, &[]) + most_credit(runs)
}

/// The most pairs of any coupling that makes `runs` firm, by the definitions of docs/search.md.
pub fn most_firm_pairs(runs: &[usize]) -> Option<usize> {
    let top = runs.last()?.ilog2();
    let top_runs: Vec<usize> = runs.iter().copied().filter(|run| run.ilog2() == top).collect();
    let having = |runs: &[usize], bit| runs.iter().filter(|&run| run & bit != 0).count();
    let is_plentiful = |&bit: &usize| having(runs, bit) / 2 > having(&top_runs, bit);
    let plentiful: usize = [1, 2].into_iter().filter(is_plentiful).sum();
    let is_rich = |c: &&Couple| (c.free_bits() | plentiful).count_ones() as usize > c.credit() + 1;
    let is_hollow = |c: &Couple| c.0.ilog2() == 4 && c.credit() > 0 && c.free_bits() & 8 != 0;
    let is_firm = |coupling: &&Vec<Couple>| {
        let rich = coupling.iter().filter(|c| c.0.ilog2() == top).filter(is_rich).count();
        let (all_rich, any_hollow) = (2 * rich == top_runs.len(), coupling.iter().any(is_hollow));
        match top + 1 {
            ..=3 => false,
            5 => all_rich || !any_hollow,
            6 => all_rich && !any_hollow,
            _ => all_rich,
        }
    };
    let all = couplings(runs, &|couple| couple.credit() > 0 || couple.0.ilog2() == top);
    all.iter().filter(is_firm).map(|coupling| pairs(runs, coupling)).max()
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

/// Shapes with nim-sum zero that fit in `boxes` boxes, the same ones each time.
pub fn random_zero_shapes(boxes: usize) -> impl Iterator<Item = Vec<usize>> {
    let mut random = fastrand::Rng::with_seed(1);
    let drawn = std::iter::repeat_with(move || {
        let longest = random.usize(1..boxes / 2);
        let mut runs: Vec<usize> =
            (0..random.usize(1..20)).map(|_| random.usize(1..=longest)).collect();
        runs.push(nim_sum(&runs));
        tidied(runs)
    });
    drawn.filter(move |runs| runs.iter().sum::<usize>() + runs.len() <= boxes + 1)
}

fn loser_cuts(runs: &[usize], moves: LoserMoves) -> Vec<Cut> {
    match moves {
        LoserMoves::All => every_cut(runs).collect(),
        LoserMoves::WholeRuns { lengths } => {
            let longest = runs.chunk_by(usize::eq).rev().take(lengths.into());
            longest.map(|equal| Cut::whole(equal[0])).collect()
        }
    }
}

/// The excess by its definition. The default is that of the real game.
pub struct Excesses {
    loser_moves: LoserMoves,
    known: HashMap<Vec<usize>, i128>,
}

impl Default for Excesses {
    fn default() -> Self {
        Self::new(LoserMoves::All)
    }
}

impl Excesses {
    pub fn new(loser_moves: LoserMoves) -> Self {
        Self { loser_moves, known: HashMap::new() }
    }

    pub fn of(&mut self, runs: &[usize]) -> i128 {
        if let Some(&excess) = self.known.get(runs) {
            return excess;
        }
        let half = runs.iter().sum::<usize>() as i128 / 2;
        let cuts = loser_cuts(runs, self.loser_moves);
        let round = |cut: Cut| {
            let between = after(runs, cut);
            let left = replies(&between).into_iter().map(|reply| self.of(&after(&between, reply)));
            half - cut.marked() as i128 + 4 * left.max().unwrap()
        };
        let excess = cuts.into_iter().map(round).min().unwrap_or(0);
        self.known.insert(runs.to_vec(), excess);
        excess
    }
}
