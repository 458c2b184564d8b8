//! Every shape that fits in a number of boxes.

use std::iter::from_fn;

use crate::Board;

/// One board of each shape that fits in `boxes` boxes.
///
/// A board's **shape** is the lengths of its runs, in any order. Boards of one shape have the same
/// answer and the same margin, so a claim about all boards need only be tried on these.
///
/// Each board has its runs longest first, one mark apart. The boards come in dictionary order of
/// those lengths: `1`, then `1, 1`, and only later `2`. Each is made when it is asked for, in time
/// linear in its runs. There are 239,942 for the contest's 50 boxes, and 214 million for 100.
///
/// ```
/// let boards: Vec<String> = xgame::study::shapes(4).map(|board| board.to_string()).collect();
/// assert_eq!(boards, ["-", "-X-", "--", "--X-", "---", "----"]);
///
/// let without_a_win = xgame::study::shapes(20).filter(|board| board.first_move().is_none());
/// assert_eq!(without_a_win.count(), 76);
/// ```
pub fn shapes(boxes: usize) -> impl Iterator<Item = Board> + Clone {
    let mut lengths = Vec::new();
    // After the last shape no run is left, which makes no board.
    from_fn(move || {
        advance(&mut lengths, boxes);
        Board::from_runs(lengths.iter().copied()).ok()
    })
    .fuse()
}

/// Turns `lengths` into the next shape in dictionary order, or empties it after the last shape.
fn advance(lengths: &mut Vec<usize>, boxes: usize) {
    // Each run counts with the mark after it, so this is also where another run would start.
    let mut taken: usize = lengths.iter().map(|length| length + 1).sum();
    if taken < boxes {
        lengths.push(1);
        return;
    }
    // No further run fits, so lengthen the last run that can grow, and drop those after it.
    while let Some(last) = lengths.pop() {
        let stays_in_order = lengths.last().is_none_or(|&previous| last < previous);
        if stays_in_order && taken <= boxes {
            lengths.push(last + 1);
            return;
        }
        taken -= last + 1;
    }
}
