//! JSON objects whose fields keep their order, where `serde_json`'s own would sort them.

use serde_core::{Serialize, Serializer};
use serde_json::Value;

pub enum Json {
    Value(Value),
    List(Vec<Json>),
    Object(Vec<(&'static str, Json)>),
}

impl<T: Into<Value>> From<T> for Json {
    fn from(value: T) -> Json {
        Json::Value(value.into())
    }
}

impl Json {
    pub fn on_one_line(&self) -> String {
        serde_json::to_string(self).expect("every name is text")
    }

    pub fn indented(&self) -> String {
        serde_json::to_string_pretty(self).expect("every name is text")
    }
}

impl Serialize for Json {
    fn serialize<S: Serializer>(&self, serializer: S) -> Result<S::Ok, S::Error> {
        match self {
            Json::Value(value) => value.serialize(serializer),
            Json::List(items) => serializer.collect_seq(items),
            Json::Object(fields) => {
                serializer.collect_map(fields.iter().map(|(name, it)| (name, it)))
            }
        }
    }
}
