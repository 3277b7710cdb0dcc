"""Tables of text that the terminal, HTML, Markdown and LaTeX all show alike."""

import re
from collections.abc import Sequence
from dataclasses import dataclass

_MARKDOWN_SPECIAL = re.compile(r"[\\`*_\[\]<>|&~$!#:]")
_CONTROL = re.compile(r"[\x00-\x1f\x7f-\x9f\u2028\u2029]+")
_LATEX = str.maketrans(
    {character: f"\\{character}" for character in "&%$#_{}"}
    # After the \\ that ends a row, LaTeX would read a bare [ or * as an argument.
    | {character: f"{{{character}}}" for character in "[]*"}
    | {
        "\\": r"\textbackslash{}",
        "~": r"\textasciitilde{}",
        "^": r"\textasciicircum{}",
        "<": r"\textless{}",
        ">": r"\textgreater{}",
        "|": r"\textbar{}",
        "–": "--",
    }
)


@dataclass(frozen=True)
class Table:
    """Plain text in rows. The first `words` columns hold words, and the rest numbers."""

    title: str
    headings: Sequence[str]
    rows: Sequence[Sequence[str]]
    note: str = ""
    words: int = 1

    def as_markdown(self) -> str:
        rule = "|" + "".join(
            "---|" if column < self.words else "--:|" for column in range(len(self.headings))
        )
        head, *body = (f"| {' | '.join(map(_markdown, row))} |" for row in (self.headings, *self.rows))
        return "\n".join(
            [f"**{_markdown(self.title)}**", "", head, rule, *body, "", _markdown(self.note), ""]
        )

    def as_latex(self) -> str:
        """A float that needs the packages booktabs and graphicx."""
        head, *body = (f"{' & '.join(map(_latex, row))} \\\\" for row in (self.headings, *self.rows))
        columns = "l" * self.words + "r" * (len(self.headings) - self.words)
        return "\n".join(
            [
                r"% Needs \usepackage{booktabs,graphicx}",
                r"\begin{table}",
                rf"\caption{{{_latex(self.title)}. {_latex(self.note)}}}",
                r"\resizebox{\linewidth}{!}{%",
                rf"\begin{{tabular}}{{{columns}}}",
                *(r"\toprule", head, r"\midrule", *body, r"\bottomrule"),
                r"\end{tabular}}",
                r"\end{table}",
                "",
            ]
        )


def one_line(text: str) -> str:
    return _CONTROL.sub(" ", text)


def _markdown(text: str) -> str:
    return _MARKDOWN_SPECIAL.sub(r"\\\g<0>", one_line(text))


def _latex(text: str) -> str:
    return one_line(text).translate(_LATEX)
