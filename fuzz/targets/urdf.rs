//! What lies within a URDF file's root.

#![no_main]

libfuzzer_sys::fuzz_target!(|bytes: &[u8]| {
    let file = bolt_fuzz::read_model(&[b"<robot>", bytes, b"</robot>"].concat());
    for link in file.iter().flat_map(|file| file.robot().unwrap().links()) {
        let mut poses = link.parts.iter().map(|part| part.pose).chain([link.zero_pose]);
        assert!(poses.all(|pose| pose.to_matrix().iter().all(|value| value.is_finite())));
    }
});
