//! The common features, typed. For any other, use [`Phrase::feature`](crate::build::Phrase::feature).

/// A value of one morphological feature.
pub trait FeatureValue {
    /// The name and the value, such as `("Number", "Plur")`.
    fn pair(&self) -> (&str, &str);
}

macro_rules! feature {
    ($doc:literal $name:ident { $($variant:ident = $text:literal $meaning:literal),+ }) => {
        #[doc = $doc]
        #[derive(Debug, Clone, Copy, PartialEq, Eq, Hash)]
        #[non_exhaustive]
        pub enum $name { $(#[doc = concat!($meaning, ".")] $variant,)+ }

        impl FeatureValue for $name {
            fn pair(&self) -> (&str, &str) {
                (stringify!($name), match self { $(Self::$variant => $text,)+ })
            }
        }
    };
}

feature!("Grammatical number." Number { Sing = "Sing" "Singular", Dual = "Dual" "Dual", Plur = "Plur" "Plural" });
feature!("Grammatical person." Person { First = "1" "The speaker", Second = "2" "The hearer", Third = "3" "Anyone else" });
feature!("Grammatical gender." Gender { Masc = "Masc" "Masculine", Fem = "Fem" "Feminine", Neut = "Neut" "Neuter", Com = "Com" "Common" });
feature!("Tense." Tense { Pres = "Pres" "Present", Past = "Past" "Past", Imp = "Imp" "Imperfect", Fut = "Fut" "Future, in languages that inflect for it" });
feature!("Mood." Mood { Ind = "Ind" "Indicative", Imp = "Imp" "Imperative", Cnd = "Cnd" "Conditional", Sub = "Sub" "Subjunctive" });
feature!("The form of a verb." VerbForm { Fin = "Fin" "Finite", Inf = "Inf" "Infinitive", Part = "Part" "Participle", Ger = "Ger" "Gerund" });
feature!("Voice." Voice { Act = "Act" "Active", Pass = "Pass" "Passive" });
feature!("Degree of comparison." Degree { Pos = "Pos" "Plain", Cmp = "Cmp" "Comparative", Sup = "Sup" "Superlative" });
feature!("Definiteness, in languages that mark it on the noun." Definite { Def = "Def" "Definite", Ind = "Ind" "Indefinite" });
feature!("Grammatical case." Case {
    Nom = "Nom" "Nominative", Acc = "Acc" "Accusative", Gen = "Gen" "Genitive", Dat = "Dat" "Dative",
    Ins = "Ins" "Instrumental", Loc = "Loc" "Locative", Voc = "Voc" "Vocative", Par = "Par" "Partitive"
});
