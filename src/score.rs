//! Whole numbers that never wrap.

use std::{
    error::Error,
    fmt,
    iter::Sum,
    ops::{Add, AddAssign, Mul, MulAssign, Neg, Sub, SubAssign},
    str::FromStr,
};

use num_bigint::{BigInt, BigUint};
use num_traits::ToPrimitive;

/// An exact number of points, of any size and either sign.
///
/// The multiplier doubles each turn, so a long game outgrows every fixed-width integer.
///
/// ```
/// use xgame::Score;
/// let lead = Score::from(5) - Score::from(12);
/// assert_eq!(lead.to_i128(), Some(-7));
/// assert_eq!(format!("{:+}", -&lead), "+7");
///
/// let mut total: Score = [&lead, &lead].into_iter().sum();
/// total += &lead;
/// assert_eq!(&total - Score::from(4), "-25".parse()?);
/// assert_eq!((total * 2.into()).to_f64(), -42.0);
/// # Ok::<(), xgame::ScoreError>(())
/// ```
///
/// A score compares only with another score, so for 0 write [`Score::ZERO`]. The one integer type
/// that converts to a score is `i128`, so cast a `usize` first, which loses nothing.
///
/// ```
/// use xgame::{Game, Score};
/// let game = Game::new("----".parse()?);
/// assert!(game.lead() == Score::ZERO && Score::from(-7) < Score::ZERO);
///
/// let boxes: usize = game.board().empty_boxes();
/// assert!(Score::from(boxes as i128) > 3.into());
/// # Ok::<(), xgame::BoardError>(())
/// ```
///
/// `+`, `-` and `*` come in the forms `a + b`, `&a + b`, `&a + &b`, `a += b` and `a += &b`. There
/// is no `a + &b`, since the compiler could then not infer `a + 1.into()`. Write `&a + &b`.
#[derive(Clone, Default, PartialEq, Eq, PartialOrd, Ord, Hash)]
pub struct Score(BigInt);

impl Score {
    /// No points.
    pub const ZERO: Self = Self(BigInt::ZERO);

    /// The same number, if it fits.
    #[must_use]
    pub fn to_i128(&self) -> Option<i128> {
        i128::try_from(&self.0).ok()
    }

    /// The nearest `f64`, which is infinite past about 10^308.
    #[must_use]
    pub fn to_f64(&self) -> f64 {
        self.0.to_f64().expect("every integer has a nearest float")
    }

    /// The number for a person to read: whole up to 40 digits, and past that its first digits and
    /// how many there are.
    ///
    /// ```
    /// let huge: xgame::Score = "9".repeat(50).parse()?;
    /// assert_eq!(huge.abbreviated(), "999999999999... (50 digits)");
    /// # Ok::<(), xgame::ScoreError>(())
    /// ```
    #[must_use]
    pub fn abbreviated(&self) -> String {
        const MOST_DIGITS: usize = 40;
        const DIGITS_KEPT: usize = 12;
        // Writing out every digit takes far longer than dividing most of them away.
        let fewest_digits = (self.0.bits() as f64 * std::f64::consts::LOG10_2) as u32;
        let dropped = fewest_digits.saturating_sub(MOST_DIGITS as u32 + 2);
        let head = (self.0.magnitude() / BigUint::from(10u8).pow(dropped)).to_string();
        let sign = if *self < Self::ZERO { "-" } else { "" };
        match head.len() + dropped as usize {
            ..=MOST_DIGITS => format!("{sign}{head}"),
            count => format!("{sign}{}... ({count} digits)", &head[..DIGITS_KEPT]),
        }
    }

    /// The distance from zero.
    #[must_use]
    pub fn abs(&self) -> Self {
        Self(self.0.magnitude().clone().into())
    }

    /// `count` times two to the power `doublings`.
    pub(crate) fn doubled(count: usize, doublings: usize) -> Self {
        Self(BigInt::from(count) << doublings)
    }

