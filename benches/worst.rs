//! `cargo bench --bench worst [-- BOXES [STEPS]]`
//!
//! Climbs toward slow boards: changes a board a little, and keeps the change if the search then
//! visits more positions. It starts from the slowest of some random boards of every share of boxes
//! marked, and uses one thread.

mod support;

use std::{
    collections::HashSet,
    num::NonZero,
    ops::ControlFlow,
    sync::{
        Arc,
        atomic::{AtomicU64, Ordering::Relaxed},
    },
    time::Instant,
};

use fastrand::Rng;
use support::boards;
use xgame::{Board, Game, Score, Solver};

struct Searched {
    runs: Vec<usize>,
    positions: u64,
    seconds: f64,
    margin: Score,
}

fn main() {
    let number = |word: &String| word.parse::<usize>().expect("give BOXES and STEPS as numbers");
    let numbers: Vec<usize> = support::arguments().iter().map(number).collect();
    let (boxes, steps) = (*numbers.first().unwrap_or(&120), *numbers.get(1).unwrap_or(&1000));

    let starts = support::PERCENTS_MARKED.map(|percent| support::random_boards(boxes, percent, 4));
    let starts = starts.iter().flatten().map(|board| search(boards::runs_of(board)));
    let mut slowest = starts.max_by_key(|found| found.positions).unwrap();
    let (mut random, mut tried) = (Rng::with_seed(1), HashSet::new());
    for _ in 0..steps {
        let runs = neighbour(&slowest.runs, boxes, &mut random);
        if tried.insert(runs.clone())
            && let found = search(runs)
            && found.positions > slowest.positions
        {
            slowest = found;
        }
    }

    let Searched { runs, positions, seconds, margin } = slowest;
    let mut game = Game::new(Board::from_runs(runs.iter().copied()).unwrap());
    for chosen in Solver::new().best_line(&game).unwrap() {
        game.play(chosen).unwrap();
    }
    assert_eq!(game.lead(), margin, "{runs:?}");
    println!("{boxes} boxes, {steps} steps: {seconds:.2} s, {positions} positions, runs {runs:?}");
}

fn search(runs: Vec<usize>) -> Searched {
    let (mut solver, positions) = (Solver::new(), Arc::new(AtomicU64::new(0)));
    let counter = Arc::clone(&positions);
    solver.set_threads(NonZero::<usize>::MIN);
    solver.set_monitor(move |progress| {
        counter.store(progress.positions, Relaxed);
        ControlFlow::Continue(())
    });
    let game = Game::new(Board::from_runs(runs.iter().copied()).unwrap());
    let start = Instant::now();
    let margin = solver.margin(&game).unwrap();
    let seconds = start.elapsed().as_secs_f64();
    Searched { runs, positions: positions.load(Relaxed), seconds, margin }
}

/// Lays the runs out in a random order, and then moves, adds or removes a mark.
fn neighbour(runs: &[usize], boxes: usize, random: &mut Rng) -> Vec<usize> {
    let mut shuffled = runs.to_vec();
    random.shuffle(&mut shuffled);
    let mut row = format!("{:X<boxes$}", boards::layout(&shuffled)).into_bytes();
    let marks = (0..boxes).filter(|&place| row[place] == b'X');
    let mark = random.choice(marks.collect::<Vec<_>>()).unwrap_or(0);
    match random.u8(..4) {
        0 => row[mark] = b'-',
        1 => row[random.usize(..boxes)] = b'X',
        _ => row.swap(mark, (mark + boxes + random.usize(..=8) - 4) % boxes),
    }
    let mut runs = boards::runs_of(str::from_utf8(&row).unwrap());
    runs.sort_unstable();
    runs
}
