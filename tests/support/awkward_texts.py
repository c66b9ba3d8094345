"""Texts that a page, a spreadsheet or LaTeX could take for its own syntax."""

AWKWARD = [
    "<script>alert(1)</script>",
    "=1+1",
    "50% & _x_",
    "[NAME] paid $5 for #1 {here} ~ ^ \\ <!-- <script>",
    "<r><t>rich</t></r>",
    "ሰላም ለዓለም",
]