    /// `counts[0] + 2 counts[1] + 4 counts[2]` and so on. It adds by halves, since to add each term
    /// to a growing total would take time in the square of their number.
    pub(crate) fn doubling_sum(counts: &[usize]) -> Self {
        if counts.len() <= 1 {
            return Self(counts.iter().sum::<usize>().into());
        }
        let (low, high) = counts.split_at(counts.len() / 2);
        Self(Self::doubling_sum(low).0 + (Self::doubling_sum(high).0 << low.len()))
    }

    /// The sum of the first `terms` terms of 1 - 2 + 4 - 8 and so on.
    pub(crate) fn alternating_sum(terms: usize) -> Self {
        let next = BigInt::from(if terms.is_multiple_of(2) { 1 } else { -1 }) << terms;
        Self((1 - next) / 3)
    }
}

// The only integer conversion: a second would change what `Score::from(1 << 40)` infers.
impl From<i128> for Score {
    fn from(points: i128) -> Self {
        Self(points.into())
    }
}

macro_rules! operator {
    ($name:ident, $method:ident, $assign_name:ident, $assign_method:ident) => {
        impl $name for Score {
            type Output = Score;
            fn $method(self, other: Score) -> Score {
                Score(self.0.$method(other.0))
            }
        }

        impl $name for &Score {
            type Output = Score;
            fn $method(self, other: &Score) -> Score {
                Score((&self.0).$method(&other.0))
            }
        }

        impl $name<Score> for &Score {
            type Output = Score;
            fn $method(self, other: Score) -> Score {
                Score((&self.0).$method(other.0))
            }
        }

        impl $assign_name for Score {
            fn $assign_method(&mut self, other: Score) {
                self.0.$assign_method(other.0);
            }
        }

        impl $assign_name<&Score> for Score {
            fn $assign_method(&mut self, other: &Score) {
                self.0.$assign_method(&other.0);
            }
        }
    };
}

operator!(Add, add, AddAssign, add_assign);
operator!(Sub, sub, SubAssign, sub_assign);
operator!(Mul, mul, MulAssign, mul_assign);

impl Neg for Score {
    type Output = Self;
    fn neg(self) -> Self {
        Self(-self.0)
    }
}

impl Neg for &Score {
    type Output = Score;
    fn neg(self) -> Score {
        Score(-&self.0)
    }
}

impl Sum for Score {
    fn sum<I: Iterator<Item = Self>>(scores: I) -> Self {
        Self(scores.map(|score| score.0).sum())
    }
}

impl<'a> Sum<&'a Self> for Score {
    fn sum<I: Iterator<Item = &'a Self>>(scores: I) -> Self {
        Self(scores.map(|score| &score.0).sum())
    }
}

/// Reads decimal digits, with or without a sign.
impl FromStr for Score {
    type Err = ScoreError;

    fn from_str(text: &str) -> Result<Self, ScoreError> {
        let digits = text.strip_prefix(['+', '-']).unwrap_or(text);
        if !digits.bytes().all(|digit| digit.is_ascii_digit()) {
            return Err(ScoreError);
        }
        text.parse().map(Self).map_err(|_| ScoreError)
    }
}

impl fmt::Display for Score {
    fn fmt(&self, f: &mut fmt::Formatter<'_>) -> fmt::Result {
        fmt::Display::fmt(&self.0, f)
    }
}

impl fmt::Debug for Score {
    fn fmt(&self, f: &mut fmt::Formatter<'_>) -> fmt::Result {
        fmt::Display::fmt(self, f)
    }
}

/// Text is not a [`Score`].
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
#[non_exhaustive]
pub struct ScoreError;

impl fmt::Display for ScoreError {
    fn fmt(&self, f: &mut fmt::Formatter<'_>) -> fmt::Result {
        f.write_str("a score is a whole number, such as 13 or -99")
    }
}

impl Error for ScoreError {}
