/// The code and model file of each language whose cargo feature is on.
pub(crate) const BUILT_IN: &[(&str, &[u8])] = &[
    #[cfg(feature = "ar")]
    ("ar", binlin_model_ar::MODEL),
    #[cfg(feature = "cs")]
    ("cs", binlin_model_cs::MODEL),
    #[cfg(feature = "de")]
    ("de", binlin_model_de::MODEL),
    #[cfg(feature = "en")]
    ("en", binlin_model_en::MODEL),
    #[cfg(feature = "es")]
    ("es", binlin_model_es::MODEL),
    #[cfg(feature = "fi")]
    ("fi", binlin_model_fi::MODEL),
    #[cfg(feature = "fr")]
    ("fr", binlin_model_fr::MODEL),
    #[cfg(feature = "it")]
    ("it", binlin_model_it::MODEL),
    #[cfg(feature = "nl")]
    ("nl", binlin_model_nl::MODEL),
    #[cfg(feature = "pt")]
    ("pt", binlin_model_pt::MODEL),
    #[cfg(feature = "ru")]
    ("ru", binlin_model_ru::MODEL),
];
