//! The Fluent files, against each other, the source and the font.

use std::collections::{BTreeMap, BTreeSet};
use std::path::Path;

use fluent_syntax::ast::Entry;
use kanto::i18n::{Language, Localise, Text};
use kanto::ui::theme::{self, BODY};

/// Each message's name, and the names of the values that it asks for.
fn messages(language: Language) -> BTreeMap<String, BTreeSet<String>> {
    let mut messages = BTreeMap::new();
    for &source in language.sources() {
        let resource =
            fluent_syntax::parser::parse(source).unwrap_or_else(|(_, errors)| panic!("{errors:?}"));
        for entry in resource.body {
            let Entry::Message(message) = &entry else { continue };
            let name = message.id.name.to_owned();
            let written =
                fluent_syntax::serializer::serialize(&fluent_syntax::ast::Resource { body: vec![entry] });
            let values = names_after("$", &written).map(str::to_owned).collect();
            assert!(messages.insert(name.clone(), values).is_none(), "{language:?} has {name} twice");
        }
    }
    messages
}

fn names_after<'a>(mark: &'a str, text: &'a str) -> impl Iterator<Item = &'a str> {
    text.split(mark).skip(1).filter_map(|rest| rest.split(|letter: char| !letter.is_alphanumeric()).next())
}

fn all_text_under(path: &Path) -> String {
    match path.read_dir() {
        Ok(entries) => entries.map(|entry| all_text_under(&entry.unwrap().path())).collect(),
        Err(_) => std::fs::read_to_string(path).unwrap(),
    }
}

#[test]
fn each_language_has_every_message_and_no_other() {
    let names: BTreeSet<_> = Text::ALL.iter().map(|text| text.id().to_owned()).collect();
    for language in Language::ALL {
        let written = messages(language).into_keys().collect();
        let odd: Vec<_> = names.symmetric_difference(&written).collect();
        assert!(odd.is_empty(), "{language:?} and src/i18n/names.rs differ in {odd:?}");
    }
}

#[test]
fn a_translation_asks_for_no_value_that_the_english_does_not() {
    let english = messages(Language::English);
    for (name, values) in messages(Language::Japanese) {
        assert!(
            english.get(&name).is_some_and(|given| values.is_subset(given)),
            "{name} asks for {values:?}"
        );
    }
}

#[test]
fn no_sentence_is_left_in_english() {
    for text in Text::ALL {
        let [english, japanese] = Language::ALL.map(|language| text.localise(language));
        let words =
            english.split(' ').filter(|word| word.len() > 2 && word.bytes().all(|b| b.is_ascii_alphabetic()));
        assert!(words.count() < 2 || !japanese.is_ascii(), "{text:?} is {japanese:?}");
    }
}

#[test]
fn every_message_is_used() {
    let source = all_text_under(&Path::new(env!("CARGO_MANIFEST_DIR")).join("src"));
    // The table of settings names its messages without the type.
    let table = include_str!("../../src/settings/key.rs").split_once("\nkeys! {").unwrap().1;
    let in_table = table.split_once("\n}").unwrap().0.split(|letter: char| !letter.is_alphanumeric());
    let used: BTreeSet<_> = names_after("Text::", &source).chain(in_table).collect();
    let unused: Vec<_> = Text::ALL.iter().filter(|text| !used.contains(text.id())).collect();
    assert!(unused.is_empty(), "nothing says {unused:?}");
}

#[test]
fn the_bundled_font_has_a_glyph_for_every_character_of_every_language() {
    let context = theme::context();
    context.run_ui(Default::default(), |_| {}).textures_delta.clear();
    let files = Language::ALL.into_iter().flat_map(Language::sources).copied();
    let letters: BTreeSet<_> = files.chain(["竿燈 ō −↑↓… 齋藤 ﾘﾌﾟﾚｲ①"]).flat_map(str::chars).collect();
    for font in [BODY.font(), BODY.bold().font()] {
        let has = |letter: char| context.fonts_mut(|fonts| fonts.has_glyphs(&font, &letter.to_string()));
        let lacking: String = letters.iter().filter(|&&letter| letter != '\n' && !has(letter)).collect();
        assert!(lacking.is_empty(), "the font lacks {lacking}: run scripts/subset-font");
        assert!(!has('한'), "the check sees glyphs that the font cannot have");
    }
}

#[test]
fn a_value_is_said_in_the_language_of_its_message_and_a_users_text_stays_text() {
    let pole = Text::WithExtensions.with("size", Text::Owaka).with("count", 2);
    assert_eq!(Language::ALL.map(|language| pole.localise(language)), ["大若 Ōwaka + 2", "大若・継竹2本"]);
    let saved = Text::Exported.with("file", "{ $file } { Play }".to_owned());
    assert_eq!(saved.localise(Language::English), "Saved as { $file } { Play }");
}

#[test]
fn a_pole_is_called_by_its_size_only_while_it_is_of_that_size() {
    let name = |overrides| kanto::ui::text::pole(&crate::runs::scenario(overrides).rig);
    assert_eq!(["", "rig.extensions=2"].map(name), [Text::Owaka; 2]);
    assert_eq!(
        ["rig.sections=[{length=20}]", "rig.crossbars=[]", "rig.lantern.mass=3"].map(name),
        [Text::CustomPole; 3]
    );
}
