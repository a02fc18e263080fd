use trigc_bytecode::{FORMAT, LoadError, load};
use trigc_codegen::Options;
use trigc_vm::Random;

use crate::equivalence::sample;
use crate::harness::{compile, crafted, play};

fn refusal(bytes: &[u8]) -> Option<LoadError> {
    load(bytes, usize::MAX).err()
}

#[test]
fn a_bad_file_says_what_is_wrong_with_it() {
    let whole = compile(&sample(1).0, Options::default());
    for length in 0..whole.len() {
        assert_eq!(refusal(&whole[..length]), Some(LoadError::Truncated));
    }
    let changed = |at: usize| {
        let mut bytes = whole.clone();
        bytes[at] += 1;
        refusal(&bytes)
    };
    assert_eq!(changed(1), Some(LoadError::WrongKind));
    assert_eq!(changed(8), Some(LoadError::Newer { found: 3, supported: 2 }));
    assert_eq!(changed(whole.len() - 1), Some(LoadError::Damaged));
    assert_eq!(refusal(&[&whole[..], b"x"].concat()), Some(LoadError::Damaged));
    assert_eq!(load(&whole, 9).err(), Some(LoadError::TooLarge { limit: 9 }));
    let claims_a_huge_table = FORMAT.frame(b"\xfd\xff\xff\xff\xff\xff\xff\xff\x7f");
    assert!(matches!(refusal(&claims_a_huge_table), Some(LoadError::Malformed(_))));
}

#[test]
fn a_crafted_file_is_refused_or_runs_within_its_limits() {
    let (mut random, mut ran, mut refused) = (Random(7), 0, 0);
    for seed in 0..40 {
        let whole = compile(&sample(seed).0, Options::default());
        for _ in 0..250 {
            let Ok(modules) = load(&crafted(FORMAT, &whole, &mut random), usize::MAX) else {
                refused += 1;
                continue;
            };
            for module in modules {
                assert!(module.to_string().starts_with("module"));
                play(&module, 3);
                ran += 1;
            }
        }
    }
    assert!(ran > 1000 && refused > 1000, "{ran} ran and {refused} were refused");
}
