use alloc::{format, string::String};
use core::fmt;
use wobble_contracts::Settings;

/// A starting setting that an app cannot use.
#[derive(Clone, Debug, PartialEq, Eq)]
#[non_exhaustive]
pub struct SettingError {
    /// The setting's name.
    pub name: String,
    /// What is wrong with it.
    pub cause: String,
}

impl SettingError {
    /// The setting `name` is refused because of `cause`.
    pub fn new(name: &str, cause: impl fmt::Display) -> Self {
        Self { name: name.into(), cause: format!("{cause}") }
    }

    /// Refuses the first of `settings` whose name is not one of `known`.
    pub fn refuse_unknown(settings: &Settings, known: &[&str]) -> Result<(), Self> {
        match settings.iter().find(|(name, _)| !known.contains(name)) {
            Some((name, _)) => {
                Err(Self::new(name, format!("there is no such setting; try {}", known.join(", "))))
            }
            None => Ok(()),
        }
    }
}

impl fmt::Display for SettingError {
    fn fmt(&self, formatter: &mut fmt::Formatter<'_>) -> fmt::Result {
        write!(formatter, "setting {:?}: {}", self.name, self.cause)
    }
}

impl core::error::Error for SettingError {}
