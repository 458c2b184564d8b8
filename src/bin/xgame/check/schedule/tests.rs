//! The schedule's promises, against a fake solution and a fake clock.

use std::{collections::HashSet, time::Duration};

use fastrand::Rng;

use super::{Alarm, Deadline, GRACE, Isolation, Outcome, Runner, SLOW_MINIMIZING, judge};
use crate::check::{
    boards::BoardList,
    verdict::{Counts, Fault, Finding, Smaller},
};

const SEEDS: u64 = 400;
const TIME_LIMIT: Duration = Duration::from_secs(2);
const AMPLE: Duration = Duration::from_secs(1_000_000);

struct Fake {
    /// Fails on these, fresh or not.
    always_fails: HashSet<String>,
    /// Fails on these unless earlier boards have left something in memory.
    fails_fresh: HashSet<String>,
    /// Fails on every board of this size or more.
    fails_from: usize,
    /// With less isolation than `clean`, goes wrong after so many boards in a process.
    dirty_after: usize,
    clean: Isolation,
    fault: Fault,
    /// Whether its alarms in shared processes name many suspects, as a command's do.
    is_vague: bool,
    can_restore: bool,
    start_up: Duration,
    each_board: Duration,
    most_boards_a_run: usize,
    interrupted_at: Duration,
    now: Duration,
    ran_fresh: HashSet<String>,
    /// The isolation of each run that raised an alarm.
    alarms: Vec<Isolation>,
}

impl Fake {
    fn right() -> Self {
        Self {
            always_fails: HashSet::new(),
            fails_fresh: HashSet::new(),
            fails_from: usize::MAX,
            dirty_after: usize::MAX,
            clean: Isolation::Restored,
            fault: Fault::WrongAnswer(None),
            is_vague: false,
            can_restore: true,
            start_up: Duration::from_micros(300),
            each_board: Duration::from_micros(3),
            most_boards_a_run: usize::MAX,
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
            fault: random.choice([Fault::WrongAnswer(None), Fault::Time]).unwrap(),
            is_vague: random.bool(),
            can_restore: random.bool(),
            start_up: Duration::from_micros(1 << random.u32(8..20)),
            each_board: Duration::from_micros(1 << random.u32(..20)),
            most_boards_a_run: random.choice([1, 50, usize::MAX]).unwrap(),
            ..Self::right()
        }
    }

    /// What the contest's judge would say.
    fn is_wrong_on(&self, board: &str) -> bool {
        self.is_always_wrong_on(board) || self.fails_fresh.contains(board)
    }

    fn is_always_wrong_on(&self, board: &str) -> bool {
        self.always_fails.contains(board) || board.len() >= self.fails_from
    }
}

impl Runner for Fake {
    fn run(&mut self, boards: &[&str], how: Isolation, by: Deadline) -> anyhow::Result<Outcome> {
        assert!(!self.is_interrupted() && self.now < by.start_by && by.start_by <= by.end_by);
        assert!(self.can_restore || how != Isolation::Restored);
        let boards = &boards[..boards.len().min(self.most_boards_a_run)];
        let (mut outcome, is_fresh) = (Outcome::default(), how == Isolation::Fresh);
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
                outcome.passed = if is_vague { 0 } else { place };
                let suspects = if is_vague { boards.len() } else { 1 };
                let (fault, prints) = (self.fault.clone(), String::new());
                outcome.alarm = Some(Alarm { fault, suspects, prints });
                self.alarms.push(how);
                break;
            }
            outcome.passed += 1;
            if self.now >= by.start_by || self.is_interrupted() {
                break;
            }
        }
        Ok(outcome)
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
    let boards = (0..900).map(|_| board()).filter(|it| seen.insert(it.clone())).collect();
    BoardList::new(boards, random.usize(1..400), random.bool())
}

struct Judged {
    list: BoardList,
    fake: Fake,
    budget: Duration,
    finding: Finding,
    counts: Counts,
}

/// Random solutions on random lists, with a random budget unless one is given.
fn random_runs(budget: Option<Duration>) -> impl Iterator<Item = (u64, Judged)> {
    (0..SEEDS).map(move |seed| {
        let random = &mut Rng::with_seed(seed);
        let list = random_list(random);
        let mut fake = Fake::random(&list, random);
        let budget = budget.unwrap_or(Duration::from_millis(1 << random.u32(..18)));
        let least = if random.u8(..4) == 0 { Isolation::Fresh } else { Isolation::Shared };
        let (finding, counts) = judge(&list, &mut fake, budget, least).unwrap();
        (seed, Judged { list, fake, budget, finding, counts })
    })
}

fn all_runs() -> impl Iterator<Item = (u64, Judged)> {
    random_runs(None).chain(random_runs(Some(AMPLE)))
}

#[test]
fn the_random_runs_meet_every_finding() {
    let kind = |(_, run): (u64, Judged)| match run.finding {
        Finding::Failed { smaller, .. } => format!("{smaller:?}"),
        Finding::Accepted(_) => "Accepted".into(),
        _ => "PassedSoFar".into(),
    };
    assert_eq!(all_runs().map(kind).collect::<HashSet<_>>().len(), 5);
}

