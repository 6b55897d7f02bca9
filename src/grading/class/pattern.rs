//! Matching a file's name against a pattern such as `{name}_{id}_{file}`.

/// What a name holds. Anything that its pattern lacks is empty.
#[derive(Clone, Default)]
pub struct Fields {
    pub name: String,
    pub id: String,
    /// As in `2019-03-18 21:05:00`, which sorts by time.
    pub time: String,
    /// The number that the course system gave the upload. Later ones are higher.
    pub number: Option<u64>,
    pub file: String,
    /// Blackboard's assignment and user name, which only the other entries can tell apart.
    pub assignment_and_id: String,
}

/// Each field takes as little as lets the rest match. Letter case does not count in fixed text.
pub fn parse(pattern: &str, text: &str) -> Option<Fields> {
    let Some((fixed, rest)) = pattern.split_once('{') else {
        return text.eq_ignore_ascii_case(pattern).then(Fields::default);
    };
    let (field, rest) = rest.split_once('}')?;
    let (start, text) = text.split_at_checked(fixed.len())?;
    if !start.eq_ignore_ascii_case(fixed) {
        return None;
    }
    let mut ends = text
        .char_indices()
        .map(|(at, letter)| at + letter.len_utf8());
    ends.find_map(|end| {
        let (value, after) = text.split_at(end);
        let is_all =
            |kind: fn(&u8) -> bool| value.bytes().all(|it| kind(&it)).then(|| value.to_owned());
        let rest = || parse(rest, after);
        Some(match field {
            "name" => Fields {
                name: value.into(),
                ..rest()?
            },
            "id" => Fields {
                id: is_all(u8::is_ascii_digit)?,
                ..rest()?
            },
            "token" => Fields {
                id: is_all(u8::is_ascii_alphanumeric)?,
                ..rest()?
            },
            "number" => Fields {
                number: is_all(u8::is_ascii_digit)?.parse().ok(),
                ..rest()?
            },
            "d2l time" => Fields {
                time: d2l_time(value)?,
                ..rest()?
            },
            "stamp" => Fields {
                time: stamp(value)?,
                ..rest()?
            },
            "file" => Fields {
                file: value.into(),
                ..rest()?
            },
            "assignment and id" => Fields {
                assignment_and_id: value.into(),
                ..rest()?
            },
            "anything" => rest()?,
            _ => return None,
        })
    })
}

/// Reads `Mar 18, 2019 905 PM`.
fn d2l_time(text: &str) -> Option<String> {
    const MONTHS: [&str; 12] = [
        "Jan", "Feb", "Mar", "Apr", "May", "Jun", "Jul", "Aug", "Sep", "Oct", "Nov", "Dec",
    ];
    let [month, day, year, clock, half] = Vec::from_iter(text.split_whitespace())[..] else {
        return None;
    };
    let month = 1 + MONTHS.iter().position(|it| month.starts_with(it))?;
    let [day, year, clock] =
        [day.strip_suffix(',')?, year, clock].map(|it| it.parse::<usize>().ok());
    let (day, year, clock) = (day?, year?, clock?);
    let hour = clock / 100 % 12 + 12 * ["AM", "PM"].iter().position(|it| *it == half)?;
    Some(format!(
        "{year}-{month:02}-{day:02} {hour:02}:{:02}:00",
        clock % 100
    ))
}

/// Reads `2019-03-18-21-05-00`.
fn stamp(text: &str) -> Option<String> {
    let is_stamp = text.len() == 19 && text.bytes().all(|it| it.is_ascii_digit() || it == b'-');
    is_stamp.then(|| format!("{} {}", &text[..10], text[11..].replace('-', ":")))
}

#[cfg(test)]
mod tests {
    use super::*;

    #[test]
    fn d2l_times_sort_around_noon_and_midnight() {
        for (text, time) in [
            ("Mar 18, 2019 1205 AM", "2019-03-18 00:05:00"),
            ("Mar 18, 2019 905 AM", "2019-03-18 09:05:00"),
            ("Mar 18, 2019 1205 PM", "2019-03-18 12:05:00"),
            ("Sept 1, 2019 1159 PM", "2019-09-01 23:59:00"),
        ] {
            assert_eq!(d2l_time(text).as_deref(), Some(time));
        }
    }

    #[test]
    fn a_field_may_hold_the_text_that_follows_it() {
        let pattern = "{id} - {name} - {d2l time} - {file}";
        let fields = parse(pattern, "7 - Zoë - Ash - Mar 8, 2019 905 PM - a - b.py").unwrap();
        assert_eq!(
            [fields.id, fields.name, fields.file],
            ["7", "Zoë - Ash", "a - b.py"]
        );
    }
}
