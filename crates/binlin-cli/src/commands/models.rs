use std::collections::BTreeMap;
use std::fmt::Display;
use std::path::PathBuf;

use anyhow::{Context, Result};
use binlin::Model;

use crate::io;

/// Describe the built-in models, or a model file: treebank, licence, credit and scores
#[derive(clap::Args)]
#[command(after_help = "Examples:\n  binlin models\n  binlin models my.binlin --rules")]
pub struct Args {
    /// A model file [default: the built-in models]
    file: Option<PathBuf>,
    /// Only the built-in model of this language
    #[arg(long, value_name = "CODE", conflicts_with = "file")]
    lang: Option<String>,
    /// Write the metadata as JSON, a model a line
    #[arg(long, conflicts_with = "rules")]
    json: bool,
    /// Write the inflection rules and their exceptions
    #[arg(long)]
    rules: bool,
}

fn listed(items: &BTreeMap<String, impl Display>) -> String {
    items.iter().map(|(name, value)| format!("{name} {value}")).collect::<Vec<_>>().join(", ")
}

pub fn describe(name: &str, model: &Model) -> String {
    let metadata = model.metadata();
    let rows = [
        ("language", metadata.language.clone()),
        ("treebank", format!("{} ({} sentences, {} words)", metadata.treebank, metadata.sentences, metadata.words)),
        ("licence", metadata.licence.clone()),
        ("credit", metadata.credit.clone()),
        ("settings", listed(&metadata.settings)),
        ("dev scores", listed(&metadata.dev_scores)),
        ("size", format!("{:.1} MB", model.as_bytes().len() as f64 / 1e6)),
    ];
    let sources = metadata.sources.iter().flat_map(|source| {
        let with_url = |text: &str, url: &str| if url.is_empty() { text.to_owned() } else { format!("{text} <{url}>") };
        [
            ("source", with_url(&source.name, &source.url)),
            ("  licence", with_url(&source.licence, &source.licence_url)),
            ("  credit", source.credit.clone()),
            ("  copyright", source.copyright.clone()),
            ("  changes", source.changes.clone()),
        ]
    });
    let stated = rows.into_iter().chain(sources).filter(|(_, value)| !value.is_empty());
    stated.fold(name.to_owned(), |text, (label, value)| format!("{text}\n  {label:<11} {value}"))
}

pub fn run(args: Args) -> Result<()> {
    let built_in = |language: &str| Ok((language.to_owned(), Model::pretrained(language)?));
    let models = match (&args.file, &args.lang) {
        (Some(path), _) => vec![(path.display().to_string(), Model::open(path)?)],
        (_, Some(language)) => vec![built_in(language)?],
        _ => Model::languages().map(built_in).collect::<Result<_>>()?,
    };
    if models.is_empty() {
        io::note("no models are built in; `binlin train` makes one");
    }
    for (name, model) in &models {
        if args.rules {
            io::print(
                model.inflection_rules()?.with_context(|| format!("the inflector of {name} has no rules"))?.trim_end(),
            )?;
        } else if args.json {
            io::print_json(model.metadata())?;
        } else {
            io::print(describe(name, model))?;
        }
    }
    Ok(())
}
