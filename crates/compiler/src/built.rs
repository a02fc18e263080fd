//! Adding to a mod that is built already. Its `.bin` carries the sources that it was made from.

use std::borrow::Cow;

use trigc_bytecode::{FORMAT, LoadError};

use crate::{Compiler, Error, Source};

impl Compiler {
    /// The same compiler with each `.bin` among its sources replaced by what that carries.
    pub(crate) fn unpacked(&self) -> Result<Cow<'_, Self>, Error> {
        let is_built = |source: &Source| source.bytes.starts_with(&FORMAT.magic);
        if !self.sources.iter().any(is_built) {
            return Ok(Cow::Borrowed(self));
        }
        let mut unpacked = Self { sources: Vec::new(), ..*self };
        for source in &self.sources {
            match is_built(source) {
                true => unpacked.add_carried(source, &self.sources)?,
                false => unpacked.sources.push(source.clone()),
            }
        }
        Ok(Cow::Owned(unpacked))
    }

    fn add_carried(
        &mut self,
        Source { name, bytes, .. }: &Source,
        given: &[Source],
    ) -> Result<(), Error> {
        let refusal = |why: &str| Error::Unusable(format!("{name} cannot be added to: {why}"));
        let unreadable = |error: LoadError| refusal(&error.to_string());
        let modules = trigc_bytecode::load(bytes, usize::MAX).map_err(unreadable)?;
        let carried = trigc_bytecode::sources(bytes).map_err(unreadable)?;
        let (module, files) = (modules.iter().zip(carried))
            .find(|(module, _)| module.text(module.tables().dialect) == self.dialect.as_bytes())
            .ok_or_else(|| refusal(&format!("it has no {} scripts", self.dialect)))?;
        if files.is_empty() {
            return Err(refusal(
                "only RTS that was built without `--strip`, and not by trigc 0.1, carries its sources",
            ));
        }
        if self.target.is_none() {
            self.target(&String::from_utf8_lossy(module.text(module.tables().target)))?;
        }
        for file in files {
            // Two mods may each have a file of one name, and only the name's end has a meaning.
            let mut own = String::from_utf8_lossy(&file.name).into_owned();
            while self.sources.iter().chain(given).any(|source| source.name == own) {
                own = format!("{name}/{own}");
            }
            self.sources.push(Source { name: own, bytes: file.bytes.into(), is_carried: true });
        }
        Ok(())
    }
}
