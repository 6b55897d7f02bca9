//! What each course system exports, and what it takes back.

use crate::grading::class::identity::{System, is_number};
use crate::grading::class::layouts;
use crate::grading::gradebook::record::Record;

/// Each list of columns has commas between them.
pub struct Format {
    pub system: System,
    pub source: &'static str,
    /// The columns that show whose export it is.
    pub needs: &'static str,
    /// The column that ends in the id that the system's download has, if any does.
    pub id: &'static str,
    /// Columns with other ids, which a person may know a student by.
    pub logins: &'static str,
    pub names: &'static str,
    /// The columns that go back, in the system's order. `*` is the assignment's.
    pub takes: &'static str,
    /// The column for feedback in HTML, if there can be one.
    pub comments: &'static str,
    pub upload: &'static str,
    pub zip_upload: &'static str,
}

pub static FORMATS: [Format; 4] = [
    Format {
        system: System::Canvas,
        source: "Grades > Export",
        needs: "ID,Section",
        id: "ID",
        logins: "SIS User ID,SIS Login ID,Integration ID",
        names: "Student,FirstName,LastName",
        takes: "Student,LastName,FirstName,ID,SIS User ID,SIS Login ID,Integration ID,Root Account,Section,*",
        comments: "",
        upload: "Grades > Import",
        zip_upload: "The assignment > Re-Upload Submissions",
    },
    Format {
        system: System::Moodle,
        source: "the assignment > Download grading worksheet",
        needs: "Identifier,Grade,Last modified (grade)",
        id: "Identifier",
        logins: "Email address,ID number,Username",
        names: "Full name",
        takes: "Identifier,Full name,*,Last modified (grade),Feedback comments",
        comments: "Feedback comments",
        upload: "Upload grading worksheet (allow updating, if you have graded there since)",
        zip_upload: "Upload multiple feedback files in a zip",
    },
    Format {
        system: System::D2l,
        source: "Grades > Enter Grades > Export, with points and both names",
        needs: "Last Name,First Name,End-of-Line Indicator",
        id: "",
        logins: "OrgDefinedId,Username",
        names: "First Name,Last Name",
        takes: "OrgDefinedId,Username,*,End-of-Line Indicator",
        comments: "",
        upload: "Grades > Enter Grades > Import (this publishes the marks)",
        zip_upload: "The assignment's submissions > Add Feedback Files",
    },
    Format {
        system: System::Blackboard,
        source: "Grade Center > Work Offline > Download, or in Ultra Gradebook > Download",
        needs: "Last Name,First Name,Username",
        id: "Username",
        logins: "Username,Student ID",
        names: "First Name,Last Name",
        takes: "Last Name,First Name,Username,Student ID,*,Grading Notes,Notes Format,Feedback to Learner,Feedback Format",
        comments: "Feedback to Learner",
        upload: "Grade Center > Work Offline > Upload, or in Ultra Gradebook > Upload",
        zip_upload: "",
    },
];

/// The name in the zip of feedback, for the student or the team that handed in the work.
pub fn zip_entry(record: &Record) -> Option<String> {
    let (name, id) = (&record.identity.name, &record.identity.id);
    let folder = match record.identity.system {
        // Canvas takes the first two numbers for the ids of the student and of their file.
        System::Canvas => {
            let parts = layouts::read(System::Canvas, &record.attempt.entry)?;
            let name = name.replace(|c: char| !c.is_alphabetic(), "");
            return Some(format!("{name}_{id}_{}_feedback.txt", parts.attempt.rank?));
        }
        System::Moodle if is_number(id) => {
            format!("{}_{id}_assignsubmission_file_", name.replace('_', " "))
        }
        System::D2l => record.attempt.stem.clone(),
        _ => return None,
    };
    Some(format!("{}/feedback.txt", folder.replace(['/', '\\'], " ")))
}
