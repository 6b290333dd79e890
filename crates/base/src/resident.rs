//! The number of a mainland resident's identity card, as GB 11643 defines it, and coming of age.

use std::str::FromStr;

use jiff::civil::Date;

const ADULT_YEARS: i16 = 18;
const WEIGHTS: [u32; 17] = [7, 9, 10, 5, 8, 4, 2, 1, 6, 3, 7, 9, 10, 5, 8, 4, 2];
const CHECK_CHARACTERS: &[u8; 11] = b"10X98765432";

/// It has neither `Display` nor `Debug`, so that it cannot slip into a log.
pub struct ResidentNumber {
    digits: String,
    pub born_on: Date,
}

impl ResidentNumber {
    pub fn reveal(self) -> String {
        self.digits
    }
}

impl FromStr for ResidentNumber {
    type Err = ();

    fn from_str(text: &str) -> Result<Self, ()> {
        let digits = String::from_iter(text.split_whitespace()).to_ascii_uppercase();
        let (&check, body) = digits.as_bytes().split_last().ok_or(())?;
        if body.len() != WEIGHTS.len() || !body.iter().all(u8::is_ascii_digit) {
            return Err(());
        }
        let sum: u32 = body.iter().zip(WEIGHTS).map(|(digit, weight)| u32::from(digit - b'0') * weight).sum();
        if CHECK_CHARACTERS[sum as usize % CHECK_CHARACTERS.len()] != check {
            return Err(());
        }
        Ok(Self { born_on: digits[6..14].parse().map_err(drop)?, digits })
    }
}

/// Somebody born on 29 February comes of age on 1 March.
pub fn is_minor(born_on: Date, day: Date) -> bool {
    (day.year() - ADULT_YEARS, day.month(), day.day()) < (born_on.year(), born_on.month(), born_on.day())
}

#[cfg(test)]
mod tests {
    use jiff::civil::date;

    use super::*;

    #[test]
    fn minority_ends_on_the_eighteenth_birthday() {
        assert!(is_minor(date(2008, 11, 3), date(2026, 11, 2)));
        assert!(!is_minor(date(2008, 11, 3), date(2026, 11, 3)));
        assert!(is_minor(date(2008, 2, 29), date(2026, 2, 28)));
        assert!(!is_minor(date(2008, 2, 29), date(2026, 3, 1)));
    }

    #[test]
    fn a_number_needs_its_check_character_and_a_real_date() {
        let number: ResidentNumber = "110105 19491231 002x".parse().unwrap();
        assert_eq!((number.born_on, &*number.reveal()), (Date::constant(1949, 12, 31), "11010519491231002X"));
        assert!("360426199101010071".parse::<ResidentNumber>().is_ok());
        for typed in ["", "360426199101010072", "36042619910101007", "110105194902300020", "三60426199101010071"] {
            assert!(typed.parse::<ResidentNumber>().is_err(), "{typed}");
        }
    }
}
