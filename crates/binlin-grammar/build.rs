//! Embeds every folder of `languages/`, so that a new language needs no code.

use std::fmt::Write;
use std::path::{Path, PathBuf};
use std::{env, fs, io};

fn files(folder: &Path) -> io::Result<Vec<PathBuf>> {
    let mut found = Vec::new();
    for entry in fs::read_dir(folder)? {
        match entry?.path() {
            path if path.is_dir() => found.extend(files(&path)?),
            path if path
                .extension()
                .is_some_and(|end| ["rules", "tsv", "txt", "toml"].iter().any(|own| end == *own)) =>
            {
                found.push(path);
            }
            _ => {}
        }
    }
    found.sort();
    Ok(found)
}

fn main() -> Result<(), Box<dyn std::error::Error>> {
    println!("cargo::rerun-if-changed=languages");
    let mut list = String::from("&[\n");
    for path in files(Path::new("languages"))? {
        let path = path.to_string_lossy().replace('\\', "/");
        if let Some((code, name)) = path["languages/".len()..].split_once('/') {
            writeln!(list, "({code:?}, {name:?}, include_str!(concat!(env!(\"CARGO_MANIFEST_DIR\"), \"/{path}\"))),")?;
        }
    }
    Ok(fs::write(Path::new(&env::var("OUT_DIR")?).join("languages.rs"), list + "]")?)
}
