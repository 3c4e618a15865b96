//! OBJ, STL, PLY, glTF and GLB. Content alone is passed, so no other file is ever opened.

#![no_main]

use bolt::cook::{ImportOptions, Imported, import_bytes};

libfuzzer_sys::fuzz_target!(|bytes: &[u8]| {
    let options = ImportOptions::default().with_limits(bolt_fuzz::limits());
    match import_bytes(bytes, &options).and_then(Imported::into_model) {
        Ok(model) => {
            let count = model.positions().len() as u32;
            assert!(model.triangles().as_flattened().iter().all(|&index| index < count));
            assert!(model.positions().iter().flat_map(|it| it.iter()).all(|it| it.is_finite()));
            assert!(model.triangles().len() <= options.limits().triangles());
        }
        Err(error) => assert!(!error.to_string().is_empty()),
    }
});
