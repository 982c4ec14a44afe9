use std::convert::Infallible;
use std::fmt;
use std::str::FromStr;

macro_rules! open_tag_set {
    ($(#[$meta:meta])* $name:ident, $fold:ident { $($variant:ident = $text:literal $doc:literal,)+ }) => {
        $(#[$meta])*
        #[derive(Debug, Clone, PartialEq, Eq, Hash)]
        #[non_exhaustive]
        pub enum $name {
            $(#[doc = concat!("`", $text, "`: ", $doc, ".")] $variant,)+
            /// Any other label. Make one with `from`.
            #[non_exhaustive]
            Other(Box<str>),
        }

        impl $name {
            /// The labels that have a variant of their own.
            pub const NAMES: &'static [&'static str] = &[$($text),+];

            /// The label as CoNLL-U writes it.
            #[inline]
            pub fn as_str(&self) -> &str {
                match self {
                    $(Self::$variant => $text,)+
                    Self::Other(label) => label,
                }
            }

            fn known(label: &str) -> Option<Self> {
                match label {
                    $($text => Some(Self::$variant),)+
                    _ => None,
                }
            }
        }

        /// Letter case is ignored.
        impl From<&str> for $name {
            fn from(label: &str) -> Self {
                Self::known(label).unwrap_or_else(|| {
                    let folded = label.trim().$fold();
                    Self::known(&folded).unwrap_or_else(|| Self::Other(folded.into()))
                })
            }
        }

        impl FromStr for $name {
            type Err = Infallible;

            fn from_str(label: &str) -> Result<Self, Infallible> {
                Ok(label.into())
            }
        }

        impl fmt::Display for $name {
            fn fmt(&self, f: &mut fmt::Formatter<'_>) -> fmt::Result {
                f.pad(self.as_str())
            }
        }

        crate::serde_by_name!($name);
    };
}

open_tag_set! {
    /// A universal part of speech.
    Upos, to_ascii_uppercase {
        Adj = "ADJ" "adjective",
        Adp = "ADP" "preposition or postposition",
        Adv = "ADV" "adverb",
        Aux = "AUX" "auxiliary or copula",
        Cconj = "CCONJ" "coordinating conjunction",
        Det = "DET" "determiner",
        Intj = "INTJ" "interjection",
        Noun = "NOUN" "common noun",
        Num = "NUM" "numeral",
        Part = "PART" "particle",
        Pron = "PRON" "pronoun",
        Propn = "PROPN" "proper noun",
        Punct = "PUNCT" "punctuation",
        Sconj = "SCONJ" "subordinating conjunction",
        Sym = "SYM" "symbol",
        Verb = "VERB" "verb",
        X = "X" "anything else",
    }
}

open_tag_set! {
    /// How a word depends on its head, in Universal Dependencies.
    Relation, to_ascii_lowercase {
        Acl = "acl" "clause that modifies a noun",
        AclRelcl = "acl:relcl" "relative clause",
        Advcl = "advcl" "adverbial clause",
        Advmod = "advmod" "adverb or negation",
        Amod = "amod" "adjective that modifies a noun",
        Appos = "appos" "apposition",
        Aux = "aux" "auxiliary",
        AuxPass = "aux:pass" "auxiliary of a passive",
        Case = "case" "preposition, postposition or possessive marker",
        Cc = "cc" "coordinating conjunction",
        Ccomp = "ccomp" "complement clause with its own subject",
        Clf = "clf" "classifier",
        Compound = "compound" "part of a compound",
        CompoundPrt = "compound:prt" "particle of a phrasal verb",
        Conj = "conj" "later member of a list",
        Cop = "cop" "copula",
        Csubj = "csubj" "clause as subject",
        Dep = "dep" "unspecified",
        Det = "det" "determiner",
        Discourse = "discourse" "interjection or discourse particle",
        Dislocated = "dislocated" "fronted or postponed phrase",
        Expl = "expl" "expletive, such as existential *there*",
        Fixed = "fixed" "later word of a fixed expression",
        Flat = "flat" "later word of a name",
        Goeswith = "goeswith" "part of a word that was split by mistake",
        Iobj = "iobj" "indirect object",
        List = "list" "item of a loose list",
        Mark = "mark" "word that introduces a clause",
        Nmod = "nmod" "noun that modifies a noun",
        NmodPoss = "nmod:poss" "possessor",
        Nsubj = "nsubj" "subject",
        NsubjPass = "nsubj:pass" "subject of a passive",
        Nummod = "nummod" "numeral that counts a noun",
        Obj = "obj" "direct object",
        Obl = "obl" "noun that modifies a verb, usually with a preposition",
        OblAgent = "obl:agent" "agent of a passive",
        Orphan = "orphan" "remnant of an ellipsis",
        Parataxis = "parataxis" "clause set beside another",
        Punct = "punct" "punctuation",
        Reparandum = "reparandum" "slip that the speaker corrects",
        Root = "root" "head of the sentence",
        Vocative = "vocative" "person addressed",
        Xcomp = "xcomp" "complement clause without its own subject",
    }
}

impl Relation {
    /// The label without its subtype: `nsubj` for `nsubj:pass`.
    #[inline]
    pub fn universal(&self) -> &str {
        let label = self.as_str();
        crate::short_text::cut(label, b':').map_or(label, |(universal, _)| universal)
    }
}

impl Upos {
    /// Reads one of the universal tags, or says what is wrong with it.
    #[doc(hidden)]
    pub fn universal(label: &str) -> Result<Self, String> {
        Self::known(&label.trim().to_ascii_uppercase()).ok_or_else(|| {
            let example = crate::nearest_name(label, Self::NAMES.iter().copied()).unwrap_or("NOUN");
            let shown = crate::cited(label, 40);
            format!("`{shown}` is not a universal part of speech; write one such as `{example}`")
        })
    }

    /// Whether the words of this class are a small, fixed set, as determiners are.
    pub fn is_closed_class(&self) -> bool {
        matches!(
            self,
            Self::Adp | Self::Aux | Self::Cconj | Self::Det | Self::Part | Self::Pron | Self::Punct | Self::Sconj
        )
    }
}
