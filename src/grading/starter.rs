//! The `proj07.py` that a student starts from.

use std::fmt::Write;

use serde_json::Value;

use crate::board::Color::Black;
use crate::repl;

/// The line of `starter.py` that the texts take the place of.
const PLACEHOLDER: &str = "BANNER = RULES = USAGE = GOODBYE = \"\"\n";

/// The starter, with the port's own texts.
pub fn source() -> String {
    let with_gaps = |text: String| text.replace("black", "{}").replace("white", "{}");
    let texts = [
        ("BANNER", repl::BANNER.into()),
        ("RULES", repl::RULES.into()),
        ("USAGE", repl::USAGE.into()),
        ("PICK_A_COLOR", repl::COLOR_PROMPT.into()),
        ("WRONG_COLOR", repl::WRONG_COLOR.into()),
        ("YOU_ARE", with_gaps(repl::you_are(Black))),
        ("TURN", format!("{{}}{}", repl::MOVE_PROMPT)),
        ("INVALID_OPTION", repl::INVALID_OPTION.into()),
        ("INVALID_COLUMN", repl::NO_SUCH_COLUMN.into()),
        ("FULL_COLUMN", repl::FULL_COLUMN.into()),
        ("GAVE_UP", with_gaps(repl::gave_up(Black))),
        ("WINS", with_gaps(repl::wins(Black))),
        ("DRAW", repl::DRAW.into()),
        ("PLAY_AGAIN", repl::AGAIN_PROMPT.into()),
        ("GOODBYE", repl::GOODBYE.into()),
    ];
    let mut constants =
        "# Fill in each {} with format, as in WINS.format(color). USAGE follows INVALID_OPTION.\n"
            .to_owned();
    for (name, text) in texts {
        // A JSON string is a Python string too. In quotes, no editor trims a line's last spaces.
        let quoted = |line| Value::from(line).to_string();
        let lines: Vec<_> = text.split_inclusive('\n').map(quoted).collect();
        let _ = match &lines[..] {
            [line] => writeln!(constants, "{name} = {line}"),
            _ => writeln!(constants, "{name} = (\n    {}\n)", lines.join("\n    ")),
        };
    }
    let source = include_str!("starter.py").replace("\r\n", "\n");
    source.replace(PLACEHOLDER, &constants)
}
