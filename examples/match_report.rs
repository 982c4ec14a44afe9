//! Data to text: a match report from a struct, as Markdown with a link on the best player.

use binlin::Realizer;
use binlin::plan::{self, Plan, all_of, date, name, noun, text, verb};

struct Match {
    day: &'static str,
    winner: &'static str,
    loser: &'static str,
    best_player: &'static str,
    /// The minutes in which she scored.
    goals: &'static [u32],
    booked: &'static [&'static str],
    spectators: u32,
}

fn report(game: &Match) -> Result<Plan, plan::Error> {
    let player = || name(game.best_player).feminine().referent("player");
    let result = verb("beat").past().subject(text(game.winner)).object(text(game.loser));
    let mut sentences = vec![result.with_preposition("on", date(game.day))];
    sentences.push(verb("score").past().subject(player().id("player")).object(noun("goal").count(game.goals.len())));
    if let Some(first) = game.goals.first() {
        let lead = verb("open").past().subject(player()).object(noun("scoring").definite());
        sentences.push(lead.with_preposition("in", noun("minute").definite().ordinal(first)));
    }
    let booking = verb("book").past().passive();
    sentences.push(match game.booked {
        [] => booking.object(plan::nobody()),
        players => booking.object(all_of(players.iter().copied().map(name)).limit(2)),
    });
    sentences.push(verb("watch").past().subject(noun("fan").count(game.spectators)).object(noun("match").definite()));
    plan::paragraph(sentences)
}

fn main() -> binlin::Result<()> {
    let realizer = Realizer::english()?;
    let (winner, loser, best_player) = ("Northport", "Eastfield", "Ann");
    let booked = &["Kate", "Mary", "Jane", "Rose", "Lily"];
    let matches = [
        Match { day: "2026-03-02", winner, loser, best_player, goals: &[22, 40, 87], booked, spectators: 12_480 },
        Match { day: "2026-04-11", winner, loser, best_player, goals: &[3], booked: &[], spectators: 950 },
    ];
    for game in &matches {
        println!("{}", realizer.realize_plan(&report(game)?)?.to_markdown(&[("player", "/players/9")]));
    }
    Ok(())
}
