//! Why a game ends as it does, in words.

use xgame::{Game, Score};

use super::{Outcome, Verdict};

pub struct Explanation {
    pub text: String,
    /// The side that the nim-sum favours does not win.
    pub nim_sum_misleads: bool,
}

pub fn explain(game: &Game, verdict: &Verdict) -> Explanation {
    let (mover, other, board) = (game.mover(), game.mover().opponent(), game.board());
    let plain = |text| Explanation { text, nim_sum_misleads: false };
    let misleading = |text| Explanation { text, nim_sum_misleads: true };
    if game.is_over() {
        return plain("No box is empty, so the game is over.".into());
    }
    let would_empty_board = game.turn() == 1 && board.runs().len() == 1;
    if would_empty_board && board.first_move().is_none() {
        return misleading(
            "The nim-sum is not zero, but the only opening that makes it zero leaves no box. \
             An opening scores nothing, so the game ends 0 to 0: a tie."
                .into(),
        );
    }

    let (favoured, start) = if board.nim_sum() == 0 {
        let start = format!(
            "The nim-sum is zero. Every move by {mover} breaks that, and {other} can always make \
             it zero again."
        );
        (other, start)
    } else {
        let start = format!(
            "The nim-sum is not zero, so {mover} can make it zero, now and after every reply."
        );
        (mover, start)
    };
    let start = format!(
        "{start} With no box left it is zero too, so {favoured} gets the last move and, as \
         points double, the larger share of those still to come."
    );
    let (leader, lead) = (favoured.opponent(), favoured.opponent().view(game.lead()));
    match verdict.outcome().map(|outcome| outcome.winner()) {
        _ if would_empty_board => plain(format!(
            "{start} Marking the whole run also makes it zero, but leaves no box and only ties."
        )),
        _ if lead <= Score::ZERO => plain(start),
        Some(Some(winner)) if winner == favoured => {
            plain(format!("{start} That is enough to overturn {leader}'s lead of {lead}."))
        }
        Some(Some(_)) => misleading(format!(
            "{start} But the nim-sum does not decide this game: {leader}'s lead of {lead} is \
             already too large to catch."
        )),
        Some(None) => misleading(format!(
            "{start} But the nim-sum does not decide this game: that only just makes up \
             {leader}'s lead of {lead}, so it is a tie."
        )),
        None => plain(format!(
            "{start} Whether that is enough to catch {leader}'s lead of {lead} is not known."
        )),
    }
}

/// Why the nim-sum that a move leaves does not tell `outcome`, the outcome after it, if it does not.
pub fn exception(game: &Game, nim_sum_after: usize, outcome: Outcome) -> Option<&'static str> {
    let favoured = if nim_sum_after == 0 { game.mover() } else { game.mover().opponent() };
    (outcome.winner() != Some(favoured)).then_some(if game.turn() == 1 {
        "The nim-sum does not decide here: this opening leaves no box, and scores nothing."
    } else {
        "The nim-sum does not decide here: the lead is then too large to overturn."
    })
}
