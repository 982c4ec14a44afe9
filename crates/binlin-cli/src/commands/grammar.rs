use std::path::PathBuf;

use anyhow::{Result, ensure};
use binlin::grammar::{Agreement, Phase, Rule};
use binlin::{GoldSentence, Grammar, Model, Realizer, Reference};

use crate::io;
use crate::options::open_model;

/// A rule that a treebank's authors break more often is wrong, or must say why it stays.
const MAX_EXCEPTIONS: f64 = 0.03;
/// Fewer exceptions may all be slips of annotation.
const MIN_EXCEPTIONS: usize = 3;
/// How a comment begins its reason.
const REASON: &str = "It stays";
const SHOWN_SENTENCES: usize = 15;

/// Work on a language's folder of rules
#[derive(clap::Args)]
#[command(after_help = "Example:\n  binlin grammar check languages/cs --treebank train.conllu")]
pub struct Args {
    #[command(subcommand)]
    command: Command,
}

#[derive(clap::Subcommand)]
enum Command {
    /// Run a grammar's examples and, given a treebank, count how often its authors agree with each rule
    Check {
        /// The language's folder
        #[arg(value_name = "DIR")]
        folder: PathBuf,
        /// Treebank files in CoNLL-U
        files: Vec<PathBuf>,
        /// A further treebank file; may be repeated
        #[arg(long, value_name = "FILE")]
        treebank: Vec<PathBuf>,
        /// Use this model file [default: the built-in model of the grammar's language]
        #[arg(long, value_name = "FILE")]
        model: Option<PathBuf>,
        /// Show the treebank's shortest sentences that break this rule; may be repeated
        #[arg(long, value_name = "RULE")]
        exceptions: Vec<String>,
    },
}

fn row(rule: &Rule, Agreement { fired, exceptions, .. }: &Agreement) -> String {
    let share = exceptions.len() as f64 / *fired as f64;
    let agreed = if *fired == 0 { "-".to_owned() } else { format!("{:.1}%", 100.0 * (1.0 - share)) };
    let is_doubtful = share > MAX_EXCEPTIONS && exceptions.len() >= MIN_EXCEPTIONS;
    let mark = match (is_doubtful, rule.comment().contains(REASON)) {
        (true, false) => '!',
        (true, true) => '*',
        (false, _) => ' ',
    };
    format!("{fired:>7} {agreed:>7} {mark} {:<12} {}", rule.phase(), rule.name())
}

fn shortest_exceptions(agreement: &Agreement, treebank: &[GoldSentence]) -> Vec<String> {
    let mut texts: Vec<_> =
        agreement.exceptions.iter().map(|&index| treebank[index].reference(Reference::Text)).collect();
    texts.dedup();
    texts.sort_by_key(String::len);
    texts.truncate(SHOWN_SENTENCES);
    texts
}

pub fn run(Args { command: Command::Check { folder, files, treebank, model, exceptions } }: Args) -> Result<()> {
    let grammar = Grammar::open(folder)?;
    for name in &exceptions {
        ensure!(grammar.rules().iter().any(|rule| rule.name() == name), "the grammar has no rule `{name}`");
    }
    let model = model.map_or_else(|| Ok(Model::pretrained(grammar.language())?), |path| open_model(&path))?;
    let realizer = Realizer::new(&model.with_grammar(grammar.clone()))?;
    let treebank = io::read_treebanks(&[files, treebank].concat())?;
    if !treebank.is_empty() {
        io::print("  fires  agreed   phase        rule")?;
        let rows = grammar.rules().iter().zip(realizer.check_rules(&treebank)?);
        for (rule, agreement) in rows.filter(|(rule, _)| rule.phase() != Phase::Plan) {
            io::print(row(rule, &agreement))?;
            if exceptions.iter().any(|name| name == rule.name()) {
                shortest_exceptions(&agreement, &treebank)
                    .iter()
                    .try_for_each(|text| io::print(format_args!("{:>20}{text}", "")))?;
            }
        }
        io::print(format_args!("! is broken over 3% of the time; * is too, but its comment says \"{REASON} ...\"\n"))?;
    }
    let failures = realizer.check_examples()?;
    failures.iter().try_for_each(io::print)?;
    ensure!(failures.is_empty(), "{} check(s) of the grammar failed", failures.len());
    io::print(format_args!("{} rules; all {} examples hold", grammar.rules().len(), grammar.examples()?.len()))
}
