//! The character controller and `collide_capsule`, in scenes that are known to trouble them.
//!
//! Scenes are described with up along Y. Each is run at 30, 60 and 240 Hz, turned so that up is
//! along Y, along Z and tilted, and with its blocks as boxes and as triangles, for a capsule, a box and
//! a cylinder. Every frame's penetration is measured by brute force.

mod api;
mod bodies;
mod brute_force;
mod collide;
mod corners;
mod crowds;
mod hooks;
mod knocks;
mod ledges;
mod level;
mod platforms;
mod real;
mod rides;
mod run;
mod seams;
mod server;
mod slopes;
mod stairs;
mod tunneling;
mod wander;
