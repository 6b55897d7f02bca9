//! A command that can be pasted into a shell, to play a game again.

use crate::system::shell::Shell;

/// A line that feeds `input` to `command`.
pub fn pipeline(shell: Shell, input: &[String], command: &[String]) -> String {
    let quoted = |words: &[String]| words.iter().map(|word| shell.quote(word)).collect();
    let [input, command]: [Vec<String>; 2] = [input, command].map(quoted);
    match shell {
        Shell::Posix => format!("printf '%s\\n' {} | {}", input.join(" "), command.join(" ")),
        Shell::PowerShell => format!("{} | & {}", input.join(","), command.join(" ")),
    }
}

#[cfg(test)]
mod tests {
    use super::*;

    const AWKWARD: &str = "4||-1|a b|it's|$HOME `x` \"q\" '|\\n%s*|\x1b[2J\t|é\u{202e}";

    fn words() -> Vec<String> {
        AWKWARD.split('|').map(String::from).collect()
    }

    #[cfg(unix)]
    #[test]
    fn sh_gets_every_word_back_as_input_and_as_an_argument() {
        let script = "cat\nprintf '%s\\n' \"$@\"";
        let command = [&["sh", "-c", script, "sh"].map(String::from)[..], &words()].concat();
        let line = pipeline(Shell::Posix, &words(), &command);
        assert!(!line.contains(crate::system::escape::is_control), "{line}");

        let mut shell = std::process::Command::new("sh");
        let output = shell.args(["-c", &line]).output().unwrap();
        let expected = (AWKWARD.replace('|', "\n") + "\n").repeat(2);
        assert_eq!(String::from_utf8_lossy(&output.stdout), expected);
    }

    #[test]
    fn powershell_gets_a_list_of_strings_and_the_call_operator() {
        let command = ["py", "my “best”.py"].map(String::from);
        insta::assert_snapshot!(
            pipeline(Shell::PowerShell, &words(), &command),
            @r#""4","","-1","a b","it's","`$HOME ``x`` `"q`" '","\n%s*","$([char]27)[2J$([char]9)","é$([char]8238)" | & "py" "my `“best`”.py""#
        );
    }
}
