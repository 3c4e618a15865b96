//! What hostile and damaged files may cost, in every format.

use bolt_import::{ImportOptions, Limits, import_bytes};

use crate::floods;

const MEMORY_BYTES: usize = 3 << 20;

/// Whether the file is refused for its memory, and the most that reading it took.
fn read(bytes: &[u8]) -> (bool, usize) {
    let options =
        ImportOptions::default().with_limits(Limits::default().with_memory_bytes(MEMORY_BYTES));
    let mut is_refused = false;
    let used = allocation_counter::measure(|| {
        is_refused =
            import_bytes(bytes, &options).is_err_and(|it| it.to_string().contains("memory_bytes"));
    });
    (is_refused, bytes.len() + used.bytes_max as usize)
}

/// The third that is allowed on top is what lies between the default and 1 GiB.
#[test]
fn a_flood_of_anything_is_refused_before_it_outgrows_the_memory_limit() {
    let roblox = if cfg!(feature = "roblox") { floods::ROBLOX } else { &[] };
    let mut failures = Vec::new();
    for (name, flood) in floods::MODELS.iter().chain(roblox) {
        let counts = std::iter::successors(Some(500), |count| Some(count * 4 / 3));
        let files = counts.map(flood).take_while(|bytes| bytes.len() < MEMORY_BYTES).take(32);
        let readings: Vec<_> = files.map(|bytes| read(&bytes)).collect();
        let most = readings.iter().map(|&(_, bytes)| bytes).max().unwrap();
        let (first, last) = (readings[0].0, readings[readings.len() - 1].0);
        if first || !last || most > MEMORY_BYTES * 4 / 3 {
            failures.push(format!("{name}: {most} bytes, refused: first {first}, last {last}"));
        }
    }
    assert!(failures.is_empty(), "{failures:#?}");
}

#[test]
#[ignore = "needs BOLT_SHARED"]
fn real_models_survive_cuts_and_changed_bytes() {
    let folder = std::path::PathBuf::from(std::env::var_os("BOLT_SHARED").unwrap());
    let is_sound = |bytes: &[u8]| import_bytes(bytes, &ImportOptions::default()).is_ok();
    let (mut random, mut refused) = (fastrand::Rng::with_seed(1), 0);
    for entry in folder.join("data/meshes").read_dir().unwrap() {
        let bytes = std::fs::read(entry.unwrap().path()).unwrap();
        for _ in 0..200 {
            // Headers and JSON come first, so the start gets the most.
            let end = bytes.len() >> random.usize(..6);
            let (mut changed, at) = (bytes.clone(), random.usize(..end));
            changed[at] = random.choice([b'9', b'-', b'"', b'\n', 0, 255, !bytes[at]]).unwrap();
            refused += usize::from(!is_sound(&changed));
            assert!(!is_sound(&bytes[..at]) || !bytes.starts_with(b"glTF"), "cut at {at}");
        }
    }
    assert!(refused > 500, "{refused}");
}
