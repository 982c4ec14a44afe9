//! Times single sentences. `scripts/compare_speed.py` sets them beside pyrealb.
//!
//! Without arguments, it builds and realizes one English sentence as a tree and as a plan. Given a language and a file
//! of trees, it prints the slowest of those.

use std::time::Instant;

use binlin::conllu::{Input, TreeReader};
use binlin::{Realization, Realizer, Result, build, plan};

/// The text, and the median of the seconds that it takes.
fn timed(repeats: usize, realize: impl Fn() -> Result<Realization>) -> Result<(String, f64)> {
    let (mut seconds, mut text) = (Vec::new(), String::new());
    for _ in 0..repeats {
        let start = Instant::now();
        text = realize()?.into_text();
        seconds.push(start.elapsed().as_secs_f64());
    }
    seconds.sort_by(f64::total_cmp);
    Ok((text, seconds[repeats / 2]))
}

fn everyday() -> Result<Vec<(String, f64)>> {
    let realizer = Realizer::english()?;
    let as_tree = timed(2_000, || {
        let apple = build::noun("apple").determiner("a").adjective(build::adjective("enormous"));
        let tree = build::verb("eat").past().subject(build::noun("child").plural().determiner("the")).object(apple);
        realizer.realize(&tree.full_stop().build()?)
    })?;
    let as_plan = timed(2_000, || {
        let apple = plan::noun("apple").indefinite().adjective("enormous");
        let plan = plan::verb("eat").past().subject(plan::noun("child").plural().definite()).object(apple);
        realizer.realize_plan(&plan.build()?)
    })?;
    Ok(vec![as_tree, as_plan])
}

fn slowest(language: &str, file: &str) -> Result<Vec<(String, f64)>> {
    let (realizer, mut times) = (Realizer::pretrained(language)?, Vec::new());
    for tree in TreeReader::new(Input::open(file)?)? {
        let tree = tree?;
        times.push(timed(101, || realizer.realize(&tree))?);
    }
    Ok(times.into_iter().max_by(|one, other| one.1.total_cmp(&other.1)).into_iter().collect())
}

fn main() -> Result<()> {
    let times = match &std::env::args().collect::<Vec<_>>()[..] {
        [_, language, file] => slowest(language, file)?,
        _ => everyday()?,
    };
    times.iter().for_each(|(text, seconds)| println!("{text}\t{seconds}"));
    Ok(())
}
