//! Files that the program keeps for its user.

use std::fs;
use std::path::Path;

use kanto::files::stored::StoredFile;

fn number(path: &Path) -> Result<u32, String> {
    fs::read_to_string(path).map_err(|error| error.to_string())?.parse().map_err(|_| "no number".to_owned())
}

#[test]
fn a_saved_file_is_read_back_and_leaves_no_draft() {
    let home = tempfile::tempdir().unwrap();
    let folder = home.path().join("私の 設定");
    let mut file = StoredFile::at(folder.join("count.txt"));
    assert_eq!(file.load(number), Ok(None));
    file.save("1").unwrap();
    file.save("2").unwrap();
    assert_eq!(file.load(number), Ok(Some(2)));
    assert_eq!(folder.read_dir().unwrap().count(), 1);
}

#[test]
fn each_unreadable_file_is_kept_under_a_name_of_its_own() {
    let folder = tempfile::tempdir().unwrap();
    let mut file = StoredFile::at(folder.path().join("count.txt"));
    let kept = ["first", "second"].map(|contents| {
        fs::write(file.path(), contents).unwrap();
        let unreadable = file.load(number).unwrap_err();
        assert_eq!(unreadable.problem, "no number");
        file.save("3").unwrap();
        unreadable.kept_as
    });
    assert_eq!(kept.map(|path| fs::read_to_string(path).unwrap()), ["first", "second"]);
}

#[test]
fn an_unreadable_file_that_cannot_be_moved_is_not_overwritten() {
    let folder = tempfile::tempdir().unwrap();
    // A longer name would exceed the file system's limit.
    let mut file = StoredFile::at(folder.path().join("n".repeat(250) + ".txt"));
    fs::write(file.path(), "precious").unwrap();
    assert_eq!(file.load(number).unwrap_err().kept_as, file.path());
    assert!(file.save("3").is_err());
    assert_eq!(fs::read_to_string(file.path()).unwrap(), "precious");
}

#[cfg(unix)]
#[test]
fn saving_keeps_a_files_mode_and_a_link_even_if_it_dangles() {
    use std::os::unix::fs::{PermissionsExt, symlink};

    let folder = tempfile::tempdir().unwrap();
    let (link, target) = (folder.path().join("link.txt"), folder.path().join("target.txt"));
    symlink("target.txt", &link).unwrap();
    let file = StoredFile::at(link.clone());
    assert!(file.has_unread_contents());
    file.save("1").unwrap();
    for mode in [0o600, 0o664, 0o400] {
        fs::set_permissions(&target, fs::Permissions::from_mode(mode)).unwrap();
        file.save(mode.to_string()).unwrap();
        assert_eq!(
            (target.metadata().unwrap().permissions().mode() & 0o777, number(&target)),
            (mode, Ok(mode))
        );
    }
    assert!(link.is_symlink() && !file.has_unread_contents());
}
