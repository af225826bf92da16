//! Writes one line for each of many patterns: as text, as JSON or as CSV.

use serde_json::{Map, Value};

use crate::analysis::Identity;
use crate::base::diagnostic::{Diagnostic, printable};
use crate::cli::arguments::Identify;
use crate::rule::Tiling;

#[derive(Clone, Copy)]
pub enum Format {
    Text,
    Json,
    Csv,
}

impl Format {
    pub fn of(arguments: &Identify) -> Format {
        if arguments.json {
            Format::Json
        } else if arguments.csv {
            Format::Csv
        } else {
            Format::Text
        }
    }

    /// What comes before the first line.
    pub fn header(self) -> String {
        match self {
            Format::Text | Format::Json => String::new(),
            Format::Csv => csv_line(record("", None, None).keys()),
        }
    }

    pub fn line(self, file: &str, identity: &Identity, tiling: Tiling) -> String {
        match self {
            Format::Text => format!("{}: {}\n", printable(file), identity.summary(tiling)),
            _ => self.of_record(record(file, Some(identity.json(tiling)), None)),
        }
    }

    /// The line for a file that could not be read, or whose pattern could not be run.
    pub fn failure(self, file: &str, error: &Diagnostic) -> String {
        match self {
            Format::Text => format!("{}: error: {}\n", printable(file), error.message),
            _ => self.of_record(record(file, None, Some(error))),
        }
    }

    fn of_record(self, record: Map<String, Value>) -> String {
        match self {
            Format::Csv => csv_line(record.values().map(csv_field)),
            _ => format!("{}\n", Value::Object(record)),
        }
    }
}

/// The file's name, the fields of its identity, and its error. With no identity those fields are
/// null, so that every line has the same keys.
fn record(file: &str, identity: Option<Value>, error: Option<&Diagnostic>) -> Map<String, Value> {
    let is_known = identity.is_some();
    let fields = identity.unwrap_or_else(|| Identity::Empty(0).json(Tiling::Square));
    let mut record = Map::from_iter([("file".to_owned(), file.into())]);
    for (name, value) in fields.as_object().into_iter().flatten() {
        record.insert(name.clone(), if is_known { value.clone() } else { Value::Null });
    }
    record.insert("error".to_owned(), error.map(Diagnostic::to_string).into());
    record
}

/// Writes a JSON value as one field. An object becomes `key:value` pairs, and a list of Life
/// objects becomes `apgcode:count` pairs.
fn csv_field(value: &Value) -> String {
    let pairs: Vec<String> = match value {
        Value::Null => return String::new(),
        Value::String(text) => return text.clone(),
        Value::Bool(_) | Value::Number(_) => return value.to_string(),
        Value::Object(map) => {
            map.iter().map(|(key, value)| format!("{key}:{}", csv_field(value))).collect()
        }
        Value::Array(objects) => {
            let code = |object: &Value| object["apgcode"].as_str().unwrap_or("?").to_owned();
            objects.iter().map(|object| format!("{}:{}", code(object), object["count"])).collect()
        }
    };
    pairs.join(" ")
}

fn csv_line(fields: impl IntoIterator<Item = impl AsRef<[u8]>>) -> String {
    let mut line = Vec::new();
    csv::Writer::from_writer(&mut line).write_record(fields).expect("writing to memory works");
    String::from_utf8_lossy(&line).into_owned()
}
