//! Instants as JavaScript has them: milliseconds since 1970.

use jiff::Timestamp;
use jiff::civil::DateTime;
use jiff::tz::Offset;

/// The last instant that a JavaScript `Date` can hold.
pub const LAST_DATE: i64 = 8_640_000_000_000_000;

/// The calendar repeats after 400 years, which carries us past the year 9999 where jiff stops.
const CALENDAR_CYCLE: i64 = 146_097 * 86_400_000;

pub fn now() -> i64 {
    Timestamp::now().as_millisecond()
}

/// What `Date.prototype.toISOString` gives.
pub fn to_iso(millis: i64) -> String {
    let instant =
        Timestamp::from_millisecond(millis.rem_euclid(CALENDAR_CYCLE)).expect("within one cycle");
    let text = format!("{instant:.3}");
    let year = i64::from(Offset::UTC.to_datetime(instant).year())
        + 400 * millis.div_euclid(CALENDAR_CYCLE);
    if (0..=9999).contains(&year) {
        format!("{year:04}{}", &text[4..])
    } else {
        format!("{year:+07}{}", &text[4..])
    }
}

pub fn from_iso(text: &str) -> Option<i64> {
    let unzoned = || Offset::UTC.to_timestamp(text.parse::<DateTime>()?);
    text.parse()
        .or_else(|_| unzoned())
        .ok()
        .map(Timestamp::as_millisecond)
}

#[cfg(test)]
mod tests {
    #[test]
    fn dates_are_spelled_as_node_spells_them() {
        assert_eq!(super::to_iso(1_786_000_000_000), "2026-08-06T07:06:40.000Z");
        assert_eq!(
            super::to_iso(super::LAST_DATE),
            "+275760-09-13T00:00:00.000Z"
        );
        assert_eq!(super::to_iso(-1), "1969-12-31T23:59:59.999Z");
        assert_eq!(
            super::from_iso("2026-08-06T07:06:40.000Z"),
            Some(1_786_000_000_000)
        );
    }
}
