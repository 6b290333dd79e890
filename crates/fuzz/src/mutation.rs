//! Small random changes to valid inputs.

use rand::rngs::StdRng;
use rand::seq::IndexedRandom;
use rand::{Rng, SeedableRng};

/// Values at the edges of numbers, dates and text.
pub const ODD_WORDS: [&str; 24] = [
    "",
    "0",
    "-1",
    "255",
    "65535",
    "65536",
    "2147483648",
    "4294967295",
    "999999999999",
    "9223372036854775807",
    "-9223372036854775808",
    "1e308",
    "0.00000001",
    "1900-01-01",
    "8999-12-31",
    "9999-12-31",
    "null",
    "[]",
    "\"",
    ",",
    "\n",
    "\0",
    "\\u0000",
    "茶🍵",
];

/// An endless run of samples with one to three changes each. The seed decides which.
pub fn mutants(samples: &[Vec<u8>], seed: u64) -> impl Iterator<Item = Vec<u8>> {
    let mut random = StdRng::seed_from_u64(seed);
    samples.iter().cycle().map(move |sample| {
        let mut mutant = sample.clone();
        (0..random.random_range(1..=3)).for_each(|_| change(&mut mutant, &mut random));
        mutant
    })
}

fn change(input: &mut Vec<u8>, random: &mut StdRng) {
    let (at, is_break) = (random.random_range(0..=input.len()), |byte: &u8| b",\"`:<>{}[] \t\n".contains(byte));
    let start = input[..at].iter().rposition(is_break).map_or(0, |before| before + 1);
    let end = input[at..].iter().position(is_break).map_or(input.len(), |after| at + after);
    let (place, bytes) = match random.random_range(0..8) {
        0 => (at..input.len().min(at + 1), vec![random.random()]),
        1 => (at..at, vec![random.random()]),
        2 => (at..random.random_range(at..=input.len()), Vec::new()),
        3 => (start..end, input[start..end].repeat(300).into_iter().take(10_000).collect()),
        _ => (start..end, ODD_WORDS.choose(random).expect("there are words").as_bytes().into()),
    };
    input.splice(place, bytes);
}
