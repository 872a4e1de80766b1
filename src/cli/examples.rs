//! The examples at the end of `--help`. A test checks that each one parses.

pub const ALL: &str = "\
Examples:
  kanto                                      the title screen
  kanto play --set air.wind_speed=2          straight into a run
  kanto sim --seconds 60 --record run.mcap   a run with no window
  kanto export run.mcap -o run.mp4           a video of it
  kanto run.mcap                             watch it
  kanto doctor                               what this machine lacks
  kanto help export                          a command's flags, with more examples";

#[cfg(feature = "render")]
pub(crate) const PLAY: &str = "\
Examples:
  kanto play --set air.wind_speed=2 --set support.technique=hip
  kanto play --set mode=festival
  kanto play windy.toml --record run.mcap
  kanto play --vr --set control=direct";

#[cfg(feature = "render")]
pub(crate) const REPLAY: &str = "\
Examples:
  kanto replay
  kanto replay run.mcap --vr";

pub(crate) const SIM: &str = "\
Examples:
  kanto sim --seconds 60 --set rig.extensions=3 --csv run.csv
  kanto sim --seconds 60 --set air.wind_speed=4 --runs 20
  kanto sim --seconds 60 --set street.poles=280 --json";

pub(crate) const MODES: &str = "\
Examples:
  kanto modes --set rig.extensions=5
  kanto modes my-pole.toml --json";

pub(crate) const VERIFY: &str = "\
Examples:
  kanto verify run.mcap --json";

pub(crate) const EXPORT: &str = "\
Examples:
  kanto export run.mcap -o run.mp4 --size 1920x1080 --fps 60
  kanto export run.mcap -o slow.gif --from 8 --to 9 --speed 0.25 --hud
  kanto export run.mcap -o poster.png --at 12.5 --camera orbit
  kanto export run.mcap -o best.mp4 --highlight
  kanto export run.mcap -o film.mp4 --edit film.toml
  kanto export run.mcap -o sphere.mp4 --projection 360 --camera close
  kanto export calm.mcap -o figure.svg --plot pitch,bow --compare windy.mcap
  kanto export run.mcap -o run.csv";

pub(crate) const COMPLETIONS: &str = "\
Examples:
  kanto completions bash > ~/.local/share/bash-completion/completions/kanto
  kanto completions zsh > ~/.zfunc/_kanto
  kanto completions fish > ~/.config/fish/completions/kanto.fish
  kanto completions powershell >> $PROFILE";
