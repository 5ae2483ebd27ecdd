"""Text that stays text in LaTeX."""

COMMANDS = {"\\": "textbackslash", "~": "textasciitilde", "^": "textasciicircum"}
COMMANDS |= {"<": "textless", ">": "textgreater", "|": "textbar"}
MATHS = {"−": "-", "χ": r"\chi", "η": r"\eta", "ε": r"\varepsilon", "λ": r"\lambda", "σ": r"\sigma"}
MATHS |= {"ρ": r"\rho", "∞": r"\infty", "₁": "_1", "₀": "_0", "⁻": "^-"}
MATHS |= {raised: f"^{digit}" for digit, raised in enumerate("⁰¹²³⁴⁵⁶⁷⁸⁹")}
TRANSLATION = str.maketrans(
    {special: f"\\{special}" for special in "&%$#_{}"}
    | {character: f"\\{command}{{}}" for character, command in COMMANDS.items()}
    | {character: f"${symbol}$" for character, symbol in MATHS.items()}
    | {"–": "--", "[": "{[}", "]": "{]}"}
)


def escaped(text: str) -> str:
    r"""Its own signs, and the symbols that pdfLaTeX lacks.

    >>> print(escaped("50% of R&D, −1"))
    50\% of R\&D, $-$1
    """
    return text.translate(TRANSLATION)
