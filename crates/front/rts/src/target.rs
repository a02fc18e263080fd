use trigc_ir::{ASSET_LIST, Job, Role};

use crate::syntax::{Mod, Script, ScriptTag};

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

    /// The engine that a mod is plainly made for. Only the rules have multiplayer commands, and
    /// only a mod for the engine has its DDF, its packaging or its newer commands.
    pub(crate) fn evident(tree: &Mod, job: &Job) -> Option<Self> {
        let uses_the_rules = |script: &Script| {
            script.properties.net_mode.is_some() || script.properties.player_specific.is_some()
        };
        let uses_the_engine = |script: &Script| {
            script.statements().any(|it| it.command.since.starts_with("EC"))
                || script
                    .properties
                    .tag
                    .as_ref()
                    .is_some_and(|it| matches!(it.value, ScriptTag::Word(_)))
        };
        let has_engine_files = job.files(Role::Reference).next().is_some()
            || job.files(Role::Asset).any(|it| job.sources[it].name != ASSET_LIST);
        let is_evident = has_engine_files || tree.scripts.iter().any(uses_the_engine);
        (is_evident && !tree.scripts.iter().any(uses_the_rules)).then_some(Self::EdgeClassic)
    }

    pub(crate) fn named(name: Option<&str>) -> Self {
        Self::ALL.into_iter().find(|target| Some(target.name()) == name).unwrap_or_default()
    }
}
