//! The games that a program is tried on, as `games.txt` lists them.

use super::game::GameCase;
use super::table::paragraphs;

pub struct Games {
    /// The handout's Test 1 and Test 2 come first.
    pub groups: Vec<String>,
    /// In the order of their groups.
    pub cases: Vec<GameCase>,
}

impl Games {
    pub fn built_in() -> Games {
        let (mut groups, mut cases) = (Vec::new(), Vec::new());
        for (name, lines) in paragraphs(include_str!("games.txt")) {
            for (answers, purpose) in lines.iter().filter_map(|line| line.split_once(" | ")) {
                let answers = answers.split(' ').map(String::from).collect();
                cases.push(GameCase::new(groups.len(), purpose.into(), answers));
            }
            groups.push(name.into());
        }
        Games { groups, cases }
    }

    pub fn in_group(&self, group: usize) -> impl Iterator<Item = &GameCase> {
        self.cases.iter().filter(move |case| case.group == group)
    }
}

#[cfg(test)]
mod tests {
    use super::super::geometry::Run;
    use super::*;
    use crate::repl;

    #[test]
    fn each_game_ends_as_its_group_says_and_the_wins_cover_each_of_the_69_lines_alone() {
        let (games, mut fours) = (Games::built_in(), Vec::new());
        for case in &games.cases {
            let (board, text) = (case.board_after(usize::MAX), case.responses.concat());
            let lines: Vec<_> = Run::all(&board).into_iter().filter(Run::is_line).collect();
            let cells: Vec<_> = lines.iter().flat_map(|line| line.cells.clone()).collect();
            let name = games.groups[case.group].as_str();
            match name {
                "Horizontal wins" | "Vertical wins" | "Diagonal wins" => {
                    assert!(cells.len() == 4 && !fours.contains(&cells), "{cells:?}");
                    fours.push(cells.clone());
                }
                "Five in a row and two lines at once" => assert!(cells.len() > 4),
                "Near misses and wrap-around" => assert!(cells.is_empty()),
                "Last-disc win" => assert_eq!((case.answers.len(), cells.len()), (1 + 42, 4)),
                _ => assert_eq!(text.contains(repl::DRAW), name == "Draw"),
            }
            if let Some(((owner, _), cell)) = case.purpose.split_once("'s ").zip(cells.first()) {
                let winner = cell.get(&board).unwrap();
                assert!(text.contains(&repl::wins(winner)));
                assert!(owner == winner.to_string() || owner == "the handout");
            }
        }
        assert_eq!((fours.len(), games.cases.len()), (69, 133));
    }
}
