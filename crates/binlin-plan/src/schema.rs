//! The JSON Schema of a plan, made from the table of keys.

use serde_json::{Map, Value, json};

use crate::keys::{self, HEADS, Key, Kinds, LIST, NEEDS, PARAGRAPH, PHRASE, Shape};

fn reference(name: &str) -> Value {
    json!({ "$ref": format!("#/$defs/{name}") })
}

fn phrase(kinds: Kinds) -> Value {
    let heads = HEADS.iter().filter(|key| key.on & (kinds | LIST) != 0).map(|key| key.name);
    json!({ "anyOf": heads.chain(["tree"]).map(reference).collect::<Vec<_>>() })
}

fn of_shape(shape: Shape) -> Value {
    match shape {
        Shape::Switch => json!({ "type": "boolean" }),
        Shape::Lemma => json!({ "type": "string", "minLength": 1 }),
        Shape::Text => json!({ "type": ["string", "number"], "minLength": 1 }),
        Shape::Choice(choices) => json!({ "enum": choices }),
        Shape::Whole { least, most: u64::MAX } => json!({ "type": "integer", "minimum": least }),
        Shape::Whole { least, most } => json!({ "type": "integer", "minimum": least, "maximum": most }),
        Shape::Decimal => json!({ "type": ["number", "string"], "pattern": "^[-+]?[0-9]+(\\.[0-9]+)?$" }),
        Shape::Phrase(kinds) => phrase(kinds),
        Shape::Short(_, kinds) => json!({ "anyOf": [of_shape(Shape::Lemma), phrase(kinds)] }),
        Shape::Many(&shape) => json!({ "type": "array", "items": of_shape(shape) }),
        Shape::Items => json!({ "type": "array", "minItems": 1, "items": of_shape(Shape::Short("", PHRASE)) }),
    }
}

fn of_key(key: &Key) -> Value {
    let mut schema = of_shape(key.shape);
    schema["description"] = key.about.into();
    schema
}

fn of_kind(head: &Key) -> Value {
    let others = keys::OTHERS.iter().filter(|key| key.on & head.on != 0);
    let mut properties: Map<_, _> =
        others.map(|key| (key.name.into(), reference(&format!("key-{}", key.name)))).collect();
    properties.insert(head.name.into(), of_key(head));
    let needed = NEEDS.iter().filter(|(key, _)| *key == head.name).map(|(_, needed)| *needed);
    let required: Vec<_> = needed.chain([head.name]).collect();
    json!({ "type": "object", "properties": properties, "required": required, "additionalProperties": false })
}

pub(crate) fn schema() -> Value {
    let kinds = HEADS.iter().map(|head| (head.name.to_owned(), of_kind(head)));
    let mut definitions: Map<_, _> =
        keys::OTHERS.iter().map(|key| (format!("key-{}", key.name), of_key(key))).collect();
    definitions.extend(kinds);
    let tree = json!({ "description": "A dependency tree", "type": "object", "required": ["lemma", "upos"] });
    definitions.insert("tree".into(), tree);
    let mut schema = phrase(PHRASE | PARAGRAPH);
    schema["$schema"] = "https://json-schema.org/draft/2020-12/schema".into();
    schema["title"] = "A plan of binlin".into();
    schema["$defs"] = definitions.into();
    schema
}
