//! The schedule's promises, against a fake solution and a fake clock.

use std::collections::HashSet;

use fastrand::Rng;

use super::{minimize::SLOW_MINIMIZING, *};
use crate::check::{boards::STANDARD, deadline::GRACE, verdict::SolutionFault};

const SEEDS: u64 = 200;
const TIME_LIMIT: Duration = Duration::from_secs(2);
const AMPLE: Duration = Duration::from_secs(1_000_000);
const MINUTE: Duration = Duration::from_secs(60);

struct Fake {
    /// Fails on these, fresh or not.
    always_fails: HashSet<String>,
    /// Fails on these unless earlier boards have left something in memory.
    fails_fresh: HashSet<String>,
    /// Fails on every board that contains this.
    fails_with: Option<&'static str>,
    /// Fails on every board of this size or more.
    fails_from: usize,
    /// With less isolation than `clean`, goes wrong after this many boards in a process.
    dirty_after: usize,
    clean: Isolation,
    fault: SolutionFault,
    /// Whether its alarms in shared processes name many suspects, as a command's do.
    is_vague: bool,
    can_restore: bool,
    start_up: Duration,
    each_board: Duration,
    most_boards_a_trial: usize,
    interrupted_at: Duration,
    now: Duration,
    ran_fresh: HashSet<String>,
    /// The isolation of each trial that raised an alarm.
    alarms: Vec<Isolation>,
}

impl Fake {
    fn right() -> Self {
        Self {
            always_fails: HashSet::new(),
            fails_fresh: HashSet::new(),
            fails_with: None,
            fails_from: usize::MAX,
            dirty_after: usize::MAX,
            clean: Isolation::Restored,
            fault: SolutionFault::WrongAnswer(None),
            is_vague: false,
            can_restore: true,
            start_up: Duration::from_micros(300),
            each_board: Duration::from_micros(3),
            most_boards_a_trial: usize::MAX,
            interrupted_at: Duration::MAX,
            now: Duration::ZERO,
            ran_fresh: HashSet::new(),
            alarms: Vec::new(),
        }
    }

    fn random(list: &BoardList, random: &mut Rng) -> Self {
        let mut some_boards = || -> HashSet<String> {
            let count = random.usize(..6).saturating_sub(2);
            random.choose_multiple(list.boards.iter().cloned(), count).into_iter().collect()
        };
        Self {
            always_fails: some_boards(),
            fails_fresh: some_boards(),
            fails_from: random.usize(1..100),
            dirty_after: random.choice([1, 7, 100, usize::MAX]).unwrap(),
            clean: random.choice([Isolation::Restored, Isolation::Fresh]).unwrap(),
            fault: random.choice([SolutionFault::WrongAnswer(None), SolutionFault::Time]).unwrap(),
            is_vague: random.bool(),
            can_restore: random.bool(),
            start_up: Duration::from_micros(1 << random.u32(8..20)),
            each_board: Duration::from_micros(1 << random.u32(..20)),
            most_boards_a_trial: random.choice([1, 50, usize::MAX]).unwrap(),
            ..Self::right()
        }
    }

    /// What the contest's judge would say.
    fn is_wrong_on(&self, board: &str) -> bool {
        self.is_always_wrong_on(board) || self.fails_fresh.contains(board)
    }

    fn is_always_wrong_on(&self, board: &str) -> bool {
        let has_pattern = self.fails_with.is_some_and(|pattern| board.contains(pattern));
        has_pattern || self.always_fails.contains(board) || board.len() >= self.fails_from
    }
}

impl Runner for Fake {
    fn run(&mut self, boards: &[&str], how: Isolation, by: Deadline) -> anyhow::Result<Outcome> {
        assert!(!self.is_interrupted() && self.now < by.start_by && by.start_by <= by.end_by);
        assert!(self.can_restore || how != Isolation::Restored);
        let boards = &boards[..boards.len().min(self.most_boards_a_trial)];
        let (mut result, is_fresh) = (Outcome::default(), how == Isolation::Fresh);
        for (place, &board) in boards.iter().enumerate() {
            let fails = match is_fresh || place == 0 {
                true => self.is_wrong_on(board),
                false => {
                    self.is_always_wrong_on(board)
                        || (how < self.clean && place >= self.dirty_after)
                }
            };
            self.now += if is_fresh || place == 0 { self.start_up } else { Duration::ZERO };
            self.now +=
                if fails && self.fault.is_over_a_limit() { TIME_LIMIT } else { self.each_board };
            if self.now > by.end_by {
                self.now = by.end_by;
                break;
            }
            self.ran_fresh.extend(is_fresh.then(|| board.to_owned()));
            if fails {
                let is_vague = self.is_vague && !is_fresh;
                let suspects = if is_vague { 0..boards.len() } else { place..place + 1 };
                result.passed.truncate(suspects.start);
                result.alarms.push(Alarm {
                    fault: self.fault.clone(),
                    suspects,
                    prints: "".into(),
                });
                self.alarms.push(how);
                break;
            }
            result.passed.push(place);
            if self.now >= by.start_by || self.is_interrupted() {
                break;
            }
        }
        Ok(result)
    }

