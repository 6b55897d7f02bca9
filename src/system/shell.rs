//! Words that can be pasted into a shell.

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
