//! The program, run as its users run it.

mod inspect;
mod raycast;
mod real;
mod scratch;
mod view;
