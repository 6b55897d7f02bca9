//! Commands that can be pasted into a shell.

use crate::system::escape::is_control;

#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub enum Shell {
    Posix,
    PowerShell,
}

impl Shell {
    /// On Windows only the likes of Git Bash set `SHELL`.
    pub fn of_user() -> Shell {
        if cfg!(windows) && std::env::var_os("SHELL").is_none() {
            Shell::PowerShell
        } else {
            Shell::Posix
        }
    }

    /// A line that feeds `input` to `command`.
    pub fn pipeline(self, input: &[String], command: &[String]) -> String {
        let command = self.words(command, " ");
        match self {
            Shell::Posix => format!("printf '%s\\n' {} | {command}", self.words(input, " ")),
            Shell::PowerShell => format!("{} | & {command}", self.words(input, ",")),
        }
    }

    fn words(self, words: &[String], separator: &str) -> String {
        let quoted: Vec<_> = words.iter().map(|word| self.quote(word)).collect();
        quoted.join(separator)
    }

    /// The word, with no raw control code in it.
    pub fn quote(self, word: &str) -> String {
        match self {
            Shell::Posix => quote_for_posix(word),
            Shell::PowerShell => quote_for_powershell(word),
        }
    }
}

fn quote_for_posix(word: &str) -> String {
    let is_plain = |c: char| c.is_ascii_alphanumeric() || "_-./:+".contains(c);
    if word.contains(is_control) {
        // dash has no `$'…'`. The substitution would drop a newline at the very end.
        let spell = |byte: u8| match byte {
            b' '..=b'~' if !br"'%\-".contains(&byte) => char::from(byte).to_string(),
            _ => format!("\\{byte:03o}"),
        };
        let format: String = word.bytes().map(spell).collect();
        format!("\"$(printf '{format}')\"")
    } else if !word.is_empty() && word.chars().all(is_plain) {
        word.to_owned()
    } else if word.contains('\'') && !word.contains(['"', '$', '`', '\\', '!']) {
        // PowerShell on Unix reads this too.
        format!("\"{word}\"")
    } else {
        format!("'{}'", word.replace('\'', r"'\''"))
    }
}

fn quote_for_powershell(word: &str) -> String {
    let spell = |c: char| match c {
        // PowerShell takes curly quotes for straight ones.
        '"' | '“' | '”' | '„' | '$' | '`' => format!("`{c}"),
        c if is_control(c) => format!("$([char]{})", u32::from(c)),
        c => c.to_string(),
    };
    format!("\"{}\"", word.chars().map(spell).collect::<String>())
}

#[cfg(test)]
mod tests {
    use super::*;

    const AWKWARD: [&str; 9] = [
        "4",
        "",
        "-1",
        "a b",
        "it's",
        "$HOME `x` \"q\" '",
        "\\n%s*",
        "\x1b[2J\t",
        "é\u{202e}",
    ];

    #[cfg(unix)]
    #[test]
    fn sh_gets_every_word_back_as_input_and_as_an_argument() {
        let words = AWKWARD.map(String::from);
        let script = "cat\nprintf '%s\\n' \"$@\"";
        let command = [&["sh", "-c", script, "sh"].map(String::from)[..], &words].concat();
        let line = Shell::Posix.pipeline(&words, &command);
        assert!(!line.contains(is_control), "{line}");

        let mut shell = std::process::Command::new("sh");
        let output = shell.args(["-c", &line]).output().unwrap();
        let expected = (AWKWARD.join("\n") + "\n").repeat(2);
        assert_eq!(String::from_utf8_lossy(&output.stdout), expected);
    }

    #[test]
    fn powershell_gets_a_list_of_strings_and_the_call_operator() {
        let command = ["py", "my “best”.py"].map(String::from);
        insta::assert_snapshot!(
            Shell::PowerShell.pipeline(&AWKWARD.map(String::from), &command),
            @r#""4","","-1","a b","it's","`$HOME ``x`` `"q`" '","\n%s*","$([char]27)[2J$([char]9)","é$([char]8238)" | & "py" "my `“best`”.py""#
        );
    }
}
