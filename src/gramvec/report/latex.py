"""A table as LaTeX that compiles alone, or through \\input in a document, with no package required."""

import re
from collections.abc import Sequence

WRAP = 50  # a column with a longer cell is set as paragraphs

_SPECIAL = {letter: "\\" + letter for letter in "#$%&_{}"} | {
    "\\": r"\textbackslash{}",
    "~": r"\textasciitilde{}",
    "^": r"\textasciicircum{}",
    "<": r"\textless{}",
    ">": r"\textgreater{}",
    "|": r"\textbar{}",
    '"': r"\texttt{\char34}",
    # Braces keep these from forming ligatures, or from being read as options of the \\ before them.
    **{letter: f"{{{letter}}}" for letter in "`[]*"},
    "–": r"\textendash{}",
    "—": r"\textemdash{}",
    "“": r"\textquotedblleft{}",
    "”": r"\textquotedblright{}",
    "‘": r"\textquoteleft{}",
    "’": r"\textquoteright{}",
    "±": r"$\pm$",
    "ρ": r"$\rho$",
}
# Letters up to Latin Extended-A that pdfLaTeX's default font encoding lacks.
_LACKING = "ÐðÞþĄąĐđĘęĦħĮįĸĿŀŉŊŋŦŧŲųſ"

_OPENING = r"""% Compile this file alone, or \input it. A wide table shrinks to fit if graphicx is loaded.
% pdfLaTeX prints letters that it lacks as code points; XeLaTeX and LuaLaTeX print them, given a font.
\expandafter\ifx\csname @nodocument\endcsname\relax
  \def\gramvecend{}
\else
  \documentclass{article}\usepackage{graphicx}\usepackage[margin=15mm]{geometry}
  \begin{document}\def\gramvecend{\end{document}}
\fi
\protected\def\gramvecletter#1#2{\ifdefined\Umathchar#1\else\texttt{U+#2}\fi}
\long\def\gramvecfit#1{\ifdefined\resizebox\resizebox{\ifdim\width>\linewidth\linewidth\else\width\fi}{!}{#1}\else#1\fi}
% Not a float, so that pages can break between the panels.
\par\bigskip\begingroup\expandafter\def\csname @captype\endcsname{table}\centering\small"""


def escape(text: str) -> str:
    return re.sub("-(?=-)", "-{}", "".join(map(_letter, " ".join(text.split()))))


def _letter(letter: str) -> str:
    if letter in _SPECIAL:
        return _SPECIAL[letter]
    if " " <= letter <= "~" or (letter.isalpha() and "À" <= letter <= "ſ" and letter not in _LACKING):
        return letter
    return rf"\gramvecletter{{{letter if letter.isprintable() else ''}}}{{{ord(letter):04X}}}"


def tabular(title: str, grid: list[list[str]], numeric: list[bool]) -> str:
    longest = [max(map(len, column)) for column in zip(*grid, strict=True)]
    paragraph = rf"p{{{0.65 / max(1, sum(length > WRAP for length in longest)):.2f}\linewidth}}"
    columns = [paragraph if length > WRAP else "lr"[right] for length, right in zip(longest, numeric, strict=True)]
    heading, *body = (" & ".join(map(escape, row)) + r" \\" for row in grid)
    return "\n".join(
        [
            rf"\medskip\emph{{{escape(title)}}}\par\nopagebreak\smallskip",
            rf"\gramvecfit{{\begin{{tabular}}{{{''.join(columns)}}}",
            *(r"\hline", heading, r"\hline", *body, r"\hline"),
            r"\end{tabular}}\par",
        ]
    )


def table(title: str, tabulars: Sequence[str], notes: Sequence[str]) -> str:
    closing = [r"\medskip\raggedright\footnotesize", *(rf"{escape(note)}\par" for note in notes), r"\endgroup"]
    return "\n".join([_OPENING, rf"\caption{{{escape(title)}}}\nopagebreak", *tabulars, *closing, r"\gramvecend", ""])
