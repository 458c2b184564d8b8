use proptest::prelude::*;
use serde_json::{from_value, json, to_value};
use xgame::{
    Board, Game, Move, Player, Score, Solver, Turn,
    study::{Exception, Level, Reason, puzzle::Grade},
};

use crate::support::strategies::{any_game, seeded};

#[test]
fn each_type_is_written_in_its_documented_form() {
    let mut game = Game::new("----".parse().unwrap());
    game.play_list("1,2-3").unwrap();
    assert_eq!(json!(game), json!({"board": "----", "moves": ["1", "2-3"]}));
    assert_eq!(
        json!(game.history().last()),
        json!({"number": 2, "player": 2, "played": "2-3", "multiplier": "1", "points": "2"})
    );
    let caveat = json!({"behind": {"by": "2", "outcome": "tie"}});
    assert_eq!(
        json!(Reason::find(&game, &mut Solver::new())),
        json!({"last_move": {"mover": 1, "favoured": 1, "caveat": caveat}})
    );
    assert_eq!(json!((Level::Easy, Exception::LeadIsMatched)), json!(["easy", "lead_is_matched"]));
    assert_eq!(json!(Grade::ShortestWin), "shortest_win");
}

#[test]
fn an_illegal_game_or_a_malformed_value_is_refused_when_read() {
    let illegal = from_value::<Game>(json!({"board": "----", "moves": ["1", "1-2"]}));
    assert!(illegal.unwrap_err().to_string().contains("move 2, \"1-2\", is illegal"));
    assert!(from_value::<Board>(json!("-o-")).unwrap_err().to_string().contains("column 2"));
    assert!(from_value::<Board>(json!("")).is_err());
    assert!(from_value::<Move>(json!("5-3")).is_err());
    assert!(from_value::<Score>(json!("1.5")).is_err());
    assert!(from_value::<Player>(json!(0)).is_err());
}

proptest! {
    #![proptest_config(seeded(300))]

    #[test]
    fn what_is_written_reads_back(game in any_game(16)) {
        let turns: Vec<Turn> = game.history().collect();
        let reason = Reason::find(&game, &mut Solver::new());
        let all = (game.board().clone(), game.lead(), turns, reason, game);
        prop_assert_eq!(&from_value::<(Board, Score, Vec<Turn>, Reason, Game)>(to_value(&all)?)?, &all);
    }
}