#[test]
fn it_never_blames_what_passes_fresh() {
    for (seed, Judged { fake, finding, .. }) in all_runs() {
        if let Finding::Failed { failure, .. } = finding {
            assert!(fake.is_wrong_on(&failure.board), "seed {seed}");
            assert!(fake.ran_fresh.contains(&failure.board), "seed {seed}");
        }
    }
}

#[test]
fn it_finds_any_fault_in_the_head_and_any_that_a_scout_can_see() {
    for (seed, Judged { list, fake, finding, .. }) in random_runs(Some(AMPLE)) {
        let in_head = list.boards[..list.head].iter().any(|board| fake.is_wrong_on(board));
        if in_head || list.boards.iter().any(|board| fake.is_always_wrong_on(board)) {
            assert!(matches!(finding, Finding::Failed { .. }), "seed {seed}");
        }
    }
}

#[test]
fn a_failure_is_called_smallest_only_when_it_is() {
    for (seed, Judged { list, fake, finding, .. }) in all_runs() {
        let Finding::Failed { failure, smaller, .. } = finding else { continue };
        let mut boards = list.boards.iter().filter(|board| board.len() < failure.board.len());
        match smaller {
            Smaller::PassedFresh => assert!(!boards.any(|it| fake.is_wrong_on(it)), "seed {seed}"),
            Smaller::Passed => {
                assert!(!boards.any(|it| fake.is_always_wrong_on(it)), "seed {seed}")
            }
            Smaller::NotAllTried => {}
        }
    }
}

#[test]
fn with_time_enough_a_wrong_answer_is_always_a_smallest() {
    for (seed, Judged { finding, .. }) in random_runs(Some(AMPLE)) {
        if let Finding::Failed { failure, smaller, .. } = finding {
            assert!(
                failure.fault.is_over_a_limit() || smaller == Smaller::PassedFresh,
                "seed {seed}"
            );
        }
    }
}

#[test]
fn it_ends_within_the_budget_and_the_grace() {
    for (seed, Judged { fake, budget, .. }) in random_runs(None) {
        assert!(fake.now <= budget + GRACE, "seed {seed}");
    }
}

#[test]
fn the_counts_are_true() {
    for (seed, Judged { list, fake, finding, counts, .. }) in all_runs() {
        // A board cut from a failure may happen to be in the list too, and is not counted.
        let fresh = list.boards.iter().filter(|&board| fake.ran_fresh.contains(board)).count();
        assert!(counts.fresh <= fresh.min(counts.run), "seed {seed}");
        if !matches!(finding, Finding::Failed { .. }) {
            assert_eq!(counts.fresh, fresh, "seed {seed}");
            let is_accepted = matches!(finding, Finding::Accepted(_));
            assert_eq!(is_accepted, counts.run == list.boards.len(), "seed {seed}");
        }
    }
}

const MINUTE: Duration = Duration::from_secs(60);

fn on_the_standard_list(fake: &mut Fake, least: Isolation) -> (Finding, Counts) {
    judge(&BoardList::standard(), fake, MINUTE, least).unwrap()
}

#[test]
fn one_false_alarm_is_enough_to_give_clean_state() {
    let mut fake = Fake { dirty_after: 100, ..Fake::right() };
    assert!(matches!(on_the_standard_list(&mut fake, Isolation::Shared).0, Finding::Accepted(_)));
    assert_eq!(fake.alarms, [Isolation::Shared]);

    let mut fake = Fake { dirty_after: 100, clean: Isolation::Fresh, ..Fake::right() };
    on_the_standard_list(&mut fake, Isolation::Shared);
    assert_eq!(fake.alarms, [Isolation::Shared, Isolation::Restored]);
}

#[test]
fn a_slow_start_shortens_the_head_but_keeps_every_size() {
    let mut fake = Fake { start_up: Duration::from_millis(500), ..Fake::right() };
    let (finding, counts) = on_the_standard_list(&mut fake, Isolation::Shared);
    assert!(matches!(finding, Finding::Accepted(_)) && counts.fresh < 120);
    assert_eq!(fake.ran_fresh.iter().map(String::len).collect::<HashSet<_>>().len(), 50);
}

#[test]
fn a_time_out_is_reported_soon() {
    let each_board = Duration::from_millis(20);
    let mut fake = Fake { fails_from: 30, fault: Fault::Time, each_board, ..Fake::right() };
    let (finding, _) = on_the_standard_list(&mut fake, Isolation::Shared);
    let Finding::Failed { failure, passed_before, .. } = finding else { panic!("it passed") };
    let first_slow = BoardList::standard().boards.iter().position(|board| board.len() >= 30);
    assert_eq!((failure.board.len(), Some(passed_before)), (30, first_slow));
    assert!(fake.now < TIME_LIMIT + SLOW_MINIMIZING + Duration::from_secs(1));
}

#[test]
fn an_interrupt_starts_nothing_more() {
    let interrupted_at = Duration::from_millis(100);
    let mut fake = Fake { interrupted_at, ..Fake::right() };
    assert!(matches!(
        on_the_standard_list(&mut fake, Isolation::Fresh).0,
        Finding::PassedSoFar { .. }
    ));
    assert!(fake.now < interrupted_at + Duration::from_millis(1));
}
