//! Whole numbers that never wrap.

use std::{
    fmt,
    ops::{Add, Mul, Neg, Sub},
};

use num_bigint::BigInt;

/// An exact number of points, of any size and either sign.
///
/// The multiplier doubles each turn, so a long game outgrows every fixed-width integer.
///
/// ```
/// use xgame::Score;
/// let lead = Score::from(5) - Score::from(12);
/// assert_eq!(lead.to_i128(), Some(-7));
/// assert_eq!(format!("{:+}", -lead), "+7");
/// ```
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

    /// The distance from zero.
    #[must_use]
    pub fn abs(&self) -> Self {
        Self(self.0.magnitude().clone().into())
    }

    /// `count` times two to the power `doublings`.
    pub(crate) fn doubled(count: usize, doublings: usize) -> Self {
        Self(BigInt::from(count) << doublings)
    }
}

impl From<i128> for Score {
    fn from(points: i128) -> Self {
        Self(points.into())
    }
}

macro_rules! operator {
    ($name:ident, $method:ident) => {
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
    };
}

operator!(Add, add);
operator!(Sub, sub);
operator!(Mul, mul);

impl Neg for Score {
    type Output = Self;
    fn neg(self) -> Self {
        Self(-self.0)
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