    fn now(&self) -> Duration {
        self.now
    }

    fn is_interrupted(&self) -> bool {
        self.now >= self.interrupted_at
    }

    fn can_restore(&self) -> bool {
        self.can_restore
    }

    fn announce(&mut self, _: usize, _: Option<usize>) {}
}

fn random_list(random: &mut Rng) -> BoardList {
    let mut board = || -> String {
        let boxes = random.usize(..24);
        (0..boxes).map(|_| random.choice(['-', 'X']).unwrap()).chain(['-']).collect()
    };
    let mut seen = HashSet::new();
    let boards = (0..300).map(|_| board()).filter(|it| seen.insert(it.clone())).collect();
    BoardList::new(boards, random.usize(1..250), random.bool())
}

/// Calls `check` with random solutions, the random lists that they ran on, and their verdicts.
/// The budget is random unless one is given.
fn for_random_runs(budget: Option<Duration>, mut check: impl FnMut(&Fake, &BoardList, Verdict)) {
    for seed in 0..SEEDS {
        println!("seed {seed}");
        let random = &mut Rng::with_seed(seed);
        let list = random_list(random);
        let mut fake = Fake::random(&list, random);
        let budget = budget.unwrap_or(Duration::from_millis(1 << random.u32(..18)));
        let least = if random.u8(..4) == 0 { Isolation::Fresh } else { Isolation::Shared };
        let verdict = judge(&list, &mut fake, Plan { budget, least, passed_fresh: 0 }).unwrap();
        assert!(fake.now <= budget + GRACE);
        check(&fake, &list, verdict);
    }
}

#[test]
fn on_any_budget_all_that_a_verdict_says_is_true() {
    let mut findings = HashSet::new();
    let mut check = |fake: &Fake, list: &BoardList, Verdict { finding, counts, .. }| {
        // A board shrunk from a failure may happen to be in the list too, and is not counted.
        let fresh = list.boards.iter().filter(|&board| fake.ran_fresh.contains(board)).count();
        assert!(counts.fresh <= fresh.min(counts.run));
        let Finding::Failed { failure, smaller, .. } = finding else {
            let is_accepted = matches!(finding, Finding::Accepted(_));
            assert_eq!((counts.fresh, is_accepted), (fresh, counts.run == list.boards.len()));
            findings.insert(format!("accepted: {is_accepted}"));
            return;
        };
        assert!(fake.is_wrong_on(&failure.board) && fake.ran_fresh.contains(&failure.board));
        let mut boards = list.boards.iter().filter(|board| board.len() < failure.board.len());
        match smaller {
            Smaller::PassedFresh => assert!(!boards.any(|it| fake.is_wrong_on(it))),
            Smaller::Passed => assert!(!boards.any(|it| fake.is_always_wrong_on(it))),
            Smaller::NotAllTried => {}
        }
        findings.insert(format!("{smaller:?}"));
    };
    for_random_runs(None, &mut check);
    for_random_runs(Some(AMPLE), &mut check);
    assert_eq!(findings.len(), 5, "the random runs miss a kind of verdict");
}

#[test]
fn with_time_enough_every_visible_fault_is_found_and_a_wrong_answer_is_a_smallest() {
    for_random_runs(Some(AMPLE), |fake, list, verdict| {
        if let Finding::Failed { failure, smaller, .. } = verdict.finding {
            assert!(failure.fault.is_over_a_limit() || smaller == Smaller::PassedFresh);
        } else {
            assert!(!list.boards[..list.head].iter().any(|board| fake.is_wrong_on(board)));
            assert!(!list.boards.iter().any(|board| fake.is_always_wrong_on(board)));
        }
    });
}

fn on_the_standard_list(fake: &mut Fake, budget: Duration) -> Verdict {
    judge(&STANDARD, fake, Plan { budget, least: Isolation::Shared, passed_fresh: 0 }).unwrap()
}

