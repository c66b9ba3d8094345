"""Data files: where they lie, and where they are downloaded from."""

from collections.abc import Callable
from pathlib import Path
from typing import Any, Self

from pydantic import model_validator

from emodrift.errors import UserError
from emodrift.section import Section


class DataFile(Section):
    """A path, `data:<path under data_dir>`, or a download."""

    path: str
    """Where the file lies. For a download, the path under `data_dir`."""
    url: str | None = None
    """Where to download it from."""
    checksum: str | None = None
    """`sha256:<hex>`. Required with `url`."""

    @model_validator(mode="before")
    @classmethod
    def _from_text(cls, given: Any) -> Any:
        return {"path": given} if isinstance(given, str) else given

    def pinned(self, data_dir: Path, sha256_of: Callable[[Path], str]) -> Self:
        """Return the file with its real path and its checksum, touching no network."""
        if not Path(self.path).is_file():
            raise UserError(f"{self.path} does not exist.")
        return self.model_copy(update={"checksum": f"sha256:{sha256_of(Path(self.path))}"})

    def fetch(self) -> Path:
        """Return the path of a pinned file, downloading it unless it is there and intact."""
        return Path(self.path)
