//! Tests of the public API, in one program so that it is linked once.

mod alignment;
mod fixtures;
mod json;
mod layouts;
mod lexicons;
mod limits;
mod real_world;
mod streaming;
mod validation;
