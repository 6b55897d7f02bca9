//! What `--help` has under the flags: the statuses, examples, and the page that has the rest.

pub const PORT: &str = "\
Examples:
  connect4                                 Play the CSE 231 game
  connect4 < test1.in | diff - test1.out   Compare with a course transcript
  connect4 play                            Play a friend or the computer
  connect4 grade proj07.py                 See your points, and what to fix

The status is 0 for success, 1 for an error and 2 for a usage error. check,
grade and hand-back have their own. The source's README.md lists the manual.";

pub const PLAY: &str = "\
Enter takes the default in brackets, and a flag answers its question. --name,
--computer, --computer-first, --size and --moves each mean a new game. At a
move, help lists the commands, such as hint, undo and save.

Examples:
  connect4 play --name Ann --computer casual --size 6x7
  connect4 play --load connect4-games/game-0001.txt

Commands, saves and histories: src/game/README.md. Levels: src/coach/README.md";

pub const ANALYZE: &str = "\
A file is a save, a history, a transcript of the CSE 231 game, a drawing of a
board, or one position. A folder, or several games, gives each person's record.

Examples:
  connect4 analyze 4141414
  connect4 analyze --step 4455362
  connect4 analyze ......./......./......./......./...w.../..wbb..
  connect4 analyze connect4-games/game-0001.txt

Reviews: src/coach/README.md. Moves and boards: src/solver/README.md";

pub const PUZZLES: &str = "\
A puzzle is a 6x7 position with one best column. hint gives the theme, and then
the column. Enter shows the answer, and quit leaves with your score.

Examples:
  connect4 puzzles --theme fork
  connect4 puzzles connect4-games
  connect4 puzzles --list --count 20 --seed 7 | connect4 solve --columns

The themes, and what counts as solved: src/coach/README.md";

pub const SOLVE: &str = "\
A score is for the player to move: 0 for a draw; for a win, one more than the
discs that the winner has left at the end; the negative of that for a loss.
A bad line or a finished game is named on stderr, and makes the status 1.

Examples:
  echo 4453 | connect4 solve
  echo - | connect4 solve --size 4x5 --columns
  echo '[3, 3, 4, 2]' | connect4 solve --json --from-zero

Moves, boards, JSON and speed: src/solver/README.md";

pub const CHECK: &str = "\
The command runs as you, as under any test runner. For others' Python use grade.
The status is 0 if every group passes, 1 if any fails, and 2 if the check could
not be run.

Examples:
  connect4 check -- python3 proj07.py
  connect4 check --export cases --no-echo

What is tested: src/grading/README.md. The limits: src/grading/run/README.md";

pub const GRADE: &str = "\
Each program is confined to a copy of its folder, with no network. Where that
cannot be done, as on Windows, one file runs as you, and a class is refused.
For one student, the status is 0 for full points and 1 for fewer. For a class,
it is 0 once the gradebook is written. It is 2 if grading could not be done.

Examples:
  connect4 grade --starter > proj07.py     Start from the exact texts
  connect4 grade proj07.py                 See the points, and what to fix
  connect4 grade submissions.zip           Grade a class into graded/
  connect4 grade late.zip --update         Add late work
  connect4 grade --update                  Grade the code in graded/work again

Points and causes: src/grading/README.md. Downloads: src/grading/class/README.md
Confinement: src/grading/run/README.md
The gradebook and late work: src/grading/gradebook/README.md";

pub const HAND_BACK: &str = "\
It writes the export, filled in, into DIR/hand-back, with feedback.zip where the
system takes one, and says where to upload them. The status is 0 if no row of
the gradebook is held back, 1 if some are, and 2 if nothing was written. The
export and the gradebook are never changed.

Examples:
  connect4 hand-back export.csv
  connect4 hand-back export.csv --column \"Project 07\" --out-of 50

Exports, and what is held back: src/grading/gradebook/hand_back/README.md";