#[test]
fn boards_that_have_passed_fresh_count_and_do_not_run_again() {
    let mut fake = Fake { each_board: Duration::from_secs(1), ..Fake::right() };
    let plan = Plan { budget: MINUTE, least: Isolation::Shared, passed_fresh: 200 };
    assert_eq!(judge(&STANDARD, &mut fake, plan).unwrap().counts.run, 260);
    assert!(!STANDARD.boards[..200].iter().any(|board| fake.ran_fresh.contains(board)));
}

/// The failing board, and what is known of smaller ones.
fn failure_of(mut fake: Fake, budget: Duration) -> (String, Smaller) {
    match on_the_standard_list(&mut fake, budget).finding {
        Finding::Failed { failure, smaller, .. } => (failure.board, smaller),
        _ => panic!("it passed"),
    }
}

#[test]
fn each_false_alarm_raises_the_isolation_for_good() {
    let mut fake = Fake { dirty_after: 100, ..Fake::right() };
    assert!(matches!(on_the_standard_list(&mut fake, MINUTE).finding, Finding::Accepted(_)));
    assert_eq!(fake.alarms, [Isolation::Shared]);

    let mut fake = Fake { dirty_after: 100, clean: Isolation::Fresh, ..Fake::right() };
    let finding = on_the_standard_list(&mut fake, MINUTE).finding;
    assert!(matches!(finding, Finding::PassedSoFar { had_false_alarm: true, .. }));
    assert_eq!(fake.alarms, [Isolation::Shared, Isolation::Restored]);
}

#[test]
fn a_slow_start_shortens_the_head_but_keeps_every_size() {
    let mut fake = Fake { start_up: Duration::from_millis(500), ..Fake::right() };
    let Verdict { finding, counts, .. } = on_the_standard_list(&mut fake, MINUTE);
    assert!(matches!(finding, Finding::Accepted(_)) && counts.fresh < 120);
    assert_eq!(fake.ran_fresh.iter().map(String::len).collect::<HashSet<_>>().len(), 50);
}

#[test]
fn a_budget_that_reaches_few_boards_includes_the_heaviest() {
    let mut fake = Fake { each_board: Duration::from_secs(1), ..Fake::right() };
    assert_eq!(on_the_standard_list(&mut fake, MINUTE).counts.run, 60);
    assert!(fake.ran_fresh.contains(&"-".repeat(50)));
}

#[test]
fn a_failure_is_shrunk_but_not_called_smallest_while_smaller_boards_only_shared_a_process() {
    let pattern = "XX---------XXX-----------XX";
    let fake = Fake { fails_with: Some(pattern), ..Fake::right() };
    assert_eq!(failure_of(fake, MINUTE), (pattern.into(), Smaller::Passed));
}

#[test]
fn a_failure_stands_when_the_budget_ends_the_search_for_a_smaller_one() {
    let fake = Fake { fails_from: 50, each_board: Duration::from_secs(1), ..Fake::right() };
    assert_eq!(failure_of(fake, MINUTE), ("-".repeat(50), Smaller::NotAllTried));
}

#[test]
fn a_hang_is_not_missed_because_the_budget_ends_during_it() {
    let fake = Fake { fails_from: 1, fault: SolutionFault::Time, ..Fake::right() };
    assert_eq!(failure_of(fake, TIME_LIMIT / 2), ("-".into(), Smaller::PassedFresh));
}

#[test]
fn a_time_out_is_shrunk_and_reported_soon() {
    let (fault, each_board) = (SolutionFault::Time, Duration::from_millis(20));
    let mut fake = Fake { fails_from: 30, fault, each_board, ..Fake::right() };
    let Verdict { finding, counts, .. } = on_the_standard_list(&mut fake, MINUTE);
    let Finding::Failed { failure, tried_after, .. } = finding else { panic!("it passed") };
    let first_slow = STANDARD.boards.iter().position(|board| board.len() >= 30);
    assert_eq!((failure.board.len(), Some(counts.run - tried_after - 1)), (30, first_slow));
    assert!(fake.now < TIME_LIMIT + SLOW_MINIMIZING + Duration::from_secs(1));
}

#[test]
fn an_interrupt_starts_nothing_more() {
    let interrupted_at = Duration::from_millis(100);
    let mut fake = Fake { interrupted_at, ..Fake::right() };
    assert!(matches!(on_the_standard_list(&mut fake, MINUTE).finding, Finding::PassedSoFar { .. }));
    assert!(fake.now < interrupted_at + Duration::from_millis(1));
}
