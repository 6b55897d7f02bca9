//! What each course system exports, and what it takes back.

use crate::grading::class::identity::{System, is_number};
use crate::grading::class::layouts;
use crate::grading::gradebook::record::Record;

pub struct Format {
    pub system: System,
    /// The columns that show whose export it is.
    pub needs: &'static [&'static str],
    /// The column that ends in the id that the system's download has.
    pub id: Option<&'static str>,
    /// Columns with other ids, which a person may know a student by.
    pub logins: &'static [&'static str],
    pub names: &'static [&'static str],
    /// What goes back beside all of those.
    pub keeps: &'static [&'static str],
    /// Reads the heading of a column of marks as a title, and a text that begins with the maximum.
    pub assignment: fn(&str) -> Option<(&str, &str)>,
    /// The column for feedback in HTML.
    pub comments: Option<&'static str>,
    pub upload: &'static str,
    pub zip: Option<Zip>,
}

/// How feedback goes back where the export has no column for it.
pub struct Zip {
    /// Its name in the zip, for the student or the team that handed in the work.
    pub entry: fn(&Record) -> Option<String>,
    pub upload: &'static str,
}

pub static FORMATS: [Format; 4] = [
    Format {
        system: System::Canvas,
        needs: &["ID", "Section"],
        id: Some("ID"),
        logins: &["SIS User ID", "SIS Login ID", "Integration ID"],
        names: &["Student", "FirstName", "LastName"],
        keeps: &["Root Account"],
        assignment: |heading| {
            let (title, id) = heading.strip_suffix(')')?.rsplit_once(" (")?;
            is_number(id).then_some((title, ""))
        },
        comments: None,
        upload: "Grades > Import",
        zip: Some(Zip {
            entry: canvas_entry,
            upload: "The assignment > Re-Upload Submissions",
        }),
    },
    Format {
        system: System::Moodle,
        needs: &["Identifier", "Grade", "Last modified (grade)"],
        id: Some("Identifier"),
        logins: &["Email address", "ID number", "Username"],
        names: &["Full name"],
        keeps: &[],
        assignment: |heading| {
            heading
                .eq_ignore_ascii_case("Grade")
                .then_some(("the assignment", ""))
        },
        comments: Some("Feedback comments"),
        upload: "Upload grading worksheet (allow updating, if you have graded there since)",
        zip: Some(Zip {
            entry: moodle_entry,
            upload: "Upload multiple feedback files in a zip",
        }),
    },
    Format {
        system: System::D2l,
        needs: &["Last Name", "First Name", "End-of-Line Indicator"],
        id: None,
        logins: &["OrgDefinedId", "Username", "Email"],
        names: &["First Name", "Last Name"],
        keeps: &[],
        assignment: |heading| {
            let (title, rest) = heading.split_once(" Points Grade")?;
            Some((title, rest.split_once("MaxPoints:").unwrap_or_default().1))
        },
        comments: None,
        upload: "Grades > Enter Grades > Import (this publishes the marks)",
        zip: Some(Zip {
            entry: |record| Some(in_folder(&record.attempt.stem)),
            upload: "The assignment's submissions > Add Feedback Files",
        }),
    },
    Format {
        system: System::Blackboard,
        needs: &["Last Name", "First Name", "Username"],
        id: Some("Username"),
        logins: &["Username", "Student ID"],
        names: &["First Name", "Last Name"],
        keeps: &["Grading Notes", "Notes Format", "Feedback Format"],
        // A total's heading has `up to 100`, and other columns may hold percentages or letters.
        assignment: |heading| {
            let parts = heading.split_once(" [Total Pts: ");
            parts.filter(|(_, rest)| rest.starts_with(char::is_numeric) && rest.contains(" Score]"))
        },
        comments: Some("Feedback to Learner"),
        upload: "Grade Center > Work Offline > Upload",
        zip: None,
    },
];

/// Canvas takes the first two numbers for the ids of the student and of their file.
fn canvas_entry(
    Record {
        identity, attempt, ..
    }: &Record,
) -> Option<String> {
    let file = layouts::read(System::Canvas, &attempt.entry)?
        .attempt
        .rank?;
    let name = identity.name.replace(|it: char| !it.is_alphabetic(), "");
    Some(format!("{name}_{}_{file}_feedback.txt", identity.id))
}

fn moodle_entry(Record { identity, .. }: &Record) -> Option<String> {
    let name = identity.name.replace('_', " ");
    let folder = format!("{name}_{}_assignsubmission_file_", identity.id);
    is_number(&identity.id).then(|| in_folder(&folder))
}

fn in_folder(name: &str) -> String {
    format!("{}/feedback.txt", name.replace(['/', '\\'], " "))
}
