//! A level of the game's editor as a client holds it while it is being edited.

use babalint_core::GameFiles;
use base64::Engine;
use base64::prelude::BASE64_STANDARD;
use serde::{Deserialize, Serialize};

/// Each file in base64.
#[derive(Clone, Deserialize, Serialize)]
pub struct Encoded {
    board: String,
    description: String,
    sidecar: String,
}

impl Encoded {
    pub fn of(files: &GameFiles) -> Self {
        let [board, description, sidecar] =
            [&files.board[..], &files.description, files.sidecar.as_deref().unwrap_or_default()]
                .map(|it| BASE64_STANDARD.encode(it));
        Self { board, description, sidecar }
    }

    pub fn decode(&self) -> tower_lsp::jsonrpc::Result<GameFiles> {
        let decode = |text| {
            BASE64_STANDARD.decode(text).map_err(|cause| {
                tower_lsp::jsonrpc::Error::invalid_params(format!("`files` is not base64: {cause}"))
            })
        };
        Ok(GameFiles::new(decode(&self.board)?, decode(&self.description)?, decode(&self.sidecar)?))
    }
}
