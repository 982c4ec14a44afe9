//! One module a command.

pub mod align;
pub mod evaluate;
pub mod grammar;
pub mod inflect;
pub mod models;
pub mod realize;
pub mod score;
pub mod scramble;
pub mod stats;
pub mod train;
pub mod validate;
