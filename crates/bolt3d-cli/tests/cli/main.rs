//! The program, run as its users run it.

mod awkward;
mod inspect;
mod models;
mod places;
mod raycast;
mod real;
mod real_models;
mod scratch;
mod view;
