"""Lines for a terminal. Every piece of text is neutralised before any colour is added."""

from scopeatlas.model.safe_text import for_terminal

STYLES = {"error": "1;31", "warning": "1;33", "info": "1;36", "good": "1;32", "strong": "1", "faint": "2"}
Piece = str | tuple[str, str]


class Terminal:
    def __init__(self, *, color: bool) -> None:
        self._color = color
        self._lines: list[str] = []

    def line(self, *pieces: Piece) -> None:
        """A piece is text, or text and one of `STYLES`."""
        styled = [(piece, "") if isinstance(piece, str) else piece for piece in pieces]
        if self._color:
            parts = (
                f"\x1b[{STYLES[style]}m{for_terminal(text)}\x1b[0m" if style else for_terminal(text)
                for text, style in styled
            )
            self._lines.append("".join(parts))
        else:
            self._lines.append(for_terminal("".join(text for text, _ in styled)).rstrip())

    def __str__(self) -> str:
        return "".join(f"{line}\n" for line in self._lines)
