//! Data to text: a report from a struct, with markup around the names.

use binlin::build::{Phrase, auxiliary, list, noun, verb, verbatim};
use binlin::{Realization, Realizer};

struct Release {
    name: &'static str,
    commits: usize,
    authors: &'static [&'static str],
    failing_tests: usize,
}

fn clauses(release: &Release) -> Vec<Phrase> {
    let name = |text| verbatim(text).id("name");
    let mut clauses = vec![verb("contain").subject(name(release.name)).object(noun("commit").count(release.commits))];
    if let Some(authors) = list("and", release.authors.iter().copied().map(name)) {
        clauses.push(
            verb("review").auxiliary(auxiliary("have")).subject(authors).object(noun("change").determiner("every")),
        );
    }
    if release.failing_tests > 0 {
        clauses.push(verb("fail").auxiliary(auxiliary("be")).subject(noun("test").count(release.failing_tests)));
    }
    clauses
}

fn with_bold_names(sentence: &Realization) -> String {
    let mut text = sentence.text().to_owned();
    // From the right, so that the spans further left stay true.
    for word in sentence.order().iter().rev().map(|&index| &sentence.words()[index]) {
        if word.id.as_deref() == Some("name") {
            text.insert_str(word.span.end, "**");
            text.insert_str(word.span.start, "**");
        }
    }
    text
}

fn main() -> binlin::Result<()> {
    let realizer = Realizer::english()?;
    let releases = [
        Release { name: "v2.0-rc1", commits: 48, authors: &["alpha-bot", "beta-bot", "gamma-bot"], failing_tests: 3 },
        Release { name: "v2.0", commits: 1, authors: &["alpha-bot"], failing_tests: 1 },
    ];
    for release in &releases {
        let trees =
            clauses(release).into_iter().map(|clause| clause.full_stop().build()).collect::<Result<Vec<_>, _>>()?;
        let sentences: Vec<_> = realizer.realize_batch(&trees)?.iter().map(with_bold_names).collect();
        println!("{}", sentences.join(" "));
    }
    Ok(())
}
