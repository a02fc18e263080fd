/// Whose rules a script is run by.
#[derive(Clone, Copy, Debug, Default, PartialEq, Eq)]
pub(crate) enum Target {
    /// RTS as it was designed, multiplayer included, with the engine's timing.
    #[default]
    Rules,
    /// RTS as EDGE-Classic runs it: one copy of each script, whatever the `NET_MODE`.
    EdgeClassic,
}

impl Target {
    pub(crate) const ALL: [Self; 2] = [Self::Rules, Self::EdgeClassic];

    pub(crate) fn name(self) -> &'static str {
        match self {
            Self::Rules => "rts-rules",
            Self::EdgeClassic => "edge-classic",
        }
    }

    pub(crate) fn named(name: Option<&str>) -> Self {
        Self::ALL.into_iter().find(|target| Some(target.name()) == name).unwrap_or_default()
    }
}
