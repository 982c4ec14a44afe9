//! Times building and realizing one sentence. `scripts/compare_speed.py` sets it beside pyrealb.

use std::time::Instant;

use binlin::Realizer;
use binlin::build::{adjective, noun, verb};

fn main() -> binlin::Result<()> {
    let realizer = Realizer::english()?;
    let (mut seconds, mut text) = (Vec::new(), String::new());
    for _ in 0..1_000 {
        let start = Instant::now();
        let apple = noun("apple").determiner("a").adjective(adjective("enormous"));
        let tree = verb("eat").past().subject(noun("child").plural().determiner("the")).object(apple);
        text = realizer.realize(&tree.full_stop().build()?)?.into_text();
        seconds.push(start.elapsed().as_secs_f64());
    }
    seconds.sort_by(f64::total_cmp);
    println!("{text}\t{}", seconds[seconds.len() / 2]);
    Ok(())
}
