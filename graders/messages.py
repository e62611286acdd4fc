"""What the graders say, in every language. The wording is in messages.toml."""

import tomllib
from pathlib import Path

from graders.text import Text, pick

MESSAGES: dict[str, Text] = tomllib.loads(
    Path(__file__).with_suffix(".toml").read_text(encoding="utf-8")
)


def say(key: str, /, **parts: Text | str | float | None) -> Text:
    return {
        language: wording.format_map(
            {
                name: pick(part, language) if isinstance(part, dict) else part
                for name, part in parts.items()
            }
        )
        for language, wording in MESSAGES[key].items()
    }
