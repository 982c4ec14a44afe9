//! Gathers the licences for the wheel, since maturin takes no file from outside this folder.

use std::path::{Path, PathBuf};
use std::{env, fs, io};

fn main() -> io::Result<()> {
    let target = PathBuf::from(env::var_os("OUT_DIR").unwrap_or_default()).join("licenses");
    let copy = |file: &Path, folder: &Path| {
        println!("cargo::rerun-if-changed={}", file.display());
        fs::create_dir_all(folder)?;
        fs::copy(file, folder.join(file.file_name().unwrap_or_default())).map(drop)
    };
    copy(Path::new("../../crates/binlin/LICENSE"), &target)?;
    for model in fs::read_dir("../../crates/models")? {
        let model = model?;
        let folder = target.join(model.file_name());
        copy(&model.path().join("README.md"), &folder)?;
        fs::read_dir(model.path().join("licenses"))?.try_for_each(|text| copy(&text?.path(), &folder))?;
    }
    Ok(())
}
