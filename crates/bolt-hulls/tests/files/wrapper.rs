use base64::prelude::{BASE64_STANDARD, Engine};
use bolt_hulls::ErrorKind::*;
use bolt_hulls::{Export, LimitExceeded, Limits, encode};

use crate::rubble;

#[test]
fn chunks_are_found_by_name_in_any_order() {
    let data = rubble(3000);
    let mut export = Export::encode(&data).unwrap();
    assert_eq!(export.chunk_count, 3);
    assert_eq!(export.chunks[1].1.len(), 100_000);
    export.chunks.reverse();
    export.chunks.push(("Note".into(), "not a chunk".into()));
    assert_eq!(export.decode().unwrap(), data);
}

#[test]
fn the_reference_zstd_reads_our_frames_and_finds_their_length() {
    for data in [0, 1, 40, 3000].map(rubble) {
        let (payload, export) = (encode(&data).unwrap(), Export::encode(&data).unwrap());
        let text: String = export.chunks.iter().map(|(_, text)| text.as_str()).collect();
        let frame = BASE64_STANDARD.decode(text).unwrap();
        assert_eq!(zstd::decode_all(&frame[..]).unwrap(), payload);
        let stated = zstd::zstd_safe::get_frame_content_size(&frame).unwrap();
        assert_eq!(stated, Some(payload.len() as u64));
    }
}

#[test]
fn each_kind_of_damage_has_its_own_error() {
    let sound = Export::encode(&rubble(3000)).unwrap();
    let with = |change: fn(&mut Export)| {
        let mut export = sound.clone();
        change(&mut export);
        export.decode()
    };
    let missing = assert_fails!(with(|it| drop(it.chunks.remove(1))), MissingChunk { .. });
    assert_eq!(missing, "chunk 000001 is missing");
    assert_fails!(with(|it| it.chunk_count = usize::MAX), MissingChunk { .. });
    assert_fails!(with(|it| it.chunks.push(it.chunks[0].clone())), RepeatedChunk { .. });
    assert_fails!(with(|it| it.chunks[0].1.clear()), Damaged { what: "export", .. });
    assert_fails!(with(|it| it.chunks[0].1.push_str("AAAA")), Damaged { what: "export", .. });
    assert_fails!(with(|it| it.chunks[0].1.truncate(7)), Damaged { what: "export", .. });
    assert_fails!(
        with(|it| it.chunks[1].1 = it.chunks[0].1.clone()),
        Damaged { what: "zstd frame", .. }
    );
    assert!(assert_fails!(with(|it| it.stored_length += 1), WrongLength { .. }).contains("Stored"));
    assert!(
        assert_fails!(with(|it| it.byte_length += 1), WrongLength { .. }).contains("ByteLength")
    );
    assert_fails!(with(|it| it.hash = "0".repeat(64)), WrongHash { .. });
}

#[test]
fn decompression_stops_at_its_cap_whether_or_not_the_frame_states_a_length() {
    let zeros = vec![0; 1 << 20];
    let limits = Limits::default().with_decompressed_bytes(1 << 16);
    for frame in [zstd::bulk::compress(&zeros, 1), zstd::encode_all(&zeros[..], 1)] {
        let frame = frame.unwrap();
        let mut export = Export::default();
        (export.stored_length, export.chunk_count) = (frame.len(), 1);
        export.chunks.push(("000000".into(), BASE64_STANDARD.encode(frame)));
        assert_fails!(
            export.decode_with(&limits),
            LimitExceeded(LimitExceeded { name: "decompressed_bytes", .. })
        );
    }
}

#[test]
fn a_wide_window_is_refused_before_it_fills_and_only_if_it_does() {
    let limits = Limits::default().with_memory_bytes(4 << 20);
    let decode = |content: &[u8], cut: usize| {
        let mut encoder = zstd::Encoder::new(Vec::new(), 1).unwrap();
        encoder.window_log(27).unwrap();
        std::io::Write::write_all(&mut encoder, content).unwrap();
        let frame = encoder.finish().unwrap();
        let frame = &frame[..frame.len() - cut];
        let mut export = Export::default();
        (export.stored_length, export.chunk_count) = (frame.len(), 1);
        export.chunks.push(("000000".into(), BASE64_STANDARD.encode(frame)));
        export.decode_with(&limits)
    };
    // A decoder that went on to the end would find it cut short.
    let wide = decode(&vec![0; 16 << 20], 1);
    assert_fails!(wide, LimitExceeded(LimitExceeded { name: "memory_bytes", .. }));
    assert_fails!(decode(&[0; 100], 1), Damaged { what: "zstd frame", .. });
}
