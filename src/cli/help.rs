//! What `--help` has besides the flags: each command's rules, formats and limits.

pub const PORT: &str = "\
For students:
  connect4                               Play the CSE 231 game
  connect4 play                          Play a friend or the computer
  connect4 puzzles                       Find the winning move, and play it out
  connect4 analyze 4453                  See who wins, and what went wrong
  connect4 grade proj07.py               See your points, and what to fix
  connect4 check -- python3 proj07.py    Test a dialogue in any language

For graders:
  connect4 < test1.in | diff - test1.out    Compare with a course transcript
  connect4 --no-echo < test1.in             Print as a piped Python program does
  connect4 grade submissions --out graded   Write a gradebook and feedback

The status is 0 for success, 1 for an error and 2 for a usage error.
check and grade have their own.";

/// The part that `-h` shows too.
pub fn first_paragraph(help: &str) -> &str {
    help.split_once("\n\n").map_or(help, |(first, _)| first)
}

pub fn play() -> String {
    [PLAY_FLAGS, super::play::commands::HELP, PLAY_RULES].join("\n\n")
}

pub const PLAY_FLAGS: &str = "\
Enter takes the default in brackets, and a flag answers its question. --name,
--computer, --computer-first, --size and --moves each mean a new game.";

const PLAY_RULES: &str = "\
Levels:
  easy      takes a win, and blocks half the time
  casual    takes wins and blocks threats, but walks into traps: an even match
            for a careful beginner
  medium    sees simple traps; the default
  hard      searches 100,000 positions a move
  perfect   never gives up a win or a draw, and makes a lost game last

Hints, reviews and perfect are exact on 6x7 and up to 5x5. On the other sizes
that solve takes, they search 1.5 million positions for a reply. Where that is
not enough, and on larger boards, they say that they guess, and perfect plays as
hard. A terminal gets colored discs, or two shapes under NO_COLOR.

Every later release will open both kinds of stored game:
  A history, such as connect4-games/game-0001.txt, is written move by move, so a
  kill loses nothing. It has the size, players, score and seed, each move and
  undo with its board, and any level or swap. On Windows, Ctrl-C leaves out its
  last lines and the final score.
  A save is JSON of up to 1024 KiB: version; each player's name, level (null for
  a person) and wins; draws, seed and size; the board from the top; and the
  moves. After a swap it is version 2, which adds next_starter. One that
  disagrees with itself is refused. NAME is enough to load NAME.json, and at a
  terminal continue lists the saves to pick by number.

Examples:
  connect4 play --name Ann --computer casual --size 6x7
  connect4 play --load connect4-games/game-0001.txt";

pub const ANALYZE: &str = "\
Moves and boards are written as for solve. A file is a save, a history, a
transcript of the CSE 231 game, a drawing of a board, or one position. A pipe,
such as /dev/stdin, may hold 16 MiB. The answers count columns from 1, and a
verdict counts the winner's moves.

A mistake throws away a win or a draw, misses a quick win, or walks into a trap,
when another column did better. The review leads with the last one that a person
could have seen: a win within 4 moves, or within 5 that has a reason. The
reasons are a missed win or block, a fork or an open three, two threats on top
of each other, a run of forced moves, and zugzwang. Each is proved on the
position, and without one a win within 5 moves gets its line. Deeper mistakes
show in a strip of who was winning after each move, in groups of five. On a
terminal, the mistakes that do not fit are named by number.

For a folder, or several saves and histories, it gives each person's results
against each level, and the theme that most of their mistakes have. A file that
cannot be read is named and skipped.

A review covers the last 200 moves. It is exact on 6x7 and up to 5x5. On the
other sizes that solve takes, the verdicts and the review may each search 15
million positions, and say where that leaves a guess.

Examples:
  connect4 analyze 4141414
  connect4 analyze --size 5x6 3344
  connect4 analyze ......./......./......./......./...w.../..wbb..
  connect4 analyze connect4-games/game-0001.txt
  connect4 analyze connect4-games";

pub const PUZZLES: &str = "\
A puzzle is a 6x7 position with one best column. Play a win to its end against
the best defence: any move that wins as quickly is right. hint gives the theme,
and then the column. Enter shows the answer, and quit leaves with your score.

Themes:
  win        make four in a row
  block      find the only move that does not lose
  fork       make two threats that cannot both be blocked
  stack      win by two threats on top of each other
  forced     make one threat after another, until a trap springs
  zugzwang   leave your opponent only moves that lose

A puzzle counts as solved if no column was wrong or given away. In each round of
ten they grow from 1 move to 5 as you solve them, and a miss is a step back. They
come from games between the levels, so the same seed and answers give the same
puzzles everywhere. --list gives those that you would get by solving each one.

With GAMES, they are the mistakes that people made there, on 6x7, that have a
theme. That can be what the opponent was allowed to do, and then any column that
stops it is right. The latest come first: the last file given, or the highest
number in a folder. Nothing is stored.

Examples:
  connect4 puzzles --theme fork
  connect4 puzzles connect4-games
  connect4 puzzles --list --count 20 --seed 7 | connect4 solve --columns";

