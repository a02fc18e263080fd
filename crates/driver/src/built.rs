//! A project whose one path is a built `.bin`, in place of scripts.

use std::io::Read;
use std::path::Path;

use crate::disk::{Kind, read_at_most};
use crate::{Error, Project, limits};

impl Project {
    /// The bytes of the built program that the paths name, going by its extension or its first
    /// bytes. They are verified here, so that a bad file is named.
    pub fn built_file(&self) -> Result<Option<Vec<u8>>, Error> {
        let Some(path) = self.paths.iter().find(|path| self.is_built(&self.absolute(path))) else {
            return Ok(None);
        };
        let name = self.name(path);
        if self.paths.len() > 1 {
            return Err(Error::BuiltAmongOthers { name });
        }
        let file = self.disk.open(&self.absolute(path));
        let bytes = file
            .and_then(|file| read_at_most(file, limits::PROGRAM_BYTES))
            .map_err(Error::unreadable(&name))?;
        trigc_bytecode::load(&bytes, usize::MAX)
            .map_err(|cause| Error::Unloadable { name, cause })?;
        Ok(Some(bytes))
    }

    fn is_built(&self, path: &Path) -> bool {
        let has_magic = || {
            let mut magic = [0; 8];
            let read = self.disk.open(path).and_then(|mut file| file.read_exact(&mut magic));
            read.is_ok() && magic == trigc_bytecode::FORMAT.magic
        };
        matches!(self.disk.kind(path), Ok(Kind::File))
            && (path.extension().is_some_and(|it| it.eq_ignore_ascii_case("bin")) || has_magic())
    }
}
