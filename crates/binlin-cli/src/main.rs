//! The `binlin` program.

mod commands;
mod formats;
mod io;
mod options;
mod output;
mod progress;
mod rows;
mod stream;
mod warnings;
mod worker;

use std::process::ExitCode;

use clap::{CommandFactory, Parser, Subcommand};

use crate::commands::{align, evaluate, grammar, inflect, models, realize, score, scramble, stats, train, validate};

// The system allocator hands large tensors back to the kernel, and faulting them in again is slow.
#[global_allocator]
static ALLOCATOR: mimalloc::MiMalloc = mimalloc::MiMalloc;

/// Surface realization: an unordered tree of lemmas goes in, a finished sentence comes out.
#[derive(Parser)]
#[command(name = "binlin", version, after_help = "Example:\n  binlin realize trees.conllu --lang en")]
struct Cli {
    #[command(subcommand)]
    command: Command,
}

#[derive(Subcommand)]
enum Command {
    Realize(realize::Args),
    Train(train::Args),
    Evaluate(evaluate::Args),
    Score(score::Args),
    Inflect(inflect::Args),
    Grammar(grammar::Args),
    Validate(validate::Args),
    Scramble(scramble::Args),
    Align(align::Args),
    Stats(stats::Args),
    Models(models::Args),
    /// Write the JSON Schema of a plan
    #[command(after_help = "Example:\n  binlin schema > plan.schema.json")]
    Schema,
    /// Write a shell's completion script
    #[command(after_help = "Example:\n  source <(binlin completions bash)")]
    Completions {
        /// The shell
        shell: clap_complete::Shell,
    },
}

fn run(command: Command) -> anyhow::Result<()> {
    match command {
        Command::Realize(args) => realize::run(args),
        Command::Train(args) => train::run(args),
        Command::Evaluate(args) => evaluate::run(args),
        Command::Score(args) => score::run(args),
        Command::Inflect(args) => inflect::run(args),
        Command::Grammar(args) => grammar::run(args),
        Command::Validate(args) => validate::run(args),
        Command::Scramble(args) => scramble::run(args),
        Command::Align(args) => align::run(args),
        Command::Stats(args) => stats::run(args),
        Command::Models(args) => models::run(args),
        Command::Schema => io::print(binlin::Plan::schema().trim_end()),
        Command::Completions { shell } => {
            let mut script = Vec::new();
            clap_complete::generate(shell, &mut Cli::command(), "binlin", &mut script);
            io::print(String::from_utf8_lossy(&script).trim_end())
        }
    }
}

fn main() -> ExitCode {
    match run(Cli::parse().command) {
        Err(error) if !io::is_closed_pipe(&error) => {
            io::note(format_args!("error: {}", io::describe(&error)));
            ExitCode::FAILURE
        }
        _ => ExitCode::SUCCESS,
    }
}
