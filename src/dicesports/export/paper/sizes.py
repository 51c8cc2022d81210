"""Which paper people are likely to have."""

import re

_LETTER = re.compile(r"[-_](US|CA|MX|PH|CL|CO|VE|PR|United States|Canada)\b", re.IGNORECASE)


def usual_paper(language: str) -> str:
    """From a locale or a browser's language, such as en_US or en-GB."""
    return "letter" if _LETTER.search(language.split(",")[0]) else "a4"
