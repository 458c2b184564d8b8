//! The reference: a minimax that knows the scoring rules and nothing of Nim.

use std::collections::HashMap;

/// Remembers positions as multisets of runs.
pub struct Minimax {
    /// What one run of each length adds to a key. Counts are digits of a mixed radix, so two
    /// positions never share a key.
    place_values: Vec<u128>,
    gains: HashMap<u128, i128>,
}

impl Minimax {
    /// For boards of up to `boxes` boxes, which may be about 75.
    pub fn new(boxes: usize) -> Self {
        let mut place_values = vec![0, 1u128];
        for length in 1..=boxes {
            let most_runs = ((boxes + 1) / (length + 1)) as u128;
            place_values.push(place_values[length].checked_mul(most_runs + 1).unwrap());
        }
        Self { place_values, gains: HashMap::from([(0, 0)]) }
    }

    /// What the mover gains from here on, when this turn's multiplier is 1.
    pub fn gain(&mut self, runs: &[usize]) -> i128 {
        let key = self.key(runs);
        if let Some(&gain) = self.gains.get(&key) {
            return gain;
        }
        let outcomes = self.after_each_move(runs).into_iter();
        let gain = outcomes.map(|(length, reply)| length as i128 - 2 * reply).max().unwrap();
        self.gains.insert(key, gain);
        gain
    }

    /// The contest's answer, and the margin. The opening scores nothing.
    pub fn solve(&mut self, runs: &[usize]) -> (Option<usize>, i128) {
        let openings = self.after_each_move(runs);
        let winning = openings.iter().filter(|&&(_, reply)| -reply > 0);
        let margin = openings.iter().map(|&(_, reply)| -reply).max().unwrap();
        (winning.map(|&(length, _)| length).min(), margin)
    }

    fn key(&self, runs: &[usize]) -> u128 {
        runs.iter().map(|&run| self.place_values[run]).sum()
    }

    /// Each move's length, and the opponent's gain after it.
    fn after_each_move(&mut self, runs: &[usize]) -> Vec<(usize, i128)> {
        let key = self.key(runs);
        let mut outcomes = Vec::new();
        for (index, &run) in runs.iter().enumerate() {
            for (left, right) in (0..run).flat_map(|left| (0..=left).map(move |r| (left, r))) {
                if left + right >= run {
                    continue;
                }
                let next_key = key - self.key(&[run]) + self.key(&[left, right]);
                let reply = self.gains.get(&next_key).copied().unwrap_or_else(|| {
                    self.gain(&[&runs[..index], &runs[index + 1..], &[left, right]].concat())
                });
                outcomes.push((run - left - right, reply));
            }
        }
        outcomes
    }
}

/// The same game box by box, with no notion of a run: the mover's gain for every set of empty
/// boxes among `boxes`, indexed by that set's bits.
pub fn literal_gains(boxes: usize) -> Vec<i128> {
    let mut gains = vec![0];
    for empty in 1..1 << boxes {
        let values = literal_moves(empty).map(|m| m.count_ones() as i128 - 2 * gains[empty ^ m]);
        gains.push(values.max().unwrap());
    }
    gains
}

/// Every set of adjacent bits within `empty`.
pub fn literal_moves(empty: usize) -> impl Iterator<Item = usize> {
    (0..usize::BITS - empty.leading_zeros()).flat_map(move |first| {
        (1..).map(move |length| ((1 << length) - 1) << first).take_while(move |m| empty & m == *m)
    })
}
