//! What the model knows of a lift. These features are part of the model format.

use binlin_core::{StableHash, Tree, casing};
use binlin_maxent::Ranking;

use super::layout::{Layout, Lift};

/// The log-odds of staying against any one gap, before anything is learned.
const STAYING: f32 = 4.0;

/// The relations of a word and of its head, if that has a head to lift it to.
pub(super) fn kind(tree: &Tree, word: usize) -> Option<u64> {
    let head = tree.word(tree.word(word).head?);
    head.head?;
    Some(StableHash::of(tree.word(word).relation.universal()).text(head.relation.universal()).value())
}

fn bucket(count: usize) -> u64 {
    [1, 2, 3, 5, 8, 14].iter().take_while(|&&bound| bound < count).count() as u64
}

impl Layout<'_> {
    fn lemma(&self, word: usize) -> u64 {
        StableHash::of(&casing::lookup_form(&self.tree.word(word).lemma)).value()
    }

    fn relation(&self, word: usize) -> &str {
        self.tree.word(word).relation.universal()
    }

    /// A function word's lemma, or another word's part of speech.
    fn class(&self, word: usize) -> u64 {
        let upos = &self.tree.word(word).upos;
        let is_function_word = upos.is_closed_class() || *upos == binlin_core::Upos::Punct;
        if is_function_word { self.lemma(word) } else { StableHash::of(upos.as_str()).value() }
    }

    fn class_at(&self, position: usize) -> u64 {
        self.order.get(position).map_or(0, |&word| self.class(word))
    }

    /// What a member is to its family.
    fn role(&self, host: usize, slot: usize) -> u64 {
        let role = match self.families[host].get(slot) {
            None => "edge",
            Some(&member) if member == host => "head",
            Some(&member) => self.relation(member),
        };
        StableHash::of(role).value()
    }
}

/// Staying, and then each lift.
pub(super) fn ranking(layout: &Layout, word: usize, lifts: &[Lift]) -> Ranking {
    let head = layout.tree.word(word).head.unwrap_or(word);
    let of_phrase = of_phrase(layout, word, head);
    let candidates = lifts.iter().map(|lift| (0.0, of_lift(layout, lift, head, &of_phrase)));
    Ranking { candidates: std::iter::once((STAYING, Vec::new())).chain(candidates).collect() }
}

/// What makes a phrase apt to leave, wherever it goes.
fn of_phrase(layout: &Layout, word: usize, head: usize) -> Vec<StableHash> {
    let (tree, span) = (layout.tree, &layout.spans[word]);
    let (own, theirs) =
        (StableHash::of("own").text(layout.relation(word)), StableHash::of("head").text(layout.relation(head)));
    let both = own.text(layout.relation(head));
    let slot = |member| layout.families[head].iter().position(|&other| other == member).unwrap_or(0);
    let side = u64::from(slot(word) < slot(head));
    let edges = u64::from(span.start == layout.spans[head].start) + 2 * u64::from(span.end == layout.spans[head].end);
    let mut features = vec![
        both,
        both.text("subtypes").text(tree.word(word).relation.as_str()).text(tree.word(head).relation.as_str()),
        both.text("place").number(side).number(edges),
        theirs.text("place").number(side).number(edges),
        theirs.text("side").number(side),
        own.text("tags").text(tree.word(word).upos.as_str()).text(tree.word(head).upos.as_str()),
        theirs.text("class").number(layout.class(word)).number(side),
        own.text("lemma").number(layout.lemma(word)).number(side),
        own.text("head lemma").number(layout.lemma(head)),
        own.text("size").number(bucket(span.len())),
        theirs.text("size").number(bucket(span.len())).number(side),
        theirs.text("siblings").number(bucket(layout.families[head].len())),
        own.text("first").number(layout.class_at(span.start)).number(side),
        own.text("hole").number(layout.class_at(span.start.wrapping_sub(1))).number(layout.class_at(span.end)),
    ];
    features.extend(tree.word(word).features.items().map(|item| theirs.text("feature").text(item).number(side)));
    features.extend(tree.word(head).features.get("VerbForm").map(|form| own.text("head form").text(form).number(side)));
    for &child in tree.children(word) {
        features.push(own.text("child").text(layout.relation(child)).number(layout.class(child)));
    }
    for &sibling in tree.children(head).iter().filter(|&&sibling| sibling != word) {
        let beyond = u64::from((slot(sibling) < slot(word)) == (side == 1));
        features.push(theirs.text("sibling").text(layout.relation(sibling)).number(side).number(beyond));
    }
    features
}

fn of_lift(layout: &Layout, lift: &Lift, head: usize, of_phrase: &[StableHash]) -> Vec<StableHash> {
    let &Lift { word, host, slot, origin, level } = lift;
    let (members, span, gap) = (&layout.families[host], &layout.spans[word], layout.gap(host, slot));
    let is_leftward = slot < origin;
    let jumped = if is_leftward { slot..origin } else { origin + 1..slot };
    let passes_host = members[jumped.clone()].contains(&host);
    let way = StableHash::of("way").number(u64::from(is_leftward));
    let route = way.number(level as u64).number(u64::from(passes_host));
    let (own, theirs) = (way.text("own").text(layout.relation(word)), way.text("head").text(layout.relation(head)));
    let (left, right) = (layout.role(host, slot.wrapping_sub(1)), layout.role(host, slot));
    let (before, after) = (layout.class_at(gap.wrapping_sub(1)), layout.class_at(gap));
    let distance = bucket(if is_leftward { span.start - gap } else { gap - span.end });
    let host_word = layout.tree.word(host);

    let mut features = vec![
        route,
        route.text("own").text(layout.relation(word)),
        route.text("head").text(layout.relation(head)),
        route.text("both").text(layout.relation(word)).text(layout.relation(head)),
        route.text("between").number(left).number(right),
        own.text("left").number(left),
        own.text("right").number(right),
        own.text("between").number(left).number(right),
        theirs.text("between").number(left).number(right),
        way.text("class left").number(layout.class(word)).number(left),
        way.text("class right").number(layout.class(word)).number(right),
        way.text("class slot").number(layout.class(word)).number(bucket(slot + 1)),
        own.text("before").number(before),
        own.text("after").number(after),
        way.text("joins before").number(before).number(layout.class_at(span.start)),
        way.text("joins after").number(layout.class_at(span.end - 1)).number(after),
        own.text("distance").number(distance),
        way.text("distance and size").number(distance).number(bucket(span.len())),
        theirs.text("members").number(bucket(jumped.len())).number(u64::from(passes_host)),
        theirs.text("host lemma").number(layout.lemma(host)),
        theirs.text("host").text(layout.relation(host)).number(u64::from(passes_host)),
        own.text("host").text(host_word.upos.as_str()).text(host_word.features.get("VerbForm").unwrap_or("")),
    ];
    features.extend(jumped.map(|slot| own.text("jumps").number(layout.role(host, slot))));
    let is_early = |slot: usize| u64::from(layout.positions[members[slot]] < layout.positions[host]);
    features.extend(
        (0..members.len()).map(|slot| theirs.text("has").number(layout.role(host, slot)).number(is_early(slot))),
    );
    features
        .extend(of_phrase.iter().map(|feature| feature.number(u64::from(is_leftward)).number(u64::from(level == 1))));
    features
}