pub const SOLVE: &str = "\
A score is for the player to move: 0 for a draw; for a win, one more than the
discs that the winner has left at the end; the negative of that for a loss.

Moves are 4453, 4 4 5 3, [4, 4, 5, 3], or a web address that ends in ?pos=4453.
A board is its rows, top first, joined by '/' or as a list of lists. Its cells
are . or O or 0 with b and w or r; or . with x and o; or 0 with 1 and 2, which
may also be one flat list. The color with fewer discs moves, and b, x or 1 when
they are level.

Later fields, blank lines and lines that start with # are ignored. A second
field that could be more moves, and is not the score, gets a warning. A bad line
or a finished game is named on stderr, and makes the status 1. A line over
64 KiB is an error, and ends the input.

With --json, a line is only a position, and a blank one gets an error. The reply
has position, and then score and best (and columns and line, if asked for); or
winner, which is first, second or draw; or error. A full column's score is null.
With --from-zero, the columns in a reply count from 0 too. With --weak, best
keeps the result, but may not be the quickest win or the slowest loss.

Examples:
  echo 4453 | connect4 solve
  echo - | connect4 solve --size 4x5 --columns
  echo '[3, 3, 4, 2]' | connect4 solve --json --from-zero";

pub const CHECK: &str = "\
This is no sandbox: the program runs as you, with your files and your network.
The status is 0 if every group passes, 1 if any fails, and 2 if the check could
not be run.

It plays 133 cases in 14 groups, and compares the output with the port's, with
or without the echo. It names each cause once, as grade does, with a command
that reproduces it. It accepts CRLF and either of the course's draw messages.
What the handout leaves open is only a remark: the exit status, drawing the
board again after a full column, or what follows an answer such as an empty
line, -1 or PASS.

A program that runs out of time, or prints 256 KiB too much, is killed with its
process group, and its group of cases ends there. If it times out in each of the
first 4 groups, the rest are not run. Cases run side by side, each in a copy of
the current folder (up to 100 entries and 4 MiB). Before a group fails, a
failed case is run again, alone and in the folder itself. A script for --cases
may have 16 KiB and 1,000 lines.

For a grader that compares input and output, export the cases with --no-echo.
Give each test one pair, and python3 proj07.py as its command.

Examples:
  connect4 check -- python3 proj07.py
  connect4 check --export cases --no-echo";

pub const GRADE_STEPS: &str = "\
Give a student's proj07.py the handout's points, or grade a whole class

A student:
  1. connect4 grade --starter > proj07.py     Start from the exact texts
  2. connect4 grade proj07.py                 See the points, and what to fix
A grader:
  1. connect4 grade submissions.zip --out graded
  2. Read graded/summary.txt, and look at the rows that need a person.
  3. Type style, penalty and comment into graded/gradebook.csv.
  4. connect4 grade late.zip --out graded --update
  5. connect4 hand-back export.csv";

pub const GRADE: &str = "\
This is no sandbox: the programs run as you, with your files and your network.
For one student, the status is 0 for full points and 1 for fewer. For a class,
it is 0 once the gradebook is written, whatever the points. It is 2 if grading
could not be done. It needs Python 3.9 or later.

