//! A game server: 50 players run over a Roblox place, shots are checked where a lagging player saw
//! their target, and inputs that come late roll the game back.
//!
//! `cargo run --release --example server [PLACE.rbxl]`. With no path it makes an island.

mod game;
mod place;

use std::error::Error;
use std::process::ExitCode;
use std::time::Instant;

use bolt::prelude::*;
use bolt::world::Filter;
use game::{Game, Input, PLAYERS, RAYS, seconds};

const TICKS: usize = 600;
/// How many ticks a client is behind the server.
const LAG: usize = 9;

/// A bot, which turns and may jump every one and a half seconds.
fn input_of(player: usize, tick: usize) -> Input {
    let (turn, phase) = ((tick + 7 * player) / 90, (tick + 7 * player) % 90);
    let angle = (player * player + 5 * turn * (player + 1)) as f32;
    Input {
        heading: Pose::rotation(Vector::y() * angle) * Vector::x(),
        jumps: phase == 0 && turn % 3 == 0,
    }
}

#[derive(Default)]
struct Shots {
    fired: usize,
    hit_rewound: usize,
    hit_now: usize,
}

impl Shots {
    /// The shooter aims at the middle of the target, where `seen` has it.
    fn fire(
        &mut self,
        game: &Game,
        [shooter, target]: [usize; 2],
        seen: &[Point],
    ) -> Result<(), Box<dyn Error>> {
        let [own, target_handle] = [shooter, target].map(|player| game.players[player].0);
        let shot = Ray::between(seen[shooter], seen[target]);
        let (filter, options) = (Filter::new().with_mask(RAYS).excluding(own), Options::default());
        let rewound = game.world.rewind(seconds(game.tick - LAG))?.raycast(&shot, filter, &options);
        let now = game.world.raycast(&shot, filter, &options);
        // Something may be in the way, but the shot cannot go through its target.
        rewound.ok_or("a rewound shot missed")?;
        self.fired += 1;
        self.hit_rewound += usize::from(rewound.is_some_and(|hit| hit.collider == target_handle));
        self.hit_now += usize::from(now.is_some_and(|hit| hit.collider == target_handle));
        Ok(())
    }
}

fn run() -> Result<(), Box<dyn Error>> {
    let start = Instant::now();
    let parts = std::env::args().nth(1).map_or_else(place::island, |path| place::load(&path))?;
    let (mut game, mut punctual) = (Game::new(&parts)?, Vec::new());
    println!(
        "Loading took {:.0?}. Colliders in the level: {}.",
        start.elapsed(),
        game.world.len() - PLAYERS
    );

    // First every input comes in time.
    let (start, mut shots, mut centers) =
        (Instant::now(), Shots::default(), Vec::<Vec<Point>>::new());
    for tick in 0..TICKS {
        game.step(input_of)?;
        punctual.push(game.states());
        centers.push(game.players.iter().map(|(_, it)| it.pose() * Point::origin()).collect());
        if let Some(seen) = tick.checked_sub(LAG) {
            shots.fire(
                &game,
                [tick % PLAYERS, (tick + 1 + tick / PLAYERS) % PLAYERS],
                &centers[seen],
            )?;
        }
    }
    let standing = game.players.iter().filter(|(_, it)| it.is_supported()).count();
    println!(
        "A tick of {PLAYERS} players took {:.0?}. At the end, {standing} are on the ground.",
        start.elapsed() / TICKS as u32
    );
    let Shots { fired, hit_rewound, hit_now } = shots;
    println!(
        "Of {fired} shots, {hit_rewound} hit their target when rewound by {LAG} ticks, and {hit_now} as things stand."
    );

    // Then, each second, one player's inputs are held up. The server goes on without them, and once
    // they come it rolls back and runs those ticks again.
    let (mut game, mut corrected) = (Game::new(&parts)?, 0);
    for second in 0..TICKS / 60 {
        for _ in LAG..60 {
            game.step(input_of)?;
        }
        let snapshot = game.clone();
        for _ in 0..LAG {
            game.step(
                |player, tick| {
                    if player == second { Input::default() } else { input_of(player, tick) }
                },
            )?;
        }
        let guessed = std::mem::replace(&mut game, snapshot).states();
        for _ in 0..LAG {
            game.step(input_of)?;
        }
        if game.states() != punctual[game.tick - 1] {
            return Err(format!("the rollback at tick {} went another way", game.tick).into());
        }
        corrected += guessed.iter().zip(game.states()).filter(|(old, new)| *old != new).count();
    }
    println!(
        "{} rollbacks corrected {corrected} players, to exactly where punctual inputs put them.",
        TICKS / 60
    );
    Ok(())
}

fn main() -> ExitCode {
    run()
        .inspect_err(|error| eprintln!("error: {error}"))
        .map_or(ExitCode::FAILURE, |()| ExitCode::SUCCESS)
}
