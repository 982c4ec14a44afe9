//! What the network knows of a word. These symbols are part of the model format.

use binlin_core::{StableHash, Tree, Upos, Word, casing};

use crate::controller::{antecedent, clause, controller, dependents, stands_for};
use crate::plurals::Plurals;

pub(crate) fn of_word(tree: &Tree, index: usize, with_lemma: bool, plurals: &Plurals) -> Vec<StableHash> {
    let word = tree.word(index);
    let lemma = casing::lookup_form(&word.lemma);
    let mut symbols = Vec::with_capacity(24);
    symbols.extend([
        StableHash::of("ending").text(casing::suffix(&lemma, 2)),
        StableHash::of("last letter").text(casing::suffix(&lemma, 1)).text(word.upos.as_str()),
        StableHash::of("long ending").text(casing::suffix(&lemma, 3)).text(word.upos.as_str()),
        StableHash::of("shape").text(casing::shape(&word.lemma)),
        StableHash::of("upos").text(word.upos.as_str()),
        StableHash::of("relation").text(word.relation.as_str()),
        StableHash::of("universal").text(word.relation.universal()),
    ]);
    symbols.extend(with_lemma.then(|| StableHash::of("lemma").text(&lemma).text(word.upos.as_str())));
    symbols.extend(word.xpos.iter().map(|xpos| StableHash::of("xpos").text(xpos)));
    symbols.extend(word.features.items().map(|item| StableHash::of("feature").text(item)));

    if word.features.get("Number").is_none() && plurals.is_quantified(tree, index) {
        symbols.push(StableHash::of("quantified"));
    }

    if let Some(first) = word.head.filter(|_| word.relation.universal() == "conj") {
        // A conjunct has the role, and so the case, of the first in its list.
        symbols.push(StableHash::of("universal").text(tree.word(first).relation.universal()));
        symbols.push(StableHash::of("conjunct of").text(tree.word(first).relation.universal()));
        if dependents(tree, index, &["nsubj", "aux", "cop"]).next().is_none() {
            let shared = dependents(tree, first, &["aux", "mark"]).map(|helper| tree.word(helper));
            symbols.extend(shared.map(|helper| helper_symbol("shared helper", helper)));
        }
    }

    if matches!(word.upos, Upos::Noun | Upos::Propn | Upos::Pron | Upos::Num) {
        describe_government(tree, index, &mut symbols);
    }

    // Agreement and government span several arcs. Naming their sources here spares the encoder the walk.
    for helper in dependents(tree, clause(tree, index), &["aux", "cop", "mark"]).filter(|&helper| helper != index) {
        symbols.push(helper_symbol("helper", tree.word(helper)));
    }
    for (role, other) in [
        ("controller", controller(tree, index)),
        ("antecedent", antecedent(tree, index).or_else(|| stands_for(tree, index))),
    ] {
        let (Some(other), role) = (other, StableHash::of(role)) else { continue };
        describe_noun(tree, other, role, &mut symbols);
        let is_modifier = word.head == Some(other) && word.relation.universal() != "acl";
        let number = match tree.word(other).features.get("Number") {
            _ if !is_modifier && plurals.is_coordinated(tree, other) => Some("Plur"),
            None if plurals.is_quantified(tree, other) => Some("Plur"),
            None if matches!(tree.word(other).upos, Upos::Noun | Upos::Propn) => Some("Sing"),
            given => given,
        };
        symbols.extend(number.map(|number| role.text("number").text(number)));
    }
    symbols
}

/// What decides a noun's case: its preposition, its numeral, and the word that governs it.
fn describe_government(tree: &Tree, index: usize, symbols: &mut Vec<StableHash>) {
    let lemma = |word: usize| casing::lookup_form(&tree.word(word).lemma);
    let first = tree.word(index).head.filter(|_| tree.word(index).relation.universal() == "conj").unwrap_or(index);
    let marker = tree.child(index, "case").or_else(|| tree.child(first, "case")).map(lemma).unwrap_or_default();
    let role = StableHash::of("role").text(tree.word(first).relation.as_str()).text(&marker);
    symbols.extend([role, StableHash::of("marker").text(&marker)]);
    symbols.extend(dependents(tree, index, &["nummod"]).map(|numeral| helper_symbol("numeral", tree.word(numeral))));
    let Some(head) = tree.word(first).head else { return };
    let governor = tree.word(head);
    symbols.extend([role.text("tag").text(governor.upos.as_str()), role.text("lemma").text(&lemma(head))]);
    let is_verbal = |(name, _): &(&str, &str)| matches!(*name, "VerbForm" | "Voice" | "Mood" | "Polarity");
    symbols.extend(governor.features.iter().filter(is_verbal).map(|(name, value)| role.text(name).text(value)));
    let helpers = dependents(tree, head, &["aux", "cop"]);
    symbols.extend(helpers.map(|helper| role.text("helper").text(&lemma(helper))));
}

fn helper_symbol(role: &str, helper: &Word) -> StableHash {
    StableHash::of(role).text(helper.relation.as_str()).text(&casing::lookup_form(&helper.lemma))
}

fn describe_noun(tree: &Tree, index: usize, role: StableHash, symbols: &mut Vec<StableHash>) {
    let noun = tree.word(index);
    let lemma = casing::lookup_form(&noun.lemma);
    symbols.push(role.text(noun.upos.as_str()).text(noun.relation.universal()));
    symbols.push(role.text("lemma").text(if noun.upos.is_closed_class() { &lemma } else { casing::suffix(&lemma, 1) }));
    symbols.extend(noun.features.items().filter(|item| !item.starts_with("Number=")).map(|item| role.text(item)));
    for child in dependents(tree, index, &["det", "nummod", "case", "conj"]) {
        let relation = role.text("has").text(tree.word(child).relation.universal());
        let telling =
            if tree.word(child).relation.universal() == "conj" { tree.child(child, "cc") } else { Some(child) };
        symbols.push(relation);
        symbols.extend(telling.map(|word| relation.text(&casing::lookup_form(&tree.word(word).lemma))));
    }
}