The items, and what earns them (the handout's other 5 points are for style):
  initialize           4  six separate rows of seven zeros, new at each call
  drop_disc            9  landing (3), stacking (4), 'full' (1), and None off
                          the board (1)
  check_disc_straight  7  rows and columns from each of their discs; five and
                          more; near misses; no wrap-around; None off the board
  check_disc_diagonal  7  the same for both diagonals
  is_game_over         5  unfinished games, each color's win, a draw, and a win
                          on a full board
  test1                6  the whole transcript, or nothing, unless you give
  test2                7  --wording-cost
  game_logic           0  check's groups, judged by the boards drawn and by the
                          port's own words; worth 0 until it has a --weight

Each mistake is charged once, under the name of its cause:
  Another convention costs a quarter of its function, which is then judged in
  that convention:
    counts-from-0, swapped-arguments, colour-letter, string-answer, no-return,
    wrong-row, empty-cell, other-spelling
  A slip costs 1 in each item that shows it, and missing-direction half of the
  item for each:
    wraps-around, exactly-four, other-disc, end-only, skips-gaps, missed-edge,
    empty-line, no-range-check, shared-rows, same-board, draw-before-win,
    early-draw
  The others cost the behaviours, transcripts and games that they spoil:
    syntax-error, missing-function, stub, no-main, crashes, hangs, wording,
    extra-output, extra-input, turn-lost, plays-on, one-line, unexplained

The line to change:
  A part of a line is marked only if a small edit of it, alone or with up to
  three more, mends every wrong case and spoils no right one. The edit is not
  shown, and changes no points. What one edit mends is one mistake: if that has
  several causes or none, it is one-line. Where no edit works, the feedback has
  the line that failed, the function's def, or the path that a game took. It
  looks into a file's first 6 mistakes.

How a file is judged:
  It runs as python proj07.py would, but sleeps are skipped, random is seeded,
  and annotations are not evaluated. Cases share a process only while a process
  of their own gives the same results.
  A slip is named only if it gives every answer that the function gave.
  other-spelling is any one-to-one respelling of answers or cells, such as
  'Black', and never costs more than those calls would as wrong answers.
  Conventions aside, a function that is wrong on only some of the calls that
  another gets wrong never scores lower. A stub earns nothing, and is_game_over
  at most half if it ends over three in four of the games that should go on.
  is_game_over is also tried on a right check_disc, and keeps the better result.
  A transcript that a faulty function spoils is lost. It is played again on right
  functions, and what is still wrong then is a remark that says what it will cost.
  A file that does not compile gets 0. Printing, and calling main() or not, cost
  no function points.
  A mark depends on the file alone. Where grade is not sure, as with an ending
  in other words, a module that this Python lacks or a crash in every game, the
  feedback and the gradebook's note say that it needs a person.

Limits on a file:
  A stop by the clock costs points only if it recurs with nothing else running.
  No case starts after 45 s, or 9 timeouts if that is more. What a slow file has
  not shown by then counts as right, and needs a person. A game may print 256 KiB
  too much. On Linux, a program gets 512 MiB of memory and files of 64 MiB.
  A file of up to 1024 KiB runs in a copy of its folder. That has every file
  that the code names (up to 64 MiB), and up to 1,000 others (4 MiB).

A class:
  It is the download from Canvas, D2L Brightspace, Moodle, Blackboard or
  Gradescope, zipped or not, or else a folder with a folder, .py file or zip for
  each student. grade says which it found and what it skipped. From Moodle,
  download in folders, as its flat zip drops files of one name. A download may
  unpack to 2048 MiB and 200,000 entries. A student may have 4 zips, each of up
  to 256 MiB and 50,000 entries. With --gradescope, a folder or a zip is one
  student's upload.
  A student gets one row, for their latest attempt. grade takes proj07.py at any
  depth, or else the only file named like it, or else the only .py file.
  Otherwise the row gets a note and no points.
  A student also needs a person for a second file that could be the submission,
  for a program that only an earlier attempt has, for Python's class keyword,
  for attempts whose dates cannot be read, for passing a transcript but hardly
  any other game, and for full points with faulty game logic.

The gradebook:
  It has each item, total, style, note, name, id, submitted, causes, penalty,
  comment and connect4_record. style, penalty and comment are yours, and you may
  type over any other cell but the record: that says whose the row is and what
  grade wrote in it. A name that would be a formula gets a ' before it.
  summary.txt has the spread of totals, each cause's students, and the rows that
  need a person: those with a note, and those whose items do not add up.

Late work:
  A gradebook is never overwritten. --update opens one of any release, of up to
  64 MiB, as a spreadsheet saves it in Unicode. One run at a time may write it.
  A student's row is the one with the same system, id and name. Otherwise they
  get a new row, with a note if it may be a second one. A row that has a later
  attempt is left alone, and a lower total gets a note with the earlier one.
  What you typed stays while grade's own value for that cell does, and then
  moves into the note. Formulas stay, and so does a note until you clear it.
  Feedback that you edited, or that is for another entry, becomes NAME.old.
  Without --weight, --wording-cost and --ignore-spacing, it uses those of the
  student's row, or else of most rows. With any of them, it uses just those.
  In a gradebook from before the record, points that add up count as not typed,
  unless the hidden file .gradebook-as-written.csv is still beside it. Their
  total still goes into the note, if it changes.";

pub const HAND_BACK: &str = "\
It writes the export, filled in, into DIR/hand-back, with feedback.zip where the
system takes one, and says where to upload them. The status is 0 if every row of
the gradebook is in that sheet, 1 if some are held back, and 2 if nothing was
written. The export and the gradebook are never changed.

The export:
  Canvas      Grades > Export
  Moodle      Download grading worksheet, once the assignment's feedback types
              include the offline worksheet, and comments or files
  D2L         Grades > Enter Grades > Export, with points and both names
  Blackboard  Grade Center > Work Offline > Download. For feedback to go back,
              download the one column with its comments
  Its headings must be in English. It may be saved again by a spreadsheet, in
  Unicode, and have up to 64 MiB. The sheet keeps its encoding and separator,
  which Moodle asks for, and has only the rows and columns that must be there.

The mark:
  It is total + style - penalty, and not below 0. Feedback begins with that sum,
  your comment and any points that you typed over. The note stays private.
  Whoever has no row in the gradebook is listed, and gets no mark, not even 0.

Who is who:
  A student is found by the download's id, if the name agrees. D2L's downloads
  and plain folders have no such id, so there the name must fit just one student.
  A plain folder may be named by a login. On Moodle, a team's mark goes to each
  member. An id or a name that you type into the gradebook counts first, and the
  id may be a login. For a partner, or for one member of a team, copy the row
  and type their id and name.

A row is held back:
  if it fits nobody or several, or its id has another name; if two rows fit one
  student; if its mark is above the maximum, locked or excused; if total, style
  or penalty is no number; if it has no style and others do; if its items do not
  add up; or if its feedback shows that a later run has graded the student again.";
