use proptest::prelude::*;
use xgame::Score;

use crate::support::strategies::seeded;

proptest! {
    #![proptest_config(seeded(500))]

    #[test]
    fn arithmetic_equals_that_of_i128(a: i64, b: i64) {
        let (a, b) = (i128::from(a), i128::from(b));
        let (x, y) = (Score::from(a), Score::from(b));
        macro_rules! in_every_form {
            ($operator:tt, $assign:tt) => {
                let (mut by_value, mut by_reference) = (x.clone(), x.clone());
                by_value $assign y.clone();
                by_reference $assign &y;
                let plain = [x.clone() $operator y.clone(), &x $operator &y, &x $operator y.clone()];
                for result in plain.into_iter().chain([by_value, by_reference]) {
                    prop_assert_eq!(result.to_i128(), Some(a $operator b));
                }
            };
        }
        in_every_form!(+, +=);
        in_every_form!(-, -=);
        in_every_form!(*, *=);
        prop_assert_eq!(-&x, Score::from(-a));
        prop_assert_eq!([&x, &y].into_iter().sum::<Score>(), Score::from(a + b));
        prop_assert_eq!([x, y].into_iter().sum::<Score>(), Score::from(a + b));
    }

    #[test]
    fn text_and_floats_equal_those_of_i128(number: i128) {
        let score = Score::from(number);
        prop_assert_eq!(score.to_f64(), number as f64);
        prop_assert_eq!(format!("{number:+}").parse(), Ok(score.clone()));
        prop_assert_eq!(score.to_string(), number.to_string());
    }
}

#[test]
fn a_score_is_only_digits_and_a_sign() {
    for text in ["", "-", "+", "1_000", "1.0", "1e3", " 1", "--1", "+-1", "−1", "0x1"] {
        assert!(text.parse::<Score>().is_err(), "{text}");
    }
}

#[test]
fn a_score_past_the_largest_float_converts_to_infinity() {
    let huge: Score = "9".repeat(400).parse().unwrap();
    assert_eq!([huge.to_f64(), (-huge).to_f64()], [f64::INFINITY, f64::NEG_INFINITY]);
}

#[test]
fn abbreviating_equals_cutting_the_digits() {
    for count in 1..400 {
        let least = "1".to_string() + &"0".repeat(count - 1);
        for digits in [least, "9".repeat(count), "1234567".chars().cycle().take(count).collect()] {
            let expected = match count {
                ..=40 => digits.clone(),
                _ => format!("{}... ({count} digits)", &digits[..12]),
            };
            let score: Score = digits.parse().unwrap();
            assert_eq!(score.abbreviated(), expected);
            assert_eq!((-score).abbreviated(), format!("-{expected}"));
        }
    }
    assert_eq!(Score::ZERO.abbreviated(), "0");
}

/// Each line stops compiling if `Score` gains another `From` or `Add` of its kind.
#[test]
fn the_types_of_operands_are_still_inferred() {
    let large = Score::from(1 << 40);
    let sum = large.clone() * 2.into() + 1.into() - Score::ZERO;
    assert_eq!(&sum - &large, &large + &1.into());
}
